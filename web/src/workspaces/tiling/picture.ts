/** A puzzle on the stage: what it shows, and what the pointer and the keys do to it. */

import { signal } from "@preact/signals";
import {
  type Context,
  type Drag,
  Picture,
  type Pointer,
  type Theme,
} from "../../canvas/picture.ts";
import { Solid } from "../../canvas/solid.ts";
import { holds, type Spot } from "../../canvas/viewport.ts";
import type { Update } from "../../document/scene.ts";
import type { Tab } from "../../document/tab.ts";
import type * as Wire from "../../wire.gen.ts";
import { Brush } from "./brush.ts";
import { Cheer } from "./cheer.ts";
import { type Cell, type Cells, keyOf, plus } from "./grid.ts";
import { Hand, type Held } from "./hand.ts";
import { Pen } from "./pen.ts";
import * as scenery from "./scenery.ts";
import { Table, type Tool } from "./table.ts";

/** A wheel sends many events for one flick, which is to be one turn. */
const WHEEL_REST_MS = 180;
const STILL: Drag = { move() {}, finish() {}, cancel() {} };

export class TilingPicture extends Picture<Wire.TilingUpdate, Wire.TilingStep> {
  readonly table = new Table();
  readonly hand: Hand;
  readonly brush: Brush;
  readonly solid = new Solid(() => this.spoil());
  readonly apart = signal(false);
  private readonly cheer = new Cheer(() => this.redraw());
  private wheeled = 0;

  constructor(private readonly tab: Tab<"tiling">) {
    super();
    this.hand = new Hand(tab, this.table, this.view);
    this.brush = new Brush(tab, this.table, () => this.redraw());
    let before = "";
    this.hand.held.subscribe((held) => {
      // A flat piece in the air is on the live layer alone.
      const cells = held?.aim && !this.table.grid.layered ? [] : held?.cells;
      const now = JSON.stringify([held?.piece, held?.lifted, cells]);
      if (now === before) this.redraw();
      else this.spoil();
      before = now;
      if (held?.aim && this.apart.peek()) this.spread(false);
    });
    this.brush.draft.subscribe(() => {
      if (this.table.tool.peek() === "draw") this.arrange(this.table.layout.span);
    });
  }

  show(update: Wire.TilingUpdate & Update & { interrupted?: boolean }): void {
    const [{ puzzle, placed, locked, obstacle, status }, { table, hand }] = [update, this];
    if (update.interrupted) queueMicrotask(() => this.stop());
    if (update.fresh && !update.resized) table.tool.value = "move";
    if (update.fresh) table.turned.clear();
    if (puzzle) this.lay(puzzle, update);
    else if (update.fresh) this.arrange();
    if (placed && hand.held.value?.lifted && !hand.held.value.aim) hand.release();
    if (placed || locked || (status && (obstacle || table.obstacle))) this.spoil();
    if (status || placed) table.obstacle = obstacle;
    if (locked) table.locked.value = new Set(locked.map(keyOf));
    if (placed) table.placed.value = placed;
    if (placed && update.won) this.cheer.begin(placed.map(({ fill }) => fill));
    else if (placed) this.cheer.end();
  }

  watch(step?: Wire.TilingStep): void {
    if (step || this.table.step) this.spoil();
    this.table.step = step;
    if (!step) return;
    this.table.obstacle = step.obstacle;
    if (this.table.tool.value === "draw") this.use("move");
    this.hand.release();
  }

  paint(context: Context, theme: Theme): void {
    const [{ table, brush }, held, tool] = [this, this.hand.held.value, this.table.tool.value];
    const pen = new Pen(context, theme, this.view, table.grid);
    if (tool !== "move") scenery.paintPad(pen, table);
    if (tool === "draw") scenery.paintDraft(pen, table, brush);
    else scenery.paintBoard(pen, table, held);
    scenery.paintSolid(pen, table, this.solid, brush, held);
    if (tool !== "paint") scenery.paintTray(pen, table, held);
  }

  override overlay(context: Context, theme: Theme): void {
    const [{ table }, held] = [this, this.hand.held.value];
    const pen = new Pen(context, theme, this.view, table.grid);
    if (table.tool.value !== "move") scenery.paintBrush(pen, table, this.brush);
    else if (held) scenery.paintHeld(pen, table, held);
    this.cheer.paint(context, this.view);
  }

  override grab({ at }: Pointer): Drag | undefined {
    const { held, cell, locked, solid } = this.under(at);
    if (solid) return this.solid.drag(at);
    if (cell) return this.brush.begin(cell, at, (spot) => this.view.toScene(spot));
    if (locked) this.tab.editor.notes.value = [`${locked} is locked in place.`];
    return locked ? STILL : held && this.hand.drag(held, at);
  }

  override isOnHandle({ at }: Pointer): boolean {
    const { held, cell, solid } = this.under(at);
    return Boolean(held || cell || solid);
  }

  /** A click selects a piece. In the tray another turns it, and the right button flips it. */
  override click(pointer: Pointer): void {
    const [{ held, cell, locked, solid }, { hand }] = [this.under(pointer.at), this];
    const before = hand.held.value;
    if (solid) this.spread(!this.apart.value);
    else if (before?.aim) void hand.drop();
    else if (cell || locked) this.grab(pointer)?.finish();
    else {
      hand.held.value = held;
      if (!held || held.lifted) return;
      if (pointer.secondary) this.reorient("flip");
      else if (before?.piece === held.piece && !before.lifted) this.reorient("turn");
    }
  }

