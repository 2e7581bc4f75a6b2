/** The Tiling tab's exports, with the sizes that two of them take. */

import { signal } from "@preact/signals";
import type { Tab } from "../../document/tab.ts";
import { NumberField } from "../../shell/controls.tsx";
import { Exports } from "../sharing.tsx";

const [cards, cell] = [signal("6"), signal("20")];

export function TilingExports({ tab }: { tab: Tab<"tiling"> }) {
  const shown = () => {
    const { lesson, sentence } = tab.answer ?? {};
    const sizes = { cards: Number(cards.value), cell_mm: Number(cell.value) };
    return lesson ? { ...sizes, step: lesson.picture, sentence } : sizes;
  };
  const field = (label: string, text: typeof cards) => {
    const keep = (typed: string) => {
      text.value = typed;
    };
    return (
      <NumberField key={label} label={label} value={text.value} min={1} onChange={keep} eager />
    );
  };
  const fields = { "-cards.html": field("cards", cards), "-cutting.svg": field("mm cells", cell) };
  return <Exports tab={tab} formats={tab.menus.formats} shown={shown} fields={fields} />;
}
