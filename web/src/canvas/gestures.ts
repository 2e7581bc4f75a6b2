/** Pointer events, sorted into clicks, drags, pans and pinches. */

import type { Drag, Pointer } from "./picture.ts";
import type { Stage } from "./stage.ts";
import type { Spot } from "./viewport.ts";

const REACH = { mouse: 7, touch: 18 };
/** A press that moves no farther than this is a click. */
const SLOP = { mouse: 3, touch: 8 };
const LINE_PIXELS = 32;

interface Press {
  pointer: Pointer;
  slop: number;
  /** The middle button pans, whatever is under it. */
  pans: boolean;
  drag?: Drag;
}

export class Gestures {
  private readonly fingers = new Map<number, Spot>();
  private press?: Press;

  /**
   * While `steady` is false the picture is about to change, so it can only be panned.
   * An `embedded` stage leaves the plain wheel, and a swipe on its background, to the page around it.
   */
  constructor(
    private readonly stage: Stage,
    private readonly steady: () => boolean,
    private readonly embedded = false,
  ) {
    const { canvas } = stage;
    canvas.addEventListener("pointerdown", (event) => this.down(event));
    canvas.addEventListener("pointermove", (event) => this.move(event));
    canvas.addEventListener("pointerup", (event) => this.up(event));
    canvas.addEventListener("pointercancel", (event) => this.lose(event));
    canvas.addEventListener("lostpointercapture", (event) => this.lose(event));
    canvas.addEventListener("pointerleave", () => this.hover(undefined));
    canvas.addEventListener("contextmenu", (event) => event.preventDefault());
    canvas.addEventListener("wheel", (event) => this.wheel(event), { passive: false });
    if (embedded)
      canvas.addEventListener("touchstart", (event) => this.claim(event), { passive: false });
    addEventListener("keydown", (event) => event.key === "Escape" && this.abandon());
  }

  /** Keep the page from scrolling under a pinch, or a finger that has something to drag. */
  private claim(event: TouchEvent): void {
    const onHandle = this.press && this.stage.picture.isOnHandle(this.press.pointer);
    if (event.cancelable && (onHandle || this.fingers.size > 1)) event.preventDefault();
  }

  private down(event: PointerEvent): void {
    const pointer = this.pointer(event);
    this.stage.canvas.setPointerCapture(event.pointerId);
    this.fingers.set(event.pointerId, pointer.at);
    if (this.fingers.size > 1) this.abandon();
    else this.press = { pointer, slop: SLOP[device(event)], pans: event.button === 1 };
  }

  private move(event: PointerEvent): void {
    const [pointer, press] = [this.pointer(event), this.press];
    if (!this.fingers.has(event.pointerId)) {
      this.hover(pointer);
      return;
    }
    const before = [...this.fingers.values()];
    this.fingers.set(event.pointerId, pointer.at);
    if (before.length > 1) this.pinch(before, [...this.fingers.values()]);
    else if (press && (press.drag || distance(pointer.at, press.pointer.at) > press.slop)) {
      press.drag ??= this.grab(press);
      press.drag.move(pointer.at);
    }
    this.stage.redraw();
  }

  private up(event: PointerEvent): void {
    const press = this.press;
    this.press = undefined;
    this.fingers.delete(event.pointerId);
    if (press?.drag) press.drag.finish();
    else if (press && !press.pans && this.steady()) this.stage.picture.click(press.pointer);
    this.hover(event.pointerType === "touch" ? undefined : this.pointer(event));
  }

  private lose(event: PointerEvent): void {
    if (this.fingers.delete(event.pointerId)) this.abandon();
  }

  private abandon(): void {
    this.press?.drag?.cancel();
    this.press = undefined;
    this.stage.redraw();
  }

  private grab({ pointer, pans }: Press): Drag {
    const { picture, canvas } = this.stage;
    canvas.style.cursor = "grabbing";
    const edits = !pans && !pointer.shift && !pointer.secondary && this.steady();
    let last = pointer.at;
    const move = (at: Spot) => {
      picture.pan(at[0] - last[0], at[1] - last[1]);
      last = at;
    };
    return (edits && picture.grab(pointer)) || { move, finish() {}, cancel() {} };
  }

  private pinch([a, b]: Spot[], [c, d]: Spot[]): void {
    const middle: Spot = [(c[0] + d[0]) / 2, (c[1] + d[1]) / 2];
    this.stage.picture.pan(middle[0] - (a[0] + b[0]) / 2, middle[1] - (a[1] + b[1]) / 2);
    this.stage.picture.zoom((distance(c, d) || 1) / (distance(a, b) || 1), middle);
  }

  private wheel(event: WheelEvent): void {
    if (this.embedded && !event.ctrlKey && !event.metaKey) return;
    event.preventDefault();
    const unit = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : LINE_PIXELS;
    this.stage.picture.wheel(event, this.spot(event), [event.deltaX * unit, event.deltaY * unit]);
    this.stage.redraw();
  }

  private hover(pointer: Pointer | undefined): void {
    this.stage.canvas.style.cursor = this.stage.picture.hover(pointer);
    this.stage.redraw();
  }

  private pointer(event: PointerEvent): Pointer {
    const secondary = event.button === 2 || event.altKey;
    return { at: this.spot(event), reach: REACH[device(event)], shift: event.shiftKey, secondary };
  }

  private spot(event: MouseEvent): Spot {
    const { left, top } = this.stage.canvas.getBoundingClientRect();
    return [event.clientX - left, event.clientY - top];
  }
}

function device(event: PointerEvent): "mouse" | "touch" {
  return event.pointerType === "touch" ? "touch" : "mouse";
}

function distance([ax, ay]: Spot, [bx, by]: Spot): number {
  return Math.hypot(ax - bx, ay - by);
}
