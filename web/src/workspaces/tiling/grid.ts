/** Where the cells of a grid lie. Python describes those at the origin, and the rest are slid. */

import type { Box, Spot } from "../../canvas/viewport.ts";
import type { ShownGrid, ShownMotion, ShownSort } from "../../wire.gen.ts";

export type Cell = number[];
export type Cells = readonly Cell[];
/** The least and the greatest of each coordinate. */
export type Span = readonly [low: Cell, high: Cell];

/** A spot in the plane of one layer. A flat grid has only layer 0. */
export interface Aim {
  spot: Spot;
  layer: number;
}

const NEARBY = [-1, 0, 1].flatMap((dx) => [-1, 0, 1].map((dy) => [dx, dy]));

export class Grid {
  readonly layered: boolean;
  /** The side of a square as large as one cell. */
  readonly girth: number;

  constructor(private readonly shown: ShownGrid) {
    const { layered, right, down, sorts } = shown;
    this.layered = layered;
    this.girth = Math.sqrt((right[0] * down[1] - right[1] * down[0]) / sorts.length);
  }

  sortOf(cell: Cell): ShownSort {
    return this.shown.sorts[this.layered ? 0 : (cell[2] ?? 0)];
  }

  layerOf(cell: Cell): number {
    return this.layered ? cell[2] : 0;
  }

  /** How far a cell lies from the one of its sort at the origin. */
  offset([x, y]: Cell): Spot {
    const { right, down } = this.shown;
    return [x * right[0] + y * down[0], x * right[1] + y * down[1]];
  }

  center(cell: Cell): Spot {
    const [[x, y], { center }] = [this.offset(cell), this.sortOf(cell)];
    return [x + center[0], y + center[1]];
  }

  aimAt(cell: Cell): Aim {
    return { spot: this.center(cell), layer: this.layerOf(cell) };
  }

  /** The nearest cell; with `like`, the nearest that it can slide to. */
  cellAt({ spot, layer }: Aim, like?: Cell): Cell {
    const [x, y] = this.coordinates(spot);
    const sorts = like ? [this.sortOf(like)] : this.shown.sorts;
    const cells = sorts.flatMap(({ cell }) =>
      NEARBY.map(([dx, dy]) => [x + dx, y + dy, ...(this.layered ? [layer] : cell.slice(2))]),
    );
    return cells[this.nearest(cells, spot)];
  }

  /** The cell that an arrow key leads to. Between staggered rows it zigzags, to keep its course. */
  beside(cell: Cell, [dx, dy, dz = 0]: readonly number[], slides: boolean): Cell {
    const [[x, y], { right, down, sorts }] = [this.center(cell), this.shown];
    const across = (dx * right[0]) / (slides ? 1 : sorts.length) + (cell[1] % 2 ? -0.01 : 0.01);
    const aim = { spot: [x + across, y + dy * down[1]] as const, layer: this.layerOf(cell) + dz };
    return this.cellAt(aim, slides ? cell : undefined);
  }

  /** The cells of a layer whose centers are in a box. */
  cellsIn(box: Box, layer = 0): Cell[] {
    const [x0, y0, x1, y1] = box;
    const corners = [x0, x1].flatMap((x) => [y0, y1].map((y) => this.coordinates([x, y])));
    const [[left, top], [right, bottom]] = spanOf(corners);
    const cells: Cell[] = [];
    for (let x = left - 1; x <= right; x++) {
      for (let y = top - 1; y <= bottom; y++) {
        for (const sort of this.shown.sorts) {
          const cell = [x, y, ...(this.layered ? [layer] : sort.cell.slice(2))];
          const [across, down] = this.center(cell);
          if (x0 < across && across < x1 && y0 < down && down < y1) cells.push(cell);
        }
      }
    }
    return cells;
  }

  /** The box around some cells, seen from above. */
  boxOf(cells: Cells): Box {
    let [x0, y0, x1, y1] = cells.length ? [Infinity, Infinity, -Infinity, -Infinity] : [0, 0, 0, 0];
    for (const cell of cells) {
      const [left, top] = this.offset(cell);
      for (const [x, y] of this.sortOf(cell).polygon) {
        [x0, x1] = [Math.min(x0, left + x), Math.max(x1, left + x)];
        [y0, y1] = [Math.min(y0, top + y), Math.max(y1, top + y)];
      }
    }
    return [x0, y0, x1, y1];
  }

  /** The index of the cell nearest a spot. */
  nearest(cells: Cells, [x, y]: Spot): number {
    const away = cells.map((cell) => this.center(cell)).map(([a, b]) => Math.hypot(a - x, b - y));
    return away.reduce((best, distance, i) => (distance < away[best] - 1e-9 ? i : best), 0);
  }

  /** The index of the cell nearest the middle of them all. */
  middle(cells: Cells): number {
    const centers = cells.map((cell) => this.center(cell));
    const mean = (axis: number) => centers.reduce((sum, at) => sum + at[axis], 0) / cells.length;
    return this.nearest(cells, [mean(0), mean(1)]);
  }

  private coordinates([x, y]: Spot): Cell {
    const { right, down } = this.shown;
    const area = right[0] * down[1] - right[1] * down[0];
    return [x * down[1] - y * down[0], y * right[0] - x * right[1]].map((v) =>
      Math.floor(v / area),
    );
  }
}

export function keyOf(cell: Cell): number {
  return (cell[0] * 16384 + cell[1]) * 2048 + (cell[2] ?? 0);
}

export function plus(cell: Cell, step: readonly number[]): Cell {
  return cell.map((value, axis) => value + (step[axis] ?? 0));
}

/** The cells, slid so that `from` lands on `to`. */
export function slid(cells: Cells, from: Cell, to: Cell): Cell[] {
  return cells.map((cell) => cell.map((value, axis) => value - from[axis] + to[axis]));
}

export function moved(cells: Cells, { matrix, shift }: ShownMotion): Cell[] {
  return cells.map((cell) =>
    matrix.map((row, axis) => row.reduce((sum, by, k) => sum + by * cell[k], shift[axis])),
  );
}

export function spanOf(cells: Cells): Span {
  const end = (pick: typeof Math.min) =>
    (cells[0] ?? [0, 0, 0]).map((first, k) => cells.reduce((far, at) => pick(far, at[k]), first));
  return [end(Math.min), end(Math.max)];
}

/** How many columns, rows and layers some cells reach over. */
export function sidesOf(cells: Cells): number[] {
  const [low, high] = spanOf(cells);
  return low.map((least, axis) => (cells.length ? high[axis] - least + 1 : 0));
}
