/** The sheet of shortcuts, made from the command table. */

import { keyName } from "./commands.ts";
import { Button } from "./controls.tsx";
import type { Shell } from "./shell.ts";

export function Help({ shell }: { shell: Shell }) {
  if (!shell.helping.value) return null;
  const show = (dialog: HTMLDialogElement | null) => {
    if (dialog && !dialog.open) queueMicrotask(() => dialog.showModal());
  };
  const close = () => document.querySelector("dialog")?.close();
  return (
    <dialog ref={show} aria-labelledby="help-title" onClose={() => shell.help(false)}>
      <div class="row spread">
        <h2 id="help-title">Shortcuts</h2>
        <Button command={{ label: "Close", icon: "close", run: close }} look="icon" />
      </div>
      <dl>
        {shell.allCommands().map(
          ({ label, keys }) =>
            keys && (
              <div key={label}>
                <dt>{label}</dt>
                <dd>
                  {keys.map((key) => (
                    <kbd key={key}>{keyName(key)}</kbd>
                  ))}
                </dd>
              </div>
            ),
        )}
      </dl>
      <p class="aside">Drag with Shift or the middle button to pan. On a Mac, Ctrl is ⌘.</p>
    </dialog>
  );
}
