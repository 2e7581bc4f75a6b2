/** Getting a tab's work out: as files, or into another tab. */

import type { Editor } from "../document/editor.ts";
import { download } from "../document/files.ts";
import type { Update } from "../document/scene.ts";
import type { Command } from "../shell/commands.ts";
import { Button } from "../shell/controls.tsx";

/** `formats` gives the label for each file ending. */
export function Exports({ editor, formats }: { editor: Editor; formats: Record<string, string> }) {
  const save = ({ name, text }: Update & { name: string; text: string }) => download(name, text);
  return (
    <fieldset>
      <legend>Export as</legend>
      <div class="row">
        {Object.entries(formats).map(([ending, label]) => (
          <Button
            key={ending}
            command={{ label, run: () => editor.query("export", { ending }, save) }}
          />
        ))}
      </div>
    </fieldset>
  );
}

const RECEIVERS: Record<string, string> = { square: "map", map: "square", polyominoes: "tiling" };

export function handOver(editor: Editor, tab: string, label: string): Command {
  const scenes = () => {
    const { scenes } = editor.desk.value;
    return { scene: scenes[tab], onto: scenes[RECEIVERS[tab]] };
  };
  return { label, run: () => editor.receive("hand_over", scenes) };
}
