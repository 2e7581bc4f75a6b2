/** A small grid on which a shape is drawn, by pointer or by keyboard. */

import "./sketch.css";
import { useRef, useState } from "preact/hooks";
import { clamp } from "../../canvas/viewport.ts";
import { ARROWS } from "../points.ts";

type Cell = readonly [x: number, y: number];

interface SketchProps {
  cells: readonly Cell[];
  /** Called once for each finished stroke. */
  onChange(cells: Cell[]): void;
  /** Cells along a side. The grid is larger where the shape needs it. */
  size?: number;
  label: string;
}

/** A stroke fills cells or clears them, whichever changes its first one. */
interface Stroke {
  fills: boolean;
  last: Cell;
  cells: Cell[];
}

export function Sketch({ cells, onChange, size = 8, label }: SketchProps) {
  const stroke = useRef<Stroke | undefined>(undefined);
  const [wet, setWet] = useState<Cell[]>();
  const [cursor, setCursor] = useState<Cell>([0, 0]);
  const side = Math.max(size, ...cells.flat().map((place) => place + 1));
  const places = Array.from({ length: side }, (_, place) => place);
  const inside = (place: number) => clamp(place, 0, side - 1);

  const cellUnder = ({ currentTarget, clientX, clientY }: PointerEvent): Cell => {
    const { left, top, width, height } = (currentTarget as Element).getBoundingClientRect();
    const place = (share: number) => inside(Math.floor(share * side));
    return [place((clientX - left) / width), place((clientY - top) / height)];
  };
  const hold = (next: Stroke | undefined) => {
    stroke.current = next;
    setWet(next?.cells);
  };
  const press = (event: PointerEvent) => {
    if (event.button !== 0 || !event.isPrimary) return;
    (event.currentTarget as Element).setPointerCapture(event.pointerId);
    const cell = cellUnder(event);
    hold({ fills: !has(cells, cell), last: cell, cells: toggled(cells, cell) });
  };
  const drag = (event: PointerEvent) => {
    if (stroke.current && event.isPrimary) hold(extended(stroke.current, cellUnder(event)));
  };
  const release = () => {
    if (stroke.current) onChange(stroke.current.cells);
    hold(undefined);
  };
  const steer = (event: KeyboardEvent) => {
    if (!(event.key in ARROWS)) return;
    event.preventDefault();
    const [dx, dy] = ARROWS[event.key];
    const [x, y] = [inside(cursor[0] + dx), inside(cursor[1] + dy)];
    (event.currentTarget as Element).querySelectorAll("button")[y * side + x].focus();
  };

  return (
    <fieldset
      class="sketch"
      aria-label={label}
      style={{ "--side": side }}
      onPointerDown={press}
      onPointerMove={drag}
      onPointerUp={release}
      onPointerCancel={() => hold(undefined)}
      onKeyDown={steer}
    >
      {places.flatMap((y) =>
        places.map((x) => (
          <button
            key={`${x} ${y}`}
            type="button"
            aria-label={`Row ${y + 1}, column ${x + 1}`}
            aria-pressed={has(wet ?? cells, [x, y])}
            tabIndex={x === inside(cursor[0]) && y === inside(cursor[1]) ? 0 : -1}
            onFocus={() => setCursor([x, y])}
            // A click that counts no presses came from a key or a screen reader.
            onClick={({ detail }) => detail === 0 && onChange(toggled(cells, [x, y]))}
          />
        )),
      )}
    </fieldset>
  );
}

function has(cells: readonly Cell[], [x, y]: Cell): boolean {
  return cells.some((cell) => cell[0] === x && cell[1] === y);
}

function toggled(cells: readonly Cell[], cell: Cell): Cell[] {
  return has(cells, cell) ? cells.filter((other) => !has([other], cell)) : [...cells, cell];
}

/** The stroke, led to a cell from edge to edge, so that a quick hand leaves no gaps. */
function extended({ fills, last, cells }: Stroke, to: Cell): Stroke {
  let [[x, y], drawn] = [last, cells];
  while (x !== to[0] || y !== to[1]) {
    if (Math.abs(to[0] - x) >= Math.abs(to[1] - y)) x += Math.sign(to[0] - x);
    else y += Math.sign(to[1] - y);
    if (has(drawn, [x, y]) !== fills) drawn = toggled(drawn, [x, y]);
  }
  return { fills, last: to, cells: drawn };
}
