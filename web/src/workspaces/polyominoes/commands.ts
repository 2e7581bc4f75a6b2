/** What the buttons and keys of the Polyominoes tab do. */

import { clamp } from "../../canvas/viewport.ts";
import { copy } from "../../document/files.ts";
import type { Command } from "../../shell/commands.ts";
import { ARROWS } from "../points.ts";
import { isSolid, type PolyominoTab, pairs } from "./catalog.ts";
import type { Gallery } from "./gallery.ts";

export type Commands = ReturnType<typeof commandsOf>;

export function commandsOf(tab: PolyominoTab, gallery: Gallery) {
  const { notes, problem } = tab.editor;
  const step = (by: number) => tab.edit({ type: "step", by }, { fresh: true });
  const turn = (flip: boolean) => tab.edit({ type: "turn", flip });
  const enabled = () => gallery.selection.value !== undefined;

  async function copyCells(): Promise<void> {
    if (await copy(pairs(gallery.selection.value?.cells ?? []))) notes.value = ["Copied."];
    else problem.value = "The browser would not copy. Select the coordinates instead.";
  }

  function browse(event?: KeyboardEvent): void {
    const [dx, dy] = ARROWS[event?.key ?? ""];
    const at = gallery.sought ?? gallery.selection.value?.index;
    const to = at === undefined ? 0 : at + dx + dy * gallery.rows.sectionOf(at).columns;
    gallery.select(clamp(to, 0, gallery.rows.count - 1));
  }

  function scroll(event?: KeyboardEvent): void {
    const [screen, all] = [0.9 * gallery.view.height, gallery.rows.height];
    const distances = { PageUp: screen, PageDown: -screen, Home: all, End: -all };
    gallery.pan(0, distances[event?.key as keyof typeof distances]);
  }

  return {
    fewer: {
      label: "Fewer cells",
      icon: "minus",
      keys: ["["],
      run: () => step(-1),
      enabled: () => tab.scene.n > 1,
    },
    more: { label: "More cells", icon: "plus", keys: ["]"], run: () => step(1) },
    browse: {
      label: "Select a neighboring shape",
      keys: Object.keys(ARROWS),
      enabled: () => gallery.rows.count > 0,
      run: browse,
    },
    scroll: { label: "Scroll", keys: ["PageUp", "PageDown", "Home", "End"], run: scroll },
    turn: { label: "Turn", icon: "turn", keys: ["R"], enabled, run: () => turn(false) },
    flip: { label: "Flip", icon: "flip", keys: ["F"], enabled, run: () => turn(true) },
    tip: {
      label: "Tip over",
      keys: ["T"],
      enabled: () => enabled() && isSolid(gallery.grid.value.stencil),
      run: () => tab.edit({ type: "turn", tip: true }),
    },
    pick: {
      label: "Pick, or put back",
      keys: ["P"],
      enabled,
      run: () => gallery.pick(gallery.selection.value?.index ?? -1),
    },
    copy: { label: "Copy coordinates", icon: "copy", keys: ["C"], enabled, run: copyCells },
  } satisfies Record<string, Command>;
}
