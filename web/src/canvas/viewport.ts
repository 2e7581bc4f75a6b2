/** The mapping between a scene's coordinates and the stage's CSS pixels. */

export type Box = readonly [x0: number, y0: number, x1: number, y1: number];
export type Spot = readonly [x: number, y: number];

const MOST_ZOOM = 1e6;
const LEAST_ZOOM = 0.2;
/** The least share of the stage, across or down, that a box takes when it is closed in on. */
const SUBJECT_SHARE = 0.4;

export class Viewport {
  width = 1;
  height = 1;
  /** Pixels for each unit of the scene. */
  scale = 1;
  /** The spot of the scene that is at the middle of the stage. */
  x = 0;
  y = 0;
  /** 1 if y grows downward, and -1 if upward. */
  down = 1;
  bounds: Box = [0, 0, 1, 1];
  /** Still as `fit` left it, so it follows the stage when that is resized. */
  fitted = true;

  /** Whether the scene is larger than the stage, so that there is somewhere to pan to. */
  get magnified(): boolean {
    return this.scale > 1.01 * this.fittingScale();
  }

  screenX(x: number): number {
    return (x - this.x) * this.scale + this.width / 2;
  }

  screenY(y: number): number {
    return (y - this.y) * this.scale * this.down + this.height / 2;
  }

  toScene([x, y]: Spot): Spot {
    return [
      (x - this.width / 2) / this.scale + this.x,
      ((y - this.height / 2) * this.down) / this.scale + this.y,
    ];
  }

  screenBox([x0, y0, x1, y1]: Box): Box {
    return boxOf([this.screenX(x0), this.screenY(y0)], [this.screenX(x1), this.screenY(y1)]);
  }

  sceneBox([x0, y0, x1, y1]: Box): Box {
    return boxOf(this.toScene([x0, y0]), this.toScene([x1, y1]));
  }

  fit(): void {
    this.focus(this.bounds);
    this.fitted = true;
  }

  /** Fill the stage with a box of the scene. */
  focus(box: Box): void {
    const [x0, y0, x1, y1] = box;
    [this.x, this.y, this.scale] = [(x0 + x1) / 2, (y0 + y1) / 2, this.fittingScale(box)];
    this.fitted = false;
  }

  /**
   * Bring a box to the middle of the stage, with some of its surroundings.
   * A large box gets less of them, so that it is never shown smaller than in the fitted scene.
   */
  closeIn(box: Box): void {
    const [whole, tight] = [this.fittingScale(), this.fittingScale(box)];
    this.focus(box);
    const roomy = Math.max(SUBJECT_SHARE * tight, Math.sqrt(whole * tight));
    this.scale = Math.min(tight, roomy, whole * MOST_ZOOM);
  }

  /** The scene cannot be dragged out of sight. */
  pan(dx: number, dy: number): void {
    const [x0, y0, x1, y1] = this.bounds;
    const [spareX, spareY] = [(0.4 * this.width) / this.scale, (0.4 * this.height) / this.scale];
    this.x = clamp(this.x - dx / this.scale, x0 - spareX, x1 + spareX);
    this.y = clamp(this.y - (dy * this.down) / this.scale, y0 - spareY, y1 + spareY);
    this.fitted = false;
  }

  /** Zoom so that what is under `at` stays there. */
  zoom(factor: number, at: Spot): void {
    const [[x, y], fitting] = [this.toScene(at), this.fittingScale()];
    this.scale = clamp(this.scale * factor, fitting * LEAST_ZOOM, fitting * MOST_ZOOM);
    this.pan(at[0] - this.screenX(x), at[1] - this.screenY(y));
  }

  copy(): Viewport {
    return Object.assign(new Viewport(), this);
  }

  private fittingScale([x0, y0, x1, y1] = this.bounds): number {
    const margin = 0.06 * Math.min(this.width, this.height);
    return Math.min((this.width - margin) / (x1 - x0), (this.height - margin) / (y1 - y0));
  }
}

export function clamp(value: number, low: number, high: number): number {
  return Math.max(low, Math.min(high, value));
}

export function boxOf([ax, ay]: Spot, [bx, by]: Spot): Box {
  return [Math.min(ax, bx), Math.min(ay, by), Math.max(ax, bx), Math.max(ay, by)];
}

export function grown([x0, y0, x1, y1]: Box, by: number): Box {
  return [x0 - by, y0 - by, x1 + by, y1 + by];
}

export function union(a: Box, b: Box): Box {
  return [Math.min(a[0], b[0]), Math.min(a[1], b[1]), Math.max(a[2], b[2]), Math.max(a[3], b[3])];
}

export function overlaps(a: Box, b: Box): boolean {
  return a[0] <= b[2] && b[0] <= a[2] && a[1] <= b[3] && b[1] <= a[3];
}

export function holds([x0, y0, x1, y1]: Box, [x, y]: Spot): boolean {
  return x0 <= x && x <= x1 && y0 <= y && y <= y1;
}

/** A box as the arguments of `fillRect` and its kin. */
export function rect([x0, y0, x1, y1]: Box): [number, number, number, number] {
  return [x0, y0, x1 - x0, y1 - y0];
}
