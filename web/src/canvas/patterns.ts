/** Fill patterns, for what must show by more than color. */

import type { Context } from "./picture.ts";

const TILE = 8;
/** Strokes within one tile, as SVG path data. */
const STROKES = { hatch: "M-2 2l4-4M0 8l8-8M6 10l4-4" };

const made = new Map<string, CanvasPattern>();

/** Dark lines with a light rim, which show on any fill. */
export function patternOf(context: Context, name: keyof typeof STROKES): CanvasPattern | string {
  const density = Math.ceil(devicePixelRatio);
  const key = `${name} ${density}`;
  const tile = made.has(key)
    ? null
    : new OffscreenCanvas(TILE * density, TILE * density).getContext("2d");
  if (tile) {
    tile.scale(density, density);
    for (const [strokeStyle, lineWidth] of [
      ["#ffffff70", 2.6],
      ["#20243a", 1],
    ] as const) {
      Object.assign(tile, { strokeStyle, lineWidth, lineCap: "round" });
      tile.stroke(new Path2D(STROKES[name]));
    }
    const pattern = context.createPattern(tile.canvas, "repeat");
    pattern?.setTransform(new DOMMatrix().scale(1 / density));
    if (pattern) made.set(key, pattern);
  }
  return made.get(key) ?? "transparent";
}
