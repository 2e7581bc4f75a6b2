/** A command is one record, which drives its button, its keys and its line of help. */

import type { IconName } from "./icons.tsx";

export interface Command {
  label: string;
  run(event?: KeyboardEvent): void;
  /** As `KeyboardEvent.key` spells them, after any of `Ctrl+` (also ⌘) and `Shift+`. */
  keys?: string[];
  icon?: IconName;
  enabled?(): boolean;
}

const KEY_NAMES: Record<string, string> = {
  ArrowLeft: "←",
  ArrowRight: "→",
  ArrowUp: "↑",
  ArrowDown: "↓",
  Escape: "Esc",
  PageUp: "PgUp",
  PageDown: "PgDn",
  " ": "Space",
};

export function keyName(key: string): string {
  return KEY_NAMES[key] ?? key;
}

const TYPING = "textarea, input:not([type=checkbox], [type=radio], [type=range])";
const STEERING = /^(Arrow|Page|Home|End|Enter| )/;
const TYPE_AHEAD = /^[\p{L}\d]$/u;

/** Whether the focused control has a use of its own for a key. */
function keeps(target: Element, key: string, control: boolean): boolean {
  if (key === "Escape" || target.matches("body, canvas")) return false;
  if (STEERING.test(key)) return !(key === " " && target.matches("[type=range]"));
  if (control) return target.matches("[data-unsent]");
  return target.matches(TYPING) || (target.matches("select") && TYPE_AHEAD.test(key));
}

/** Run the commands' keys, except those that the focused control has a use for. */
export function listenForKeys(commands: () => Command[]): void {
  addEventListener("keydown", (event) => {
    const target = event.target as Element;
    if (event.altKey || event.defaultPrevented || target.closest("dialog")) return;
    const control = event.ctrlKey || event.metaKey;
    if (keeps(target, event.key, control)) return;
    const key = event.key.length === 1 ? event.key.toUpperCase() : event.key;
    const prefix = control ? "Ctrl+" : "";
    const spellings = [...(event.shiftKey ? [`${prefix}Shift+${key}`] : []), prefix + key];
    const usable = commands().filter((command) => command.enabled?.() ?? true);
    const owner = (keys: string) => commands().find((command) => command.keys?.includes(keys));
    const command = spellings.map(owner).find(Boolean);
    if (!command || !usable.includes(command)) return;
    event.preventDefault();
    command.run(event);
  });
}
