/** What the Tiling tab's buttons and keys do. */

import type { EditOf, Tab } from "../../document/tab.ts";
import type { Command } from "../../shell/commands.ts";
import type { IconName } from "../../shell/icons.tsx";
import { ARROWS } from "../points.ts";
import type { TilingPicture } from "./picture.ts";

const LAYER_KEYS: Record<string, number[]> = { PageUp: [0, 0, 1], PageDown: [0, 0, -1] };
/** An arrow key turns the solid as a drag of so many pixels would. */
const SOLID_STEP = 24;

export function tilingCommands(tab: Tab<"tiling">, picture: TilingPicture) {
  const { hand, table, solid } = picture;
  const hasPieces = () => table.puzzle.value.pieces.length > 0;
  const ready = () => hasPieces() && table.puzzle.value.board.length > 0;
  const holding = () => hand.held.value !== undefined;
  const layered = () => table.puzzle.value.grid.layered;
  const byHand = () => tab.scene.by_hand;
  const paging = () => !byHand() && !tab.scene.most;
  const act = (edit: EditOf<"tiling">) => {
    if (table.tool.value !== "move") picture.use("move");
    if (edit.type !== "page") picture.spread(false); // Only whole tilings are clear when apart.
    hand.release();
    tab.edit(edit);
  };
  const action = (
    label: string,
    key: string,
    edit: EditOf<"tiling">,
    when = () => true,
  ): Command => ({ label, keys: [key], enabled: () => ready() && when(), run: () => act(edit) });
  const motion = (label: string, key: string, name: string, icon?: IconName): Command => ({
    label,
    icon,
    keys: [key],
    enabled: () => holding() && name in table.puzzle.value.motions,
    run: () => picture.reorient(name),
  });
  const select = (label: string, key: string, by: number): Command => ({
    label,
    keys: [key],
    enabled: () => hasPieces() && table.tool.value === "move",
    run: () => hand.cycle(by),
  });
  const hasLoose = () => byHand() && table.placed.value.length > table.locked.value.size;
  const hasLocked = () => table.locked.value.size > 0;

  const commands = {
    previous: action("Previous", "P", { type: "page", by: -1 }, () => tab.scene.number > 1),
    next: action("Next", "N", { type: "page", by: 1 }, paging),
    count: action("Count", "C", { type: "count" }, () => !tab.scene.most),
    clear: action("Try it yourself", "X", { type: "clear" }),
    hint: action("Hint", "H", { type: "hint" }, byHand),
    finish: action("Finish", "G", { type: "finish" }, byHand),
    solve: action("Show tilings", "S", { type: "page", by: 0 }, () => byHand() && !tab.scene.most),
    pack: action("Best packing", "M", { type: "pack" }),
    lock: { ...action("Lock", "K", { type: "lock", on: true }, hasLoose), icon: "lock" },
    unlock: { ...action("Unlock", "U", { type: "lock", on: false }, hasLocked), icon: "unlock" },
    turn: motion("Turn", "R", "turn", "turn"),
    back: motion("Turn back", "Shift+R", "back"),
    flip: motion("Flip", "F", "flip", "flip"),
    tip: motion("Tip", "E", "tip", "tip"),
    roll: motion("Roll", "D", "roll", "roll"),
    spread: {
      label: "Take the solid apart, or put it together",
      keys: ["A"],
      enabled: () => layered() && (picture.apart.value || table.shown.length > 1),
      run: () => picture.spread(!picture.apart.value),
    },
    view: {
      label: "Turn the solid",
      keys: Object.keys(ARROWS).map((key) => `Shift+${key}`),
      enabled: layered,
      run: (event) => {
        const [dx, dy] = ARROWS[event?.key ?? "ArrowRight"];
        solid.turn(dx * SOLID_STEP, dy * SOLID_STEP);
      },
    },
    following: select("Select the next piece", "]", 1),
    preceding: select("Select the one before", "[", -1),
    nudge: {
      label: "Move the piece or the brush",
      keys: Object.keys(ARROWS),
      run: (event) => event && picture.nudge(ARROWS[event.key]),
    },
    climb: {
      label: "Move it up or down a layer",
      keys: Object.keys(LAYER_KEYS),
      enabled: layered,
      run: (event) => event && picture.nudge(LAYER_KEYS[event.key]),
    },
    confirm: {
      label: "Put the piece down, or paint",
      keys: ["Enter"],
      run: () => picture.confirm(),
    },
    putBack: {
      label: "Take the piece off",
      keys: ["Delete", "Backspace"],
      enabled: holding,
      run: () => hand.putBack(),
    },
  } satisfies Record<string, Command>;
  return { commands, act };
}
