/** What lies where on the table: the board or its layers, the solid, and a tray of pieces below. */

import { type Box, clamp, type Spot } from "../../canvas/viewport.ts";
import { type Aim, type Cell, type Cells, type Grid, type Span, sidesOf } from "./grid.ts";

/** Cells on the table. They are drawn at `size`, from the `origin` of their layer. */
export interface Figure {
  cells: Cells;
  size: number;
  origin(layer: number): Spot;
}

/** How the layers are set out: so many to a row, with the solid to their right or above them. */
interface Plan {
  columns: number;
  beside: boolean;
}

/** Equal square slots in rows, sized so that the tray is a bit wider than the board and low. */
export class Tray {
  /** Of the tray and what is above it. */
  readonly bounds: Box;
  readonly size: number;
  private readonly slot: number;
  private readonly columns: number;
  private readonly corner: Spot;

  constructor(
    private readonly grid: Grid,
    private readonly count: number,
    longest: number,
    [x, y, right, bottom]: Box,
  ) {
    const [width, height] = [right - x, bottom - y].map((side) => Math.max(side, 3));
    const [slots, roomy] = [Math.max(1, count), 0.7 * (longest + 1)];
    const span = grid.layered ? width : Math.max(width, 1.5 * height);
    const fewest = Math.ceil(Math.sqrt((grid.layered ? 7 : 3) * slots));
    const rows = Math.ceil(slots / Math.max(Math.ceil(span / roomy), fewest));
    this.columns = Math.ceil(slots / rows);
    this.slot = Math.min(roomy, span / this.columns);
    this.size = this.slot / (longest + 1);
    const inset = (width - this.columns * this.slot) / 2;
    this.corner = [x + inset, y + height + 0.04 * span];
    const [wing, end] = [
      0.3 - Math.min(0, inset),
      this.corner[1] + (count || !grid.layered ? rows : 0) * this.slot,
    ];
    this.bounds = [x - wing, y - 0.3, x + width + wing, end + 0.1];
  }

  slotOf(piece: number): Box {
    const x = this.corner[0] + this.slot * (piece % this.columns);
    const y = this.corner[1] + this.slot * Math.floor(piece / this.columns);
    return [x, y, x + this.slot, y + this.slot];
  }

  /** A piece in the middle of its slot, lying as these cells do. */
  figure(piece: number, cells: Cells): Figure {
    const [slot, own, { size }] = [this.slotOf(piece), this.grid.boxOf(cells), this];
    const [x, y] = [0, 1].map((k) => (slot[k] + slot[k + 2] - (own[k] + own[k + 2]) * size) / 2);
    return { cells, size, origin: () => [x, y] };
  }

  /** The piece whose slot holds a spot, or -1. */
  pieceAt([x, y]: Spot): number {
    const [column, row] = [x - this.corner[0], y - this.corner[1]].map((v) =>
      Math.floor(v / this.slot),
    );
    const piece = row * this.columns + column;
    const inside = column >= 0 && column < this.columns && row >= 0;
    return inside && piece < this.count ? piece : -1;
  }
}

export class Layout {
  readonly tray: Tray;
  /** Where the solid stands, if the grid has layers. */
  readonly solid?: Box;
  /** The box of each layer, from the lowest. */
  readonly layers: Box[];
  private readonly lowest: number;
  private readonly home: Box;

