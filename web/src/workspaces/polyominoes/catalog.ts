/** A list of shapes as Python packs it: see `fourfold/polyominoes/bitmaps.py`. */

import type { Editor } from "../../document/editor.ts";
import type { Scene } from "../../document/scene.ts";

export type Cell = readonly [x: number, y: number];

interface PolyominoScene extends Scene {
  n: number;
  kind: "free" | "one-sided" | "fixed";
  filter?: { holes?: boolean; symmetry?: string; max_width?: number; max_height?: number };
  picked?: Cell[][];
}

export interface Catalog {
  key: string;
  shelves: Shelf[];
  /** A letter for each shape, or none at all. */
  names: string[];
  fills: { light: string[]; dark: string[] };
  /** What to say if there are no shapes. */
  empty: string;
}

/** Shapes with one bounding box. Each code is two entries: its low and high 32 bits. */
export interface Shelf {
  width: number;
  height: number;
  codes: Uint32Array;
}

export function sceneOf(editor: Editor): PolyominoScene {
  return editor.desk.value.scenes.polyominoes as PolyominoScene;
}

export function sizeOf({ codes }: Shelf): number {
  return codes.length / 2;
}

export function shapeAt(shelves: Shelf[], index: number): Cell[] {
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
