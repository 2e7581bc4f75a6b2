/** Shapes on the canvas: in a slot of the gallery, and in a step of the player. */

import type { Context, Theme } from "../../canvas/picture.ts";
import { type Box, clamp, grown, rect, type Spot, type Viewport } from "../../canvas/viewport.ts";
import type { Growth, Stencil } from "../../wire.gen.ts";
import { apothem, boundsOf, type Cell, type Face, facesOf, isSolid, shrunk } from "./catalog.ts";

export const [GROWN, KEPT] = ["#ee9470", "#4a9c9b"];
const LABEL = 32;
export const FOLD = "rgb(24 26 48 / 0.55)";
export const shadow = (shade: number) => `rgb(24 26 48 / ${shade})`;

/**
 * A shape in the middle of a box, shrunk if it has been turned and no longer fits.
 * It gives the foot of the shape, and its faces in pixels.
 */
export function drawShape(
  context: Context,
  stencil: Stencil,
  cells: Cell[],
  box: Box,
  cell: number,
) {
  const own = facesOf(stencil, cells);
  const [[x0, y0, x1, y1], [u0, v0, u1, v1]] = [box, boundsOf(own.flatMap(([corners]) => corners))];
  const room = Math.min((x1 - x0) / (u1 - u0 + 1), (y1 - y0) / (v1 - v0 + 1));
  const side = Math.max(2, Math.floor(Math.min(cell, room)));
  const left = Math.round((x0 + x1 - (u0 + u1) * side) / 2);
  const top = Math.round((y0 + y1 - (v0 + v1) * side) / 2);
  const faces = own.map(
    ([corners, shade]): Face => [corners.map(([x, y]) => [left + x * side, top + y * side]), shade],
  );
  if (isSolid(stencil)) drawSolid(context, faces, side);
  else if (faces[0]?.[0].length === 4) drawSquares(context, faces, side);
  else drawTiles(context, faces, side);
  return { foot: top + v1 * side, faces };
}

/** Rectangles on whole pixels are sharper and quicker than paths. */
function drawSquares(context: Context, faces: Face[], side: number): void {
  const tile = side - (side < 7 ? 0 : Math.ceil(side / 24));
  context.beginPath();
  for (const [[[x, y]]] of faces) {
    if (side < 20) context.fillRect(x, y, tile, tile);
    else context.roundRect(x, y, tile, tile, side / 10);
  }
  context.fill();
}

/** A stroke in the color of the fill rounds the corners. */
function drawTiles(context: Context, faces: Face[], side: number): void {
  const [gap, radius] = [side < 7 ? 0 : Math.ceil(side / 24) / 2, side < 20 ? 0 : side / 16];
  context.beginPath();
  for (const [corners] of faces) {
    trace(context, shrunk(corners, 1 - (gap + radius) / apothem(corners)));
  }
  context.fill();
  if (!radius) return;
  Object.assign(context, {
    strokeStyle: context.fillStyle,
    lineWidth: 2 * radius,
    lineJoin: "round",
  });
  context.stroke();
}

function drawSolid(context: Context, faces: Face[], side: number): void {
  const fill = context.fillStyle;
  Object.assign(context, {
    strokeStyle: FOLD,
    lineWidth: Math.max(0.5, side / 40),
    lineJoin: "round",
  });
  for (const [corners, shade] of faces) {
    context.beginPath();
    trace(context, corners);
    for (const style of shade ? [fill, shadow(shade)] : [fill]) {
      context.fillStyle = style;
      context.fill();
    }
    context.stroke();
  }
}

/** The first side comes twice, so that every corner is a join: `closePath` is slow. */
function trace(context: Context, corners: Spot[]): void {
  context.moveTo(...corners[corners.length - 1]);
  for (const corner of [...corners, corners[0]]) context.lineTo(...corner);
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
  const { cells, added, twin, stencil } = growth;
  const side = Math.min(0.4 * view.height, view.width / 2 - 24);
  const card = (left: number): Box => [left, LABEL, left + side, LABEL + side];
  const [own, other] = [card(view.width / 2 - side - 8), card(view.width / 2 + 8)];
  const cell = Math.floor(side / span(stencil, cells));
  Object.assign(context, { font: `600 ${theme.caption} ${theme.font}`, textAlign: "center" });

  if (!cells.length && growth.count) {
    paintKept(context, theme, [12, 2 * LABEL, view.width - 12, view.height - 8], growth);
    return;
  }

  drawCard(context, own, theme.paper, theme.line);
  caption(context, theme, own, "Just grown");
  if (cells.length) {
    context.fillStyle = growth.fresh ? KEPT : GROWN;
    const { faces } = drawShape(context, stencil, cells, own, cell);
    const isAdded = (_: Face, k: number) =>
      `${cells[Math.floor((k * cells.length) / faces.length)]}` === `${added}`;
    context.beginPath();
    for (const [corners] of faces.filter(isAdded)) trace(context, corners);
    Object.assign(context, { strokeStyle: theme.ink, lineWidth: 3, lineJoin: "round" });
    context.stroke();
  }

  drawCard(context, other, twin ? theme.paper : "transparent", twin ? theme.accent : theme.line);
  const verdict = growth.fresh ? "No earlier copy" : "Earlier copy";
  const copy = twin && `A copy of shape ${twin[0].toLocaleString("en")}`;
  caption(context, theme, other, copy ?? verdict);
  context.fillStyle = KEPT;
  if (twin) drawShape(context, stencil, twin[1], other, cell);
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
    drawShape(context, growth.stencil, shape, place, slot / span(growth.stencil, shape));
  });
}

/** The room for any shape of this size. Two sorts of cell share each step. */
function span({ sorts }: Stencil, cells: Cell[]): number {
  return Math.max(4, cells.length) / sorts.length + 1;
}

function caption(context: Context, theme: Theme, [left, top, right]: Box, text: string): void {
  context.fillStyle = theme.muted;
  context.fillText(text, (left + right) / 2, top - 8);
}
