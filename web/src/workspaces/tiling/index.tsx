/** The Tiling tab. */

import "./tiling.css";
import type { Editor } from "../../document/editor.ts";
import { Tab } from "../../document/tab.ts";
import type { Command } from "../../shell/commands.ts";
import { Button, Fold, Segments } from "../../shell/controls.tsx";
import { Setting } from "../../shell/Setting.tsx";
import { compact, worded } from "../../shell/viewer.ts";
import type { Workspace } from "../../shell/workspace.ts";
import { tilingCommands } from "./commands.ts";
import { TilingExports } from "./exports.tsx";
import { Menu } from "./Menu.tsx";
import { TilingPicture } from "./picture.ts";
import { Draft, Pieces } from "./pieces.tsx";
import { Board, Colors, Presets } from "./setup.tsx";

const TOOLS = { move: "Move pieces", paint: "Paint the board" };
const EXPLANATION = [
  "Tiling is exact cover: choose placements so that each cell is covered once. The search takes the cell or piece with the fewest placements left, tries each, and backs up at a dead end. In general the problem is NP-complete.",
  "Counting sweeps across the board instead. Partial tilings with the same ragged edge and the same pieces left are merged, so none is visited singly.",
  "A challenge locks some pieces of one tiling. A search of every way to place the others proves that there is no second, and the length of that search rates it.",
];

export function tiling(editor: Editor): Workspace {
  const tab = new Tab(editor, "tiling");
  const picture = new TilingPicture(tab);
  const { hand, table } = picture;
  const { commands, act } = tilingCommands(tab, picture);
  const { previous, next, count, clear, hint, finish, solve, pack, lock, unlock } = commands;
  const parts = { tab, picture };
  const challenge = (difficulty: string) =>
    act({ type: "challenge", difficulty, seed: Math.floor(Math.random() * 2 ** 31) });
  const another: Command = {
    label: "Another challenge",
    run: () => challenge(tab.scene.rating ?? ""),
  };
  const loosen: Command = {
    label: "Let pieces stay out",
    run: () => act({ type: "copies", least: "0" }),
  };

  /** The buttons for the scene in view, in rows, and the one that most likely comes next. */
  function actions(): [rows: Command[][], primary?: Command] {
    const [{ by_hand, most, gaps, rating }, status] = [tab.scene, tab.answer?.status];
    const over = { ...clear, label: "Start over" };
    const covered = table.placed.value.reduce((sum, { cells }) => sum + cells.length, 0);
    if (by_hand && rating && covered === table.puzzle.value.board.length)
      return [[[another], [over]], another];
    if (by_hand && rating) return [[[hint, finish, over]]];
    if (by_hand && most)
      return [
        [
          [hint, finish],
          [over, pack],
        ],
        hint,
      ];
    if (by_hand)
      return [
        [
          [hint, finish, count],
          [over, solve],
        ],
        hint,
      ];
    if (most && status === "impossible") return [[[loosen]], loosen];
    const onward = { ...pack, label: "Search on" };
    const isPaused = status === "stopped" && !tab.answer?.provisional;
    if (most) return [[isPaused ? [onward, clear] : [clear]], onward];
    if (status === "impossible") return [[[count, clear]]];
    return [[[previous, next, count], [clear]], gaps ? undefined : next];
  }

  function Actions() {
    const [[rows, primary], { by_hand, most, gaps }] = [actions(), tab.scene];
    const status = tab.answer?.status;
    const mayFallShort = gaps || status === "impossible" || tab.answer?.interrupted;
    return (
      <div class="stack tight">
        {rows.map((row) => (
          <div class="row" key={row[0].label}>
            {row.map((command) => (
              <Button
                key={command.label}
                command={command}
                look={command === primary ? "primary" : "plain"}
              />
            ))}
          </div>
        ))}
        {(most || (mayFallShort && !by_hand)) && <Setting tab={tab} name="most" />}
        {!by_hand && !most && status !== "impossible" && <Setting tab={tab} name="distinct" />}
      </div>
    );
  }

  /** What is done to the piece in hand, and to the solid. */
  function Tools() {
    const [{ motions, grid }, tool] = [table.puzzle.value, table.tool.value];
    if (tool === "draw") return <Draft {...parts} />;
    if (tool === "paint") return null;
    const isAtHand = compact.value || tab.scene.by_hand || hand.held.value;
    const names = (["turn", "tip", "roll", "flip"] as const).filter((name) => name in motions);
    const label = picture.apart.value ? "Put together" : "Take apart";
    const all = [
      ...(isAtHand && !tab.answer?.lesson ? names.map((name) => commands[name]) : []),
      ...(grid.layered ? [{ ...commands.spread, label }] : []),
    ];
    if (!all.length) return null;
    return (
      <div class="handling">
        {all.map((command) => (
          <Button key={command.keys?.[0]} command={command} />
        ))}
      </div>
    );
  }

  function Locks() {
    const offered = [lock, unlock].filter((command) => command.enabled?.());
    if (!offered.length || tab.scene.rating) return null;
    return (
      <div class="row">
        {offered.map((command) => (
          <Button key={command.label} command={command} look="quiet" />
        ))}
      </div>
    );
  }

  function Panel() {
    const tool = table.tool.value;
    return (
      <>
        <Actions />
        <Segments
          label="Drag to"
          value={tool as keyof typeof TOOLS}
          options={TOOLS}
          onChange={(tool) => picture.use(tool)}
        />
        {tool === "paint" && <Board {...parts} />}
        {tool !== "move" && <Colors {...parts} />}
        {!compact.value && <Tools />}
        {tool === "move" && <Locks />}
        <section class="stack ruled">
          <Presets {...parts} />
          <Menu label="Make a challenge" options={tab.menus.difficulties} onChoose={challenge} />
        </section>
        <Fold title="Pieces and rules">
          <Pieces {...parts} />
          {tab.scene.rating && <Button command={unlock} />}
        </Fold>
        <Fold title="Export">
          <TilingExports tab={tab} />
        </Fold>
      </>
    );
  }

  function advice(): string {
    const [tool, { layered }] = [table.tool.value, table.puzzle.value.grid];
    if (tool === "draw") return "Drag over the grid to draw the piece, and then add it.";
    if (tool === "paint")
      return "Drag over the grid to add cells, or over the board to remove them.";
    if (layered && tab.scene.by_hand)
      return worded(
        "Drag pieces onto the layers. R turns the one in hand, E tips it and D rolls it.",
        "Drag pieces onto the layers. Tap one, then Turn, Tip or Roll.",
      );
    const toggle = picture.apart.value ? "put it together" : "take it apart";
    if (layered) return `Drag the solid to turn it, and click it to ${toggle}.`;
    if (tab.scene.by_hand)
      return worded(
        "Drag pieces onto the board. R turns the one in hand, and F flips it.",
        "Drag pieces onto the board. Tap one, then Turn or Flip.",
      );
    if (tab.scene.most) return "Pull a piece out to try it yourself.";
    return "Page through the tilings, count them all, or pull a piece out to try it yourself.";
  }

  return {
    explanation: EXPLANATION,
    answerExample: "A letter for each piece:\nAABBB\nACCCB",
    hint: advice,
    picture,
    commands: Object.values(commands),
    Panel,
    Tools,
  };
}
