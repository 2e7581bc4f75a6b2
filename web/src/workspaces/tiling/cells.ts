/** Sets of cells: turning them in the hand, and drawing them. */

import type { Context } from "../../canvas/picture.ts";
import type { Spot, Viewport } from "../../canvas/viewport.ts";

export type Cell = number[];

/** Cells at a place in the scene. A cell's side is `size`, which is less than 1 in the tray. */
export interface Figure {
  cells: readonly Cell[];
  x: number;
  y: number;
  size: number;
}

export function keyOf([x, y]: Cell): string {
  return `${x},${y}`;
}

export function extentOf(cells: readonly Cell[]): Spot {
  return cells.reduce<Spot>(([w, h], [x, y]) => [Math.max(w, x + 1), Math.max(h, y + 1)], [0, 0]);
}

/** The least x and y of some cells, and their own width and height. */
export function spanOf(cells: readonly Cell[]): [corner: Spot, size: Spot] {
  const [right, bottom] = extentOf(cells);
  const [left, top] = cells.reduce<Spot>(
    ([left, top], [x, y]) => [Math.min(left, x), Math.min(top, y)],
    [right, bottom],
  );
  return [
    [left, top],
    [right - left, bottom - top],
  ];
}

/** The same cells as a figure whose own least x and y are 0. */
export function figureOf(cells: readonly Cell[]): Figure {
  const [x, y] = [0, 1].map((axis) => Math.min(...cells.map((cell) => cell[axis])));
  return { cells: cells.map((cell) => [cell[0] - x, cell[1] - y]), x, y, size: 1 };
}

export function turned(cells: readonly Cell[]): readonly Cell[] {
  return figureOf(cells.map(([x, y]) => [-y, x])).cells;
}

export function flipped(cells: readonly Cell[]): readonly Cell[] {
  return figureOf(cells.map(([x, y]) => [-x, y])).cells;
}

export function covers({ cells, x, y, size }: Figure, spot: Cell | Spot): boolean {
  const [column, row] = [Math.floor((spot[0] - x) / size), Math.floor((spot[1] - y) / size)];
  return cells.some((cell) => cell[0] === column && cell[1] === row);
}

/** Make the figure's squares the context's path. */
export function traceSquares(context: Context, view: Viewport, figure: Figure): void {
  const side = figure.size * view.scale;
  const [left, top] = [view.screenX(figure.x), view.screenY(figure.y)];
  context.beginPath();
  for (const [x, y] of figure.cells) context.rect(left + x * side, top + y * side, side, side);
}

/** Make the figure's outline the context's path. */
export function traceOutline(context: Context, view: Viewport, figure: Figure): void {
  const [side, own] = [figure.size * view.scale, new Set(figure.cells.map(keyOf))];
  const [left, top] = [view.screenX(figure.x), view.screenY(figure.y)];
  const line = (x: number, y: number, dx: number, dy: number) => {
    context.moveTo(left + x * side, top + y * side);
    context.lineTo(left + (x + dx) * side, top + (y + dy) * side);
  };
  context.beginPath();
  context.lineCap = "round";
  for (const [x, y] of figure.cells) {
    for (const far of [0, 1]) {
      if (!own.has(keyOf([x + 2 * far - 1, y]))) line(x + far, y, 0, 1);
      if (!own.has(keyOf([x, y + 2 * far - 1]))) line(x, y + far, 1, 0);
    }
  }
}

/** Write in the middle of a cell, if there is room. */
export function inscribe(
  context: Context,
  view: Viewport,
  [x, y]: Cell,
  text: string,
  font: string,
): void {
  if (view.scale < 16) return;
  context.font = `600 ${Math.min(32, 0.36 * view.scale)}px ${font}`;
  Object.assign(context, { textAlign: "center", textBaseline: "middle" });
  context.fillText(text, view.screenX(x + 0.5), view.screenY(y + 0.5) + 1, 0.9 * view.scale);
}

/** The cell nearest the middle of them all. */
export function middleOf(cells: readonly Cell[]): Cell {
  const [x, y] = [0, 1].map((axis) => cells.reduce((sum, c) => sum + c[axis], 0) / cells.length);
  const away = (cell: Cell) => Math.hypot(cell[0] - x, cell[1] - y);
  return cells.reduce((best, cell) => (away(cell) < away(best) ? cell : best));
}
