/** Drawing boards and pieces, on any grid. */

import { disc } from "../../canvas/marks.ts";
import { HATCH, patternOf } from "../../canvas/patterns.ts";
import type { Context, Theme } from "../../canvas/picture.ts";
import type { Spot, Viewport } from "../../canvas/viewport.ts";
import { type Cell, type Grid, keyOf, plus } from "./grid.ts";
import type { Figure } from "./layout.ts";

export const EDGE = "#20243a";
/** On a grid of 20, around the origin. */
const PADLOCK = new Path2D(
  "M-7-2h14v11h-14zM-5.5-2v-3a5.5 5.5 0 0 1 11 0v3h-2.5v-3a3 3 0 0 0-6 0v3z",
);
const SMALLEST_TYPE = 9;

export interface Look {
  fill: string;
  name?: string;
  locked?: boolean;
  /** In a colored puzzle, the color of each cell. */
  dots?: readonly string[];
}

export class Pen {
  constructor(
    readonly context: Context,
    readonly theme: Theme,
    readonly view: Viewport,
    private readonly grid: Grid,
  ) {}

  fill(figure: Figure, fillStyle: string | CanvasPattern): void {
    this.trace(figure);
    Object.assign(this.context, { fillStyle }).fill();
  }

  /** The sides of every cell. */
  lines(figure: Figure, strokeStyle: string, lineWidth = 1): void {
    this.trace(figure);
    Object.assign(this.context, { strokeStyle, lineWidth }).stroke();
  }

  outline(figure: Figure, strokeStyle: string, lineWidth: number): void {
    this.trace(figure, new Set(figure.cells.map(keyOf)));
    Object.assign(this.context, { strokeStyle, lineWidth, lineCap: "round" }).stroke();
  }

  ring(figure: Figure): void {
    this.outline(figure, this.theme.accent, 3);
  }

  /** Paint with what is drawn meanwhile seen through. */
  faintly(alpha: number, draw: () => void): void {
    const before = this.context.globalAlpha;
    this.context.globalAlpha *= alpha;
    draw();
    this.context.globalAlpha = before;
  }

  board(figure: Figure, dots?: readonly string[]): void {
    const { context, theme } = this;
    this.fill(figure, theme.paper);
    Object.assign(context, { strokeStyle: theme.line, lineWidth: 1 });
    if (this.girth(figure) > 4) context.stroke();
    this.outline(figure, theme.muted, 1.5);
    if (dots) this.dots(figure, dots, theme.muted);
  }

  piece(figure: Figure, { fill, name, locked, dots }: Look): void {
    const [{ context }, girth] = [this, this.girth(figure)];
    this.fill(figure, fill);
    Object.assign(context, { strokeStyle: `${EDGE}18`, lineWidth: 1 });
    if (girth > 8) context.stroke();
    if (locked) this.faintly(0.2, () => this.fill(figure, patternOf(context, HATCH)));
    this.outline(figure, EDGE, Math.min(2.5, girth / 14));
    if (dots) this.dots(figure, dots, `${EDGE}80`);
    if (girth >= 16 && (name || locked)) this.label(figure, { fill, name, locked, dots });
  }

  /** Tie together those cells of a piece that meet only at a corner. */
  ties(figure: Figure, fill: string): void {
    const { context, grid } = this;
    if (!figure.cells.some((cell) => grid.sortOf(cell).corners.length)) return;
    const own = new Set(figure.cells.map(keyOf));
    const around = (cell: Cell) => grid.sortOf(cell).sides.map((step) => keyOf(plus(cell, step)));
    for (const cell of figure.cells) {
      for (const other of grid.sortOf(cell).corners.map((step) => plus(cell, step))) {
        if (keyOf(other) < keyOf(cell) || !own.has(keyOf(other))) continue;
        if (around(cell).some((key) => own.has(key) && around(other).includes(key))) continue;
        const [[x0, y0], [x1, y1]] = [this.centerOf(figure, cell), this.centerOf(figure, other)];
        const bar = (from: number, strokeStyle: string, lineWidth: number, lineCap: string) => {
          context.beginPath();
          for (const t of [from, 1 - from]) context.lineTo(x0 + (x1 - x0) * t, y0 + (y1 - y0) * t);
          Object.assign(context, { strokeStyle, lineWidth, lineCap }).stroke();
        };
        const girth = this.girth(figure);
        bar(0.42, EDGE, 0.2 * girth + 2 * Math.min(2.5, girth / 14), "butt");
        bar(0.36, fill, 0.2 * girth, "round");
      }
    }
  }

