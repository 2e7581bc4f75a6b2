/** One step of growing shapes: the newest beside its earlier twin, above those kept so far. */

import type { Context, Theme } from "../../canvas/picture.ts";
import type { Box, Viewport } from "../../canvas/viewport.ts";
import type { Growth } from "../../wire.gen.ts";
import { extent } from "./catalog.ts";
import { drawCard, drawShape } from "./marks.ts";

const [GROWN, KEPT] = ["#ee9470", "#4a9c9b"];
const LABEL = 28;

export function paintGrowth(context: Context, theme: Theme, view: Viewport, growth: Growth): void {
  const { cells, added, twin } = growth;
  const side = Math.min(0.4 * view.height, view.width / 2 - 24);
  const card = (left: number): Box => [left, LABEL, left + side, LABEL + side];
  const [own, other] = [card(view.width / 2 - side - 8), card(view.width / 2 + 8)];
  const cell = Math.floor(side / (Math.max(4, cells.length) + 1));
  Object.assign(context, { font: `600 13px ${theme.font}`, textAlign: "center" });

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
  caption(context, theme, box, `Kept: ${count.toLocaleString("en")}`);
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
