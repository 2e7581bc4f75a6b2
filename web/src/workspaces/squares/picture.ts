/** Points in their window, and the empty square among them. */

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
import { type Box, clamp, grown, holds, rect } from "../../canvas/viewport.ts";
import type { Editor } from "../../document/editor.ts";
import type { Answer, Update } from "../../document/scene.ts";
import { EditablePoints, type PointsUpdate } from "../points.ts";

interface SquareUpdate extends Update, PointsUpdate, Partial<Answer> {
  bounds?: Box;
  found?: Box | null;
}

/** A square smaller than this on the stage gets a halo, to be seen from the back of a room. */
const SMALL_PIXELS = 70;

export class SquarePicture extends Picture {
  readonly points: EditablePoints;
  readonly tool = signal<"add" | "delete">("add");
  private found?: Box;

  constructor(editor: Editor) {
    super();
    this.points = new EditablePoints(this, editor);
  }

  show(update: SquareUpdate): void {
    if (update.bounds) this.frame(update.bounds);
    if (update.status || update.fresh) this.found = update.found ?? undefined;
    this.points.show(update);
    this.redraw();
  }

  paint(context: Context, theme: Theme, area: Box): void {
    const { view, points } = this;
    const window = visibleRect(view, view.bounds);
    Object.assign(context, { fillStyle: theme.paper, strokeStyle: theme.line, lineWidth: 1 });
    context.fillRect(...window);
    context.strokeRect(...window);
    const radius = clamp(0.13 * spacing(points.count.value, view), 0.9, 4.5);
    paintDots(context, points.xy, view, area, theme.ink, radius);
  }

  override overlay(context: Context, theme: Theme): void {
    if (this.found) {
      const [x, y, width, height] = visibleRect(this.view, this.found);
      Object.assign(context, { fillStyle: theme.accent, strokeStyle: theme.accent, lineWidth: 2 });
      if (Math.min(width, height) < SMALL_PIXELS) {
        context.globalAlpha = 0.14;
        context.beginPath();
        context.roundRect(...rect(grown([x, y, x + width, y + height], 12)), 12);
        context.fill();
      }
      context.globalAlpha = 0.3;
      context.fillRect(x, y, width, height);
      context.globalAlpha = 1;
      context.strokeRect(x, y, width, height);
    }
    this.points.overlay(context, theme);
  }

  override grab(pointer: Pointer): Drag | undefined {
    return this.points.grab(pointer);
  }

  override click(pointer: Pointer): void {
    const index = this.points.under(pointer);
    if (pointer.secondary || this.tool.value === "delete") this.points.delete(index);
    else if (this.isOnDot(pointer)) this.points.select(index);
    else this.points.add(pointer);
  }

  override hover(pointer: Pointer | undefined): string {
    this.points.hovered = this.points.under(pointer);
    const deletes = this.tool.value === "delete";
    if (this.points.hovered >= 0) return deletes ? "pointer" : "grab";
    const inside = pointer && holds(this.view.bounds, this.view.toScene(pointer.at));
    return inside && !deletes ? "crosshair" : "default";
  }

  /** In a crowd some point is always within reach, so a click must be right on one to select it. */
  private isOnDot(pointer: Pointer): boolean {
    const reach = Math.min(pointer.reach, 0.15 * spacing(this.points.count.value, this.view));
    return this.points.under({ ...pointer, reach }) >= 0;
  }
}
