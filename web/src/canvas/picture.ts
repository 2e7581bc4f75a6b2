/** What a workspace puts on the stage: a still layer, a live one, and answers to the pointer. */

import type { Update } from "../document/scene.ts";
import { type Box, type Spot, Viewport } from "./viewport.ts";

export type Context = CanvasRenderingContext2D;

/** The page's colors, read from the style sheet. */
export interface Theme {
  desk: string;
  paper: string;
  ink: string;
  muted: string;
  line: string;
  accent: string;
  /** The fill of a region that has no color. */
  blank: string;
  font: string;
  /** The size of captions, with its unit. */
  caption: string;
}

export interface Pointer {
  /** In the stage's CSS pixels. */
  at: Spot;
  /** How far from a thing the pointer may be and still take hold of it. */
  reach: number;
  shift: boolean;
  /** The right button, or Alt. */
  secondary: boolean;
  /** A finger that moved as soon as it landed. It may mean to scroll, so it takes no small thing. */
  swiping?: boolean;
}

export interface Drag {
  move(at: Spot): void;
  finish(): void;
  cancel(): void;
}

export abstract class Picture<U = object, Step = unknown> {
  readonly view = new Viewport();
  /** Parts of the still layer, in the scene's coordinates, that must be painted again. */
  damage: Box[] | "all" = "all";
  /** The pixels around a damaged box that its strokes and dots may reach. */
  bleed = 8;
  /** Asks for a new frame. The stage sets it. */
  redraw = () => {};

  abstract show(update: U & Update): void;

  /** Show a step of the search in place of the answer; with nothing, the answer again. */
  abstract watch(step: Step | undefined): void;

  /** Paint at least `area` of the still layer, which is copied to the stage until damaged. */
  abstract paint(context: Context, theme: Theme, area: Box): void;

  /** Draw what changes from frame to frame. */
  overlay(_context: Context, _theme: Theme): void {}

  /** The drag that begins here. With none, the drag pans. */
  grab(_pointer: Pointer): Drag | undefined {
    return undefined;
  }

  /** Whether the pointer is plainly on something to drag, and not on the background. */
  isOnHandle(_pointer: Pointer): boolean {
    return false;
  }

  /** Whether a swipe up or down is of use to the picture. If not, it scrolls the page. */
  wantsSwipes(): boolean {
    return this.view.magnified;
  }

  click(_pointer: Pointer): void {}

  /** The pointer has moved, or left. Gives the cursor to show. */
  hover(_pointer: Pointer | undefined): string {
    return "default";
  }

  wheel(event: WheelEvent, at: Spot, [dx, dy]: Spot): void {
    this.zoom(Math.exp(-(dy || dx) * (event.ctrlKey ? 0.01 : 0.002)), at);
  }

  pan(dx: number, dy: number): void {
    this.view.pan(dx, dy);
  }

  zoom(factor: number, at: Spot): void {
    this.view.zoom(factor, at);
  }

  fit(): void {
    this.view.fit();
  }

  resize(width: number, height: number): void {
    Object.assign(this.view, { width, height });
    if (this.view.fitted) this.fit();
  }

  /** Mark a part of the still layer, or all of it, to be painted again. */
  spoil(box?: Box): void {
    if (!box) this.damage = "all";
    else if (this.damage !== "all") this.damage.push(box);
    this.redraw();
  }

  /** Let y grow upward, or downward. */
  protected orient(up: boolean): void {
    if (up === this.view.down < 0) return;
    this.view.down *= -1;
    this.spoil();
  }

  /** Take on a scene's bounds, and fit them if they are new. */
  protected frame(bounds: Box): void {
    if (bounds.every((bound, i) => bound === this.view.bounds[i])) return;
    this.view.bounds = bounds;
    this.fit();
    this.spoil();
  }
}
