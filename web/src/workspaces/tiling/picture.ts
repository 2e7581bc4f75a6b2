/** A puzzle on the stage: painting its board, and moving its pieces. */

import { signal } from "@preact/signals";
import {
  type Context,
  type Drag,
  Picture,
  type Pointer,
  type Theme,
} from "../../canvas/picture.ts";
import type { Spot } from "../../canvas/viewport.ts";
import type { Update } from "../../document/scene.ts";
import type { Tab } from "../../document/tab.ts";
import type * as Wire from "../../wire.gen.ts";
import {
  type Cell,
  covers,
  extentOf,
  type Figure,
  figureOf,
  keyOf,
  spanOf,
  traceSquares,
} from "./cells.ts";
import { Hand, type Held } from "./hand.ts";
import { onBoard, paintBoard, paintGrid, paintObstacle, paintPiece, ring, Tray } from "./table.ts";

/** Cells that are being painted on, or rubbed out. */
interface Stroke {
  cells: Map<string, Cell>;
  on: boolean;
}

export class TilingPicture extends Picture<Wire.TilingUpdate, Wire.TilingStep> {
  readonly tool = signal<"move" | "paint">("move");
  readonly puzzle = signal<Wire.ShownPuzzle>({ board: [], pieces: [], labels: [], moves: "free" });
  readonly hand: Hand;
  private tray = new Tray(this.puzzle.value);
  private placed: readonly Wire.ShownPlacement[] = [];
  private obstacle?: Wire.ShownObstacle | null;
  private stroke?: Stroke;
  private step?: Wire.TilingStep;
  /** The cell that the brush is over, by pointer or by keyboard. */
  private brush?: Cell;

  constructor(private readonly tab: Tab<"tiling">) {
    super();
    this.hand = new Hand(tab, this.view);
    let away = "";
    this.hand.held.subscribe((held) => {
      const now = held?.raised || held?.figure.size !== 1 ? `${held?.piece} ${held?.lifted}` : "";
      if (now === away) this.redraw();
      else this.spoil();
      away = now;
    });
  }

  show(update: Wire.TilingUpdate & Update & { interrupted?: boolean }): void {
    const { puzzle, placed, obstacle, shift, status } = update;
    if (update.interrupted) queueMicrotask(() => this.stopCounting());
    if (update.fresh && !update.resized) this.tool.value = "move";
    if (puzzle) this.lay(puzzle, shift);
    if (placed && this.hand.held.value?.lifted && !this.hand.held.value.raised) this.hand.release();
    if (status || placed) this.obstacle = obstacle;
    this.placed = placed ?? this.placed;
    this.spoil();
  }

  watch(step?: Wire.TilingStep): void {
    this.step = step;
    if (!step) return;
    this.obstacle = step.obstacle;
    this.hand.release();
  }

  paint(context: Context, theme: Theme): void {
    const [{ view }, puzzle, held] = [this, this.puzzle.value, this.hand.held.value];
    const painting = this.tool.value === "paint";
    if (painting) paintGrid(context, theme, view);
    paintBoard(context, theme, view, puzzle);
    context.globalAlpha = painting ? 0.45 : 1;
    for (const { piece, cells, fill } of this.step?.placed ?? this.placed) {
      if (held?.raised && held.lifted && covers(onBoard(cells), held.lifted)) continue;
      paintPiece(context, theme, view, onBoard(cells), fill, this.nameToShow(piece));
    }
    context.globalAlpha = 1;
    if (this.obstacle) paintObstacle(context, theme, view, this.obstacle, puzzle.board);
    if (!painting)
      puzzle.pieces.forEach((piece, i) => void this.paintInTray(context, theme, piece, i));
  }

