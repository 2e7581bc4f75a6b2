/** The Polyominoes tab. */

import "./polyominoes.css";
import { useState } from "preact/hooks";
import { clamp } from "../../canvas/viewport.ts";
import type { Editor } from "../../document/editor.ts";
import { Button, Fold, NumberField } from "../../shell/controls.tsx";
import { Setting } from "../../shell/Setting.tsx";
import { worded } from "../../shell/viewer.ts";
import type { Workspace } from "../../shell/workspace.ts";
import { Exports } from "../sharing.tsx";
import { PolyominoTab } from "./catalog.ts";
import { Moves, Picked, Selected } from "./chosen.tsx";
import { commandsOf } from "./commands.ts";
import { Gallery } from "./gallery.ts";
import { Sketch } from "./Sketch.tsx";

const MEANINGS = {
  free: "Turned or flipped, a shape is still the same one.",
  "one-sided": "A shape may be turned, but its mirror image is another.",
  fixed: "Each way that a shape can lie counts.",
};
const SKETCH_SIDE = { least: 8, most: 15 };
const EXPLANATION = [
  "Every polyomino is a smaller one with a cell added. So add each possible cell to each smaller shape, and keep the result unless it is a turned or flipped copy of one kept before.",
  "Each cell multiplies the count by about four, and no formula for it is known. Past the reach of a list, a transfer matrix counts the shapes without making them.",
];

export function polyominoes(editor: Editor): Workspace {
  const tab = new PolyominoTab(editor, "polyominoes");
  const resize = (n: string) => tab.edit({ type: "resize", n }, { fresh: true });
  const gallery = new Gallery(tab);
  const commands = commandsOf(tab, gallery);

  function Panel() {
    return (
      <>
        <div class="stepper">
          <NumberField label="Cells n" value={tab.scene.n} min={1} onChange={resize} />
          <Button command={commands.fewer} look="icon" />
          <Button command={commands.more} look="icon" />
        </div>
        <div class="stack tight">
          <Setting tab={tab} name="kind" segments fresh />
          <p class="aside">{MEANINGS[tab.scene.kind]}</p>
        </div>
        {!gallery.tooMany.value && <Filters tab={tab} />}
        <Finder tab={tab} gallery={gallery} />
        <Selected gallery={gallery} commands={commands} />
        <Picked tab={tab} gallery={gallery} />
        {gallery.listed.value && (
          <Fold title="Export">
            <Exports tab={tab} formats={tab.menus.formats} />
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
    answerIsTyped: true,
    answerExample: "[[0, 0], [0, 1], [1, 0]]\n[[0, 0], [1, 0], [2, 0]]\nor a Prolog transcript",
    hint,
    picture: gallery,
    commands: Object.values(commands),
    Panel,
    Tools: () => <Moves gallery={gallery} commands={commands} />,
  };
}

function Filters({ tab }: { tab: PolyominoTab }) {
  const active = Object.keys(tab.scene.filter ?? {}).length;
  const clear = () => tab.edit({ type: "clear_filter" }, { fresh: true });
  return (
    <Fold title={active ? `Filter (${active} on)` : "Filter"}>
      <Setting tab={tab} name="holes" segments fresh />
      <Setting tab={tab} name="symmetry" placeholder="Any" fresh />
      <div class="pairs">
        <Setting tab={tab} name="max_width" min={1} placeholder="Any" fresh />
        <Setting tab={tab} name="max_height" min={1} placeholder="Any" fresh />
      </div>
      {active > 0 && <Button command={{ label: "Clear the filter", run: clear }} />}
    </Fold>
  );
}

function Finder({ tab, gallery }: { tab: PolyominoTab; gallery: Gallery }) {
  const [cells, setCells] = useState<(readonly [number, number])[]>([]);
  const size = clamp(tab.scene.n, SKETCH_SIDE.least, SKETCH_SIDE.most);
  const enabled = () => cells.length > 0;
  const find = () => {
    gallery.selection.value = undefined; // so that even the same shape is scrolled to
    tab.edit({ type: "find", cells: cells.map((cell) => [...cell]) }, { fresh: true });
  };
  return (
    <Fold title="Find a shape by drawing it">
      <Sketch cells={cells} onChange={setCells} size={size} label="The shape to find" />
      <div class="row">
        <Button command={{ label: "Find", enabled, run: find }} />
        <Button command={{ label: "Erase", enabled, run: () => setCells([]) }} />
      </div>
    </Fold>
  );
}
