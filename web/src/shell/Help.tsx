/** The sheet of shortcuts, made from the command table. */

import { type Command, keyName } from "./commands.ts";
import { Dialog } from "./controls.tsx";
import type { Shell } from "./shell.ts";

export function Help({ shell }: { shell: Shell }) {
  if (!shell.helping.value) return null;
  const licenses = new URL("licenses.txt", import.meta.url).href;
  return (
    <Dialog title="Shortcuts" class="help" onClose={() => shell.help(false)}>
      <div class="key-lists">
        <Keys title={shell.title} commands={shell.workspace.commands} />
        <Keys title="Every tab" commands={Object.values(shell.commands)} />
        <Keys title="Watching the search" commands={Object.values(shell.parts.player.commands)} />
      </div>
      <p class="aside">
        The arrows, Enter and Space act on the picture once you Tab to it. Esc drops a drag. Drag
        with Shift or the middle button to pan. On a Mac, Ctrl is ⌘.
      </p>
      <a class="aside" href={licenses} target="_blank" rel="noopener">
        Licenses
      </a>
    </Dialog>
  );
}

function Keys({ title, commands }: { title: string; commands: Command[] }) {
  return (
    <section>
      <h3>{title}</h3>
      <dl>
        {commands.map(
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
    </section>
  );
}
