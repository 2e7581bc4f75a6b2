/** Getting a tab's work out as files. */

import type { ComponentChildren } from "preact";
import { pngOf, pngOfStage } from "../canvas/png.ts";
import { download } from "../document/files.ts";
import type { Tab, TabName } from "../document/tab.ts";
import { Button } from "../shell/controls.tsx";
import type { Export, Tabs } from "../wire.gen.ts";

interface ExportsProps<N extends TabName> {
  tab: Tab<N>;
  /** The label for each file ending, other than those of the picture that every tab exports. */
  formats: Record<string, string>;
  /** What the picture shows that only the page knows of. */
  shown?(): Tabs[N]["shown"];
  /** A field to set beside the button for a file ending. */
  fields?: Record<string, ComponentChildren>;
}

export function Exports<N extends TabName>({ tab, formats, shown, fields }: ExportsProps<N>) {
  const { editor } = tab;
  const save = ({ name, text, data }: Export) => download(name, data?.slice() ?? text);
  const savePng = ({ name, text }: Export) =>
    (tab.answer?.lesson ? pngOfStage() : pngOf(text)).then(
      (png) => download(name.replace(/svg$/, "png"), png),
      () => {
        editor.problem.value = "This browser could not make the PNG. Export the SVG instead.";
      },
    );
  const button = (label: string, ending: string, use: (file: Export) => void = save) => {
    const run = async () => {
      await editor.queue.settled();
      tab.export(ending, shown?.() ?? {}, use);
    };
    return <Button key={label} command={{ label, run }} />;
  };
  return (
    <fieldset>
      <legend>Export as</legend>
      <div class="pairs exports">
        {button("PNG", ".svg", savePng)}
        {button("SVG", ".svg")}
        {Object.entries(formats).map(([ending, label]) => [
          button(label, ending),
          fields?.[ending],
        ])}
      </div>
    </fieldset>
  );
}
