/** The controls that set a puzzle up: presets, the board, the pieces and the rules. */

import { useId, useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Tab } from "../../document/tab.ts";
import { Button, Fold, NumberField } from "../../shell/controls.tsx";
import { Setting } from "../../shell/Setting.tsx";
import type { ShownPiece, ShownPuzzle } from "../../wire.gen.ts";
import { Sketch } from "../polyominoes/Sketch.tsx";
import { spanOf } from "./cells.ts";
import type { TilingPicture } from "./picture.ts";

type Props = { tab: Tab<"tiling">; picture: TilingPicture };

const LEAP_YEAR = "2028";

interface MenuProps {
  label: string;
  options: Record<string, string>;
  onChoose(value: string): void;
}

/** The keys with which a closed list would choose an entry that the user has not seen. */
const BROWSING = /^(Arrow.*|Page.*|Home|End|\S)$/;

/** A list of things to do, each of which replaces some work. */
function Menu({ label, options, onChoose }: MenuProps) {
  const id = useId();
  return (
    <div class="field">
      <label for={id}>{label}</label>
      <select
        id={id}
        value=""
        onKeyDown={(event) => {
          if (event.ctrlKey || event.metaKey || event.altKey || !BROWSING.test(event.key)) return;
          event.preventDefault();
          event.currentTarget.showPicker?.();
        }}
        onChange={({ currentTarget }) => {
          onChoose(currentTarget.value);
          currentTarget.value = "";
        }}
      >
        <option value="">Choose…</option>
        {Object.entries(options).map(([key, text]) => (
          <option key={key} value={key}>
            {text}
          </option>
        ))}
      </select>
    </div>
  );
}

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
  const puzzle = picture.puzzle.value;
  return (
    <section class="stack ruled">
      <Menu label="Start from a puzzle" options={tab.menus.presets} onChoose={load} />
      {puzzle.labels.length > 0 && <DateField day={dateShown(puzzle, chosen)} onChange={setDate} />}
    </section>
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

export function BoardSize({ tab, picture }: Props) {
  const [columns, rows] = spanOf(picture.puzzle.value.board)[1];
  const resize = (size: object) =>
    tab.edit({ type: "resize", rows: rows || 1, columns: columns || 1, ...size }, { fresh: true });
  const cells = picture.puzzle.value.board;
  const erase = { label: "Erase", run: () => tab.edit({ type: "paint", cells, on: false }) };
  return (
    <div class="stepper">
      <NumberField label="Rows" value={rows} min={1} onChange={(rows) => resize({ rows })} />
      <NumberField
        label="Columns"
        value={columns}
        min={1}
        onChange={(columns) => resize({ columns })}
      />
      <Button command={erase} />
    </div>
  );
}

/** The counts of one piece, or with no `piece`, of all. A count that they do not share is blank. */
export function Copies(props: {
  tab: Tab<"tiling">;
  pieces: readonly ShownPiece[];
  piece?: number;
}) {
  const { tab, pieces, piece } = props;
  const who = piece === undefined ? "each" : pieces[0].name;
  const field = (label: string, count: "least" | "most") => {
    const shared = pieces.every((one) => one[count] === pieces[0][count]);
    return (
      <NumberField
        label={`${label} of ${who}`}
        value={(shared ? pieces[0][count] : null) ?? ""}
        placeholder={shared ? "any" : "varies"}
        min={0}
        onChange={(text) => tab.edit({ type: "copies", [count]: text, piece })}
      />
    );
  };
  return (
    <div class="pairs">
      {field("Least", "least")}
      {field("Most", "most")}
    </div>
  );
}

export function Pieces({ tab, picture }: Props) {
  const { pieces } = picture.puzzle.value;
  const [sketch, setSketch] = useState<(readonly [number, number])[]>([]);
  const choose = (names: string) => tab.edit({ type: "pieces", names }, { renumbers: true });
  const cells = sketch.map((cell) => [...cell]);
  const add = { label: "Add piece", run: () => tab.edit({ type: "draw", cells }) };
  return (
    <Fold title="Pieces and rules">
      <Menu label="Use a set" options={tab.menus.sets} onChoose={choose} />
      {pieces.length > 0 && <Copies tab={tab} pieces={pieces} />}
      <p class="aside">Select a piece to give it counts of its own.</p>
      <Setting tab={tab} name="moves" segments />
      <Setting tab={tab} name="gaps" />
      <Sketch label="Draw a piece" size={8} cells={sketch} onChange={setSketch} />
      <div class="row">
        <Button command={add} />
        <Button command={{ label: "Remove all", run: () => choose("") }} />
      </div>
    </Fold>
  );
}
