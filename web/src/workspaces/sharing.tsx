/** Getting a tab's work out: as files, or into another tab. */

import { pngOf, pngOfStage } from "../canvas/png.ts";
import type { Editor } from "../document/editor.ts";
import { download } from "../document/files.ts";
import { Tab, type TabName } from "../document/tab.ts";
import type { Command } from "../shell/commands.ts";
import { Button } from "../shell/controls.tsx";
import type { Export, Tabs } from "../wire.gen.ts";

interface ExportsProps<N extends TabName> {
  editor?: Editor;
  tab?: Tab<N>;
  /** The label for each file ending, other than those of the picture that every tab exports. */
  formats: Record<string, string>;
  /** What the picture shows that only the page knows of. */
  shown?(): Tabs[N]["shown"];
}

export function Exports<N extends TabName>({ tab, formats, shown, ...old }: ExportsProps<N>) {
  const editor = (tab?.editor ?? old.editor) as Editor;
  const save = ({ name, text }: Export) => download(name, text);
  const watching = () => editor.answers.value[editor.tab.value]?.lesson;
  const savePng = ({ name, text }: Export) =>
    (watching() ? pngOfStage() : pngOf(text)).then(
      (png) => download(name.replace(/svg$/, "png"), png),
      () => {
        editor.problem.value = "This browser could not make the PNG. Export the SVG instead.";
      },
    );
  const button = (label: string, ending: string, use: (file: Export) => void = save) => {
    const run = async () => {
      await editor.queue.settled();
      (tab ?? new Tab(editor, editor.tab.value as N)).export(ending, shown?.() ?? {}, use);
    };
    return <Button key={label} command={{ label, run }} />;
  };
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
