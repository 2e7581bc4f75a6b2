/** Points that the user adds, drags and deletes: those of Empty square, and the map's sites. */

import { signal } from "@preact/signals";
import { dotAt, spacing } from "../canvas/dots.ts";
import { disc, tag } from "../canvas/marks.ts";
import type { Context, Drag, Picture, Pointer, Theme } from "../canvas/picture.ts";
import { clamp, holds, type Spot } from "../canvas/viewport.ts";
import type { EditOptions, Editor, Gesture } from "../document/editor.ts";
import type { Update } from "../document/scene.ts";
import type { EditOf } from "../document/tab.ts";
import type { Command } from "../shell/commands.ts";
import type { Columns, SquareUpdate } from "../wire.gen.ts";

type PointsEdit = Extract<EditOf<"square">, { type: "add" | "move" | "delete" | "columns" }>;
export type PointsUpdate = Pick<
  SquareUpdate & Update,
  "points" | "moved" | "step" | "columns" | "chart" | "places" | "fresh"
>;

/** Any tab that has these edits. */
interface PointsTab {
  editor: Editor;
  edit: (edit: PointsEdit, options?: EditOptions) => void;
  gesture(): Gesture<PointsEdit>;
}

export const ARROWS: Record<string, Spot> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

export class EditablePoints {
  xy: Float64Array = new Float64Array();
  readonly count = signal(0);
  readonly step = signal(1);
  readonly selected = signal(-1);
  readonly columns = signal<Columns>({ names: [] });
  hovered = -1;
  /** Where the selected point is being taken, ahead of Python's reply. */
  private handle?: Spot;
  private chart: PointsUpdate["chart"];
  private places: Float64Array | null = null;

  constructor(
    private readonly picture: Picture,
    readonly tab: PointsTab,
  ) {}

  show({ points, moved, step, columns, chart, places, fresh }: PointsUpdate): void {
    if (step) this.step.value = step;
    if (chart !== undefined) this.chart = chart;
    if (places !== undefined) this.places = places;
    if (columns || fresh) this.columns.value = columns ?? { names: [] };
    if (points) {
      if (fresh || points.length !== this.xy.length) [this.selected.value, this.hovered] = [-1, -1];
      [this.xy, this.count.value] = [points, points.length / 2];
      this.picture.spoil();
    }
    if (moved) {
      const [index, ...to] = moved;
      for (const spot of [this.at(index), to]) this.picture.spoil([...spot, ...spot]);
      this.xy.set(to, 2 * index);
    }
  }

  at(index: number): Spot {
    return [this.xy[2 * index], this.xy[2 * index + 1]];
  }

  under(pointer: Pointer | undefined): number {
    return pointer ? dotAt(this.xy, this.picture.view, pointer) : -1;
  }

  /** In a crowd some point is always within reach, so to count it must be right under the pointer. */
  isRightUnder(pointer: Pointer): boolean {
    const room = spacing(this.count.value, this.picture.view);
    // A swipe takes no point of a crowd: the finger must rest on it first.
    if (pointer.swiping && room < 4 * pointer.reach) return false;
    return this.under({ ...pointer, reach: Math.min(pointer.reach, 0.15 * room) }) >= 0;
  }

  select(index: number): void {
    this.selected.value = index;
    this.picture.redraw();
  }

  add({ at }: Pick<Pointer, "at">): void {
    const { view } = this.picture;
    const [x, y] = view.toScene(at);
    this.select(-1);
    if (holds(view.bounds, [x, y])) this.tab.edit({ type: "add", x, y });
  }

  delete(index: number): void {
    if (index >= 0) this.tab.edit({ type: "delete", index }, { renumbers: true });
  }

  grab(pointer: Pointer): Drag | undefined {
    const index = this.under(pointer);
    if (index < 0) return undefined;
    const { view } = this.picture;
    const [from, grabbed] = [this.at(index), view.toScene(pointer.at)];
    const gesture = this.tab.gesture();
    this.hovered = -1;
    this.select(index);
    return {
      move: (at) => {
        const [x, y] = view.toScene(at);
        gesture.update(this.moveTo(index, x + from[0] - grabbed[0], y + from[1] - grabbed[1]));
      },
      finish: () => this.letGo(gesture.finish),
      cancel: () => this.letGo(gesture.cancel),
    };
  }

