/** The canvas. A picture's still layer is kept off screen, and only its damage is repainted. */

import type { Context, Picture, Theme } from "./picture.ts";
import { type Box, grown, overlaps, rect, union, type Viewport } from "./viewport.ts";

/** A layer that takes longer than this to paint is stretched while the view moves. */
const SLOW_PAINT_MS = 30;
const REST_MS = 140;
const MOST_PATCHES = 6;

export class Stage {
  readonly canvas = Object.assign(document.createElement("canvas"), { id: "stage", tabIndex: 0 });
  private readonly live = contextOf(this.canvas);
  private readonly still = contextOf(document.createElement("canvas"));
  private theme?: Theme;
  /** The view that the still layer was painted for, and how long that took. */
  private painted?: { view: Viewport; ms: number };
  private frame = 0;
  private rest?: ReturnType<typeof setTimeout>;

  constructor(public picture: Picture) {
    new ResizeObserver(() => {
      this.theme = undefined;
      this.flush(true);
    }).observe(this.canvas);
    matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => {
      this.theme = undefined;
      this.picture.spoil();
    });
    this.mount(picture);
  }

  mount(picture: Picture): void {
    this.picture = picture;
    picture.redraw = () => picture === this.picture && this.redraw();
    picture.spoil();
  }

  redraw(): void {
    this.frame ||= requestAnimationFrame(() => this.flush());
  }

  /** Draw now what would be drawn in the next frame. */
  flush(always = false): void {
    if (!this.frame && !always) return;
    if (this.canvas.clientWidth && this.canvas.clientHeight) this.draw();
    cancelAnimationFrame(this.frame);
    this.frame = 0;
  }

  private draw(): void {
    const { picture, live } = this;
    this.theme ??= readTheme(this.canvas);
    this.matchSize();
    const was = this.painted?.view ?? picture.view;
    const moved = (["x", "y", "scale"] as const).some((key) => was[key] !== picture.view[key]);
    const stretch = moved && !picture.damage.length && (this.painted?.ms ?? 0) > SLOW_PAINT_MS;
    clearTimeout(this.rest);
    if (stretch) this.rest = setTimeout(() => picture.spoil(), REST_MS);
    else if (moved || picture.damage === "all") this.paintAll(this.theme);
    else for (const patch of this.patches(picture.damage)) this.paint(this.theme, patch);
    picture.damage = [];

    const whole: Box = [0, 0, picture.view.width, picture.view.height];
    const target = stretch ? picture.view.screenBox(was.sceneBox(whole)) : whole;
    live.fillStyle = this.theme.desk;
    if (stretch) live.fillRect(...rect(whole));
    live.drawImage(this.still.canvas, ...rect(target));
    live.save();
    picture.overlay(live, this.theme);
    live.restore();
  }

  /** One canvas pixel for each of the screen's. */
  private matchSize(): void {
    const { clientWidth: width, clientHeight: height } = this.canvas;
    const [across, down] = [width, height].map((side) => Math.round(side * devicePixelRatio));
    const { view } = this.picture;
    if (view.width !== width || view.height !== height) this.picture.resize(width, height);
    if (this.canvas.width === across && this.canvas.height === down) return;
    for (const context of [this.live, this.still]) {
      Object.assign(context.canvas, { width: across, height: down });
      context.scale(across / width, down / height);
    }
    this.picture.damage = "all";
  }

  private paintAll(theme: Theme): void {
    const [start, view] = [performance.now(), this.picture.view.copy()];
    this.paint(theme, [0, 0, view.width, view.height]);
    this.painted = { view, ms: performance.now() - start };
  }

  private paint(theme: Theme, area: Box): void {
    const { still } = this;
    still.save();
    still.beginPath();
    still.rect(...rect(area));
    still.clip();
    still.fillStyle = theme.desk;
    still.fillRect(...rect(area));
    this.picture.paint(still, theme, area);
    still.restore();
  }

  /** The damage as a few boxes on whole canvas pixels, so that no seam shows. */
  private patches(damage: Box[]): Box[] {
    const { view } = this.picture;
    let patches: Box[] = [];
    for (const box of damage) {
      const patch = grown(view.screenBox(box), this.picture.bleed);
      const joins = (other: Box) => overlaps(other, patch) || patches.length >= MOST_PATCHES;
      patches = [...patches.filter((p) => !joins(p)), patches.filter(joins).reduce(union, patch)];
    }
    const snap = (value: number, side: number, pixels: number) =>
      Math.round((Math.max(0, Math.min(side, value)) * pixels) / side) * (side / pixels);
    const x = (value: number) => snap(value, view.width, this.canvas.width);
    const y = (value: number) => snap(value, view.height, this.canvas.height);
    return patches
      .map(([x0, y0, x1, y1]): Box => [x(x0), y(y0), x(x1), y(y1)])
      .filter(([x0, y0, x1, y1]) => x0 < x1 && y0 < y1);
  }
}

function contextOf(canvas: HTMLCanvasElement): Context {
  return canvas.getContext("2d", { alpha: false }) as Context;
}

function readTheme(element: Element): Theme {
  const style = getComputedStyle(element);
  const names = ["desk", "paper", "ink", "muted", "line", "accent", "blank", "font", "caption"];
  const entries = names.map((name) => [name, style.getPropertyValue(`--${name}`).trim()]);
  return Object.fromEntries(entries);
}
