/** A small pad on which a shape is drawn, by pointer or by keyboard. */

import "./pad.css";
import { useRef, useState } from "preact/hooks";
import { clamp, type Spot } from "../../canvas/viewport.ts";
import type { PadCell } from "../../wire.gen.ts";
import { ARROWS } from "../points.ts";
import { apothem, boundsOf, type Cell, shrunk } from "./catalog.ts";

interface PadProps {
  pad: PadCell[][];
  cells: Cell[];
  /** Called once for each finished stroke. */
  onChange(cells: Cell[]): void;
  label: string;
}

/** A stroke fills cells or clears them, whichever changes its first one. */
interface Stroke {
  fills: boolean;
  last: Spot;
  cells: Cell[];
}

/** In cells: the gap around each, and the steps by which a stroke is followed. */
const [GAP, STEP] = [0.04, 0.1];

export function Pad({ pad, cells, onChange, label }: PadProps) {
  const stroke = useRef<Stroke | undefined>(undefined);
  const [wet, setWet] = useState<Cell[]>();
  const [cursor, setCursor] = useState<Spot>([0, 0]);
  const [x0, y0, x1, y1] = boundsOf(pad.flat().flatMap(({ corners }) => corners));
  const inside = ([x, y]: Spot): Spot => [
    clamp(x, 0, pad[0].length - 1),
    clamp(y, 0, pad.length - 1),
  ];

  const spotOf = ({ currentTarget, clientX, clientY }: PointerEvent): Spot => {
    const { left, top, width, height } = (currentTarget as Element).getBoundingClientRect();
    const [across, down] = [(clientX - left) / width, (clientY - top) / height];
    return [x0 + clamp(across, 0, 1) * (x1 - x0), y0 + clamp(down, 0, 1) * (y1 - y0)];
  };
  const hold = (next: Stroke | undefined) => {
    stroke.current = next;
    setWet(next?.cells);
  };
  const press = (event: PointerEvent) => {
    if (event.button !== 0 || !event.isPrimary) return;
    (event.currentTarget as Element).setPointerCapture(event.pointerId);
    const cell = nearest(pad, spotOf(event));
    hold({ fills: !has(cells, cell), last: spotOf(event), cells: toggled(cells, cell) });
  };
  const drag = (event: PointerEvent) => {
    if (stroke.current && event.isPrimary) hold(extended(pad, stroke.current, spotOf(event)));
  };
  const release = () => {
    if (stroke.current) onChange(stroke.current.cells);
    hold(undefined);
  };
  const steer = (event: KeyboardEvent) => {
    if (!(event.key in ARROWS)) return;
    event.preventDefault();
    const [dx, dy] = ARROWS[event.key];
    const [x, y] = inside([cursor[0] + dx, cursor[1] + dy]);
    (event.currentTarget as Element).querySelectorAll("button")[y * pad[0].length + x].focus();
  };
  const styleOf = (corners: Spot[]) => {
    const [u0, v0, u1, v1] = boundsOf(corners);
    const [width, height] = [x1 - x0, y1 - y0];
    const outline = shrunk(corners, 1 - GAP / apothem(corners)).map(
      ([u, v]) => `${percent(u - u0, u1 - u0)} ${percent(v - v0, v1 - v0)}`,
    );
    return {
      left: percent(u0 - x0, width),
      top: percent(v0 - y0, height),
      width: percent(u1 - u0, width),
      height: percent(v1 - v0, height),
      clipPath: `polygon(${outline})`,
    };
  };

  return (
    <fieldset
      class="pad"
      aria-label={label}
      style={{ aspectRatio: `${x1 - x0} / ${y1 - y0}` }}
      onPointerDown={press}
      onPointerMove={drag}
      onPointerUp={release}
      onPointerCancel={() => hold(undefined)}
      onKeyDown={steer}
    >
      {pad.flatMap((row, y) =>
        row.map(({ cell, corners, label }, x) => (
          <button
            key={label}
            type="button"
            style={styleOf(corners)}
            aria-label={label}
            aria-pressed={has(wet ?? cells, cell)}
            tabIndex={`${[x, y]}` === `${inside(cursor)}` ? 0 : -1}
            onFocus={() => setCursor([x, y])}
            // A click that counts no presses came from a key or a screen reader.
            onClick={({ detail }) => detail === 0 && onChange(toggled(cells, cell))}
          />
        )),
      )}
    </fieldset>
  );
}

function percent(part: number, whole: number): string {
  return `${(100 * part) / whole}%`;
}

function has(cells: Cell[], cell: Cell): boolean {
  return cells.some((other) => `${other}` === `${cell}`);
}

function toggled(cells: Cell[], cell: Cell): Cell[] {
  return has(cells, cell) ? cells.filter((other) => !has([other], cell)) : [...cells, cell];
}

/** Regular polygons are each the land that is nearest to their middle. */
function nearest(pad: PadCell[][], [x, y]: Spot): Cell {
  const distances = pad.flat().map(({ corners }) => {
    const [[u, v]] = shrunk(corners, 0);
    return Math.hypot(u - x, v - y);
  });
  return pad.flat()[distances.indexOf(Math.min(...distances))].cell;
}

/** The stroke, led to a spot by small steps across or down, so that a quick hand leaves no gaps. */
function extended(pad: PadCell[][], { fills, last, cells }: Stroke, to: Spot): Stroke {
  const steps = Math.ceil(Math.hypot(to[0] - last[0], to[1] - last[1]) / STEP);
  const along = (axis: number, step: number) =>
    last[axis] + ((to[axis] - last[axis]) * step) / steps;
  let drawn = cells;
  for (let half = 1; half <= 2 * steps; half++) {
    const cell = nearest(pad, [along(0, Math.ceil(half / 2)), along(1, Math.floor(half / 2))]);
    if (has(drawn, cell) !== fills) drawn = toggled(drawn, cell);
  }
  return { fills, last: to, cells: drawn };
}
