/** Pointer events, sorted into clicks, drags, pans and pinches. */

import { compact, embedded } from "../shell/viewer.ts";
import type { Drag, Pointer } from "./picture.ts";
import type { Stage } from "./stage.ts";
import type { Spot } from "./viewport.ts";

const REACH = { mouse: 7, touch: 18 };
/** A press that moves no farther than this is a click. */
const SLOP = { mouse: 3, touch: 8 };
/** A finger that rests this long takes hold of what is nearest. One that moves sooner is swiping. */
const HOLD_MS = 400;
const LINE_PIXELS = 32;

type Device = "mouse" | "touch";

interface Press {
  pointer: Pointer;
  device: Device;
  time: number;
  /** The middle button pans, whatever is under it. */
  pans: boolean;
  drag?: Drag;
}

export class Gestures {
  private readonly fingers = new Map<number, Spot>();
  private press?: Press;

  /** While `steady` is false the picture is about to change, so it can only be panned. */
  constructor(
    private readonly stage: Stage,
    private readonly steady: () => boolean,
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
    canvas.addEventListener("touchmove", (event) => this.claim(event), { passive: false });
    addEventListener("keydown", (event) => event.key === "Escape" && this.abandon());
  }

  /** Keep the page from scrolling under a pinch, or a finger that has something to drag. */
  private claim(event: TouchEvent): void {
    const { press } = this;
    const used = press && (press.drag || !this.mayScroll(pointerOf(press, event)));
    if (event.cancelable && (used || this.fingers.size > 1)) event.preventDefault();
  }

  /** Whether this is a swipe that the page has more use for than the picture. */
  private mayScroll(pointer: Pointer): boolean {
    const { picture } = this.stage;
    if (!pointer.swiping || !compact.value || picture.isOnHandle(pointer)) return false;
    return embedded || !picture.wantsSwipes();
  }

  private down(event: PointerEvent): void {
    const pointer = this.pointer(event);
    this.stage.canvas.setPointerCapture(event.pointerId);
    this.fingers.set(event.pointerId, pointer.at);
    if (this.fingers.size > 1) this.abandon();
    else {
      const [time, pans] = [event.timeStamp, event.button === 1];
      this.press = { pointer, device: device(event), time, pans };
      if (device(event) === "touch") this.showHold(this.press);
    }
  }

  /** Light up what a resting finger has taken hold of. */
  private showHold(press: Press): void {
    setTimeout(() => this.press === press && !press.drag && this.hover(press.pointer), HOLD_MS);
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
    else if (press) {
      if (!press.drag && distance(pointer.at, press.pointer.at) > SLOP[press.device])
        this.begin(press, pointerOf(press, event), pointer.at);
      press.drag?.move(pointer.at);
    }
    this.stage.redraw();
  }

  /** The press has become a drag, unless it is a swipe up or down that is left to the page. */
  private begin(press: Press, from: Pointer, [x, y]: Spot): void {
    const upright = Math.abs(y - from.at[1]) > Math.abs(x - from.at[0]);
    if (upright && this.mayScroll(from)) this.press = undefined;
    else press.drag = this.grab(from, press.pans);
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

  private grab(pointer: Pointer, pans: boolean): Drag {
    const { picture, canvas } = this.stage;
    canvas.style.cursor = "grabbing";
    const aimed = !pointer.swiping || picture.isOnHandle(pointer);
    const edits = aimed && !pans && !pointer.shift && !pointer.secondary && this.steady();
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

  /** An embedded stage leaves the plain wheel to the page around it. */
  private wheel(event: WheelEvent): void {
    if (embedded && !event.ctrlKey && !event.metaKey) return;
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

/** The pointer as it was pressed, if it first moves at this event. */
function pointerOf({ pointer, device, time }: Press, { timeStamp }: Event): Pointer {
  return { ...pointer, swiping: device === "touch" && timeStamp - time < HOLD_MS };
}

function device(event: PointerEvent): Device {
  return event.pointerType === "touch" ? "touch" : "mouse";
}

function distance([ax, ay]: Spot, [bx, by]: Spot): number {
  return Math.hypot(ax - bx, ay - by);
}
