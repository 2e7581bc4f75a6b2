/** Fill patterns, for what must show by more than color. */

import type { Context } from "./picture.ts";

export const TILE = 8;

/** A pattern is the strokes within one tile, as SVG path data. */
export const HATCH = "M-2 2l4-4M0 8l8-8M6 10l4-4";
const COLOR_PATTERNS = [
  "",
  "M0 4h8",
  "M-2 6l4 4M0 0l8 8M6-2l4 4",
  "M4 0v8",
  "M3.7 4h.6",
  "M0 4h8M4 0v8",
  "M2 4a2 2 0 0 0 4 0a2 2 0 0 0-4 0",
  "M0 6l4-4 4 4",
  "M0 0l8 8M0 8l8-8",
  "M2.5 4h3M4 2.5v3",
  "M6 0l-4 4 4 4",
  "M2 2h4v4",
];

/** Dark lines with a light rim, which show on any fill. */
export const PENS = [
  { strokeStyle: "#ffffff70", lineWidth: 2.6 },
  { strokeStyle: "#20243a", lineWidth: 1 },
];

const made = new Map<string, CanvasPattern | null>();

/** The strokes that stand for a color. The first color is plain. */
export function strokesOf(color: number): string {
  return COLOR_PATTERNS[color % COLOR_PATTERNS.length];
}

export function patternOf(context: Context, strokes: string): CanvasPattern | string {
  const density = Math.ceil(devicePixelRatio);
  const key = `${strokes} ${density}`;
  if (!made.has(key)) made.set(key, makePattern(context, strokes, density));
  return made.get(key) ?? "transparent";
}

function makePattern(context: Context, strokes: string, density: number): CanvasPattern | null {
  const tile = new OffscreenCanvas(TILE * density, TILE * density).getContext("2d");
  if (!tile) return null;
  tile.scale(density, density);
  for (const pen of PENS) {
    Object.assign(tile, pen, { lineCap: "round" });
    tile.stroke(new Path2D(strokes));
  }
  const pattern = context.createPattern(tile.canvas, "repeat");
  pattern?.setTransform(new DOMMatrix().scale(1 / density));
  return pattern;
}
