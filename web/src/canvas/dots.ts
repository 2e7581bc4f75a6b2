/** Drawing and finding points: x and y in turn, in one flat array. */

import { disc } from "./marks.ts";
import type { Context, Pointer } from "./picture.ts";
import { type Box, clamp, grown, rect, type Viewport } from "./viewport.ts";

/** Past this many in view, dots are written straight into pixels, which is 25 times faster. */
const MOST_DISCS = 20_000;

/** The nearest point within the pointer's reach, or -1. */
export function dotAt(xy: Float64Array, view: Viewport, { at, reach }: Pointer): number {
  const [x, y] = view.toScene(at);
  let [nearest, least] = [-1, (reach / view.scale) ** 2];
  for (let i = 0; i < xy.length; i += 2) {
    const squared = (xy[i] - x) ** 2 + (xy[i + 1] - y) ** 2;
    if (squared <= least) [nearest, least] = [i / 2, squared];
  }
  return nearest;
}

/** The mean distance between so many things spread over the scene, in pixels. */
export function spacing(count: number, { bounds: [x0, y0, x1, y1], scale }: Viewport): number {
  return scale * Math.sqrt(((x1 - x0) * (y1 - y0)) / Math.max(1, count));
}

export function paintDots(
  context: Context,
  xy: Float64Array,
  view: Viewport,
  area: Box,
  color: string,
  radius: number,
): void {
  context.fillStyle = color;
  if (xy.length > 2 * MOST_DISCS && countInView(xy, view) > MOST_DISCS) {
    paintSpecks(context, xy, view, area, radius);
    return;
  }
  const [x0, y0, x1, y1] = view.sceneBox(grown(area, radius + 1));
  for (let i = 0; i < xy.length; i += 2) {
    const [x, y] = [xy[i], xy[i + 1]];
    if (x < x0 || x > x1 || y < y0 || y > y1) continue;
    disc(context, [view.screenX(x), view.screenY(y)], radius);
    context.fill();
  }
}

function countInView(xy: Float64Array, view: Viewport): number {
  const [x0, y0, x1, y1] = view.sceneBox([0, 0, view.width, view.height]);
  let count = 0;
  for (let i = 0; i < xy.length && count <= MOST_DISCS; i += 2) {
    if (xy[i] >= x0 && xy[i] <= x1 && xy[i + 1] >= y0 && xy[i + 1] <= y1) count++;
  }
  return count;
}

/** Each point darkens one pixel, more faintly the denser they are, so that gaps still show. */
function paintSpecks(
  context: Context,
  xy: Float64Array,
  view: Viewport,
  area: Box,
  radius: number,
): void {
  const { a: across, d: down } = context.getTransform();
  const [left, top, width, height] = rect(area).map((v, i) =>
    Math.round(v * (i % 2 ? down : across)),
  );
  const image = new ImageData(width, height);
  const perPixel = (spacing(xy.length / 2, view) * across) ** -2;
  const strength = clamp(90 / perPixel, 24, 255 * Math.min(1, radius));
  const [x0, y0, x1, y1] = view.sceneBox(grown(area, 1));
  for (let i = 0; i < xy.length; i += 2) {
    // One test of x, which nearly all fail, is easier to predict than two that half do.
    if (Math.abs(2 * xy[i] - x0 - x1) > x1 - x0 || xy[i + 1] < y0 || xy[i + 1] > y1) continue;
    const x = Math.floor(view.screenX(xy[i]) * across) - left;
    const y = Math.floor(view.screenY(xy[i + 1]) * down) - top;
    if (x >= 0 && x < width && y >= 0 && y < height)
      image.data[4 * (y * width + x) + 3] += strength;
  }
  const layer = new OffscreenCanvas(width, height).getContext("2d");
  if (!layer) return;
  layer.putImageData(image, 0, 0);
  Object.assign(layer, { globalCompositeOperation: "source-in", fillStyle: context.fillStyle });
  layer.fillRect(0, 0, width, height);
  context.drawImage(layer.canvas, ...rect(area));
}
