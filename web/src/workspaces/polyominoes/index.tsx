/** The Polyominoes tab. */

import { clamp } from "../../canvas/viewport.ts";
import type { Editor } from "../../document/editor.ts";
import { copy } from "../../document/files.ts";
import type { Scene } from "../../document/scene.ts";
import type { Command } from "../../shell/commands.ts";
import { Button, NumberField, Segments } from "../../shell/controls.tsx";
import type { Workspace } from "../../shell/workspace.ts";
import { ARROWS } from "../points.ts";
import { type Cell, extent } from "./catalog.ts";
import { Gallery } from "./gallery.ts";

interface PolyominoScene extends Scene {
  n: number;
  kind: keyof typeof KINDS;
}

const KINDS = { free: "Free", "one-sided": "One-sided", fixed: "Fixed" };
const MEANINGS = {
  free: "Turned or flipped, a shape is still the same one.",
  "one-sided": "A shape may be turned, but its mirror image is another.",
  fixed: "Each way that a shape can lie counts.",
};

export function polyominoes(editor: Editor): Workspace {
  const gallery = new Gallery(editor);
  const scene = () => editor.desk.value.scenes.polyominoes as PolyominoScene;
  const list = (changes: object) =>
    editor.edit({ type: "list", n: scene().n, kind: scene().kind, ...changes }, { fresh: true });
  const step = (by: number) => editor.edit({ type: "step", by }, { fresh: true });
  const enabled = () => gallery.selection.value !== undefined;

  const fewer: Command = {
    label: "Fewer cells",
    icon: "minus",
    keys: ["["],
    run: () => step(-1),
    enabled: () => scene().n > 1,
  };
  const more: Command = { label: "More cells", icon: "plus", keys: ["]"], run: () => step(1) };
  const turn: Command = {
    label: "Turn",
    icon: "turn",
    keys: ["R"],
    enabled,
    run: () => editor.edit({ type: "turn" }),
  };
  const flip: Command = {
    label: "Flip",
    icon: "flip",
    keys: ["F"],
    enabled,
    run: () => editor.edit({ type: "flip" }),
  };
  const copyCells: Command = {
    label: "Copy coordinates",
    icon: "copy",
    keys: ["C"],
    enabled,
    run: async () => {
      if (await copy(pairs(gallery.selection.value?.cells ?? []))) editor.notes.value = ["Copied."];
      else editor.problem.value = "The browser would not copy. Select the coordinates instead.";
    },
  };
  const browse: Command = {
    label: "Select a neighboring shape",
    keys: Object.keys(ARROWS),
    enabled: () => gallery.layout.count > 0,
    run: (event) => {
      const [[dx, dy], at] = [ARROWS[event?.key ?? ""], gallery.selection.value?.index];
      const to = at === undefined ? 0 : at + dx + dy * gallery.layout.sectionOf(at).columns;
      gallery.select(clamp(to, 0, gallery.layout.count - 1));
    },
  };
  const page: Command = {
    label: "Scroll",
    keys: ["PageUp", "PageDown", "Home", "End"],
    run: (event) => {
      const [screen, all] = [0.9 * gallery.view.height, gallery.layout.height];
      const distances = { PageUp: screen, PageDown: -screen, Home: all, End: -all };
      gallery.pan(0, distances[event?.key as keyof typeof distances]);
    },
  };

  function Selected() {
    const selection = gallery.selection.value;
    if (!selection)
      return <p class="aside ruled">Select a shape to turn it, flip it and copy it.</p>;
    return (
      <section class="stack ruled">
        <h2>
          Shape {(selection.index + 1).toLocaleString("en")}{" "}
          <span class="aside">of {gallery.layout.count.toLocaleString("en")}</span>
        </h2>
        <Preview cells={selection.cells} fill={gallery.fillOf(selection.index)} />
        <div class="row">
          <Button command={turn} />
          <Button command={flip} />
        </div>
        <code class="pairs-text">{pairs(selection.cells)}</code>
        <Button command={copyCells} />
      </section>
    );
  }

  function Panel() {
    const { n, kind } = scene();
    return (
      <>
        <div class="stepper">
          <NumberField label="Cells n" value={n} min={1} onChange={(n) => list({ n })} />
          <Button command={fewer} look="icon" />
          <Button command={more} look="icon" />
        </div>
        <div class="stack tight">
          <Segments label="Kind" value={kind} options={KINDS} onChange={(kind) => list({ kind })} />
          <p class="aside">{MEANINGS[kind]}</p>
        </div>
        <Selected />
      </>
    );
  }

  return {
    title: "Polyominoes",
    hint: () => "Click a shape to turn or flip it, or add a cell and watch the count grow.",
    picture: gallery,
    commands: [fewer, more, browse, page, turn, flip, copyCells],
    Panel,
  };
}

function pairs(cells: readonly Cell[]): string {
  return JSON.stringify(cells).replaceAll(",", ", ");
}

function Preview({ cells, fill }: { cells: Cell[]; fill: string }) {
  const [width, height] = extent(cells);
  const side = Math.max(width, height, 4);
  const box = `${(width - side) / 2} ${(height - side) / 2} ${side} ${side}`;
  return (
    <svg class="preview" viewBox={box} role="img" aria-label="The selected shape">
      {cells.map(([x, y]) => (
        <rect
          key={`${x} ${y}`}
          x={x + 0.03}
          y={y + 0.03}
          width=".94"
          height=".94"
          rx=".1"
          fill={fill}
        />
      ))}
    </svg>
  );
}
