/** The controls that set a puzzle up: presets, the board, the pieces and the rules. */

import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Editor } from "../../document/editor.ts";
import type { Scene } from "../../document/scene.ts";
import { Button, Check, Fold, NumberField, Segments } from "../../shell/controls.tsx";
import { Sketch } from "../polyominoes/Sketch.tsx";
import { type Cell, spanOf } from "./cells.ts";
import { Menu } from "./Menu.tsx";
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

function today(): string {
  return new Date().toLocaleDateString("sv");
}

export function Presets({ editor, picture }: Props) {
  const [chosen, choose] = useState(today);
  const load = (name: string) => {
    choose(today());
    editor.edit({ type: "preset", name, day: today() }, { fresh: true });
  };
  const setDate = (day: string) => {
    choose(day);
    editor.edit({ type: "date", day: day.slice(-5) }, { fresh: true });
  };
  const puzzle = picture.puzzle.value;
  return (
    <section class="stack ruled">
      <Menu label="Start from a puzzle" options={PRESETS} onChoose={load} />
      {puzzle.labels.length > 0 && <DateField day={dateShown(puzzle, chosen)} onChange={setDate} />}
    </section>
  );
}

/** Writing to a date field ends the number being typed, so it is left alone while it has focus. */
function DateField({ day, onChange }: { day: string; onChange(day: string): void }) {
  const field = useRef<HTMLInputElement>(null);
  const [focused, setFocused] = useState(false);
  useLayoutEffect(() => {
    if (field.current && !focused) field.current.value = day;
  }, [day, focused]);
  return (
    <label class="field">
      <span>Date</span>
      <input
        ref={field}
        type="date"
        onFocus={() => setFocused(true)}
        onBlur={() => setFocused(false)}
        onChange={({ currentTarget: { value } }) => value && onChange(value)}
      />
    </label>
  );
}

export function BoardSize({ editor, picture }: Props) {
  const [columns, rows] = spanOf(picture.puzzle.value.board)[1];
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

/** The counts of one piece, or with no `piece`, of all. A count that they do not share is blank. */
export function Copies(props: { editor: Editor; pieces: Piece[]; piece?: number }) {
  const { editor, pieces, piece } = props;
  const who = piece === undefined ? "each" : pieces[0].name;
  const field = (label: string, count: "least" | "most") => {
    const shared = pieces.every((one) => one[count] === pieces[0][count]);
    return (
      <NumberField
        label={`${label} of ${who}`}
        value={(shared ? pieces[0][count] : null) ?? ""}
        placeholder={shared ? "any" : "varies"}
        min={0}
        onChange={(text) => editor.edit({ type: "copies", [count]: text, piece })}
      />
    );
  };
  return (
    <div class="pairs">
      {field("Least", "least")}
      {field("Most", "most")}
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
      <Menu label="Use a set" options={SETS} onChoose={choose} />
      {pieces.length > 0 && <Copies editor={editor} pieces={pieces} />}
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
