/** The two places that "Run my program" has in the page. All the rest loads on first use. */

import { signal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import type { TabName } from "../document/tab.ts";
import { Button } from "../shell/controls.tsx";
import type { Shell } from "../shell/shell.ts";
import { TABS } from "../wire.gen.ts";

const UNLOADED = "The editor could not be downloaded. Reload the page to try again.";

const editing = signal(false);
const loaded = signal<typeof import("./Pane.tsx") | undefined>(undefined);

function isAssigned(shell: Shell): boolean {
  return TABS[shell.parts.editor.tab.value as TabName].assigned;
}

async function edit(shell: Shell): Promise<void> {
  try {
    loaded.value ??= (await Promise.all([import("./Pane.tsx"), loadStyles()]))[0];
    editing.value = true;
  } catch {
    shell.parts.editor.problem.value = UNLOADED;
  }
}

function loadStyles(): Promise<unknown> {
  const href = new URL("programs.css", import.meta.url).href;
  return new Promise((onload, onerror) => {
    const link = document.createElement("link");
    document.head.append(Object.assign(link, { rel: "stylesheet", href, onload, onerror }));
  });
}

export function ProgramButton({ shell }: { shell: Shell }) {
  if (!isAssigned(shell)) return null;
  return (
    <div class="row ruled" id="program-button">
      <Button command={{ label: "Run my program", run: () => edit(shell) }} />
    </div>
  );
}

export function ProgramPane({ shell }: { shell: Shell }) {
  const { editor } = shell.parts;
  const [linked, Pane] = [editor.linked.value, loaded.value?.Pane];
  useEffect(() => {
    if (linked) void edit(shell);
  }, [linked]);
  const close = () => {
    editing.value = false;
    setTimeout(() => document.querySelector<HTMLElement>("#program-button button")?.focus());
  };
  if (!Pane || !editing.value || !isAssigned(shell)) return null;
  return <Pane key={editor.tab.value} shell={shell} onClose={close} />;
}
