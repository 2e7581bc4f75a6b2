/** The Tiling tab. */

import type { Editor } from "../../document/editor.ts";
import { type EditOf, Tab } from "../../document/tab.ts";
import type { Command } from "../../shell/commands.ts";
import { Button, Fold, Segments } from "../../shell/controls.tsx";
import { compact, worded } from "../../shell/viewer.ts";
import type { Workspace } from "../../shell/workspace.ts";
import { ARROWS } from "../points.ts";
import { Exports } from "../sharing.tsx";
import { flipped, turned } from "./cells.ts";
import { TilingPicture } from "./picture.ts";
import { BoardSize, Copies, Pieces, Presets } from "./setup.tsx";

const TOOLS = { move: "Move pieces", paint: "Paint the board" };
const EXPLANATION = [
  "Tiling is exact cover: choose placements so that each cell is covered once. The search takes the cell or piece with the fewest placements left, tries each, and backs up at a dead end. In general the problem is NP-complete.",
  "Counting sweeps across the board instead. Partial tilings with the same ragged edge and the same pieces left are merged, so none is visited singly.",
];

export function tiling(editor: Editor): Workspace {
  const tab = new Tab(editor, "tiling");
  const picture = new TilingPicture(tab);
  const { hand } = picture;
  const hasPieces = () => picture.puzzle.value.pieces.length > 0;
  const ready = () => hasPieces() && picture.puzzle.value.board.length > 0;
  const painting = () => picture.tool.value === "paint";
  const holding = () => hand.held.value !== undefined;
  const action = (
    label: string,
    key: string,
    edit: EditOf<"tiling">,
    when = () => true,
  ): Command => ({
    label,
    keys: [key],
    enabled: () => ready() && when(),
    run: () => {
      if (painting()) picture.use("move");
      hand.release();
      tab.edit(edit);
    },
  });
  const byHand = () => tab.scene.by_hand;
  const shown = () => {
    const { answer } = tab;
    return answer?.lesson ? { step: answer.lesson.picture, sentence: answer.sentence } : {};
  };

  const previous = action("Previous", "P", { type: "page", by: -1 }, () => tab.scene.number > 1);
  const next = action("Next", "N", { type: "page", by: 1 }, () => !byHand());
  const count = action("Count", "C", { type: "count" });
  const clear = action("Try it yourself", "X", { type: "clear" });
  const hint = action("Hint", "H", { type: "hint" }, byHand);
  const finish = action("Finish", "G", { type: "finish" }, byHand);
  const solve = action("Show tilings", "S", { type: "page", by: 0 }, byHand);
  const turn: Command = {
    label: "Turn",
    icon: "turn",
    keys: ["R"],
    enabled: () => holding() && tab.scene.moves !== "fixed",
    run: () => hand.reorient(turned),
  };
  const flip: Command = {
    label: "Flip",
    icon: "flip",
    keys: ["F"],
    enabled: () => holding() && tab.scene.moves === "free",
    run: () => hand.reorient(flipped),
  };
  const select = (label: string, key: string, by: number): Command => ({
    label,
    keys: [key],
    enabled: hasPieces,
    run: () => picture.cycle(by),
  });
  const byKeyboard: Command[] = [
    select("Select the next piece", "]", 1),
    select("Select the one before", "[", -1),
    {
      label: "Move the piece or the brush",
      keys: Object.keys(ARROWS),
      run: (event) => event && picture.nudge(ARROWS[event.key]),
    },
    { label: "Put the piece down, or paint", keys: ["Enter"], run: () => picture.confirm() },
    {
      label: "Take the piece off",
      keys: ["Delete", "Backspace"],
      enabled: holding,
      run: () => hand.putBack(),
    },
  ];

  function Selected() {
    const piece = hand.held.value?.piece ?? -1;
    const one = picture.puzzle.value.pieces[piece];
    if (!one) return null;
    const remove = () => tab.edit({ type: "remove", piece }, { renumbers: true });
    return (
      <>
        <Copies tab={tab} pieces={[one]} piece={piece} />
        <Button
          command={{ label: `Remove ${one.name} from the puzzle`, run: remove }}
          look="quiet"
        />
      </>
    );
  }

  function Tools() {
    if (painting() || tab.answer?.lesson || tab.scene.moves === "fixed") return null;
    return (
      <>
        <Button command={turn} />
        {tab.scene.moves === "free" && <Button command={flip} />}
      </>
    );
  }

  function Panel() {
    const paging = tab.answer?.status === "impossible" ? [] : [previous, next];
    const rows = byHand()
      ? [
          [hint, finish, count],
          [{ ...clear, label: "Start over" }, solve],
        ]
      : [[...paging, count], [clear]];
    return (
      <>
        <div class="stack tight">
          {rows.map((row) => (
            <div class="row" key={row[0].label}>
              {row.map((command) => (
                <Button
                  key={command.label}
                  command={command}
                  look={command === next || command === hint ? "primary" : "plain"}
                />
              ))}
            </div>
          ))}
        </div>
        <Segments
          label="Drag to"
          value={picture.tool.value}
          options={TOOLS}
          onChange={(tool) => picture.use(tool)}
        />
        {painting() && <BoardSize tab={tab} picture={picture} />}
        {(byHand() || holding()) && !compact.value && (
          <div class="row">
            <Tools />
          </div>
        )}
        <Selected />
        <Presets tab={tab} picture={picture} />
        <Pieces tab={tab} picture={picture} />
        <Fold title="Export">
          <Exports tab={tab} formats={tab.menus.formats} shown={shown} />
        </Fold>
      </>
    );
  }

  return {
    explanation: EXPLANATION,
    answerExample: "A letter for each piece:\nAABBB\nACCCB",
    hint: () => {
      if (painting()) return "Drag over the grid to add cells, or over the board to remove them.";
      return byHand()
        ? worded(
            "Drag pieces onto the board. R turns the one in hand, and F flips it.",
            "Drag pieces onto the board. Tap one, then Turn or Flip.",
          )
        : "Page through the tilings, count them all, or pull a piece out to try it yourself.";
    },
    picture,
    commands: [previous, next, count, clear, hint, finish, solve, turn, flip, ...byKeyboard],
    Panel,
    Tools,
  };
}
