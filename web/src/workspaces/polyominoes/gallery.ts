/** A scrolling gallery that draws only the shapes in view. Zooming makes the rows flow anew. */

import { signal } from "@preact/signals";
import {
  type Context,
  type Drag,
  Picture,
  type Pointer,
  type Theme,
} from "../../canvas/picture.ts";
import { type Box, clamp, type Spot } from "../../canvas/viewport.ts";
import type { Answer, Update } from "../../document/scene.ts";
import type { Growth, PackedCatalog, PolyominoUpdate, SelectedShape } from "../../wire.gen.ts";
import { type PolyominoTab, shapeAt } from "./catalog.ts";
import { drawCard, drawShape, drawTick, paintGrowth } from "./drawing.ts";
import { MARGIN, Rows } from "./rows.ts";

const NOTHING: PackedCatalog = {
  key: "",
  stencil: { steps: [], sorts: [] },
  symmetries: {},
  unfit: [],
  pad: [],
  shelves: [],
  names: [],
  fills: {},
  empty: "",
  too_many: false,
};
const CELL = { least: 6, usual: 13, most: 64 };
const SCROLLBAR = 22;
const LEAST_THUMB = 40;

export class Gallery extends Picture<PolyominoUpdate, Growth> {
  readonly selection = signal<SelectedShape | undefined>(undefined);
  readonly picked = signal<ReadonlySet<number>>(new Set());
  /** Whether there is any shape to show. */
  readonly listed = signal(false);
  readonly tooMany = signal(false);
  /** The latest catalog to arrive, for what the panel offers on its grid. */
  readonly grid = signal(NOTHING);
  rows = new Rows(NOTHING, CELL.usual, 1);
  /** The shape that the user has asked to select, until Python has answered. */
  sought?: number;
  /** The one that it was last painted in. */
  theme?: Theme;
  private readonly dark = signal(false);
  private catalog = NOTHING;
  private growth?: Growth;
  private scroll = 0;
  private hovered = -1;

  constructor(private readonly tab: PolyominoTab) {
    super();
    const night = matchMedia("(prefers-color-scheme: dark)");
    this.dark.value = night.matches;
    night.addEventListener("change", ({ matches }) => {
      this.dark.value = matches;
    });
  }

  show({
    catalog,
    selected,
    picked,
    status,
    interrupted,
  }: PolyominoUpdate & Update & Partial<Answer>): void {
    if (catalog) this.grid.value = { ...catalog, shelves: [] };
    const next = interrupted ? NOTHING : catalog;
    if (next && next.key !== this.catalog.key) {
      [this.catalog, this.scroll, this.hovered, this.sought] = [next, 0, -1, undefined];
      this.fit();
      this.selection.value = undefined;
      this.listed.value = this.rows.count > 0;
      this.tooMany.value = next.too_many;
    }
    if (status && !this.tab.editor.queue.editing) this.sought = undefined;
    if (status) {
      const isNew = JSON.stringify(selected) !== JSON.stringify(this.selection.value);
      if (selected && isNew) this.reveal(selected.index);
      this.selection.value = selected;
      this.picked.value = new Set(picked);
    }
    this.spoil();
  }

  watch(step?: Growth): void {
    this.growth = step;
  }

  fillOf(index: number): string {
    const fills = this.catalog.fills[this.dark.value ? "dark" : "light"];
    const { first, columns } = this.rows.sectionOf(index);
    const [row, column] = [Math.floor((index - first) / columns), (index - first) % columns];
    return fills[(column + 2 * row + first) % fills.length];
  }

  select(index: number | null): void {
    this.sought = index ?? undefined;
    this.tab.edit({ type: "select", index }, { absolute: true });
  }

  pick(index: number): void {
    this.tab.edit({ type: "pick", index });
  }

  paint(context: Context, theme: Theme): void {
    const { rows, scroll, view } = this;
    this.theme = theme;
    if (this.growth) {
      paintGrowth(context, theme, view, this.growth);
      return;
    }
    context.font = `600 ${theme.caption} ${theme.font}`;
    context.fillStyle = theme.muted;
    for (const { title, count, top } of rows.sections) {
      const text = `${title}  ·  ${count.toLocaleString("en")} ${count === 1 ? "shape" : "shapes"}`;
      if (title) context.fillText(text, MARGIN, top - scroll - 6);
    }
    context.textAlign = "center";
    for (const index of rows.between(scroll, scroll + view.height)) {
      this.paintSlot(context, theme, index);
    }
    if (rows.count) return;
    context.font = `14px ${theme.font}`;
    context.fillText(this.catalog.empty, view.width / 2, 0.4 * view.height);
  }

