/** The tab's scene, and a list of shapes as Python packs it: see `polyforms/gallery.py`. */

import type { Box, Spot } from "../../canvas/viewport.ts";
import { Tab } from "../../document/tab.ts";
import type { PackedShelf, Stencil } from "../../wire.gen.ts";

export type Cell = number[];

export class PolyominoTab extends Tab<"polyominoes"> {
  /** The filter's options are saved inside it. */
  override get scene() {
    return { ...super.scene, ...super.scene.filter };
  }
}

/** A polygon of a cell, and the share of black in its color. */
export type Face = readonly [corners: Spot[], shade: number];

export function shapeAt(shelves: PackedShelf[], index: number): Cell[] {
  let at = index;
  for (const shelf of shelves) {
    if (at < shelf.count) return unpacked(shelf, at);
    at -= shelf.count;
  }
  return [];
}

function unpacked({ sides, count, bits, numbers }: PackedShelf, at: number): Cell[] {
  const cells: Cell[] = [];
  if (bits) {
    const [width, height] = sides;
    for (let bit = 0; bit < width * height; bit++) {
      const half = bits[2 * at + (bit >> 5)];
      if ((half >>> (bit & 31)) & 1) cells.push([bit % width, Math.floor(bit / width)]);
    }
  } else if (numbers) {
    const n = numbers.length / count;
    const strides = sides.map((_, axis) => sides.slice(axis + 1).reduce((a, b) => a * b, 1));
    for (const number of numbers.subarray(n * at, n * (at + 1))) {
      cells.push(sides.map((side, axis) => Math.floor(number / strides[axis]) % side));
    }
  }
  return cells;
}

export const isSolid = ({ steps }: Stencil) => steps.length > 2;

/** The faces of some cells. Sorted cubes come from back to front. */
export function facesOf({ steps, sorts }: Stencil, cells: readonly Cell[]): Face[] {
  return cells.flatMap((cell) => {
    const [dx, dy] = [0, 1].map((k) => steps.reduce((sum, step, i) => sum + cell[i] * step[k], 0));
    return (sorts[cell[steps.length] ?? 0] ?? []).map(
      ([corners, shade]): Face => [corners.map(([x, y]) => [x + dx, y + dy]), shade],
    );
  });
}

export function boundsOf(corners: readonly Spot[]): Box {
  const [xs, ys] = [corners.map(([x]) => x), corners.map(([, y]) => y)];
  return [Math.min(...xs), Math.min(...ys), Math.max(...xs), Math.max(...ys)];
}

/** A polygon drawn in toward its middle, to this share of its size. */
export function shrunk(corners: readonly Spot[], share: number): Spot[] {
  const [x0, y0] = [0, 1].map((k) => corners.reduce((sum, at) => sum + at[k], 0) / corners.length);
  return corners.map(([x, y]) => [x0 + (x - x0) * share, y0 + (y - y0) * share]);
}

/** From the middle of a regular polygon to a side. */
export function apothem(corners: readonly Spot[]): number {
  const [[x0, y0], [x1, y1]] = corners;
  return Math.hypot(x1 - x0, y1 - y0) / (2 * Math.tan(Math.PI / corners.length));
}

export function pairs(cells: readonly Cell[]): string {
  return JSON.stringify(cells).replaceAll(",", ", ");
}
