/** Confetti, for a puzzle that has been solved by hand. */

import type { Context } from "../../canvas/picture.ts";
import type { Viewport } from "../../canvas/viewport.ts";

const SCRAPS = 110;
const SECONDS = 2.2;
/** In heights of the stage, and seconds. */
const GRAVITY = 0.33;

export class Cheer {
  private start = 0;
  private scraps: { fill: string; angle: number; speed: number; spin: number }[] = [];

  constructor(private readonly redraw: () => void) {}

  begin(fills: readonly string[]): void {
    if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
    this.start = performance.now();
    this.scraps = Array.from({ length: SCRAPS }, (_, i) => ({
      fill: fills[i % fills.length],
      angle: (Math.random() - 0.5) * 2,
      speed: 0.6 + Math.random() * 1.1,
      spin: (Math.random() - 0.5) * 18,
    }));
    const frame = () => {
      if (this.time > SECONDS) this.end();
      if (this.scraps.length) requestAnimationFrame(frame);
      this.redraw();
    };
    frame();
  }

  end(): void {
    this.scraps = [];
  }

  paint(context: Context, { width, height }: Viewport): void {
    const { time } = this;
    for (const { fill, angle, speed, spin } of this.scraps) {
      const flown = speed * (1 - Math.exp(-2.2 * time)) * 0.62;
      const fall = 0.65 + (GRAVITY * time * time) / 2 - flown * Math.cos(angle);
      context.save();
      context.globalAlpha = Math.max(0, Math.min(1, 2 * (SECONDS - time)));
      context.translate(width * (0.5 + 0.55 * flown * Math.sin(angle)), height * fall);
      context.rotate(spin * time);
      context.scale(1, Math.cos(spin * time * 0.7));
      Object.assign(context, { fillStyle: fill, strokeStyle: "#20243a80", lineWidth: 1 });
      context.fillRect(-5, -5, 10, 10);
      context.strokeRect(-5, -5, 10, 10);
      context.restore();
    }
  }

  private get time(): number {
    return (performance.now() - this.start) / 1000;
  }
}
