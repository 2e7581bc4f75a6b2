/** The tab's scene, and a list of shapes as Python packs it: see `polyforms/solve/bitmaps.py`. */

import { Tab } from "../../document/tab.ts";
import type { PackedShelf } from "../../wire.gen.ts";

export type Cell = number[];

export class PolyominoTab extends Tab<"polyominoes"> {
  /** The filter's options are saved inside it. */
  override get scene() {
    return { ...super.scene, ...super.scene.filter };
  }
}

export function shapeAt(shelves: PackedShelf[], index: number): Cell[] {
  let at = index;
  for (const { width, height, codes } of shelves) {
    if (2 * at < codes.length) {
      const cells: Cell[] = [];
      for (let bit = 0; bit < width * height; bit++) {
        const half = codes[2 * at + (bit >> 5)];
        if ((half >>> (bit & 31)) & 1) cells.push([bit % width, Math.floor(bit / width)]);
      }
      return cells;
    }
    at -= codes.length / 2;
  }
  return [];
}

export function pairs(cells: readonly Cell[]): string {
  return JSON.stringify(cells).replaceAll(",", ", ");
}

export function extent(cells: readonly Cell[]): [width: number, height: number] {
  return [Math.max(...cells.map(([x]) => x)) + 1, Math.max(...cells.map(([, y]) => y)) + 1];
}
