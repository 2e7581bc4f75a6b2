/** What is drawn on top of a map: its neighbor graph, inferred borders, a witness and clashes. */

import { spacing } from "../../canvas/dots.ts";
import { disc } from "../../canvas/marks.ts";
import { HATCH, patternOf } from "../../canvas/patterns.ts";
import type { Context, Theme } from "../../canvas/picture.ts";
import {
  type Box,
  boxOf,
  clamp,
  overlaps,
  type Spot,
  union,
  type Viewport,
} from "../../canvas/viewport.ts";
import type { ColorStep, Inferred, MapShown } from "../../wire.gen.ts";
import { anchorOf, type Region, trace } from "./regions.ts";

/** Lines and dots lie on the map's own colors, so they are the same in both themes. */
export const BORDER = "#20243a";
/** Paper white, which no palette comes near. */
export const BLANK = "#fffefb";
const INFERRED = "#0b57d0";
const WITNESS = "#e0115f";
/** A witness smaller than this on the stage is circled, or it would be lost among the rest. */
const SMALL_PIXELS = 60;

export function onStage(view: Viewport, region: Region): Spot {
  const [x, y] = anchorOf(region);
  return [view.screenX(x), view.screenY(y)];
}

/** Strokes the links that pass through a box of the scene, in the context's own style. */
export function paintLinks(
  context: Context,
  view: Viewport,
  regions: Region[],
  visible: Box,
): void {
  regions.forEach((region, i) => {
    for (const j of region.neighbors) {
      const other = regions[j];
      if (j < i || !region.rings.length || !other?.rings.length) continue;
      if (!overlaps(boxOf(anchorOf(region), anchorOf(other)), visible)) continue;
      context.beginPath();
      context.moveTo(...onStage(view, region));
      context.lineTo(...onStage(view, other));
      context.stroke();
    }
  });
}

/** A dashed link between the two regions, with a ring where it crosses their border. */
export function drawInferred(
  context: Context,
  view: Viewport,
  regions: Region[],
  borders: Inferred[],
): void {
  const weight = clamp(spacing(regions.length, view) / 50, 0.25, 1);
  context.beginPath();
  for (const [one, other, x, y] of borders) {
    context.moveTo(...onStage(view, regions[one]));
    context.lineTo(view.screenX(x), view.screenY(y));
    context.lineTo(...onStage(view, regions[other]));
  }
  Object.assign(context, { strokeStyle: `${BLANK}c0`, lineWidth: 2.9 * weight, lineJoin: "round" });
  context.stroke();
  Object.assign(context, { strokeStyle: INFERRED, lineWidth: 1.3 * weight });
  context.setLineDash([4, 4]);
  context.stroke();
  context.setLineDash([]);
  Object.assign(context, { fillStyle: BLANK, lineWidth: 2 * weight });
  for (const [, , x, y] of borders) {
    disc(context, [view.screenX(x), view.screenY(y)], 3.5 * weight);
    context.fill();
    context.stroke();
  }
}

export function drawWitness(context: Context, theme: Theme, view: Viewport, shown: Region[]): void {
  const box = view.screenBox(shown.map((region) => region.box).reduce(union));
  const size = Math.hypot(box[2] - box[0], box[3] - box[1]);
  const width = size < SMALL_PIXELS ? 1.5 : 3;
  context.lineJoin = "round";
  for (const [strokeStyle, lineWidth] of [
    [theme.paper, width + 3],
    [WITNESS, width],
  ] as const) {
    Object.assign(context, { strokeStyle, lineWidth });
    for (const region of shown) {
      trace(context, view, region);
      context.stroke();
    }
    disc(context, [(box[0] + box[2]) / 2, (box[1] + box[3]) / 2], size / 2 + 18);
    context.lineWidth = lineWidth + 1.5;
    if (size < SMALL_PIXELS) context.stroke();
  }
}

/** A step as the colors, witness and clashes of a still picture. */
export function marksOf({ colors, focus, trying, clash, chain }: ColorStep): MapShown {
  return {
    colors: Array.from(colors, (color, region) => (region === focus ? (trying ?? color) : color)),
    witness: chain.length || focus === null ? chain : [focus],
    clashes: focus === null || clash === null ? [] : [[focus, clash]],
  };
}

export function drawStep(
  context: Context,
  theme: Theme,
  view: Viewport,
  regions: Region[],
  step: ColorStep,
): void {
  const pick = (numbers: (number | null)[]) =>
    numbers.map((i) => regions[i ?? -1]).filter((region) => region?.rings.length);
  const [[focus], [clash], chain] = [pick([step.focus]), pick([step.clash]), pick(step.chain)];
  if (focus && step.trying !== null) {
    trace(context, view, focus);
    context.fillStyle = step.fills[step.trying];
    context.fill("evenodd");
  }
  if (chain.length || focus) drawWitness(context, theme, view, chain.length ? chain : [focus]);
  if (focus && clash) drawClash(context, view, focus, clash);
}

/** Two neighbors of one color are hatched, and joined by a line with a cross on it. */
export function drawClash(context: Context, view: Viewport, one: Region, other: Region): void {
  for (const region of [one, other]) {
    trace(context, view, region);
    context.fillStyle = patternOf(context, HATCH);
    context.fill("evenodd");
  }
  const [a, b] = [onStage(view, one), onStage(view, other)];
  const [x, y] = [(a[0] + b[0]) / 2, (a[1] + b[1]) / 2];
  context.beginPath();
  context.moveTo(...a);
  context.lineTo(...b);
  Object.assign(context, { strokeStyle: WITNESS, lineWidth: 3, lineCap: "round" });
  context.stroke();
  disc(context, [x, y], 10);
  context.fillStyle = WITNESS;
  context.fill();
  context.beginPath();
  for (const lean of [4, -4]) {
    context.moveTo(x - 4, y - lean);
    context.lineTo(x + 4, y + lean);
  }
  Object.assign(context, { strokeStyle: "white", lineWidth: 2 });
  context.stroke();
}
