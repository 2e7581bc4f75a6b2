/** The piece that is selected, and perhaps held above the table. Python judges where it lands. */

import { signal } from "@preact/signals";
import type { Drag } from "../../canvas/picture.ts";
import { clamp, type Spot, type Viewport } from "../../canvas/viewport.ts";
import type { Tab } from "../../document/tab.ts";
import type { ShownMotion, ShownPlacement } from "../../wire.gen.ts";
import { type Aim, type Cell, type Cells, keyOf, moved, plus, slid, spanOf } from "./grid.ts";
import type { Lying, Table } from "./table.ts";

/** Once it is out of the tray, its cells are those of the board that it would land on. */
export interface Held extends Lying {
  piece: number;
  fill: string;
  /** The index of the cell that it is held by, and turns about. */
  grip: number;
  /** A cell of the board that it was lifted from, unless it came from the tray. */
  lifted?: Cell;
  /** Where its grip is wanted, if it has left its place. */
  aim?: Aim;
  /** Where on the table its grip is, while a pointer carries it. */
  carried?: Spot;
}

export class Hand {
  readonly held = signal<Held | undefined>(undefined);

  constructor(
    private readonly tab: Tab<"tiling">,
    private readonly table: Table,
    private readonly view: Viewport,
  ) {}

  fromTray(piece: number): Held {
    const { table } = this;
    const [lying, { fill, shape }] = [table.inTray(piece), table.puzzle.value.pieces[piece]];
    return {
      ...lying,
      piece,
      fill,
      grip: table.grid.middle(table.grid.layered ? shape : lying.cells),
    };
  }

  fromBoard({ piece, cells, fill }: ShownPlacement): Held {
    const [dots, grip] = [this.table.dotsOn(cells), this.table.grid.middle(cells)];
    return { piece, cells, fill, dots, grip, lifted: cells[0] };
  }

  /** Select the next piece that can move: a copy on the board, if none is left in the tray. */
  cycle(by: number): void {
    const [{ table }, left] = [this, this.table.left()];
    let piece = this.held.value?.piece ?? (by < 0 ? 0 : -1);
    for (const _ of left) {
      piece = (piece + by + left.length) % left.length;
      const placed = table.placed.value.find((one) => one.piece === piece && !table.isLocked(one));
      if (!left[piece] && !placed && table.puzzle.value.pieces[piece].most) continue;
      this.held.value = placed && !left[piece] ? this.fromBoard(placed) : this.fromTray(piece);
      return;
    }
  }

  drag(held: Held, from: Spot): Drag {
    const [grip, [dx, dy]] = this.gripAt(held, this.view.toScene(from));
    const carry = (now: Held | undefined, at: Spot) => {
      const [x, y] = this.view.toScene(at);
      const carried: Spot = [x - dx, y - dy];
      if (now) this.hold({ ...now, carried }, this.table.layout.aim(carried));
    };
    carry({ ...held, grip }, from);
    return {
      move: (at) => this.held.value?.carried && carry(this.held.value, at),
      finish: () => void this.drop(),
      cancel: () => this.release(),
    };
  }

  /** By keyboard. A piece from the tray first jumps to the board. */
  nudge(by: readonly number[]): void {
    const [held, { grid }] = [this.held.value, this.table];
    if (!held || held.carried) return;
    const to =
      held.aim || held.lifted
        ? grid.beside(held.cells[held.grip], by, true)
        : this.firstPlace(held.cells)[held.grip];
    this.hold(held, grid.aimAt(to));
  }

  /** Turn or flip the piece about its grip. */
  reorient(motion: ShownMotion): void {
    const before = this.held.value;
    if (!before) return;
    const held = { ...before, cells: moved(before.cells, motion) };
    this.table.turned.set(held.piece, { cells: held.cells, dots: held.dots });
    if (!held.aim && !held.lifted) this.held.value = held;
    else this.hold(held, held.aim ?? this.table.grid.aimAt(before.cells[held.grip]));
  }

  /** The piece stays in the air until Python has answered, so that it does not flick back. */
  async drop(): Promise<void> {
    if (!this.held.value?.aim) return;
    const held = this.held.value;
    this.send(held, held.cells);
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

  /** Snap the grip to the nearest cell that it can slide to. No layer is left, if that can be. */
  private hold(held: Held, aim: Aim): void {
    const [{ grid, layout }, grip] = [this.table, held.cells[held.grip]];
    let cells = slid(held.cells, grip, grid.cellAt(aim, grip));
    if (grid.layered) {
      const [[low, high], [floor, roof]] = [spanOf(cells), layout.span];
      const rise = clamp(0, floor[2] - low[2], roof[2] - high[2]);
      cells = cells.map((cell) => plus(cell, [0, 0, rise]));
    }
    this.held.value = { ...held, cells, aim };
  }

  /** The cell that a pointer takes a piece by, and how far off center. From the tray, its middle. */
  private gripAt(held: Held, [x, y]: Spot): [grip: number, off: Spot] {
    const [{ grid, layout }, { cells }] = [this.table, held];
    if (!held.aim && !held.lifted) return [held.grip, [0, 0]];
    const { spot, layer } = layout.aim([x, y]);
    const level = cells.filter((cell) => grid.layerOf(cell) === layer);
    const cell = level[grid.nearest(level, spot)];
    const [dx, dy] = grid.center(cell).map((at, k) => clamp(spot[k] - at, -0.5, 0.5));
    return [cells.indexOf(cell), [dx, dy]];
  }

  /** The first place that is wholly on the board, or else one at its first cell. */
  private firstPlace(cells: Cells): Cells {
    const { grid, colors, puzzle } = this.table;
    const onto = (cell: Cell) => slid(cells, cells[0], grid.cellAt(grid.aimAt(cell), cells[0]));
    const { board } = puzzle.value;
    const first = board.find((cell) => onto(cell).every((own) => colors.has(keyOf(own))));
    return onto(first ?? board[0] ?? cells[0]);
  }

  private send({ piece, lifted }: Held, cells: Cells): void {
    this.tab.edit({ type: "place", piece, cells: [...cells], lifted: lifted ?? null });
  }
}
