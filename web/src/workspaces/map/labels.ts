/** The names or numbers that regions wear, their pins, and the words around the map. */

import { spacing } from "../../canvas/dots.ts";
import { disc } from "../../canvas/marks.ts";
import type { Context, Theme } from "../../canvas/picture.ts";
import { clamp, grown, holds, overlaps, type Spot, type Viewport } from "../../canvas/viewport.ts";
import type { Caption, Label } from "../../wire.gen.ts";
import { BORDER, onStage } from "./marks.ts";
import type { Region } from "./regions.ts";

/** In pixels. */
const [LARGEST, SMALLEST, NUMBER, ROOM_FOR_NUMBER, PIN] = [14, 6, 12, 40, 23];
/** In multiples of the size of the type, as Python placed them. */
const [LINE, PIN_HEIGHT] = [1.1, 1.6];
/** How far off the stage a region may be, with some of its label still on it. */
const REACH = 400;
const FONT = "Helvetica, Arial, sans-serif";
const RIM = "#ffffffd8";

/** The fill of each pinned region's pin. */
type Pins = Map<number, string>;

/** As the view closes in, labels move into their regions. One too small to read is left out. */
export function drawLabels(context: Context, view: Viewport, labels: Label[], pins: Pins): void {
  const at = ([x, y]: Spot): Spot => [view.screenX(x), view.screenY(y)];
  const near = view.sceneBox(grown([0, 0, view.width, view.height], REACH));
  const inView = (labels as Required<Label>[]).filter(({ spot }) => holds(near, spot));
  const shown = inView.map((label) => {
    const { spot, room, leader } = label;
    const beside = Math.min(label.size * view.scale, LARGEST);
    if (!leader || room * view.scale >= 0.9 * beside)
      return { label, middle: at(spot), size: Math.min(room * view.scale, LARGEST) };
    // Shrunk toward the end of its leader, it stays within the box that it was given.
    const [[x, y], end] = [at([label.x, label.y]), at(leader)];
    const share = beside / (label.size * view.scale);
    const middle: Spot = [end[0] + (x - end[0]) * share, end[1] + (y - end[1]) * share];
    if (beside >= SMALLEST) drawLeader(context, at(spot), end);
    return { label, middle, size: beside };
  });
  for (const { label, middle, size } of shown) {
    const { lines, region, pinned, spot } = label;
    const top = middle[1] + (size * (PIN_HEIGHT * Number(pinned) - LINE * lines.length)) / 2;
    const [isLegible, fill] = [size >= SMALLEST, pins.get(region)];
    if (fill && isLegible) drawPin(context, [middle[0], top], fill, PIN_HEIGHT * size);
    else if (fill) drawPin(context, at(spot), fill, PIN / 2);
    if (isLegible) write(context, lines, [middle[0], top], size);
  }
}

/** The title, the legend and the credit are part of the map, and grow with it. */
export function drawCaptions(
  context: Context,
  theme: Theme,
  view: Viewport,
  captions: Caption[],
): void {
  for (const [text, left, baseline, height, kind, swatch] of captions) {
    const [x, y, size] = [view.screenX(left), view.screenY(baseline), height * view.scale];
    const font = `${kind === "title" ? "bold " : ""}${size}px ${FONT}`;
    const fillStyle = kind === "credit" ? theme.muted : theme.ink;
    Object.assign(context, { font, fillStyle, textAlign: "left" });
    context.fillText(text, x, y);
    if (!swatch) continue;
    Object.assign(context, { fillStyle: swatch, strokeStyle: theme.ink, lineWidth: 0.06 * size });
    context.beginPath();
    context.rect(x - 1.6 * size, y - 0.9 * size, 1.1 * size, 1.1 * size);
    context.fill();
    context.stroke();
  }
}

/** Outside an exercise the map may change with every frame, so only quick numbers will do. */
export function drawNumbers(context: Context, view: Viewport, regions: Region[], pins: Pins): void {
  const visible = view.sceneBox([0, 0, view.width, view.height]);
  const size = clamp(spacing(regions.length, view) / 6, NUMBER, 2.5 * NUMBER);
  regions.forEach((region, number) => {
    const { box } = region;
    if ((box[2] - box[0]) * view.scale < ROOM_FOR_NUMBER || !overlaps(box, visible)) return;
    const [x, y] = onStage(view, region);
    write(context, [`${number}`], [x, pins.has(number) ? y + 1 : y - size / 2], size);
  });
}

export function drawPins(context: Context, view: Viewport, regions: Region[], pins: Pins): void {
  for (const [pinned, fill] of pins) drawPin(context, onStage(view, regions[pinned]), fill, PIN);
}

function write(context: Context, lines: string[], [x, top]: Spot, size: number): void {
  Object.assign(context, { font: `${size}px ${FONT}`, textAlign: "center", lineJoin: "round" });
  Object.assign(context, { fillStyle: BORDER, strokeStyle: RIM, lineWidth: size / 4 });
  lines.forEach((line, row) => {
    const baseline = top + size * (LINE * (row + 0.5) + 0.35);
    context.strokeText(line, x, baseline);
    context.fillText(line, x, baseline);
  });
}

function drawLeader(context: Context, spot: Spot, end: Spot): void {
  context.beginPath();
  context.moveTo(...spot);
  context.lineTo(...end);
  Object.assign(context, { strokeStyle: RIM, lineWidth: 2.2 });
  context.stroke();
  Object.assign(context, { strokeStyle: BORDER, fillStyle: BORDER, lineWidth: 0.7 });
  context.stroke();
  disc(context, spot, 1.5);
  context.fill();
}

function drawPin(context: Context, tip: Spot, fill: string, height: number): void {
  context.save();
  context.transform(height / PIN, 0, 0, height / PIN, ...tip);
  context.beginPath();
  context.moveTo(0, 0);
  context.arc(0, -14, 8, 0.8 * Math.PI, 0.2 * Math.PI);
  context.lineTo(0, 0);
  Object.assign(context, { fillStyle: "white", strokeStyle: BORDER, lineWidth: 1.5 });
  context.fill();
  context.stroke();
  disc(context, [0, -14], 4.5);
  context.fillStyle = fill;
  context.fill();
  context.restore();
}
