/** A scrolling gallery that draws only the shapes in view. Zooming makes the rows flow anew. */

import { signal } from "@preact/signals";
import {
  type Context,
  type Drag,
  Picture,
  type Pointer,
  type Theme,
} from "../../canvas/picture.ts";
import { type Box, clamp, grown, rect, type Spot } from "../../canvas/viewport.ts";
import type { Editor } from "../../document/editor.ts";
import type { Answer, Update } from "../../document/scene.ts";
import { type Cell, extent, type Shelf, shapeAt } from "./catalog.ts";
import { Layout, MARGIN } from "./layout.ts";

interface Selection {
  index: number;
  cells: Cell[];
}

interface GalleryUpdate extends Update, Partial<Answer> {
  catalog?: { key: string; shelves: Shelf[]; fills: string[] };
  selected?: Selection | null;
}

const CELL = { least: 4, usual: 13, most: 64 };
const SCROLLBAR = 22;
const LEAST_THUMB = 40;

export class Gallery extends Picture {
  readonly selection = signal<Selection | undefined>(undefined);
  layout = new Layout([], CELL.usual, 1);
  private catalog = { key: "", shelves: [] as Shelf[], fills: [] as string[] };
  private scroll = 0;
  private hovered = -1;

  constructor(private readonly editor: Editor) {
    super();
  }

  show({ catalog, selected, status, interrupted }: GalleryUpdate): void {
    const next = interrupted ? { key: "", shelves: [], fills: [] } : catalog;
    if (next && next.key !== this.catalog.key) {
      [this.catalog, this.scroll, this.hovered] = [next, 0, -1];
      this.fit();
    }
    if (status) this.selection.value = selected ?? undefined;
    if (selected) this.reveal(selected.index);
    this.spoil();
  }

  fillOf(index: number): string {
    const { fills } = this.catalog;
    const { first, columns } = this.layout.sectionOf(index);
    const [row, column] = [Math.floor((index - first) / columns), (index - first) % columns];
    return fills[(column + 2 * row + first) % fills.length];
  }

  select(index: number | null): void {
    this.editor.edit({ type: "select", index });
  }

  paint(context: Context, theme: Theme): void {
    const { layout, scroll } = this;
    context.font = `600 13px ${theme.font}`;
    context.fillStyle = theme.muted;
    for (const { title, count, top } of layout.sections) {
      const text = `${title}  ·  ${count.toLocaleString("en")} ${count === 1 ? "shape" : "shapes"}`;
      if (title) context.fillText(text, MARGIN, top - scroll - 6);
    }
    for (const index of layout.between(scroll, scroll + this.view.height)) {
      const selected = this.selection.value?.index === index ? this.selection.value : undefined;
      if (selected) this.card(context, index, theme.paper, theme.accent);
      const cells = selected?.cells ?? shapeAt(this.catalog.shelves, index);
      context.fillStyle = this.fillOf(index);
      this.shape(context, cells, this.slot(index));
    }
  }

  override overlay(context: Context, theme: Theme): void {
    if (this.hovered >= 0) this.card(context, this.hovered, "transparent", theme.muted);
    if (this.overflow <= 0) return;
    const top = (this.scroll / this.overflow) * (this.view.height - this.thumb);
    context.beginPath();
    context.roundRect(this.view.width - 13, top + 4, 8, this.thumb - 8, 4);
    Object.assign(context, { fillStyle: theme.muted, globalAlpha: 0.6 });
    context.fill();
  }

  override grab({ at }: Pointer): Drag | undefined {
    if (!this.onScrollbar(at)) return undefined;
    const ratio = this.overflow / (this.view.height - this.thumb);
    const offset = at[1] - this.scroll / ratio;
    const held = offset >= 0 && offset <= this.thumb ? offset : this.thumb / 2;
    return { move: ([, y]) => this.scrollTo((y - held) * ratio), finish() {}, cancel() {} };
  }

  override click(pointer: Pointer): void {
    const index = this.layout.at([pointer.at[0], pointer.at[1] + this.scroll]);
    if (this.onScrollbar(pointer.at)) this.grab(pointer)?.move(pointer.at);
    else if (index !== this.selection.value?.index) this.select(index < 0 ? null : index);
    else this.editor.edit({ type: "turn" });
  }

