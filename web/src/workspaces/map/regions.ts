/** The outlines of a map's regions: tracing them, and finding the one under a spot. */

import type { Context } from "../../canvas/picture.ts";
import { type Box, holds, type Spot, type Viewport } from "../../canvas/viewport.ts";

/** As `Outlines` in `fourfold/maps/regions.py`. */
export interface Outlines {
  xy: Float64Array;
  ring_starts: Int32Array;
  region_starts: Int32Array;
}

/** Each ring is x and y in turn. A spot is in the region when it is inside an odd number. */
export interface Region {
  rings: Float64Array[];
  box: Box;
}

export function regionsOf({ xy, ring_starts: rings, region_starts: starts }: Outlines): Region[] {
  const ring = (r: number) => xy.subarray(2 * rings[r], 2 * rings[r + 1]);
  return Array.from({ length: starts.length - 1 }, (_, i) =>
    regionOf(Array.from({ length: starts[i + 1] - starts[i] }, (_, r) => ring(starts[i] + r))),
  );
}

export function regionOf(rings: Float64Array[]): Region {
  let [x0, y0, x1, y1] = [Infinity, Infinity, -Infinity, -Infinity];
  for (const ring of rings) {
    for (let i = 0; i < ring.length; i += 2) {
      x0 = Math.min(x0, ring[i]);
      x1 = Math.max(x1, ring[i]);
      y0 = Math.min(y0, ring[i + 1]);
      y1 = Math.max(y1, ring[i + 1]);
    }
  }
  return { rings, box: [x0, y0, x1, y1] };
}

/** Rings are closed by a line, since `closePath` is forty times slower. */
export function trace(context: Context, view: Viewport, { rings }: Region): void {
  context.beginPath();
  for (const ring of rings) {
    context.moveTo(view.screenX(ring[ring.length - 2]), view.screenY(ring[ring.length - 1]));
    for (let i = 0; i < ring.length; i += 2) {
      context.lineTo(view.screenX(ring[i]), view.screenY(ring[i + 1]));
    }
  }
}

/** The region on top at a spot, or -1. */
export function regionAt(regions: Region[], spot: Spot): number {
  return regions.findLastIndex((region) => holds(region.box, spot) && encloses(region, spot));
}

function encloses({ rings }: Region, [x, y]: Spot): boolean {
  let inside = false;
  for (const ring of rings) {
    for (let i = 0, j = ring.length - 2; i < ring.length; j = i, i += 2) {
      const [ax, ay, bx, by] = [ring[j], ring[j + 1], ring[i], ring[i + 1]];
      if (ay > y !== by > y && x < ax + ((y - ay) * (bx - ax)) / (by - ay)) inside = !inside;
    }
  }
  return inside;
}
