/** The Polyominoes tab. */

import "./polyominoes.css";
import type { Editor } from "../../document/editor.ts";
import { Button, Fold, NumberField, Segments } from "../../shell/controls.tsx";
import { worded } from "../../shell/viewer.ts";
import type { Workspace } from "../../shell/workspace.ts";
import { Exports } from "../sharing.tsx";
import { sceneOf } from "./catalog.ts";
import { Moves, Picked, Selected } from "./chosen.tsx";
import { commandsOf } from "./commands.ts";
import { Filters, Finder } from "./folds.tsx";
import { Gallery } from "./gallery.ts";

const KINDS = { free: "Free", "one-sided": "One-sided", fixed: "Fixed" };
const MEANINGS = {
  free: "Turned or flipped, a shape is still the same one.",
  "one-sided": "A shape may be turned, but its mirror image is another.",
  fixed: "Each way that a shape can lie counts.",
};
const FORMATS = {
  ".txt": "Pairs",
  ".pictures.txt": "Text pictures",
  ".json": "JSON",
};
const EXPLANATION = [
  "Every polyomino is a smaller one with a cell added. So add each possible cell to each smaller shape, and keep the result unless it is a turned or flipped copy of one kept before.",
  "Each cell multiplies the count by about four, and no formula for it is known. Past the reach of a list, a transfer matrix counts the shapes without making them.",
];

export function polyominoes(editor: Editor): Workspace {
  const gallery = new Gallery(editor);
  const commands = commandsOf(editor, gallery);

  function Panel() {
    const { n, kind } = sceneOf(editor);
    const list = (changes: object) =>
      editor.edit({ type: "gallery", n, kind, ...changes }, { fresh: true });
    return (
      <>
        <div class="stepper">
          <NumberField label="Cells n" value={n} min={1} onChange={(n) => list({ n })} />
          <Button command={commands.fewer} look="icon" />
          <Button command={commands.more} look="icon" />
        </div>
        <div class="stack tight">
          <Segments label="Kind" value={kind} options={KINDS} onChange={(kind) => list({ kind })} />
          <p class="aside">{MEANINGS[kind]}</p>
        </div>
        <Filters editor={editor} />
        <Finder editor={editor} gallery={gallery} />
        <Selected gallery={gallery} commands={commands} />
        <Picked editor={editor} gallery={gallery} />
        {gallery.listed.value && (
          <Fold title="Export">
            <Exports editor={editor} formats={FORMATS} />
          </Fold>
        )}
      </>
    );
  }

  function hint(): string {
    if (!gallery.listed.value) return "";
    if (gallery.selection.value)
      return worded(
        "Click it again to turn it. Shift-click picks a shape.",
        "Tap it again to turn it. Flip and Pick are below.",
      );
    return "Click a shape to turn, flip or pick it, or add a cell and watch the count grow.";
  }

  return {
    explanation: EXPLANATION,
    title: "Polyominoes",
    answerExample: "[[0, 0], [0, 1], [1, 0]]\n[[0, 0], [1, 0], [2, 0]]\nor a Prolog transcript",
    hint,
    picture: gallery,
    commands: Object.values(commands),
    Panel,
    Tools: () => <Moves gallery={gallery} commands={commands} />,
  };
}
