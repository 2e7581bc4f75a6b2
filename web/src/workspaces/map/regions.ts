/** The outlines of a map's regions: tracing them, and finding the one under a spot. */

import type { Context } from "../../canvas/picture.ts";
import { type Box, holds, type Spot, type Viewport } from "../../canvas/viewport.ts";
import type { FlatRegions } from "../../wire.gen.ts";

/** Each ring is x and y in turn. A spot is in the region when it is inside an odd number. */
export interface Region {
  rings: Float64Array[];
  box: Box;
  neighbors: Int32Array | number[];
  anchor?: Spot;
}

export function regionsOf(flat: FlatRegions): Region[] {
  const { xy, ring_starts: rings, region_starts: starts } = flat;
  const ring = (r: number) => xy.subarray(2 * rings[r], 2 * rings[r + 1]);
  return Array.from({ length: starts.length - 1 }, (_, i) =>
    regionOf(
      Array.from({ length: starts[i + 1] - starts[i] }, (_, r) => ring(starts[i] + r)),
      flat.neighbors.subarray(flat.starts[i], flat.starts[i + 1]),
    ),
  );
}

/** A spot inside a region for its pin and links: the middle of a level cut across its main part. */
export function anchorOf(region: Region): Spot {
  if (!region.anchor) {
    const area = ([x0, y0, x1, y1]: Box) => (x1 - x0) * (y1 - y0);
    const boxes = region.rings.map((ring) => regionOf([ring], []).box);
    const main = boxes.reduce((a, b) => (area(b) > area(a) ? b : a), boxes[0] ?? region.box);
    const y = (main[1] + main[3]) / 2;
    const xs = crossings(region, y).sort((a, b) => a - b);
    let [left, right] = [main[0], main[0]];
    for (let i = 0; i < xs.length; i += 2) {
      if (xs[i + 1] - xs[i] > right - left) [left, right] = [xs[i], xs[i + 1]];
    }
    region.anchor = [(left + right) / 2, y];
  }
  return region.anchor;
}

export function regionOf(rings: Float64Array[], neighbors: Region["neighbors"]): Region {
  let [x0, y0, x1, y1] = [Infinity, Infinity, -Infinity, -Infinity];
  for (const ring of rings) {
    for (let i = 0; i < ring.length; i += 2) {
      x0 = Math.min(x0, ring[i]);
      x1 = Math.max(x1, ring[i]);
      y0 = Math.min(y0, ring[i + 1]);
      y1 = Math.max(y1, ring[i + 1]);
    }
  }
  return { rings, box: [x0, y0, x1, y1], neighbors };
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

function encloses(region: Region, [x, y]: Spot): boolean {
  return crossings(region, y).filter((crossing) => crossing > x).length % 2 === 1;
}

/** Where the region's outline crosses a level line. */
function crossings({ rings }: Region, y: number): number[] {
  const xs: number[] = [];
  for (const ring of rings) {
    for (let i = 0, j = ring.length - 2; i < ring.length; j = i, i += 2) {
      const [ay, by] = [ring[j + 1], ring[i + 1]];
      if (ay > y !== by > y) xs.push(ring[j] + ((y - ay) * (ring[i] - ring[j])) / (by - ay));
    }
  }
  return xs;
}