  override overlay(context: Context, theme: Theme): void {
    const [{ view, stroke }, held] = [this, this.hand.held.value];
    Object.assign(context, { strokeStyle: theme.accent, lineWidth: 3 });
    if (this.tool.value === "paint") {
      traceSquares(context, view, onBoard([...(stroke?.cells.values() ?? [])]));
      context.fillStyle = stroke?.on ? theme.paper : theme.desk;
      context.fill();
      traceSquares(context, view, onBoard(this.brush ? [this.brush] : []));
      context.stroke();
    } else if (held) {
      const { figure } = held;
      if (held.raised) {
        const [x, y] = [figure.x, figure.y].map(Math.round);
        traceSquares(context, view, { ...figure, x, y });
        context.fillStyle = "#20243a38";
        context.fill();
      }
      if (held.raised || figure.size < 1) {
        const name = held.raised ? this.nameToShow(held.piece) : "";
        paintPiece(context, theme, view, figure, held.fill, name);
      }
      ring(context, theme, view, figure);
    }
  }

  override grab({ at }: Pointer): Drag | undefined {
    if (this.tool.value === "paint") return this.beginStroke(this.cellAt(at));
    const held = this.under(at);
    return held && this.hand.drag(held, at);
  }

  override isOnHandle({ at }: Pointer): boolean {
    return this.tool.value === "paint" || this.under(at) !== undefined;
  }

  override click({ at }: Pointer): void {
    if (this.tool.value === "paint") this.beginStroke(this.cellAt(at)).finish();
    else if (this.hand.held.value?.raised) void this.hand.drop();
    else this.hand.held.value = this.under(at);
  }

  override hover(pointer: Pointer | undefined): string {
    this.brush = pointer && this.cellAt(pointer.at);
    if (this.tool.value === "paint") return "crosshair";
    return pointer && this.under(pointer.at) ? "grab" : "default";
  }

  use(tool: "move" | "paint"): void {
    this.tool.value = tool;
    this.hand.release();
    this.fit();
    this.spoil();
  }

  /** The arrow keys move the brush or the selected piece. */
  nudge([dx, dy]: Spot): void {
    const [corner] = spanOf(this.puzzle.value.board);
    if (this.tool.value === "move") this.hand.slide(dx, dy, corner);
    else this.brush = this.brush ? [this.brush[0] + dx, this.brush[1] + dy] : [...corner];
    this.redraw();
  }

  /** Enter paints under the brush, or puts the piece down. */
  confirm(): void {
    if (this.tool.value === "move") void this.hand.drop();
    else if (this.brush) this.beginStroke(this.brush).finish();
  }

  /** Select the next piece: its copy on the board, if none is left in the tray. */
  cycle(by: number): void {
    const count = this.puzzle.value.pieces.length;
    const piece = ((this.hand.held.value?.piece ?? (by < 0 ? 0 : -1)) + by + count) % count;
    const placed = this.left(piece) ? undefined : this.placed.find((one) => one.piece === piece);
    this.hand.held.value = placed ? fromBoard(placed) : this.fromTray(piece);
  }

  /** A count that the user gave up on leaves the scene, or a reload or Undo would start it again. */
  private stopCounting(): void {
    const { scene, editor } = this.tab;
    if (scene.counting && !editor.scene.value.player && !editor.problem.value)
      this.tab.edit({ type: "stop_counting" }, { unrecorded: true });
  }

  /** While the board is being painted the view stays put, so the next cell is where it was. */
  private lay(puzzle: Wire.ShownPuzzle, shift?: Spot): void {
    const before = this.puzzle.value;
    const shapes = ({ pieces }: Wire.ShownPuzzle) =>
      JSON.stringify(pieces.map(({ shape }) => shape));
    const hasNewPieces = shapes(puzzle) !== shapes(before);
    if (hasNewPieces && puzzle.pieces.length) this.tool.value = "move";
    if (hasNewPieces || puzzle.moves !== before.moves) {
      this.hand.orientations.clear(); // the rules may no longer allow it
      this.hand.release();
    } else if (this.hand.held.value?.raised) this.hand.release();
    [this.puzzle.value, this.tray] = [puzzle, new Tray(puzzle)];
    if (shift) {
      const { x, y } = this.view;
      Object.assign(this.view, { x: x + shift[0], y: y + shift[1], bounds: this.tray.bounds });
      this.brush &&= [this.brush[0] + shift[0], this.brush[1] + shift[1]];
    } else this.frame(this.tray.bounds);
  }

