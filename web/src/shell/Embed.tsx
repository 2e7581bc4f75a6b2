/** The page as a figure in another page: the answer, the stage and the player. */

import { Theater } from "./App.tsx";
import { Button } from "./controls.tsx";
import { Help } from "./Help.tsx";
import type { Shell } from "./shell.ts";

export function Embed({ shell }: { shell: Shell }) {
  return (
    <>
      <main id="workspace" class="embedded">
        <h1 class="unseen">Fourfold: {shell.title}</h1>
        <Theater shell={shell}>
          <Button command={shell.commands.undo} look="icon" />
          <a href={location.pathname + shell.fragment.value} target="_blank" rel="noopener">
            Open in Fourfold
          </a>
        </Theater>
      </main>
      <Help shell={shell} />
    </>
  );
}
