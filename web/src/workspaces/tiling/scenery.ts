/** The table as it is drawn: the board, its pieces, the solid, the tray, and what the hand holds. */

import { HATCH, patternOf } from "../../canvas/patterns.ts";
import { type Block, Solid } from "../../canvas/solid.ts";
import { type Box, grown, rect, type Spot } from "../../canvas/viewport.ts";
import type { ShownObstacle, ShownPiece, ShownPlacement } from "../../wire.gen.ts";
import type { Brush } from "./brush.ts";
import { keyOf, sidesOf } from "./grid.ts";
import type { Held } from "./hand.ts";
import { EDGE, type Pen } from "./pen.ts";
import type { Table } from "./table.ts";

/** Cubes that are no piece yet. */
const CLAY = "#d8d2c2";
/** Loose pieces are always seen from the front, as the layers are. */
const FROM_THE_FRONT = Object.assign(new Solid(), { yaw: 0.35, pitch: 0.7 });

/** The cells that can be painted, as faint lines. */
export function paintPad(pen: Pen, { grid, layout, pad }: Table): void {
  const { view, theme } = pen;
  if (!pad && view.scale * grid.girth < 8) return;
  const cells = pad ?? grid.cellsIn(grown(view.sceneBox([0, 0, view.width, view.height]), 1));
  pen.faintly(0.7, () => pen.lines(layout.figure(cells), theme.line));
}

export function paintBoard(pen: Pen, table: Table, held?: Held): void {
  const [{ layout }, { board, labels }, { theme }] = [table, table.puzzle.value, pen];
  const whole = layout.figure(board);
  pen.board(whole, table.dotsOn(board));
  for (const [x, y, text] of labels)
    pen.inscribe(whole, [x, y], text, table.colors.has(keyOf([x, y])) ? theme.muted : theme.accent);
  const lying = lyingStill(table, held);
  pen.faintly(table.tool.value === "paint" ? 0.45 : 1, () => {
    for (const one of lying) {
      const { piece, cells, fill } = one;
      const [name, locked, dots] = [table.nameOf(piece), table.isLocked(one), table.dotsOn(cells)];
      pen.piece(layout.figure(cells), { fill, name, locked, dots });
    }
    for (const { cells, fill } of lying) pen.ties(layout.figure(cells), fill);
  });
  if (table.obstacle) paintObstacle(pen, table, table.obstacle);
}

export function paintDraft(pen: Pen, table: Table, brush: Brush): void {
  const figure = table.layout.figure(brush.drafted);
  pen.piece(figure, { fill: CLAY, dots: table.inked(brush.draftColors) });
  pen.ties(figure, CLAY);
}

/** The layers' numbers, and the solid that they make. */
export function paintSolid(pen: Pen, table: Table, solid: Solid, brush: Brush, held?: Held): void {
  const [{ layout }, { board }, { context, theme, view }] = [table, table.puzzle.value, pen];
  if (!layout.solid) return;
  layout.layers.forEach(([x0, , x1, y1], i, { length }) => {
    const ends = i === 0 ? "Bottom" : i === length - 1 && !table.pad ? "Top" : "";
    const words = (x1 - x0) * view.scale < 56 ? `${i + 1}` : ends || `Layer ${i + 1}`;
    if (length > 1 && view.scale > 10) pen.caption([(x0 + x1) / 2, y1], words, x1 - x0 + 0.5);
  });
  const box = view.screenBox(layout.solid);
  if (table.tool.value !== "move") {
    const isDraft = table.tool.value === "draw";
    const dots = isDraft ? table.inked(brush.draftColors) : table.dotsOn(board);
    const cells = isDraft ? brush.drafted : board;
    const side = (box[2] - box[0]) / (Math.max(4, Math.hypot(...sidesOf(cells))) + 0.2);
    solid.paint(context, theme, box, [{ cells, dots, fill: CLAY }], { side });
    return;
  }
  const blocks: Block[] = lyingStill(table, held).map((one) => ({
    ...one,
    dots: table.dotsOn(one.cells),
    texture: table.isLocked(one) ? patternOf(context, HATCH) : undefined,
    edge: held?.lifted && isLifted(one, held) ? theme.accent : undefined,
  }));
  if (held?.aim && isOverBoard(table, held))
    blocks.push({ ...held, edge: theme.accent, alpha: 0.9 });
  solid.paint(context, theme, box, blocks, { mold: board });
}

