/** The piece that is selected, and perhaps held above the table. Python judges where it lands. */

import { signal } from "@preact/signals";
import type { Drag } from "../../canvas/picture.ts";
import type { Spot, Viewport } from "../../canvas/viewport.ts";
import type { Tab } from "../../document/tab.ts";
import { type Cell, extentOf, type Figure } from "./cells.ts";

export interface Held {
  piece: number;
  figure: Figure;
  fill: string;
  /** A cell of the board that it was lifted from, unless it came from the tray. */
  lifted?: Cell;
  /** It has left its place. */
  raised: boolean;
}

export class Hand {
  readonly held = signal<Held | undefined>(undefined);
  /** How the user last left each piece of the tray lying. */
  readonly orientations = new Map<number, readonly Cell[]>();

  constructor(
    private readonly tab: Tab<"tiling">,
    private readonly view: Viewport,
  ) {}

  /** A piece from the tray grows to full size around the spot where it was taken. */
  drag(held: Held, from: Spot): Drag {
    const { figure } = held;
    let last = this.view.toScene(from);
    const [x, y] = [
      last[0] - (last[0] - figure.x) / figure.size,
      last[1] - (last[1] - figure.y) / figure.size,
    ];
    this.held.value = { ...held, raised: true, figure: { ...figure, x, y, size: 1 } };
    return {
      move: (at) => {
        const now = this.view.toScene(at);
        this.slide(now[0] - last[0], now[1] - last[1]);
        last = now;
      },
      finish: () => void this.drop(),
      cancel: () => this.release(),
    };
  }

  /** By keyboard, a piece from the tray first jumps to the board's corner. */
  slide(dx: number, dy: number, corner: Spot = [0, 0]): void {
    const held = this.held.value;
    if (!held) return;
    const { figure } = held;
    const [x, y] = figure.size < 1 ? corner : [figure.x + dx, figure.y + dy];
    this.held.value = { ...held, raised: true, figure: { ...figure, x, y, size: 1 } };
  }

  /** Turn or flip the piece about its middle. */
  reorient(move: (cells: readonly Cell[]) => readonly Cell[]): void {
    const held = this.held.value;
    if (!held) return;
    const { size, x, y } = held.figure;
    const cells = move(held.figure.cells);
    const [before, after] = [extentOf(held.figure.cells), extentOf(cells)];
    const [dx, dy] = [0, 1].map((axis) => (before[axis] - after[axis]) / 2);
    const by = (d: number) => (size < 1 ? d * size : Math.trunc(d));
    this.orientations.set(held.piece, cells);
    const figure = { cells, size, x: x + by(dx), y: y + by(dy) };
    this.held.value = { ...held, raised: size === 1, figure };
  }

  /** The piece stays in the air until Python has answered, so that it does not flick back. */
  async drop(): Promise<void> {
    const held = this.held.value;
    if (!held?.raised) return;
    const [left, top] = [Math.round(held.figure.x), Math.round(held.figure.y)];
    this.send(
      held,
      held.figure.cells.map(([x, y]) => [x + left, y + top]),
    );
    await this.tab.editor.queue.settled();
    if (this.held.value === held) this.release();
  }

  putBack(): void {
    const held = this.held.value;
    if (held?.lifted) this.send(held, []);
    this.release();
  }

  release(): void {
    this.held.value = undefined;
  }

  private send({ piece, lifted }: Held, cells: Cell[]): void {
    this.tab.edit({ type: "place", piece, cells, lifted: lifted ?? null });
  }
}
