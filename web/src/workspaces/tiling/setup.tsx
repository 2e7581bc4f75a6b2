/** The controls that set a board up: presets, its grid, its size and its colors. */

import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Tab } from "../../document/tab.ts";
import { Button, NumberField, Segments, Select } from "../../shell/controls.tsx";
import type { ShownPuzzle } from "../../wire.gen.ts";
import { sidesOf } from "./grid.ts";
import { Menu } from "./Menu.tsx";
import type { TilingPicture } from "./picture.ts";

export type Props = { tab: Tab<"tiling">; picture: TilingPicture };

const LEAP_YEAR = "2028";

/** The date that a calendar leaves open. The board has no year, so it takes that of `chosen`. */
function dateShown({ board, labels }: ShownPuzzle, chosen: string): string {
  const open = labels.flatMap(([x, y], i) => (board.some(([a, b]) => a === x && b === y) ? [] : i));
  const [month, day] = [open[0] + 1, open[1] - 11];
  const rest = [month, day].map((number) => `${number}`.padStart(2, "0")).join("-");
  const dates = [chosen.slice(0, -6), LEAP_YEAR].map((year) => `${year}-${rest}`);
  return dates.find((date) => new Date(date).getUTCDate() === day) ?? chosen;
}

function today(): string {
  return new Date().toLocaleDateString("sv");
}

export function Presets({ tab, picture }: Props) {
  const [chosen, choose] = useState(today);
  const load = (name: string) => {
    choose(today());
    tab.edit({ type: "preset", name, day: today() }, { fresh: true });
  };
  const setDate = (day: string) => {
    choose(day);
    tab.edit({ type: "date", day: day.slice(-5) }, { fresh: true });
  };
  const puzzle = picture.table.puzzle.value;
  return (
    <>
      <Menu
        label="Start from a puzzle"
        options={tab.menus.presets}
        groups={tab.menus.groups}
        onChoose={load}
      />
      {puzzle.labels.length > 0 && <DateField day={dateShown(puzzle, chosen)} onChange={setDate} />}
    </>
  );
}

/** Writing to a date field ends the number being typed, so it is left alone while it has focus. */
function DateField({ day, onChange }: { day: string; onChange(day: string): void }) {
  const field = useRef<HTMLInputElement>(null);
  const [focused, setFocused] = useState(false);
  useLayoutEffect(() => {
    if (field.current && !focused) field.current.value = day;
  }, [day, focused]);
  return (
    <label class="field">
      <span>Date</span>
      <input
        ref={field}
        type="date"
        onFocus={() => setFocused(true)}
        onBlur={() => setFocused(false)}
        onChange={({ currentTarget: { value } }) => value && onChange(value)}
      />
    </label>
  );
}

export function Board({ tab, picture }: Props) {
  const { board, grid } = picture.table.puzzle.value;
  const [columns, rows, layers = 1] = sidesOf(board);
  const size = { rows: rows || 1, columns: columns || 1, layers: layers || 1 };
  const field = (label: string, side: keyof typeof size, value: number) => (
    <NumberField
      label={label}
      value={value}
      min={1}
      onChange={(to) => tab.edit({ type: "resize", ...size, [side]: to }, { fresh: true })}
    />
  );
  const erase = { label: "Erase", run: () => tab.edit({ type: "paint", cells: board, on: false }) };
  return (
    <>
      <div class="stepper">
        <Select<string>
          label="Grid"
          value={grid.name}
          options={tab.menus.grids}
          onChange={(name) => tab.edit({ type: "grid", name }, { fresh: true })}
        />
        <Button command={erase} />
      </div>
      <div class="stepper">
        {field("Rows", "rows", rows)}
        {field("Columns", "columns", columns)}
        {grid.layered && field("Layers", "layers", layers)}
      </div>
    </>
  );
}

/** The color of the brush, in a colored puzzle. */
export function Colors({ picture: { table, brush } }: Props) {
  const colors = Object.keys(table.puzzle.value.inks);
  if (!colors.length) return null;
  return (
    <Segments
      label="Color"
      value={brush.color.value}
      options={Object.fromEntries(colors.map((color) => [color, color]))}
      onChange={(color) => {
        brush.color.value = color;
      }}
    />
  );
}