  override overlay(context: Context, theme: Theme): void {
    if (this.growth) return;
    if (this.hovered >= 0) drawCard(context, this.slot(this.hovered), "transparent", theme.muted);
    if (this.overflow <= 0) return;
    context.fillStyle = theme.line;
    if (this.scroll > 0) context.fillRect(0, 0, this.view.width, 1);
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

  override wantsSwipes(): boolean {
    return this.overflow > 0;
  }

  override isOnHandle({ at }: Pointer): boolean {
    return this.onScrollbar(at);
  }

  override click(pointer: Pointer): void {
    if (this.growth) return;
    const index = this.rows.at([pointer.at[0], pointer.at[1] + this.scroll]);
    if (this.onScrollbar(pointer.at)) this.grab(pointer)?.move(pointer.at);
    else if (pointer.shift || pointer.secondary) this.pick(index);
    else if (index !== this.selection.value?.index) this.select(index < 0 ? null : index);
    else this.tab.edit({ type: "turn" });
  }

  override hover(pointer: Pointer | undefined): string {
    const over = pointer && !this.growth && !this.onScrollbar(pointer.at);
    this.hovered = over ? this.rows.at([pointer.at[0], pointer.at[1] + this.scroll]) : -1;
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
    this.flow(clamp(this.rows.cell * factor, CELL.least, CELL.most), at[1]);
  }

  /** The largest cells at which all shapes are in view, but none smaller than usual. */
  override fit(): void {
    const { width, height } = this.view;
    const fits = (cell: number) => {
      const { height: needed, sections } = new Rows(this.catalog, cell, width);
      return needed <= height && sections.every(({ slot }) => slot[0] <= width - MARGIN);
    };
    let cell = CELL.most * 0.75;
    const usual = CELL.usual * Math.sqrt(this.catalog.stencil.sorts.length || 1); // sorts share a step
    while (cell > usual && !fits(cell)) cell--;
    this.view.fitted = true;
    this.flow(cell, 0);
  }

  override resize(width: number, height: number): void {
    super.resize(width, height);
    this.flow(this.rows.cell, 0);
    if (this.selection.value) this.reveal(this.selection.value.index);
  }

  private get overflow(): number {
    return this.rows.height - this.view.height;
  }

  private get thumb(): number {
    return Math.max(LEAST_THUMB, this.view.height ** 2 / this.rows.height);
  }

  private onScrollbar([x]: Spot): boolean {
    return this.overflow > 0 && x > this.view.width - SCROLLBAR;
  }

  /** Lay the shapes out again, keeping the place that is at this height of the stage. */
  private flow(cell: number, anchor: number): void {
    const share = Math.max(0, this.scroll + anchor) / this.rows.height;
    this.rows = new Rows(this.catalog, cell, this.view.width);
    this.scrollTo(share * this.rows.height - anchor);
  }

  /** A gallery that fits the stage is centered on it. */
  private scrollTo(y: number): void {
    this.scroll = Math.round(this.overflow < 0 ? this.overflow / 2 : clamp(y, 0, this.overflow));
    this.spoil();
  }

  /** Scroll just far enough to show a shape that is near, and center one that is not. */
  private reveal(index: number): void {
    const [[, top, , bottom], { height }] = [this.rows.slotOf(index), this.view];
    const nearest = clamp(this.scroll, bottom - height, top);
    const isNear = Math.abs(nearest - this.scroll) < height / 2;
    this.scrollTo(isNear ? nearest : (top + bottom - height) / 2);
  }

  private slot(index: number): Box {
    const [x0, y0, x1, y1] = this.rows.slotOf(index);
    return [x0, y0 - this.scroll, x1, y1 - this.scroll];
  }

  private paintSlot(context: Context, theme: Theme, index: number): void {
    const { shelves, names, stencil } = this.catalog;
    const [slot, picked] = [this.slot(index), this.picked.value.has(index)];
    const selected = this.selection.value?.index === index ? this.selection.value : undefined;
    if (selected || picked) {
      drawCard(context, slot, theme.paper, selected ? theme.accent : theme.line);
    }
    const [[x0, y0, x1, y1], { cell, foot }] = [slot, this.rows];
    const cells = selected?.cells ?? shapeAt(shelves, index);
    context.fillStyle = this.fillOf(index);
    const { foot: bottom } = drawShape(context, stencil, cells, [x0, y0, x1, y1 - foot], cell);
    if (foot) {
      context.fillStyle = theme.muted;
      context.fillText(names[index], (x0 + x1) / 2, bottom + foot);
    }
    if (picked) drawTick(context, theme, slot);
  }
}
