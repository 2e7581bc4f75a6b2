/**
 * A solid of cubes on the flat canvas. It turns, and comes apart into its blocks.
 *
 * Seen from above, x runs right and y down, as in the picture of a layer. Layer z = 0 is the lowest.
 */

import type { Context, Drag, Theme } from "./picture.ts";
import { type Box, clamp, type Spot } from "./viewport.ts";

type Vector = readonly number[];

/** Cubes that stay together. */
export interface Block {
  cells: readonly Vector[];
  fill: string;
  /** The color of its edges, if it is to stand out. */
  edge?: string;
  /** For each cell, the color of a dot on its faces. */
  dots?: readonly string[];
  /** A faint pattern over its faces. */
  texture?: CanvasPattern | string;
  alpha?: number;
}

export interface Staging {
  /** The cells that the blocks are to fill. Their far walls are drawn behind the blocks. */
  mold?: readonly Vector[];
  /** Pixels along a cube's edge. Without it, the solid fits its box however it is turned. */
  side?: number;
}

interface Cube {
  block: Block;
  index: number;
  center: Vector;
  /** The cells of its block. */
  own: Set<number>;
}

const EDGE = "#20243a";
const AXES = [0, 1, 2];
/** A face's corners in order, along the two axes that lie in it. */
const CORNERS = [
  [-0.5, -0.5],
  [0.5, -0.5],
  [0.5, 0.5],
  [-0.5, 0.5],
];
const RADIANS_PER_PIXEL = 0.011;
/** Apart, a block is this much farther from the middle, as a share of its distance. */
const SPREAD = 1.7;
const SPREAD_MS = 450;
/** More cubes than this are ordered by depth alone, since the exact order compares every pair. */
const MOST_COMPARED = 400;

export class Solid {
  /** Its turn about the upright axis, and the height of the eye, as angles. */
  yaw = 0.5;
  pitch = 0.55;
  /** From 0, whole, to 1. */
  apart = 0;
  private frame = 0;

  /** `changed` asks for it to be painted again. */
  constructor(private readonly changed = () => {}) {}

  /** Turn it as a drag of so many pixels would. */
  turn(dx: number, dy: number): void {
    this.yaw -= dx * RADIANS_PER_PIXEL;
    this.pitch = clamp(this.pitch + dy * RADIANS_PER_PIXEL, -Math.PI / 2, Math.PI / 2);
    this.changed();
  }

  drag(from: Spot): Drag {
    let last = from;
    const move = (at: Spot) => {
      this.turn(at[0] - last[0], at[1] - last[1]);
      last = at;
    };
    return { move, finish() {}, cancel() {} };
  }

  /** Glide apart, or back together. */
  spread(apart: boolean): void {
    const [from, start] = [this.apart, performance.now()];
    const atOnce = matchMedia("(prefers-reduced-motion: reduce)").matches;
    const glide = () => {
      const time = atOnce ? 1 : Math.min(1, (performance.now() - start) / SPREAD_MS);
      this.apart = from + (Number(apart) - from) * time * time * (3 - 2 * time);
      this.changed();
      if (time < 1) this.frame = requestAnimationFrame(glide);
    };
    cancelAnimationFrame(this.frame);
    if (from !== Number(apart)) glide();
  }