  commands(noun: string, canAdd = () => true): Command[] {
    const some = () => this.count.value > 0;
    return [
      { label: `Select the next ${noun}`, keys: ["]"], enabled: some, run: () => this.cycle(1) },
      { label: `Select the one before`, keys: ["["], enabled: some, run: () => this.cycle(-1) },
      {
        label: `Move the ${noun} (farther with Shift), or pan`,
        keys: Object.keys(ARROWS),
        run: (event) => event && this.nudge(ARROWS[event.key], event.shiftKey ? 10 : 1),
      },
      {
        label: `Insert a ${noun} in the middle of the view`,
        keys: ["I"],
        enabled: canAdd,
        run: () => this.tab.editor.steady && this.insert(),
      },
      {
        label: `Delete the ${noun}`,
        keys: ["Delete", "Backspace"],
        enabled: some,
        run: () => this.tab.editor.steady && this.delete(this.inHand()),
      },
    ];
  }

  overlay(context: Context, theme: Theme): void {
    const { view } = this.picture;
    for (const index of new Set([this.hovered, this.selected.value])) {
      if (index < 0) continue;
      const isSelected = index === this.selected.value;
      const [x, y] = (isSelected && this.handle) || this.at(index);
      const spot: Spot = [view.screenX(x), view.screenY(y)];
      disc(context, spot, 5.5);
      context.fillStyle = isSelected ? theme.accent : theme.ink;
      Object.assign(context, { strokeStyle: theme.paper, lineWidth: 2 });
      context.fill();
      context.stroke();
      if (index === this.hovered) tag(context, theme, view, spot, this.named(index));
    }
  }

  /** A point, in the coordinates that the user gave. */
  private named(index: number): string {
    if (this.places) return `(${this.places.subarray(2 * index, 2 * index + 2).join(", ")})`;
    const [x, y] = this.at(index);
    if (!this.chart) return `(${x}, ${y})`;
    const [west, south, east, north] = this.chart;
    const longitude = west + x / east;
    const degrees = [
      west < 180 && longitude > 180 ? longitude - 360 : longitude,
      south + y / north,
    ];
    return `(${degrees.map((value) => Number(value.toFixed(6))).join(", ")})`;
  }

  private inHand(): number {
    return this.selected.value >= 0 ? this.selected.value : this.hovered;
  }

  private moveTo(index: number, x: number, y: number): PointsEdit {
    const [x0, y0, x1, y1] = this.picture.view.bounds;
    this.handle = [clamp(x, x0, x1), clamp(y, y0, y1)];
    this.picture.redraw();
    return { type: "move", index, x: this.handle[0], y: this.handle[1] };
  }

  private async letGo(end: () => void): Promise<void> {
    const handle = this.handle;
    end();
    await this.tab.editor.queue.applied();
    if (this.handle === handle) this.handle = undefined;
    this.picture.redraw();
  }

  /** A key moves things by whole steps of the lattice, about a pixel's worth. */
  stride([dx, dy]: Spot): Spot {
    const [{ view }, step] = [this.picture, this.step.value];
    const length = step * Math.max(1, Math.round(1 / (view.scale * step)));
    return [dx * length, dy * view.down * length];
  }

  private nudge([dx, dy]: Spot, times: number): void {
    const index = this.selected.value;
    if (index < 0) {
      this.picture.pan(-40 * dx, -40 * dy);
      this.picture.redraw();
    } else if (this.tab.editor.steady) {
      const by = this.stride([dx * times, dy * times]);
      const [x, y] = this.handle ?? this.at(index);
      const edit = this.moveTo(index, x + by[0], y + by[1]);
      void this.letGo(() => this.tab.edit(edit, { absolute: true }));
    }
  }

  /** The new point is selected, ready for the arrow keys. */
  private async insert(): Promise<void> {
    const [{ view }, index] = [this.picture, this.count.value];
    this.add({ at: [view.width / 2, view.height / 2] });
    await this.tab.editor.queue.settled();
    if (this.count.value > index) this.select(index);
  }

  private cycle(by: number): void {
    const count = this.count.value;
    this.select((Math.max(this.selected.value, by < 0 ? 0 : -1) + by + count) % count);
    const [{ view }, index] = [this.picture, this.selected.value];
    const [x, y] = this.at(index);
    if (!holds(view.sceneBox([0, 0, view.width, view.height]), [x, y]))
      Object.assign(view, { x, y });
    this.tab.editor.notes.value = [`Selected ${this.named(index)}. The arrow keys move it.`];
  }
}