export function paintTray(pen: Pen, table: Table, held?: Held): void {
  const [{ grid, layout, obstacle }, left, { view, theme }] = [table, table.left(), pen];
  const { tray } = layout;
  table.puzzle.value.pieces.forEach((piece, index) => {
    const isHeld = held?.piece === index && !held.lifted;
    const { cells, dots } = isHeld && !held.aim ? held : table.inTray(index);
    const [figure, slot, { fill }] = [tray.figure(index, cells), tray.slotOf(index), piece];
    const isBlamed = obstacle?.pieces.includes(index);
    const isMarked = (isHeld && !held.aim) || isBlamed;
    const isThere = left[index] > (isHeld && held.aim ? 1 : 0);
    if (grid.layered) {
      const edge = isMarked ? theme.accent : undefined;
      paintLoose(pen, slot, tray.size, { cells, dots, fill, edge });
      pen.context.fillStyle = theme.desk; // A faint solid would show its far faces, so it is veiled.
      if (!isThere) pen.faintly(0.78, () => pen.context.fillRect(...rect(view.screenBox(slot))));
    } else {
      pen.faintly(isThere ? 1 : 0.22, () => {
        pen.piece(figure, { fill, dots });
        pen.ties(figure, fill);
      });
      if (isMarked) pen.ring(figure);
    }
    const isNamed = tray.size * view.scale >= 13 || table.step || isBlamed; // Sentences use names.
    const words = [isNamed && table.nameOf(index), copies(piece)].filter(Boolean).join(": ");
    const foot = figure.origin(0)[1] + grid.boxOf(cells)[3] * tray.size;
    const spot: Spot = [(slot[0] + slot[2]) / 2, grid.layered ? slot[3] - 0.6 * tray.size : foot];
    if (words) pen.caption(spot, words, Math.max(slot[2] - slot[0], 80 / view.scale));
  });
}

/** A piece that is out of the tray. Cubes are a solid until they come over the layers. */
export function paintHeld(pen: Pen, table: Table, held: Held): void {
  const [{ grid, layout }, { cells, aim, carried, fill }] = [table, held];
  if (!aim) {
    if (held.lifted) pen.ring(layout.figure(cells));
  } else if (carried && grid.layered && !isOverBoard(table, held)) {
    paintLoose(pen, [...carried, ...carried], 0.8, { ...held, edge: pen.theme.accent });
  } else {
    const [x, y] = grid.center(cells[held.grip]);
    const figure = layout.figure(cells, carried ? [aim.spot[0] - x, aim.spot[1] - y] : [0, 0]);
    const dots = held.dots && figure.cells.map((cell) => held.dots?.[cells.indexOf(cell)] ?? "");
    pen.fill(layout.figure(cells), `${pen.theme.ink}38`);
    pen.piece(figure, { fill, dots, name: table.nameOf(held.piece) });
    pen.ring(figure);
    pen.ties(figure, fill);
  }
}

export function paintBrush(pen: Pen, { layout, tool }: Table, { stroke, cell }: Brush): void {
  const { theme } = pen;
  const wet = tool.value === "draw" ? CLAY : theme.paper;
  if (stroke) pen.fill(layout.figure([...stroke.cells.values()]), stroke.on ? wet : theme.desk);
  if (cell) pen.ring(layout.figure([cell]));
}

function paintLoose({ context, theme, view }: Pen, box: Box, size: number, block: Block): void {
  FROM_THE_FRONT.paint(context, theme, view.screenBox(box), [block], { side: size * view.scale });
}

/** A checkerboard argument shades the cells of one color. Any other marks the cells at fault. */
function paintObstacle(pen: Pen, { layout, puzzle }: Table, { kind, cells }: ShownObstacle): void {
  const [{ context, theme }, figure] = [pen, layout.figure(cells)];
  if (kind !== "checkerboard") {
    pen.faintly(0.3, () => pen.fill(figure, theme.accent));
    pen.ring(figure);
    return;
  }
  // The reason speaks of dark and light cells, which must be so in the dark theme too.
  const board = layout.figure(puzzle.value.board);
  context.globalCompositeOperation = "lighten";
  pen.fill(board, theme.blank);
  context.globalCompositeOperation = "source-over";
  pen.faintly(0.45, () => pen.fill(figure, EDGE));
  pen.outline(board, theme.muted, 1.5);
}

function lyingStill(table: Table, held?: Held): readonly ShownPlacement[] {
  return held?.aim ? table.shown.filter((one) => !isLifted(one, held)) : table.shown;
}

function isLifted({ cells }: ShownPlacement, { lifted }: Held): boolean {
  return lifted !== undefined && keyOf(cells[0]) === keyOf(lifted);
}

function isOverBoard({ layout }: Table, { cells }: Held): boolean {
  return cells.some((cell) => layout.reaches(cell));
}

function copies({ least, most }: ShownPiece): string {
  if (most === null) return least ? `${least} or more` : "any number";
  if (least !== most) return `${least} to ${most}`;
  return most === 1 ? "" : `× ${most}`;
}
