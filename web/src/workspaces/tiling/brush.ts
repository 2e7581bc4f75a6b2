/** Painting cells: those of the board, or the draft of a new piece. */

import { signal } from "@preact/signals";
import type { Drag } from "../../canvas/picture.ts";
import type { Spot } from "../../canvas/viewport.ts";
import type { Tab } from "../../document/tab.ts";
import { type Cell, type Cells, keyOf } from "./grid.ts";
import type { Table } from "./table.ts";

/** Cells that are being painted on, or rubbed out. */
interface Stroke {
  cells: Map<number, Cell>;
  on: boolean;
}

/** A quick pointer skips cells and the stroke must not, so its way is walked in steps this long. */
const STRIDE = 0.2;

export class Brush {
  /** The cell that it is over, by pointer or by keyboard. */
  cell?: Cell;
  stroke?: Stroke;
  /** The color that it paints, in a colored puzzle. */
  readonly color = signal("");
  readonly draft = signal(new Map<number, { cell: Cell; color: string }>());

  constructor(
    private readonly tab: Tab<"tiling">,
    private readonly table: Table,
    private readonly redraw: () => void,
  ) {}

  get drafted(): Cells {
    return [...this.draft.value.values()].map(({ cell }) => cell);
  }

  get draftColors(): string[] {
    return [...this.draft.value.values()].map(({ color }) => color);
  }

  /** The cell at a spot of the table, if it can be painted. */
  cellAt(spot: Spot): Cell | undefined {
    return this.paintable(this.table.layout.cellAt(spot));
  }

  nudge(by: readonly number[]): void {
    const { grid, pad, puzzle } = this.table;
    const start =
      pad?.[grid.middle(pad)] ?? puzzle.value.board[0] ?? grid.cellAt({ spot: [0, 0], layer: 0 });
    this.cell = this.cell
      ? (this.paintable(grid.beside(this.cell, by, false)) ?? this.cell)
      : start;
  }

  /** A stroke paints cells or clears them, whichever changes its first one. */
  begin(first: Cell, from: Spot = [0, 0], toScene = (at: Spot) => at): Drag {
    const [key, isDraft] = [keyOf(first), this.table.tool.value === "draw"];
    const color = isDraft ? this.draft.value.get(key)?.color : this.table.colors.get(key);
    const stroke: Stroke = { on: color !== this.color.value, cells: new Map([[key, first]]) };
    const end = () => {
      if (this.stroke === stroke) this.stroke = undefined;
      this.redraw();
    };
    let last = toScene(from);
    [this.stroke, this.cell] = [stroke, first];
    return {
      move: (at) => {
        const [[x0, y0], [x1, y1]] = [last, toScene(at)];
        const steps = Math.ceil(Math.hypot(x1 - x0, y1 - y0) / STRIDE);
        for (let i = 1; i <= steps; i++) {
          this.cell = this.cellAt([x0 + ((x1 - x0) * i) / steps, y0 + ((y1 - y0) * i) / steps]);
          if (this.cell) stroke.cells.set(keyOf(this.cell), this.cell);
        }
        last = [x1, y1];
      },
      finish: () => {
        if (this.stroke !== stroke) return; // the grid has changed under it
        if (isDraft) this.paintDraft(stroke);
        else this.paintBoard(stroke);
        void this.tab.editor.queue.settled().then(end);
      },
      cancel: end,
    };
  }

  private paintable(cell: Cell): Cell | undefined {
    const { pad, layout, grid } = this.table;
    const isOnPad = grid.layered || !pad || pad.some((own) => keyOf(own) === keyOf(cell));
    return isOnPad && layout.reaches(cell) ? cell : undefined;
  }

  private paintBoard({ cells, on }: Stroke): void {
    const painted = [...cells.values()];
    const renumbers = on && painted.some((cell) => cell.some((value) => value < 0));
    this.tab.edit({ type: "paint", cells: painted, on, color: this.color.value }, { renumbers });
  }

  private paintDraft({ cells, on }: Stroke): void {
    const draft = new Map(this.draft.value);
    for (const [key, cell] of cells) {
      if (on) draft.set(key, { cell, color: this.color.value });
      else draft.delete(key);
    }
    this.draft.value = draft;
  }
}
