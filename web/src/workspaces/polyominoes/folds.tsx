/** The folded parts of the panel: the filter, and the grid for finding a shape. */

import { useState } from "preact/hooks";
import { clamp } from "../../canvas/viewport.ts";
import type { Editor } from "../../document/editor.ts";
import { Button, Fold, NumberField, Segments, Select } from "../../shell/controls.tsx";
import { type Cell, sceneOf } from "./catalog.ts";
import type { Gallery } from "./gallery.ts";
import { Sketch } from "./Sketch.tsx";

const HOLES = { any: "Any", true: "With", false: "Without" };
const SYMMETRIES = {
  "": "Any",
  none: "None",
  mirror: "One mirror line",
  diagonal: "One diagonal mirror line",
  "half-turn": "Half turn only",
  "two-mirrors": "Two mirror lines",
  "two-diagonals": "Two diagonal mirror lines",
  "quarter-turn": "Quarter turn, no mirror",
  full: "All those of a square",
};
const SKETCH_SIDE = { least: 8, most: 15 };

export function Filters({ editor }: { editor: Editor }) {
  const { filter = {} } = sceneOf(editor);
  const active = Object.keys(filter).length;
  const change = (changes: object) => editor.edit({ type: "filter", changes }, { fresh: true });
  const clear = () => editor.edit({ type: "clear_filter" }, { fresh: true });
  const side = (label: string, name: "max_width" | "max_height") => (
    <NumberField
      label={label}
      value={filter[name] ?? ""}
      min={1}
      placeholder="Any"
      onChange={(text) => change({ [name]: text })}
    />
  );
  return (
    <Fold title={active ? `Filter (${active} on)` : "Filter"}>
      <Segments
        label="Holes"
        value={`${filter.holes ?? "any"}`}
        options={HOLES}
        onChange={(holes) => change({ holes: holes === "any" ? null : holes === "true" })}
      />
      <Select<string>
        label="Symmetry"
        value={filter.symmetry ?? ""}
        options={SYMMETRIES}
        onChange={(symmetry) => change({ symmetry })}
      />
      <div class="pairs">
        {side("Fits a width of", "max_width")}
        {side("Fits a height of", "max_height")}
      </div>
      {active > 0 && <Button command={{ label: "Clear the filter", run: clear }} />}
    </Fold>
  );
}

export function Finder({ editor, gallery }: { editor: Editor; gallery: Gallery }) {
  const [cells, setCells] = useState<Cell[]>([]);
  const size = clamp(sceneOf(editor).n, SKETCH_SIDE.least, SKETCH_SIDE.most);
  const enabled = () => cells.length > 0;
  const find = () => {
    gallery.selection.value = undefined; // so that even the same shape is scrolled to
    editor.edit({ type: "find", cells }, { fresh: true });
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
