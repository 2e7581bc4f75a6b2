/** What the gallery draws in one slot. */

import type { Context, Theme } from "../../canvas/picture.ts";
import { type Box, clamp, grown, rect } from "../../canvas/viewport.ts";
import { type Cell, extent } from "./catalog.ts";

/** A shape in the middle of a box, shrunk if it has been turned and no longer fits. */
export function drawShape(context: Context, cells: Cell[], box: Box, cell: number): Box {
  const [[x0, y0, x1, y1], [width, height]] = [box, extent(cells)];
  const room = Math.min((x1 - x0) / (width + 1), (y1 - y0) / (height + 1));
  const side = Math.max(2, Math.floor(Math.min(cell, room)));
  const left = Math.round((x0 + x1 - width * side) / 2);
  const top = Math.round((y0 + y1 - height * side) / 2);
  const tile = side - (side < 7 ? 0 : Math.ceil(side / 24));
  if (side < 20) {
    for (const [x, y] of cells) context.fillRect(left + x * side, top + y * side, tile, tile);
  } else {
    context.beginPath();
    for (const [x, y] of cells) {
      context.roundRect(left + x * side, top + y * side, tile, tile, side / 10);
    }
    context.fill();
  }
  return [left, top, left + width * side, top + height * side];
}

export function drawCard(context: Context, slot: Box, fillStyle: string, strokeStyle: string) {
  context.beginPath();
  context.roundRect(...rect(grown(slot, -2)), 8);
  Object.assign(context, { fillStyle, strokeStyle, lineWidth: 1.5 });
  context.fill();
  context.stroke();
}

/** A tick in the corner of a slot. */
export function drawTick(context: Context, theme: Theme, [x0, y0, x1]: Box): void {
  const radius = clamp((x1 - x0) / 13, 4, 9);
  const [x, y] = [x1 - 1.6 * radius, y0 + 1.6 * radius];
  Object.assign(context, { fillStyle: theme.ink, strokeStyle: theme.paper, lineWidth: radius / 5 });
  context.beginPath();
  context.arc(x, y, radius, 0, 2 * Math.PI);
  context.fill();
  context.beginPath();
  context.moveTo(x - 0.45 * radius, y);
  context.lineTo(x - 0.1 * radius, y + 0.35 * radius);
  context.lineTo(x + 0.45 * radius, y - 0.35 * radius);
  context.stroke();
}