  /** Write in the middle of a cell, if there is room. Long words are set smaller, and then cut. */
  inscribe(figure: Figure, cell: Cell, text: string, color: string, halo?: string): void {
    const [{ context, theme }, girth] = [this, this.girth(figure)];
    if (girth < 16) return;
    const [room, largest] = [0.92 * figure.size * this.view.scale, Math.min(32, 0.36 * girth)];
    context.font = `600 ${largest}px ${theme.font}`;
    const fitting = (largest * room) / context.measureText(text).width;
    context.font = `600 ${Math.min(largest, Math.max(SMALLEST_TYPE, fitting))}px ${theme.font}`;
    const [[x, y], words] = [this.centerOf(figure, cell), this.shortened(text, room + 1)];
    Object.assign(context, { textAlign: "center", textBaseline: "middle", lineJoin: "round" });
    if (halo)
      Object.assign(context, { strokeStyle: halo, lineWidth: 4 }).strokeText(words, x, y + 1);
    Object.assign(context, { fillStyle: color }).fillText(words, x, y + 1);
  }

  /** Small words that hang from a spot of the table, and are at most so wide there. */
  caption([x, y]: Spot, text: string, width: number): void {
    const { context, theme, view } = this;
    Object.assign(context, { fillStyle: theme.muted, font: `${theme.caption} ${theme.font}` });
    Object.assign(context, { textAlign: "center", textBaseline: "top" });
    context.fillText(
      this.shortened(text, width * view.scale),
      view.screenX(x),
      view.screenY(y) + 5,
    );
  }

  /** The name goes on each layer of a piece, and a padlock beside it. */
  private label(figure: Figure, { fill, name, locked, dots }: Look): void {
    const { grid, context } = this;
    for (const layer of new Set(figure.cells.map((cell) => grid.layerOf(cell)))) {
      const cells = figure.cells.filter((cell) => grid.layerOf(cell) === layer);
      const middle = cells[grid.middle(cells)];
      if (name) this.inscribe(figure, middle, name, EDGE, dots && fill);
      const spare = name ? cells.findLast((cell) => cell !== middle) : middle;
      if (!locked || !spare) continue;
      const scale = Math.min(1.2, this.girth(figure) / 62);
      context.save();
      context.transform(scale, 0, 0, scale, ...this.centerOf(figure, spare));
      Object.assign(context, { strokeStyle: fill, lineWidth: 5, lineJoin: "round" }).stroke(
        PADLOCK,
      );
      Object.assign(context, { fillStyle: `${EDGE}d0` }).fill(PADLOCK);
      context.restore();
    }
  }

  private dots(figure: Figure, colors: readonly string[], rim: string): void {
    const [{ context }, girth] = [this, this.girth(figure)];
    Object.assign(context, { strokeStyle: rim, lineWidth: 1 });
    figure.cells.forEach((cell, i) => {
      disc(context, this.centerOf(figure, cell), 0.28 * girth);
      Object.assign(context, { fillStyle: colors[i] }).fill();
      if (girth > 8) context.stroke();
    });
  }

  /** Make the cells the context's path: only their sides that face none of `own`, if that is given. */
  private trace(figure: Figure, own?: Set<number>): void {
    const [{ context, grid }, side] = [this, figure.size * this.view.scale];
    context.beginPath();
    for (const cell of figure.cells) {
      const [left, top] = this.onScreen(figure, cell, grid.offset(cell));
      const { polygon, sides } = grid.sortOf(cell);
      let joined = false;
      for (let k = 0; k < polygon.length; k++) {
        const [from, to] = [polygon[k], polygon[(k + 1) % polygon.length]];
        const drawn = !own?.has(keyOf(cell) + keyOf(sides[k]));
        if (drawn && !joined) context.moveTo(left + from[0] * side, top + from[1] * side);
        if (drawn) context.lineTo(left + to[0] * side, top + to[1] * side);
        joined = drawn && !own;
      }
    }
  }

  private shortened(text: string, room: number): string {
    const letters = [...text].slice(0, 40);
    const words = () => (letters.join("") === text ? text : `${letters.join("")}…`);
    while (letters.length > 1 && this.context.measureText(words()).width > room) letters.pop();
    return letters.length > 1 ? words() : letters.join("");
  }

  private centerOf(figure: Figure, cell: Cell): Spot {
    return this.onScreen(figure, cell, this.grid.center(cell));
  }

  private onScreen({ origin, size }: Figure, cell: Cell, [x, y]: Spot): Spot {
    const [left, top] = origin(this.grid.layerOf(cell));
    return [this.view.screenX(left + x * size), this.view.screenY(top + y * size)];
  }

  private girth({ size }: Figure): number {
    return size * this.view.scale * this.grid.girth;
  }
}
