/** The controls that set a puzzle up: presets, the board, the pieces and the rules. */

import { useState } from "preact/hooks";
import type { Editor } from "../../document/editor.ts";
import type { Scene } from "../../document/scene.ts";
import { Button, Check, Fold, NumberField, Segments, Select } from "../../shell/controls.tsx";
import { Sketch } from "../polyominoes/Sketch.tsx";
import { type Cell, extentOf } from "./cells.ts";
import type { TilingPicture } from "./picture.ts";
import type { Piece, Puzzle } from "./table.ts";

interface TilingScene extends Scene {
  moves: keyof typeof MOVES;
  gaps: boolean;
  by_hand: boolean;
  number: number;
}

type Props = { editor: Editor; picture: TilingPicture };

const PRESETS = {
  "": "Choose…",
  "pentominoes-6x10": "Pentominoes, 6 × 10",
  "pentominoes-5x12": "Pentominoes, 5 × 12",
  "pentominoes-4x15": "Pentominoes, 4 × 15",
  "pentominoes-3x20": "Pentominoes, 3 × 20",
  "pentominoes-8x8": "Pentominoes, 8 × 8 with a hole",
  calendar: "Calendar",
  "mutilated-chessboard": "Mutilated chessboard",
  hexominoes: "All 35 hexominoes",
};
const SETS = {
  "": "Choose…",
  dominoes: "Dominoes",
  trominoes: "Trominoes",
  tetrominoes: "Tetrominoes",
  "one-sided-tetrominoes": "One-sided tetrominoes",
  pentominoes: "Pentominoes",
  "one-sided-pentominoes": "One-sided pentominoes",
  hexominoes: "Hexominoes",
};
const LEAP_YEAR = "2028";
const MOVES = { free: "Turn and flip", "one-sided": "Turn", fixed: "Neither" };

export function tilingScene(editor: Editor): TilingScene {
  return editor.desk.value.scenes.tiling as TilingScene;
}

/** The date that a calendar leaves open. The board has no year, so it takes that of `chosen`. */
function dateShown({ board, labels }: Puzzle, chosen: string): string {
  const open = labels.flatMap(([x, y], i) => (board.some(([a, b]) => a === x && b === y) ? [] : i));
  const [month, day] = [open[0] + 1, open[1] - 11];
  const rest = [month, day].map((number) => `${number}`.padStart(2, "0")).join("-");
  const dates = [chosen.slice(0, -6), LEAP_YEAR].map((year) => `${year}-${rest}`);
  return dates.find((date) => new Date(date).getUTCDate() === day) ?? chosen;
}

export function Presets({ editor, picture }: Props) {
  const [chosen, choose] = useState(() => new Date().toLocaleDateString("sv"));
  const day = dateShown(picture.puzzle.value, chosen);
  const load = (name: string, day: string) => {
    choose(day);
    editor.edit({ type: "preset", name, day }, { fresh: true });
  };
  return (
    <section class="stack ruled">
      <Select
        label="Start from a puzzle"
        value=""
        options={PRESETS}
        onChange={(name) => load(name, day)}
      />
      {picture.puzzle.value.labels.length > 0 && (
        <label class="field">
          <span>Date</span>
          <input
            type="date"
            value={day}
            onChange={({ currentTarget: { value } }) => value && load("calendar", value)}
          />
        </label>
      )}
    </section>
  );
}

export function BoardSize({ editor, picture }: Props) {
  const [columns, rows] = extentOf(picture.puzzle.value.board);
  const resize = (size: object) =>
    editor.edit(
      { type: "resize", rows: rows || 1, columns: columns || 1, ...size },
      { fresh: true },
    );
  const cells = picture.puzzle.value.board;
  const erase = { label: "Erase", run: () => editor.edit({ type: "paint", cells, on: false }) };
  return (
    <div class="stepper">
      <NumberField label="Rows" value={rows} min={1} onChange={(rows) => resize({ rows })} />
      <NumberField
        label="Columns"
        value={columns}
        min={1}
        onChange={(columns) => resize({ columns })}
      />
      <Button command={erase} />
    </div>
  );
}

/** The counts of one piece, or with no `piece`, of all. Raising one count takes the other along. */
export function Copies({ editor, shown, piece }: { editor: Editor; shown: Piece; piece?: number }) {
  const { least, most } = shown;
  const set = (least: unknown, most: unknown) =>
    editor.edit({ type: "copies", least: `${least}`, most: `${most ?? ""}`, piece });
  const who = piece === undefined ? "each" : shown.name;
  return (
    <div class="pairs">
      <NumberField
        label={`Least of ${who}`}
        value={least}
        min={0}
        onChange={(text) => set(text, most === null ? null : Math.max(most, Number(text)))}
      />
      <NumberField
        label={`Most of ${who}`}
        value={most ?? ""}
        placeholder="any"
        min={0}
        onChange={(text) => set(text === "" ? least : Math.min(least, Number(text)), text)}
      />
    </div>
  );
}

export function Pieces({ editor, picture }: Props) {
  const [{ moves, gaps }, { pieces }] = [tilingScene(editor), picture.puzzle.value];
  const [sketch, setSketch] = useState<Cell[]>([]);
  const choose = (names: string) => editor.edit({ type: "pieces", names }, { renumbers: true });
  const add = { label: "Add piece", run: () => editor.edit({ type: "draw", cells: sketch }) };
  return (
    <Fold title="Pieces and rules">
      <Select label="Use a set" value="" options={SETS} onChange={choose} />
      {pieces.length > 0 && <Copies editor={editor} shown={pieces[0]} />}
      <p class="aside">Select a piece to give it counts of its own.</p>
      <Segments
        label="Pieces may"
        value={moves}
        options={MOVES}
        onChange={(moves) => editor.edit({ type: "rules", moves })}
      />
      <Check
        label="Allow gaps"
        value={gaps}
        onChange={(gaps) => editor.edit({ type: "rules", gaps })}
      />
      <Sketch label="Draw a piece" size={8} cells={sketch} onChange={setSketch} />
      <div class="row">
        <Button command={add} />
        <Button command={{ label: "Remove all", run: () => choose("") }} />
      </div>
    </Fold>
  );
}
