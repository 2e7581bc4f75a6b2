/** The table: a board, with a tray of pieces under it. Units are cells of the board. */

import type { Context, Theme } from "../../canvas/picture.ts";
import type { Box, Spot, Viewport } from "../../canvas/viewport.ts";
import type { ShownObstacle, ShownPuzzle } from "../../wire.gen.ts";
import {
  type Cell,
  extentOf,
  type Figure,
  inscribe,
  middleOf,
  spanOf,
  traceOutline,
  traceSquares,
} from "./cells.ts";

const EDGE = "#20243a";

/** Equal square slots in rows, sized so that the tray is a bit wider than the board and low. */
export class Tray {
  readonly bounds: Box;
  readonly size: number;
  private readonly slot: number;
  private readonly columns: number;
  private readonly corner: Spot;

  constructor(private readonly puzzle: ShownPuzzle) {
    const [[x, y], sides] = spanOf(puzzle.board);
    const [width, height] = sides.map((side) => Math.max(side, 3));
    const count = Math.max(1, puzzle.pieces.length);
    const longest = Math.max(2, ...puzzle.pieces.map(({ shape }) => Math.max(...extentOf(shape))));
    const span = Math.max(width, 1.5 * height);
    const natural = Math.ceil(span / (0.7 * (longest + 1)));
    const rows = Math.ceil(count / Math.max(natural, Math.ceil(Math.sqrt(3 * count))));
    this.columns = Math.ceil(count / rows);
    this.slot = Math.min(0.7 * (longest + 1), span / this.columns);
    this.size = this.slot / (longest + 1);
    const inset = (width - this.columns * this.slot) / 2;
    this.corner = [x + inset, y + height + 0.04 * span];
    const [wing, bottom] = [0.3 - Math.min(0, inset), this.corner[1] + rows * this.slot];
    this.bounds = [x - wing, y - 0.3, x + width + wing, bottom + 0.1];
  }

  /** A piece in the middle of its slot, lying as these cells do. */
  figure(piece: number, cells: readonly Cell[]): Figure {
    const [[width, height], { size, slot }] = [extentOf(cells), this];
    const x = this.corner[0] + slot * (piece % this.columns);
    const y = this.corner[1] + slot * Math.floor(piece / this.columns);
    return { cells, size, x: x + (slot - width * size) / 2, y: y + (slot - height * size) / 2 };
  }

  /** The piece whose slot holds a spot, or -1. */
  pieceAt([x, y]: Spot): number {
    const [column, row] = [x - this.corner[0], y - this.corner[1]].map((v) =>
      Math.floor(v / this.slot),
    );
    const piece = row * this.columns + column;
    const inside = column >= 0 && column < this.columns && row >= 0;
    return inside && piece < this.puzzle.pieces.length ? piece : -1;
  }
}

export function onBoard(cells: readonly Cell[]): Figure {
  return { cells, x: 0, y: 0, size: 1 };
}

export function paintBoard(
  context: Context,
  theme: Theme,
  view: Viewport,
  puzzle: ShownPuzzle,
): void {
  Object.assign(context, { fillStyle: theme.paper, strokeStyle: theme.line, lineWidth: 1 });
  traceSquares(context, view, onBoard(puzzle.board));
  context.fill();
  if (view.scale > 4) context.stroke();
  Object.assign(context, { strokeStyle: theme.muted, lineWidth: 1.5 });
  traceOutline(context, view, onBoard(puzzle.board));
  context.stroke();
  for (const [x, y, text] of puzzle.labels) {
    const open = !puzzle.board.some((cell) => cell[0] === x && cell[1] === y);
    context.fillStyle = open ? theme.accent : theme.muted;
    inscribe(context, view, [x, y], text, theme.font);
  }
}

export function paintPiece(
  context: Context,
  theme: Theme,
  view: Viewport,
  figure: Figure,
  fill: string,
  name = "",
): void {
  const side = figure.size * view.scale;
  Object.assign(context, { fillStyle: fill, strokeStyle: `${EDGE}18`, lineWidth: 1 });
  traceSquares(context, view, figure);
  context.fill();
  if (side > 8) context.stroke();
  context.strokeStyle = context.fillStyle = EDGE;
  context.lineWidth = Math.min(2.5, side / 14);
  traceOutline(context, view, figure);
  context.stroke();
  const [x, y] = middleOf(figure.cells);
  if (name) inscribe(context, view, [figure.x + x, figure.y + y], name, theme.font);
}

/** The lines of an endless grid, to paint on. */
export function paintGrid(context: Context, theme: Theme, view: Viewport): void {
  if (view.scale < 6) return;
  const [x0, y0, x1, y1] = view.sceneBox([0, 0, view.width, view.height]);
  Object.assign(context, { fillStyle: theme.line, globalAlpha: 0.6 });
  for (let x = Math.ceil(x0); x < x1; x++)
    context.fillRect(view.screenX(x) - 0.5, 0, 1, view.height);
  for (let y = Math.ceil(y0); y < y1; y++)
    context.fillRect(0, view.screenY(y) - 0.5, view.width, 1);
  context.globalAlpha = 1;
}

/** A checkerboard argument shades the cells of one color. Any other marks the cells at fault. */
export function paintObstacle(
  context: Context,
  theme: Theme,
  view: Viewport,
  { kind, cells }: ShownObstacle,
  board: readonly Cell[],
): void {
  const shades = kind === "checkerboard";
  if (shades) {
    // The reason speaks of dark and light cells, which must be so in the dark theme too.
    Object.assign(context, { fillStyle: theme.blank, globalCompositeOperation: "lighten" });
    traceSquares(context, view, onBoard(board));
    context.fill();
    context.globalCompositeOperation = "source-over";
  }
  context.fillStyle = shades ? EDGE : theme.accent;
  context.globalAlpha = shades ? 0.45 : 0.3;
  traceSquares(context, view, onBoard(cells));
  context.fill();
  context.globalAlpha = 1;
  if (!shades) ring(context, theme, view, onBoard(cells));
}

export function ring(context: Context, theme: Theme, view: Viewport, figure: Figure): void {
  Object.assign(context, { strokeStyle: theme.accent, lineWidth: 3 });
  traceOutline(context, view, figure);
  context.stroke();
}