  /** Paint it in the middle of a box of the stage. */
  paint(context: Context, theme: Theme, box: Box, blocks: readonly Block[], how: Staging = {}) {
    const { mold = [] } = how;
    const middle = middleOf(mold.length ? mold : blocks.flatMap((block) => block.cells));
    const cubes = blocks.flatMap((block) => this.cubesOf(block, middle));
    const walls = mold.map((cell) => minus(cell, middle));
    const centers = [...walls, ...cubes.map((cube) => cube.center)];
    const reach = centers.reduce((most, center) => Math.max(most, Math.hypot(...center)), 0);
    const side = how.side ?? Math.min(box[2] - box[0], box[3] - box[1]) / (2 * reach + 1.7);
    const camera = new Camera(context, this, box, side);
    context.save();
    Object.assign(context, { lineCap: "round", lineJoin: "round" });
    const alpha = context.globalAlpha;
    context.globalAlpha = alpha * (1 - this.apart);
    paintMold(camera, theme, mold, walls);
    const opaque = this.apart ? [] : blocks.filter((block) => !block.alpha);
    const filled = new Set(opaque.flatMap((block) => block.cells.map(keyOf)));
    for (const cube of farthestFirst(cubes, camera.toEye)) {
      context.globalAlpha = alpha * (cube.block.alpha ?? 1);
      for (const axis of AXES) paintFace(camera, cube, axis, filled);
    }
    context.restore();
  }

  private cubesOf(block: Block, middle: Vector): Cube[] {
    const { cells } = block;
    const mean = AXES.map((k) => cells.reduce((sum, cell) => sum + cell[k], 0) / cells.length);
    const origin = middle.map((value, k) => value - (mean[k] - value) * SPREAD * this.apart);
    const own = new Set(cells.map(keyOf));
    return cells.map((cell, index) => ({ block, index, own, center: minus(cell, origin) }));
  }
}

/** A view without perspective. */
class Camera {
  readonly toEye: Vector;
  private readonly right: Vector;
  private readonly down: Vector;

  constructor(
    readonly context: Context,
    { yaw, pitch }: Solid,
    private readonly box: Box,
    readonly side: number,
  ) {
    const [cos, sin, level, high] = [
      Math.cos(yaw),
      Math.sin(yaw),
      Math.cos(pitch),
      Math.sin(pitch),
    ];
    this.right = [cos, -sin, 0];
    this.down = [sin * high, cos * high, -level];
    this.toEye = [sin * level, cos * level, high];
  }

  /** Which way along an axis the eye lies. */
  facing(axis: number): number {
    return this.toEye[axis] < 0 ? -1 : 1;
  }

  /** How much darker the faces across an axis are. The light is above the eye, and to its left. */
  shade(axis: number): number {
    const light = 0.45 * this.toEye[axis] - 0.8 * this.down[axis] - 0.4 * this.right[axis];
    return clamp(0.2 * (0.85 - light * this.facing(axis)), 0, 0.3);
  }

  /** Trace a face, or a smaller square in its middle, and give its corners. */
  face(center: Vector, axis: number, sign: number, size = 1): Spot[] {
    const { context, box, side } = this;
    const corners = CORNERS.map(([u, v]): Spot => {
      const at = [...center];
      at[axis] += sign / 2;
      at[(axis + 1) % 3] += u * size;
      at[(axis + 2) % 3] += v * size;
      const [x, y] = [dot(at, this.right), dot(at, this.down)];
      return [(box[0] + box[2]) / 2 + x * side, (box[1] + box[3]) / 2 + y * side];
    });
    context.beginPath();
    for (const corner of [...corners, corners[0]]) context.lineTo(...corner);
    return corners;
  }

  fill(fillStyle: string | CanvasPattern): void {
    this.context.fillStyle = fillStyle;
    this.context.fill();
  }

  stroke(strokeStyle: string, lineWidth: number): void {
    Object.assign(this.context, { strokeStyle, lineWidth }).stroke();
  }
}

function paintMold(camera: Camera, theme: Theme, mold: readonly Vector[], centers: Vector[]): void {
  const inside = new Set(mold.map(keyOf));
  const depths = centers.map((center) => dot(center, camera.toEye));
  for (const index of [...mold.keys()].sort((a, b) => depths[a] - depths[b])) {
    for (const axis of AXES) {
      const away = -camera.facing(axis);
      if (inside.has(keyOf(stepped(mold[index], axis, away)))) continue;
      camera.face(centers[index], axis, away);
      camera.fill(theme.paper);
      camera.fill(`rgb(110 110 125 / ${0.04 + camera.shade(axis) / 2})`);
      camera.stroke(theme.line, 1);
    }
  }
}