  private paintInTray(context: Context, theme: Theme, piece: Wire.ShownPiece, index: number): void {
    const [{ view }, { figure }, held] = [this, this.fromTray(index), this.hand.held.value];
    const taken = held?.piece === index && !held.lifted && (!held.raised || this.left(index) === 1);
    context.globalAlpha = this.left(index) && !taken ? 1 : 0.22;
    if (!taken || held.raised) paintPiece(context, theme, view, figure, piece.fill);
    context.globalAlpha = 1;
    if (this.obstacle?.pieces.includes(index)) ring(context, theme, view, figure);
    const name = this.step ? this.nameToShow(index) : ""; // the player's sentences use it
    const count = piece.least === 1 && piece.most === 1 ? "" : copies(piece);
    const [width, height] = extentOf(figure.cells).map((side) => side * figure.size);
    const [x, y] = [view.screenX(figure.x + width / 2), view.screenY(figure.y + height)];
    Object.assign(context, { fillStyle: theme.muted, font: `${theme.caption} ${theme.font}` });
    Object.assign(context, { textAlign: "center", textBaseline: "top" });
    context.fillText(`${name} ${count}`.trim(), x, y + 5);
  }

  private beginStroke(first: Cell): Drag {
    const on = !covers(onBoard(this.puzzle.value.board), first);
    const stroke: Stroke = { on, cells: new Map([[keyOf(first), first]]) };
    const end = () => {
      if (this.stroke === stroke) this.stroke = undefined;
      this.redraw();
    };
    [this.stroke, this.brush] = [stroke, first];
    return {
      move: (at) => {
        const to = this.cellAt(at);
        for (const cell of cellsBetween(this.brush ?? to, to)) stroke.cells.set(keyOf(cell), cell);
        this.brush = to;
      },
      finish: () => {
        const cells = [...stroke.cells.values()];
        const renumbers = on && cells.some(([x, y]) => x < 0 || y < 0);
        this.tab.edit({ type: "paint", cells, on }, { renumbers });
        void this.tab.editor.queue.settled().then(end);
      },
      cancel: end,
    };
  }

  private under(at: Spot): Held | undefined {
    if (this.step) return undefined;
    const [spot, held] = [this.view.toScene(at), this.hand.held.value];
    if (held?.raised && covers(held.figure, spot)) return held;
    const placed = this.placed.find(({ cells }) => covers(onBoard(cells), spot));
    const piece = this.tray.pieceAt(spot);
    if (placed) return fromBoard(placed);
    return piece < 0 ? undefined : this.fromTray(piece);
  }

  private fromTray(piece: number): Held & { figure: Figure } {
    const { shape, fill } = this.puzzle.value.pieces[piece];
    const figure = this.tray.figure(piece, this.hand.orientations.get(piece) ?? shape);
    return { piece, figure, fill, raised: false };
  }

  private left(piece: number): number {
    const used = (this.step?.placed ?? this.placed).filter((one) => one.piece === piece).length;
    return (this.puzzle.value.pieces[piece].most ?? Infinity) - used;
  }

  private nameToShow(piece: number): string {
    const { pieces } = this.puzzle.value;
    return pieces.length > 1 ? pieces[piece].name : "";
  }

  private cellAt(at: Spot): Cell {
    const [x, y] = this.view.toScene(at);
    return [Math.floor(x), Math.floor(y)];
  }
}

function fromBoard({ piece, cells, fill }: Wire.ShownPlacement): Held {
  return { piece, figure: figureOf(cells), fill, lifted: cells[0], raised: false };
}

function copies({ least, most }: Wire.ShownPiece): string {
  if (most === null) return least ? `${least} or more` : "any number";
  return least === most ? `× ${most}` : `${least} to ${most}`;
}

/** A quick pointer skips cells, and the stroke must not. */
function cellsBetween([x0, y0]: Cell, [x1, y1]: Cell): Cell[] {
  const steps = Math.max(Math.abs(x1 - x0), Math.abs(y1 - y0));
  const along = (from: number, to: number, i: number) =>
    Math.round(from + ((to - from) * (i + 1)) / steps);
  return Array.from({ length: steps }, (_, i) => [along(x0, x1, i), along(y0, y1, i)]);
}
