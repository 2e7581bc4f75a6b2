/** Where each shape of a gallery goes, in pixels, worked out without visiting the shapes. */

import { type Box, clamp, type Spot } from "../../canvas/viewport.ts";
import type { PackedCatalog, PackedShelf } from "../../wire.gen.ts";

/** Rows of equal slots, for the shapes from `first` on. */
export interface Section {
  title: string;
  first: number;
  count: number;
  columns: number;
  left: number;
  top: number;
  slot: Spot;
}

/** Up to this many shapes share one section. More get a section for each bounding box. */
const ONE_SECTION = 120;
export const MARGIN = 24;
const TITLE = 36;
const LETTER = 18;
const LETTER_WIDTH = 7;
/** Cells of space around each shape. */
const GAP = 1.3;

const sizeOf = (shelves: PackedShelf[]) => shelves.reduce((n, { count }) => n + count, 0);

export class Rows {
  readonly sections: Section[] = [];
  readonly height: number;
  readonly count: number;
  /** The room for a letter, at the foot of each slot. */
  readonly foot: number;

  constructor(
    { shelves, names }: PackedCatalog,
    readonly cell: number,
    width: number,
  ) {
    this.count = sizeOf(shelves);
    this.foot = names.length ? LETTER : 0;
    const groups = this.count <= ONE_SECTION ? [shelves] : shelves.map((shelf) => [shelf]);
    const label = LETTER_WIDTH * Math.max(0, ...names.map((name) => name.length + 1));
    let [first, top] = [0, groups.length > 1 ? MARGIN / 2 : MARGIN];
    for (const group of shelves.length ? groups : []) {
      const count = sizeOf(group);
      const across = Math.max(...group.map((shelf) => shelf.width));
      const down = Math.max(...group.map((shelf) => shelf.height));
      const slot: Spot = [Math.max((across + GAP) * cell, label), (down + GAP) * cell + this.foot];
      const title = groups.length > 1 ? group[0].title : "";
      const most = clamp(Math.floor((width - 2 * MARGIN) / slot[0]), 1, count);
      const rows = Math.ceil(count / most);
      const columns = title ? most : Math.ceil(count / rows);
      const left = title ? MARGIN - (GAP * cell) / 2 : (width - columns * slot[0]) / 2;
      top += title ? TITLE : 0;
      this.sections.push({ title, first, count, columns, left, top, slot });
      [first, top] = [first + count, top + rows * slot[1]];
    }
    this.height = top + MARGIN;
  }

  sectionOf(index: number): Section {
    return this.sections.findLast(({ first }) => first <= index) ?? this.sections[0];
  }

  slotOf(index: number): Box {
    const { first, columns, left, top, slot } = this.sectionOf(index);
    const x = left + ((index - first) % columns) * slot[0];
    const y = top + Math.floor((index - first) / columns) * slot[1];
    return [x, y, x + slot[0], y + slot[1]];
  }

  /** The shapes whose slots reach into a range of heights. */
  between(y0: number, y1: number): number[] {
    return this.sections.flatMap(({ first, count, columns, top, slot }) => {
      const from = clamp(Math.floor((y0 - top) / slot[1]) * columns, 0, count);
      const to = clamp((Math.floor((y1 - top) / slot[1]) + 1) * columns, 0, count);
      return Array.from({ length: to - from }, (_, i) => first + from + i);
    });
  }

  /** The shape whose slot holds a spot, or -1. */
  at([x, y]: Spot): number {
    return this.between(y, y).find((i) => this.slotOf(i)[0] <= x && x < this.slotOf(i)[2]) ?? -1;
  }
}
