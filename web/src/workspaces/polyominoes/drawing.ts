/** Shapes on the canvas: in a slot of the gallery, and in a step of the player. */

import type { Context, Theme } from "../../canvas/picture.ts";
import { type Box, clamp, grown, rect, type Viewport } from "../../canvas/viewport.ts";
import type { Growth } from "../../wire.gen.ts";
import { type Cell, extent } from "./catalog.ts";

const [GROWN, KEPT] = ["#ee9470", "#4a9c9b"];
const LABEL = 32;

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

/** The newest shape beside its earlier twin, above those kept so far. */
export function paintGrowth(context: Context, theme: Theme, view: Viewport, growth: Growth): void {
  const { cells, added, twin } = growth;
  const side = Math.min(0.4 * view.height, view.width / 2 - 24);
  const card = (left: number): Box => [left, LABEL, left + side, LABEL + side];
  const [own, other] = [card(view.width / 2 - side - 8), card(view.width / 2 + 8)];
  const cell = Math.floor(side / (Math.max(4, cells.length) + 1));
  Object.assign(context, { font: `600 ${theme.caption} ${theme.font}`, textAlign: "center" });

  if (!cells.length && growth.count) {
    paintKept(context, theme, [12, 2 * LABEL, view.width - 12, view.height - 8], growth);
    return;
  }

  drawCard(context, own, theme.paper, theme.line);
  caption(context, theme, own, "Just grown");
  if (cells.length) {
    context.fillStyle = growth.fresh ? KEPT : GROWN;
    const [left, top, right] = drawShape(context, cells, own, cell);
    const size = (right - left) / extent(cells)[0];
    Object.assign(context, { strokeStyle: theme.ink, lineWidth: 3 });
    if (added)
      context.strokeRect(left + added[0] * size, top + added[1] * size, size - 1, size - 1);
  }

  drawCard(context, other, twin ? theme.paper : "transparent", twin ? theme.accent : theme.line);
  const verdict = growth.fresh ? "No earlier copy" : "Earlier copy";
  const copy = twin && `A copy of shape ${twin[0].toLocaleString("en")}`;
  caption(context, theme, other, copy ?? verdict);
  context.fillStyle = KEPT;
  if (twin) drawShape(context, twin[1], other, cell);
  paintKept(context, theme, [12, own[3] + 1.5 * LABEL, view.width - 12, view.height - 8], growth);
}

function paintKept(context: Context, theme: Theme, box: Box, growth: Growth): void {
  const [{ kept, count, twin, fresh }, [left, top, right, bottom]] = [growth, box];
  const [width, height] = [right - left, bottom - top];
  caption(context, theme, box, `Kept of this size: ${count.toLocaleString("en")}`);
  const columns = Math.max(6, Math.ceil(Math.sqrt((kept.length * width) / height)) + 1);
  const slot = Math.min(width / columns, height / Math.ceil(kept.length / columns), 110);
  const start = (left + right - Math.min(columns, kept.length) * slot) / 2;
  kept.forEach((shape, i) => {
    const [x, y] = [start + (i % columns) * slot, top + Math.floor(i / columns) * slot];
    const [place, number] = [[x, y, x + slot, y + slot] as const, count - kept.length + i + 1];
    if (number === twin?.[0] || (fresh && number === count)) {
      drawCard(context, place, theme.paper, fresh ? KEPT : theme.accent);
    }
    context.fillStyle = KEPT;
    drawShape(context, shape, place, slot / (Math.max(4, shape.length) + 1));
  });
}

function caption(context: Context, theme: Theme, [left, top, right]: Box, text: string): void {
  context.fillStyle = theme.muted;
  context.fillText(text, (left + right) / 2, top - 8);
}
