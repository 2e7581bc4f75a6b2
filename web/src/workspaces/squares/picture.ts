/** Points in their window, and the empty space among them. */

import { signal } from "@preact/signals";
import { paintDots, spacing } from "../../canvas/dots.ts";
import { visibleRect } from "../../canvas/marks.ts";
import {
  type Context,
  type Drag,
  Picture,
  type Pointer,
  type Theme,
} from "../../canvas/picture.ts";
import { type Box, clamp, holds, type Spot } from "../../canvas/viewport.ts";
import type { Answer, Update } from "../../document/scene.ts";
import type { Tab } from "../../document/tab.ts";
import type { Candidate, SquareUpdate } from "../../wire.gen.ts";
import { Outline } from "../outline.tsx";
import { EditablePoints } from "../points.ts";
import {
  drawCandidate,
  drawCircle,
  drawCoordinates,
  drawFound,
  drawInstead,
  drawMarked,
  Shading,
} from "./marks.ts";

/** So few points can wear their coordinates. */
const MOST_LABELED = 12;

export class SquarePicture extends Picture<SquareUpdate, Candidate> {
  readonly points: EditablePoints;
  readonly outline: Outline = new Outline(this);
  readonly tool = signal<"add" | "delete">("add");
  readonly tooLarge = signal(false);
  /** Whether the answer is exact. Only then can a square be dragged, and its room shaded. */
  readonly exact = signal(true);
  /** How near the largest it is, if not. */
  readonly nearness = signal("");
  /** The window's shorter side, in the units of k. */
  readonly side = signal(1);
  answer: Pick<SquareUpdate, "found" | "rim" | "instead" | "marked"> = {};
  private candidate?: Candidate;
  private readonly shading = new Shading();

  constructor(private readonly tab: Tab<"square">) {
    super();
    this.points = new EditablePoints(this, tab);
  }

  show(update: SquareUpdate & Update & Partial<Answer>): void {
    if (update.bounds) {
      const [x0, y0, x1, y1] = update.bounds;
      this.frame(update.bounds);
      this.side.value = Math.min(x1 - x0, y1 - y0);
      this.exact.value = Boolean(update.exact);
    }
    if (update.status) {
      this.tooLarge.value = Boolean(update.too_large);
      this.nearness.value = update.nearness ?? "";
    }
    if (update.up !== undefined) this.orient(update.up);
    if (update.status || (update.fresh && update.points)) this.answer = update;
    if (update.points) this.answer = { ...this.answer, marked: undefined };
    if (update.room !== undefined) this.shading.show(update.room);
    else if (update.interrupted || (update.fresh && update.points)) this.shading.show(null);
    this.points.show(update);
    this.outline.show(update);
    this.redraw();
  }

  watch(step?: Candidate): void {
    this.candidate = step;
  }

  paint(context: Context, theme: Theme, area: Box): void {
    const { view, points } = this;
    const window = visibleRect(view, view.bounds);
    Object.assign(context, { fillStyle: theme.paper, strokeStyle: theme.line, lineWidth: 1 });
    if (!this.outline.fill(context, theme)) context.fillRect(...window);
    context.strokeRect(...window);
    this.outline.stroke(context, theme);
    paintDots(context, points.xy, view, area, theme.ink, this.dotRadius());
  }

  override overlay(context: Context, theme: Theme): void {
    const [{ view, points }, { found, rim, instead, marked }] = [this, this.answer];
    const radius = Math.max(4, 1.5 * this.dotRadius());
    if (this.candidate) drawCandidate(context, theme, view, this.candidate, radius);
    else this.shading.draw(context, view);
    if (found && rim?.length) drawCircle(context, theme, view, found, rim);
    else if (found) drawFound(context, theme, view, found);
    if (instead) drawInstead(context, theme, view, instead);
    if (marked) drawMarked(context, theme, view, points.xy, marked, radius);
    if (this.candidate && points.count.value <= MOST_LABELED && !this.tab.scene.degrees)
      drawCoordinates(context, theme, view, points.xy);
    points.overlay(context, theme);
  }

  override grab(pointer: Pointer): Drag | undefined {
    return this.isOnSquare(pointer) ? this.dragSquare(pointer.at) : this.points.grab(pointer);
  }

  override isOnHandle(pointer: Pointer): boolean {
    return this.isOnSquare(pointer) || this.points.isRightUnder(pointer);
  }

  override click(pointer: Pointer): void {
    const index = this.points.under(pointer);
    if (pointer.secondary || this.tool.value === "delete") this.points.delete(index);
    else if (this.points.isRightUnder(pointer)) this.points.select(index);
    else this.points.add(pointer);
  }

  override hover(pointer: Pointer | undefined): string {
    const deletes = this.tool.value === "delete";
    const onSquare = pointer && !deletes && this.isOnSquare(pointer);
    this.points.hovered = onSquare ? -1 : this.points.under(pointer);
    if (onSquare) return "move";
    if (this.points.hovered >= 0) return deletes ? "pointer" : "grab";
    const inside = pointer && holds(this.view.bounds, this.view.toScene(pointer.at));
    return inside && !deletes ? "crosshair" : "default";
  }

  nudgeSquare(direction: Spot): void {
    const [dx, dy] = this.points.stride(direction);
    if (this.answer.found && this.isMovable()) this.tab.edit({ type: "nudge", dx, dy });
  }

  zoomToAnswer(): void {
    const box = this.candidate?.box ?? this.answer.found ?? this.answer.instead;
    if (box) this.view.closeIn(box);
    this.spoil();
  }

  private dotRadius(): number {
    return clamp(0.11 * spacing(this.points.count.value, this.view), 0.9, 6);
  }

  private dragSquare(from: Spot): Drag {
    const [left, top] = this.answer.found ?? [0, 0];
    const [grabbed, gesture] = [this.view.toScene(from), this.tab.gesture()];
    const move = (at: Spot) => {
      const [x, y] = this.view.toScene(at);
      gesture.update({ type: "probe", x: left + x - grabbed[0], y: top + y - grabbed[1] });
    };
    return { move, finish: gesture.finish, cancel: gesture.cancel };
  }

  private isMovable(): boolean {
    return this.tab.scene.k !== null && this.exact.value;
  }

  private isOnSquare(pointer: Pointer): boolean {
    const { found } = this.answer;
    const within = found && this.isMovable() && holds(found, this.view.toScene(pointer.at));
    return Boolean(within) && !this.points.isRightUnder(pointer);
  }
}
