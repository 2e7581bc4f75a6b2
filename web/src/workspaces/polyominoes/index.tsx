/** The Polyominoes tab. */

import "./polyominoes.css";
import { useState } from "preact/hooks";
import type { Editor } from "../../document/editor.ts";
import { Button, Fold, NumberField, Select } from "../../shell/controls.tsx";
import { Setting } from "../../shell/Setting.tsx";
import { worded } from "../../shell/viewer.ts";
import type { Workspace } from "../../shell/workspace.ts";
import { Exports } from "../sharing.tsx";
import { type Cell, isSolid, PolyominoTab } from "./catalog.ts";
import { Moves, Picked, Selected } from "./chosen.tsx";
import { commandsOf } from "./commands.ts";
import { Gallery } from "./gallery.ts";
import { Pad } from "./Pad.tsx";

const MEANINGS = {
  free: "Turned or flipped, a shape is still the same one.",
  "one-sided": "A shape may be turned, but its mirror image is another.",
  fixed: "Each way that a shape can lie counts.",
};
const MEANINGS_IN_SPACE = {
  ...MEANINGS,
  free: "A solid and its mirror image count as one. Real pieces are one-sided.",
};
const EXPLANATION = [
  "Every shape is a smaller one with a cell added. So add each possible cell to each smaller shape, and keep the result unless it is a turned or flipped copy of one kept before.",
  "Each cell multiplies the count, on squares by about four, and no formula for it is known. Past the reach of a list, the shapes are counted without being made.",
];

export function polyominoes(editor: Editor): Workspace {
  const tab = new PolyominoTab(editor, "polyominoes");
  const resize = (n: string) => tab.edit({ type: "resize", n }, { fresh: true });
  const gallery = new Gallery(tab);
  const commands = commandsOf(tab, gallery);

  function Panel() {
    const meanings = isSolid(gallery.grid.value.stencil) ? MEANINGS_IN_SPACE : MEANINGS;
    return (
      <>
        <div class="stepper">
          <NumberField label="Cells n" value={tab.scene.n} min={1} onChange={resize} />
          <Button command={commands.fewer} look="icon" />
          <Button command={commands.more} look="icon" />
        </div>
        <Setting tab={tab} name="grid" fresh />
        <div class="stack tight">
          <Setting tab={tab} name="kind" segments fresh />
          <p class="aside">{meanings[tab.scene.kind]}</p>
        </div>
        {!gallery.tooMany.value && <Filters tab={tab} gallery={gallery} />}
        <Finder key={tab.scene.grid} tab={tab} gallery={gallery} />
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

function Filters({ tab, gallery }: { tab: PolyominoTab; gallery: Gallery }) {
  const { symmetries, unfit } = gallery.grid.value;
  const active = Object.keys(tab.scene.filter ?? {}).length;
  const clear = () => tab.edit({ type: "clear_filter" }, { fresh: true });
  return (
    <Fold title={active ? `Filter (${active} on)` : "Filter"}>
      {!unfit.includes("holes") && <Setting tab={tab} name="holes" segments fresh />}
      <Select
        label={tab.options.symmetry.label}
        value={String(tab.scene.symmetry ?? "")}
        options={{ "": "Any", ...symmetries }}
        onChange={(name: string) => tab.set({ symmetry: name || null }, { fresh: true })}
      />
      {!unfit.includes("max_width") && (
        <div class="pairs">
          <Setting tab={tab} name="max_width" min={1} placeholder="Any" fresh />
          <Setting tab={tab} name="max_height" min={1} placeholder="Any" fresh />
        </div>
      )}
      {active > 0 && <Button command={{ label: "Clear the filter", run: clear }} />}
    </Fold>
  );
}

function Finder({ tab, gallery }: { tab: PolyominoTab; gallery: Gallery }) {
  const [cells, setCells] = useState<Cell[]>([]);
  const { pad, stencil } = gallery.grid.value;
  const [drawnOn, setDrawnOn] = useState(pad);
  const draw = (drawn: Cell[]) => {
    if (!cells.length || pad.length > drawnOn.length) setDrawnOn(pad);
    setCells(drawn);
  };
  // A drawing keeps its pad, though a smaller n has a smaller one.
  const shown = cells.length && drawnOn.length > pad.length ? drawnOn : pad;
  const enabled = () => cells.length > 0;
  const find = () => {
    gallery.selection.value = undefined; // so that even the same shape is scrolled to
    tab.edit({ type: "find", cells }, { fresh: true });
  };
  return (
    <Fold title="Find a shape by drawing it">
      {isSolid(stencil) && <p class="aside">Four layers, from the lowest at the top left.</p>}
      {shown.length > 0 && (
        <Pad pad={shown} cells={cells} onChange={draw} label="The shape to find" />
      )}
      <div class="row">
        <Button command={{ label: "Find", enabled, run: find }} />
        <Button command={{ label: "Erase", enabled, run: () => setCells([]) }} />
      </div>
    </Fold>
  );
}
