/** What Python last said is on the table, and where that lies. */

import { signal } from "@preact/signals";
import type * as Wire from "../../wire.gen.ts";
import { type Cell, type Cells, Grid, keyOf, plus, type Span, sidesOf, spanOf } from "./grid.ts";
import { Layout } from "./layout.ts";

export type Tool = "move" | "paint" | "draw";

/** A piece as it lies. In a colored puzzle, `dots` has the color of each of its cells. */
export interface Lying {
  cells: Cells;
  dots?: readonly string[];
}

/** The pad that a new piece is drawn on: its width and height, or its far corner among cubes. */
const PAD = { flat: [12, 8], layered: [3, 3, 2] };
/** Layers with more cells than this can be painted, but are not ruled. */
const MOST_RULED = 50_000;
const NO_PUZZLE: Wire.ShownPuzzle = {
  grid: { name: "", layered: false, right: [1, 0], down: [0, 1], sorts: [] },
  motions: {},
  board: [],
  colors: [],
  inks: {},
  pieces: [],
  labels: [],
  sets: {},
};

export class Table {
  readonly puzzle = signal(NO_PUZZLE);
  readonly tool = signal<Tool>("move");
  readonly placed = signal<readonly Wire.ShownPlacement[]>([]);
  /** The key of the first cell of each locked piece. */
  readonly locked = signal(new Set<number>());
  obstacle?: Wire.ShownObstacle | null;
  /** The player's step, which is shown in place of the pieces placed. */
  step?: Wire.TilingStep;
  /** How the user last left each piece of the tray lying. */
  readonly turned = new Map<number, Lying>();
  grid = new Grid(NO_PUZZLE.grid);
  layout = new Layout(this.grid, [], [], spanOf([]), 1);
  /** The color of each cell of the board, by its key. It is "" where the puzzle has none. */
  colors = new Map<number, string>();
  /** The cells that the brush may paint, unless there is no end to them. */
  pad?: Cells;

  get shown(): readonly Wire.ShownPlacement[] {
    return this.step?.placed ?? this.placed.value;
  }

  lay(puzzle: Wire.ShownPuzzle): void {
    this.grid = new Grid(puzzle.grid);
    this.colors = new Map(puzzle.board.map((cell, i) => [keyOf(cell), puzzle.colors[i] ?? ""]));
    this.puzzle.value = puzzle;
  }

  /**
   * Set the table out around the board, or around the `draft` of a piece.
   * Under the brush, layers have a margin and a spare on top, and keep the room that they `had`.
   */
  arrange(aspect: number, draft: Cells, had: Cells = []): void {
    const [{ grid }, { board, pieces }, tool] = [this, this.puzzle.value, this.tool.value];
    const [width, height] = PAD.flat.map((side) => side * grid.girth);
    const isFlatPad = tool === "draw" && !grid.layered;
    const cells = isFlatPad ? grid.cellsIn([0, 0, width, height]) : tool === "draw" ? draft : board;
    let span: Span = spanOf(cells);
    if (grid.layered && tool === "paint")
      span = spanOf([plus(span[0], [-1, -1, 0]), plus(span[1], [1, 1, 1]), ...had]);
    if (grid.layered && tool === "draw")
      span = spanOf([[0, 0, 0], PAD.layered, plus(span[1], [1, 1, 1]), ...had]);
    const shapes = grid.layered && tool === "paint" ? [] : pieces.map((piece) => piece.shape);
    this.layout = new Layout(grid, cells, shapes, span, aspect, tool === "move" ? 0 : 1);
    this.pad = isFlatPad ? cells : undefined;
    if (grid.layered && tool !== "move" && sidesOf(span).reduce((a, b) => a * b) > MOST_RULED)
      this.pad = [];
    else if (grid.layered && tool !== "move")
      this.pad = this.layout.layers.flatMap((_, i) =>
        grid.cellsIn(grid.boxOf(span), span[0][2] + i),
      );
  }

  isLocked({ cells }: Wire.ShownPlacement): boolean {
    return this.locked.value.has(keyOf(cells[0]));
  }

  placedOn(cell: Cell): Wire.ShownPlacement | undefined {
    const key = keyOf(cell);
    return this.placed.value.find(({ cells }) => cells.some((own) => keyOf(own) === key));
  }

  /** How many copies of each piece are still in the tray. */
  left(): number[] {
    const left = this.puzzle.value.pieces.map(({ most }) => most ?? Infinity);
    for (const { piece } of this.shown) left[piece]--;
    return left;
  }

  inTray(piece: number): Lying {
    const { shape, colors } = this.puzzle.value.pieces[piece];
    return this.turned.get(piece) ?? { cells: shape, dots: this.inked(colors) };
  }

  /** A piece on the board has the colors that are under it. */
  dotsOn(cells: Cells): string[] | undefined {
    if (!this.puzzle.value.colors.length) return undefined;
    return this.inked(cells.map((cell) => this.colors.get(keyOf(cell)) ?? ""));
  }

  inked(colors: readonly string[]): string[] | undefined {
    const { inks } = this.puzzle.value;
    return colors[0] ? colors.map((color) => inks[color]) : undefined;
  }

  nameOf(piece: number): string {
    const { pieces } = this.puzzle.value;
    return pieces.length > 1 ? pieces[piece].name : "";
  }
}