  override hover(pointer: Pointer | undefined): string {
    const over = pointer && !this.onScrollbar(pointer.at);
    this.hovered = over ? this.layout.at([pointer.at[0], pointer.at[1] + this.scroll]) : -1;
    return this.hovered < 0 ? "default" : "pointer";
  }

  override wheel(event: WheelEvent, at: Spot, delta: Spot): void {
    if (event.ctrlKey || event.metaKey) super.wheel(event, at, delta);
    else this.pan(0, -delta[1]);
  }

  override pan(_dx: number, dy: number): void {
    this.hovered = -1;
    this.scrollTo(this.scroll - dy);
  }

  override zoom(factor: number, at: Spot): void {
    this.view.fitted = false;
    this.flow(clamp(this.layout.cell * factor, CELL.least, CELL.most), at[1]);
  }

  /** The largest cells at which all shapes are in view, but none smaller than usual. */
  override fit(): void {
    const { width, height } = this.view;
    const fits = (cell: number) => {
      const { height: needed, sections } = new Layout(this.catalog.shelves, cell, width);
      return needed <= height && sections.every(({ slot }) => slot[0] <= width - MARGIN);
    };
    let cell = CELL.most * 0.75;
    while (cell > CELL.usual && !fits(cell)) cell--;
    this.view.fitted = true;
    this.flow(cell, 0);
  }

  override resize(width: number, height: number): void {
    super.resize(width, height);
    this.flow(this.layout.cell, 0);
    if (this.selection.value) this.reveal(this.selection.value.index);
  }

  private get overflow(): number {
    return this.layout.height - this.view.height;
  }

  private get thumb(): number {
    return Math.max(LEAST_THUMB, this.view.height ** 2 / this.layout.height);
  }

  private onScrollbar([x]: Spot): boolean {
    return this.overflow > 0 && x > this.view.width - SCROLLBAR;
  }

  /** Lay the shapes out again, keeping the place that is at this height of the stage. */
  private flow(cell: number, anchor: number): void {
    const share = Math.max(0, this.scroll + anchor) / this.layout.height;
    this.layout = new Layout(this.catalog.shelves, cell, this.view.width);
    this.scrollTo(share * this.layout.height - anchor);
  }

  /** A gallery that fits the stage is centered on it. */
  private scrollTo(y: number): void {
    this.scroll = Math.round(this.overflow < 0 ? this.overflow / 2 : clamp(y, 0, this.overflow));
    this.spoil();
  }

  private reveal(index: number): void {
    const [, top, , bottom] = this.layout.slotOf(index);
    this.scrollTo(clamp(this.scroll, bottom - this.view.height, top));
  }

  private slot(index: number): Box {
    const [x0, y0, x1, y1] = this.layout.slotOf(index);
    return [x0, y0 - this.scroll, x1, y1 - this.scroll];
  }

  private card(context: Context, index: number, fillStyle: string, strokeStyle: string): void {
    context.beginPath();
    context.roundRect(...rect(grown(this.slot(index), -2)), 8);
    Object.assign(context, { fillStyle, strokeStyle, lineWidth: 1.5 });
    context.fill();
    context.stroke();
  }

  /** A shape in the middle of its slot, shrunk if it has been turned and no longer fits. */
  private shape(context: Context, cells: Cell[], [x0, y0, x1, y1]: Box): void {
    const [width, height] = extent(cells);
    const room = Math.min((x1 - x0) / (width + 1), (y1 - y0) / (height + 1));
    const side = Math.max(2, Math.floor(Math.min(this.layout.cell, room)));
    const left = Math.round((x0 + x1 - width * side) / 2);
    const top = Math.round((y0 + y1 - height * side) / 2);
    const tile = side - (side < 7 ? 0 : Math.ceil(side / 24));
    context.beginPath();
    for (const [x, y] of cells) {
      if (side < 20) context.fillRect(left + x * side, top + y * side, tile, tile);
      else context.roundRect(left + x * side, top + y * side, tile, tile, side / 10);
    }
    context.fill();
  }
}