/** The face that the eye can see, unless a cube lies against it. Folds and borders are inked. */
function paintFace(camera: Camera, cube: Cube, axis: number, filled: Set<number>): void {
  const { block, center, own } = cube;
  const [cell, sign, { context, side }] = [block.cells[cube.index], camera.facing(axis), camera];
  const ahead = stepped(cell, axis, sign);
  if (own.has(keyOf(ahead)) || filled.has(keyOf(ahead))) return;
  const corners = camera.face(center, axis, sign);
  camera.fill(block.fill);
  if (block.texture) {
    const alpha = context.globalAlpha;
    context.globalAlpha = 0.22 * alpha;
    camera.fill(block.texture);
    context.globalAlpha = alpha;
  }
  camera.fill(`rgb(24 26 48 / ${camera.shade(axis)})`);
  camera.stroke(`${EDGE}20`, 1);
  if (block.dots) {
    camera.face(center, axis, sign, 0.45);
    camera.fill(block.dots[cube.index]);
    camera.stroke(`${EDGE}60`, 1);
  }
  context.beginPath();
  corners.forEach((from, k) => {
    const [along, way] = [(axis + (k % 2 ? 1 : 2)) % 3, k === 1 || k === 2 ? 1 : -1];
    const has = (start: Vector) => own.has(keyOf(stepped(start, along, way)));
    if (has(cell) && !has(ahead)) return;
    context.moveTo(...from);
    context.lineTo(...corners[(k + 1) % 4]);
  });
  camera.stroke(block.edge ?? EDGE, clamp(side / 26, 0.6, 1.8) * (block.edge ? 1.8 : 1));
}

/**
 * The order in which to paint. On one grid, depth decides. Once the blocks have moved apart it
 * may not, so each cube waits for those that it hides.
 */
function farthestFirst(cubes: Cube[], toEye: Vector): Iterable<Cube> {
  cubes.sort((a, b) => dot(a.center, toEye) - dot(b.center, toEye));
  if (cubes.length > MOST_COMPARED) return cubes;
  const [met, order] = [new Set<Cube>(), [] as Cube[]];
  const visit = (cube: Cube) => {
    if (met.has(cube)) return;
    met.add(cube);
    for (const other of cubes) {
      if (!met.has(other) && hides(minus(cube.center, other.center), toEye)) visit(other);
    }
    order.push(cube);
  };
  cubes.forEach(visit);
  return order;
}

/** Whether a cube at this offset from another hides some of it: their outlines meet, and it is nearer. */
function hides(offset: Vector, toEye: Vector): boolean {
  const meet = AXES.every((i) => {
    const j = (i + 1) % 3;
    const across = Math.abs(offset[i] * toEye[j] - offset[j] * toEye[i]);
    return across < Math.abs(toEye[i]) + Math.abs(toEye[j]) - 1e-6;
  });
  const widest = AXES.reduce((i, j) => (Math.abs(offset[j]) > Math.abs(offset[i]) ? j : i));
  return meet && offset[widest] * toEye[widest] > 0;
}

/** The middle of the box around some cells. */
function middleOf(cells: readonly Vector[]): Vector {
  const end = (axis: number, pick: typeof Math.min) =>
    cells.reduce((far, cell) => pick(far, cell[axis]), cells[0]?.[axis] ?? 0);
  return AXES.map((axis) => (end(axis, Math.min) + end(axis, Math.max)) / 2);
}

function keyOf([x, y, z]: Vector): number {
  return (x * 4096 + y) * 4096 + z;
}

function stepped(cell: Vector, axis: number, by: number): Vector {
  return cell.map((value, k) => (k === axis ? value + by : value));
}

function minus(a: Vector, b: Vector): Vector {
  return [a[0] - b[0], a[1] - b[1], a[2] - b[2]];
}

function dot(a: Vector, b: Vector): number {
  return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}
