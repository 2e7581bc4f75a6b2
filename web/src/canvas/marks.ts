/** Small things that every picture draws the same way. */

import type { Context, Theme } from "./picture.ts";
import { type Box, clamp, grown, rect, type Spot, type Viewport } from "./viewport.ts";

export function disc(context: Context, [x, y]: Spot, radius: number): void {
  context.beginPath();
  context.arc(x, y, radius, 0, 2 * Math.PI);
}

/** A box of the scene as `fillRect` arguments, cut to the stage: canvases lose huge numbers. */
export function visibleRect(view: Viewport, box: Box): ReturnType<typeof rect> {
  const [left, top, right, bottom] = grown([0, 0, view.width, view.height], 20);
  const [x0, y0, x1, y1] = view.screenBox(box);
  const [x, y] = [(v: number) => clamp(v, left, right), (v: number) => clamp(v, top, bottom)];
  return rect([x(x0), y(y0), x(x1), y(y1)]);
}

/** A line of text on a dark tag above a spot, kept inside the stage. */
export function tag(context: Context, theme: Theme, view: Viewport, at: Spot, text: string): void {
  context.font = `500 13px ${theme.font}`;
  const [width, height] = [context.measureText(text).width + 16, 24];
  const left = clamp(at[0] - width / 2, 4, view.width - width - 4);
  const top = at[1] > height + 20 ? at[1] - height - 14 : at[1] + 20;
  context.beginPath();
  context.roundRect(left, top, width, height, 6);
  context.fillStyle = theme.ink;
  context.fill();
  Object.assign(context, { fillStyle: theme.paper, textAlign: "left", textBaseline: "middle" });
  context.fillText(text, left + 8, top + height / 2 + 0.5);
}