  /**
   * There is room for the `cells`, on a stage that is `aspect` times as wide as it is high.
   * Layers take in the whole `span`, of which the solid need not show a `margin`.
   */
  constructor(
    readonly grid: Grid,
    cells: Cells,
    shapes: readonly Cells[],
    readonly span: Span,
    aspect: number,
    margin = 0,
  ) {
    const longest = Math.max(2, ...shapes.map((shape) => lengthOf(grid, shape)));
    const trayUnder = (box: Box) => new Tray(grid, shapes.length, longest, box);
    this.lowest = grid.layerOf(span[0]);
    this.home = grid.boxOf(grid.layered ? span : cells);
    if (!grid.layered) {
      [this.layers, this.tray] = [[this.home], trayUnder(this.home)];
      return;
    }
    const sides = sidesOf(span);
    const solid = Math.hypot(...sides) - 2 * margin;
    // On a narrow stage, cells that a finger can hit come before one row or a large solid.
    const [oneRow, aside] = aspect < 1.1 ? [1, 0.8] : [1.2, 1.3];
    const laid = (plan: Plan) => arranged(sides, solid * (plan.beside ? aside : 1.1), plan);
    const merit = (plan: Plan) => {
      const [x0, y0, x1, y1] = trayUnder(laid(plan).whole).bounds;
      const tidy = (sides[2] % plan.columns ? 0.8 : 1) * (plan.columns === sides[2] ? oneRow : 1);
      return tidy * Math.min(aspect / (x1 - x0), 1 / (y1 - y0));
    };
    const plans = Array.from({ length: sides[2] }, (_, i) => i + 1).flatMap((columns) =>
      [true, false].map((beside) => ({ columns, beside })),
    );
    const merits = plans.map(merit);
    const best = laid(plans[merits.indexOf(Math.max(...merits))]);
    this.layers = Array.from({ length: sides[2] }, (_, i) => best.layer(i));
    [this.solid, this.tray] = [best.solid, trayUnder(best.whole)];
  }

  /** Cells of the board, or so far from their places. Those in no layer are left out. */
  figure(cells: Cells, [dx, dy]: Spot = [0, 0]): Figure {
    const { grid, layers, lowest, home } = this;
    const origin = (layer: number): Spot => {
      const [x, y] = layers[layer - lowest];
      return [x - home[0] + dx, y - home[1] + dy];
    };
    const shown = grid.layered ? cells.filter((cell) => layers[cell[2] - lowest]) : cells;
    return { cells: shown, size: 1, origin };
  }

  /** A spot of the table, as one of the nearest layer. */
  aim([x, y]: Spot): Aim {
    const away = this.layers.map(([x0, y0, x1, y1]) =>
      Math.hypot(x - clamp(x, x0, x1), y - clamp(y, y0, y1)),
    );
    const index = away.indexOf(Math.min(...away));
    const [[left, top], { home }] = [this.layers[index], this];
    return { spot: [x - left + home[0], y - top + home[1]], layer: this.lowest + index };
  }

  cellAt(spot: Spot): Cell {
    return this.grid.cellAt(this.aim(spot));
  }

  /** Whether a cell is within the layers. A flat grid has no end. */
  reaches(cell: Cell): boolean {
    const [low, high] = this.span;
    return !this.grid.layered || cell.every((value, k) => low[k] <= value && value <= high[k]);
  }
}

/** The room that a piece takes, however it is turned. */
function lengthOf(grid: Grid, shape: Cells): number {
  const [x0, y0, x1, y1] = grid.boxOf(shape);
  return grid.layered ? 0.9 * Math.hypot(...sidesOf(shape)) : Math.max(x1 - x0, y1 - y0);
}

/** The solid gets a square of this `side`. Under each layer there is room for its number. */
function arranged([width, height, count]: number[], side: number, { columns, beside }: Plan) {
  const gap = Math.max(0.7, 0.15 * Math.max(width, height));
  const across = columns * (width + gap) - gap;
  const down = Math.ceil(count / columns) * (height + 1.2 * gap) - 0.5 * gap;
  const [wide, high] = beside
    ? [across + gap + side, Math.max(down, side)]
    : [Math.max(across, side), side + down];
  const [left, top] = beside ? [0, (high - down) / 2] : [(wide - across) / 2, side];
  const [x, y] = beside ? [wide - side, (high - side) / 2] : [(wide - side) / 2, 0];
  const layer = (index: number): Box => {
    const x = left + (index % columns) * (width + gap);
    const y = top + Math.floor(index / columns) * (height + 1.2 * gap);
    return [x, y, x + width, y + height];
  };
  return { layer, solid: [x, y, x + side, y + side] as Box, whole: [0, 0, wide, high] as Box };
}