  override hover(pointer: Pointer | undefined): string {
    const { held, cell, locked, solid } = pointer ? this.under(pointer.at) : ({} as Under);
    this.brush.cell = cell;
    if (cell) return "crosshair";
    return held || solid ? "grab" : locked ? "not-allowed" : "default";
  }

  /** The wheel turns a piece that is being carried. */
  override wheel(event: WheelEvent, at: Spot, by: Spot): void {
    if (!this.hand.held.value?.carried) super.wheel(event, at, by);
    else if (event.timeStamp - this.wheeled > WHEEL_REST_MS) {
      this.wheeled = event.timeStamp;
      this.reorient((by[1] || by[0]) > 0 ? "turn" : "back");
    }
  }

  /** Layers are set out to suit the stage's shape. */
  override resize(width: number, height: number): void {
    super.resize(width, height);
    if (this.table.grid.layered) this.arrange(this.table.layout.span);
  }

  use(tool: Tool): void {
    this.table.tool.value = tool;
    this.brush.cell = undefined;
    this.hand.release();
    this.arrange();
    this.fit();
  }

  /** Turn or flip the piece in hand, if the rules allow that motion. */
  reorient(name: string): void {
    const motion = this.table.puzzle.value.motions[name];
    if (motion) this.hand.reorient(motion);
  }

  spread(apart: boolean): void {
    this.apart.value = apart;
    this.solid.spread(apart);
  }

  /** The arrow keys move the brush or the selected piece, and a third number changes its layer. */
  nudge(by: readonly number[]): void {
    (this.table.tool.value === "move" ? this.hand : this.brush).nudge(by);
    this.redraw();
  }

  /** Enter paints under the brush, or puts the piece down. */
  confirm(): void {
    if (this.table.tool.value === "move") void this.hand.drop();
    else if (this.brush.cell) this.brush.begin(this.brush.cell).finish();
  }

  /** A search that the user gave up on leaves the scene, or a reload or Undo would start it again. */
  private stop(): void {
    const { scene, editor } = this.tab;
    if ((scene.counting || scene.most) && !editor.scene.value.player && !editor.problem.value)
      this.tab.edit({ type: "stop" }, { unrecorded: true });
  }

  private lay(puzzle: Wire.ShownPuzzle, { shift, resized }: Wire.TilingUpdate): void {
    const [{ table, hand, brush }, before] = [this, this.table.puzzle.value];
    const differ = (part: (one: Wire.ShownPuzzle) => unknown) =>
      JSON.stringify(part(puzzle)) !== JSON.stringify(part(before));
    const hasNewPieces = differ(({ pieces }) => pieces.map((one) => [one.shape, one.colors]));
    if (hasNewPieces && puzzle.pieces.length && table.tool.value === "paint" && !resized)
      table.tool.value = "move";
    if (hasNewPieces || differ(({ motions }) => motions)) {
      table.turned.clear(); // the rules may no longer allow it
      table.step = undefined;
      hand.release();
    } else if (hand.held.value?.aim) hand.release();
    const hasNewGrid = differ(({ grid, inks }) => [grid.name, inks]);
    table.lay(puzzle);
    if (hasNewGrid) {
      brush.cell = brush.stroke = table.step = undefined;
      if (table.tool.value === "draw") table.tool.value = "move";
      brush.color.value = Object.keys(puzzle.inks)[0] ?? "";
      this.arrange();
      this.spread(false);
    }
    if (hasNewGrid || hasNewPieces) brush.draft.value = new Map();
    if (shift) this.follow(shift);
    else this.arrange();
  }

  /** The board has slid under the brush. The view goes with it, so the next cell is where it was. */
  private follow(shift: Cell): void {
    const { table, brush, view } = this;
    brush.cell &&= plus(brush.cell, shift);
    if (table.grid.layered) this.arrange(table.layout.span.map((end) => plus(end, shift)));
    else {
      const [dx, dy] = table.grid.offset(shift);
      table.arrange(1, []);
      Object.assign(view, { x: view.x + dx, y: view.y + dy, bounds: table.layout.tray.bounds });
      this.spoil();
    }
  }

  private arrange(had?: Cells): void {
    this.table.arrange(this.view.width / this.view.height, this.brush.drafted, had);
    this.frame(this.table.layout.tray.bounds);
    this.spoil();
  }

  private under(at: Spot): Under {
    const [{ table, hand }, spot, held] = [this, this.view.toScene(at), this.hand.held.value];
    const { layout } = table;
    if (layout.solid && holds(layout.solid, spot)) return { solid: true };
    if (table.tool.value !== "move") return { cell: this.brush.cellAt(spot) };
    if (table.step) return {};
    const cell = layout.cellAt(spot);
    if (held?.aim && held.cells.some((own) => keyOf(own) === keyOf(cell))) return { held };
    const [placed, piece] = [table.placedOn(cell), layout.tray.pieceAt(spot)];
    if (placed && table.isLocked(placed))
      return { locked: table.puzzle.value.pieces[placed.piece].name };
    if (placed) return { held: hand.fromBoard(placed) };
    return piece < 0 ? {} : { held: hand.fromTray(piece) };
  }
}

/** What the pointer is on: a piece, the name of a locked one, a cell to paint, or the solid. */
interface Under {
  held?: Held;
  locked?: string;
  cell?: Cell;
  solid?: boolean;
}
