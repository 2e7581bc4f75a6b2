/** Getting a tab's work out: as files, or into another tab. */

import { pngOf } from "../canvas/png.ts";
import type { Editor } from "../document/editor.ts";
import { download } from "../document/files.ts";
import type { Update } from "../document/scene.ts";
import type { Command } from "../shell/commands.ts";
import { Button } from "../shell/controls.tsx";

type Exported = Update & { name: string; text: string };

/** Every tab exports a picture. `formats` gives the label for each of its other file endings. */
export function Exports({ editor, formats }: { editor: Editor; formats: Record<string, string> }) {
  const save = ({ name, text }: Exported) => download(name, text);
  const savePng = ({ name, text }: Exported) =>
    pngOf(text).then(
      (png) => download(name.replace(/svg$/, "png"), png),
      () => {
        editor.problem.value = "This browser could not make the PNG. Export the SVG instead.";
      },
    );
  const button = (label: string, ending: string, use: (file: Exported) => void = save) => (
    <Button key={label} command={{ label, run: () => editor.query("export", { ending }, use) }} />
  );
  return (
    <fieldset>
      <legend>Export as</legend>
      <div class="pairs">
        {button("PNG", ".svg", savePng)}
        {button("SVG", ".svg")}
        {Object.entries(formats).map(([ending, label]) => button(label, ending))}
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
