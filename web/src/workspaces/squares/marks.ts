/** What is drawn over the points: the answer, and all the room that there is. */

import { disc, visibleRect } from "../../canvas/marks.ts";
import type { Context, Theme } from "../../canvas/picture.ts";
import { type Box, overlaps, type Spot, type Viewport } from "../../canvas/viewport.ts";
import type { Candidate } from "../../wire.gen.ts";
import { traceLine } from "../outline.tsx";

/** A box smaller than this on the stage is ringed, to be seen from the back of a room. */
const SMALL_PIXELS = 70;
const MOST_MARKED = 3000;
const ROOM = "#2a9d94";

export function drawFound(context: Context, theme: Theme, view: Viewport, box: Box): void {
  const [x, y, width, height] = visibleRect(view, box);
  Object.assign(context, { fillStyle: theme.accent, strokeStyle: theme.accent, lineWidth: 3 });
  const small = Math.max(width, height) < SMALL_PIXELS;
  if (small) drawRing(context, theme, [x + width / 2, y + height / 2], Math.hypot(width, height));
  context.globalAlpha = small ? 0.85 : 0.4;
  context.fillRect(x, y, width, height);
  context.globalAlpha = 1;
  context.strokeRect(x, y, width, height);
}

export function drawCircle(
  context: Context,
  theme: Theme,
  view: Viewport,
  box: Box,
  rim: Float64Array[],
): void {
  const [x0, y0, x1, y1] = view.screenBox(box);
  const across = Math.max(x1 - x0, y1 - y0);
  Object.assign(context, { fillStyle: theme.accent, strokeStyle: theme.accent, lineWidth: 3 });
  const small = across < SMALL_PIXELS;
  if (small) drawRing(context, theme, [(x0 + x1) / 2, (y0 + y1) / 2], across);
  context.beginPath();
  for (const ring of rim) {
    traceLine(context, view, ring);
    context.closePath();
  }
  context.globalAlpha = small ? 0.85 : 0.4;
  context.fill();
  context.globalAlpha = 1;
  context.stroke();
}

function drawRing(context: Context, theme: Theme, middle: Spot, across: number): void {
  context.save();
  disc(context, middle, across / 2 + 20);
  Object.assign(context, { strokeStyle: theme.paper, lineWidth: 11 });
  context.stroke();
  Object.assign(context, { strokeStyle: theme.accent, lineWidth: 5 });
  context.stroke();
  context.globalAlpha = 0.14;
  context.fill();
  context.restore();
}

/** Each point's coordinates, by which the player's sentences know it. */
export function drawCoordinates(context: Context, theme: Theme, view: Viewport, xy: Float64Array) {
  Object.assign(context, { font: `${theme.caption} ${theme.font}`, textAlign: "center" });
  Object.assign(context, { fillStyle: theme.ink, strokeStyle: theme.paper });
  Object.assign(context, { lineWidth: 4, lineJoin: "round" });
  for (let i = 0; i < xy.length; i += 2) {
    const [x, y] = [xy[i], xy[i + 1]];
    const label = [`(${x}, ${y})`, view.screenX(x), view.screenY(y) - 16] as const;
    context.strokeText(...label);
    context.fillText(...label);
  }
}

export function drawInstead(context: Context, theme: Theme, view: Viewport, box: Box): void {
  Object.assign(context, { strokeStyle: theme.accent, lineWidth: 2 });
  context.setLineDash([5, 4]);
  context.strokeRect(...visibleRect(view, box));
  context.setLineDash([]);
}

export function drawMarked(
  context: Context,
  theme: Theme,
  view: Viewport,
  xy: Float64Array,
  marked: Int32Array,
  radius: number,
): void {
  Object.assign(context, { fillStyle: theme.accent, strokeStyle: theme.paper, lineWidth: 1.5 });
  const few = marked.length <= MOST_MARKED / 10;
  for (const index of marked) {
    const [x, y] = [view.screenX(xy[2 * index]), view.screenY(xy[2 * index + 1])];
    if (marked.length > MOST_MARKED) {
      context.fillRect(x - 1, y - 1, 2, 2);
      continue;
    }
    disc(context, [x, y], few ? radius : 2);
    context.fill();
    if (few) context.stroke();
  }
}

export function drawCandidate(
  context: Context,
  theme: Theme,
  view: Viewport,
  { box, blocker, empty, trail }: Candidate,
  radius: number,
): void {
  Object.assign(context, { strokeStyle: theme.muted, lineWidth: 1 });
  trail.forEach((earlier, i) => {
    context.globalAlpha = (0.6 * (i + 1)) / trail.length;
    context.strokeRect(...visibleRect(view, earlier));
  });
  if (box) drawFound(context, { ...theme, accent: empty ? ROOM : theme.accent }, view, box);
  if (blocker)
    drawMarked(context, theme, view, Float64Array.from(blocker), Int32Array.of(0), radius);
}

/** Everything that the rectangle can cover, as one flat tint. It is kept until the view moves. */
export class Shading {
  private room: Float64Array | null = null;
  private readonly layer = new OffscreenCanvas(1, 1).getContext("2d");
  private paintedFor = "";

  show(room: Float64Array | null): void {
    [this.room, this.paintedFor] = [room, ""];
  }

  draw(context: Context, view: Viewport): void {
    const { room, layer } = this;
    if (!room || !layer) return;
    const key = JSON.stringify(view);
    if (key !== this.paintedFor) {
      Object.assign(layer.canvas, { width: context.canvas.width, height: context.canvas.height });
      layer.setTransform(context.getTransform());
      layer.fillStyle = ROOM;
      const visible = view.sceneBox([0, 0, view.width, view.height]);
      for (let i = 0; i < room.length; i += 4) {
        const box: Box = [room[i], room[i + 1], room[i + 2], room[i + 3]];
        if (overlaps(box, visible)) layer.fillRect(...visibleRect(view, box));
      }
      this.paintedFor = key;
    }
    context.globalAlpha = 0.12;
    context.drawImage(layer.canvas, 0, 0, view.width, view.height);
    context.globalAlpha = 1;
  }
}
