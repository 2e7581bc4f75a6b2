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
const MODIFIER = /^(Shift|Control|Alt|Meta)$/;
const TYPE_AHEAD = /^[\p{L}\d]$/u;

/** Whether the focused control has a use of its own for a key. */
function keeps(target: Element, key: string, control: boolean): boolean {
  if (key === "Escape" || target.matches("body, canvas")) return false;
  if (STEERING.test(key)) return !(key === " " && target.matches("[type=range]"));
  if (control) return target.matches("[data-unsent]");
  return target.matches(TYPING) || (target.matches("select") && TYPE_AHEAD.test(key));
}

/** Tell when a key goes down, with an object that stands for that press, and when it is let go. */
export function listenForHolds(tell: (hold: object | undefined) => void): void {
  let held = "";
  const hold = (code: string) => {
    held = code;
    tell(code ? {} : undefined);
  };
  const press = ({ key, code, repeat }: KeyboardEvent) => {
    if (!MODIFIER.test(key) && !(repeat && code === held)) hold(code);
  };
  addEventListener("keydown", press, true);
  addEventListener("keyup", ({ code }) => code === held && hold(""), true);
  addEventListener("pointerdown", () => hold(""), true);
  addEventListener("blur", () => hold(""));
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
    const ownersOf = (keys: string) => commands().filter((one) => one.keys?.includes(keys));
    const owners = spellings.map(ownersOf).find((some) => some.length);
    const command = owners?.find((one) => one.enabled?.() ?? true);
    if (!command) return;
    event.preventDefault();
    command.run(event);
  });
}
