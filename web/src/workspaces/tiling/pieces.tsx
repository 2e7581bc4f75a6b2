/** The controls for the pieces: their set, their counts and names, and drawing a new one. */

import type { Tab } from "../../document/tab.ts";
import { Button, NumberField } from "../../shell/controls.tsx";
import { Setting } from "../../shell/Setting.tsx";
import type { ShownPiece } from "../../wire.gen.ts";
import { Menu } from "./Menu.tsx";
import type { Props } from "./setup.tsx";

export function Pieces({ tab, picture }: Props) {
  const { pieces, sets } = picture.table.puzzle.value;
  const choose = (names: string) => tab.edit({ type: "pieces", names }, { renumbers: true });
  const draw = () => {
    picture.use("draw");
    document.getElementById("stage")?.focus({ focusVisible: false } as FocusOptions);
  };
  return (
    <>
      <Menu label="Use a set" options={sets} onChoose={choose} />
      <div class="row">
        <Button command={{ label: "Draw a piece", run: draw }} />
        <Button command={{ label: "Remove all", run: () => choose("") }} />
      </div>
      <Setting tab={tab} name="moves" segments />
      <Setting tab={tab} name="gaps" />
      {pieces.length > 0 && <Copies tab={tab} pieces={pieces} />}
      <Selected tab={tab} picture={picture} />
    </>
  );
}

/** What ends the drawing of a piece. */
export function Draft({ tab, picture }: Props) {
  const { brush } = picture;
  const add = () =>
    tab.edit({ type: "draw", cells: [...brush.drafted], colors: brush.draftColors.join("") });
  const enabled = () => brush.draft.value.size > 0;
  return (
    <div class="handling">
      <Button command={{ label: "Add piece", enabled, run: add }} look="primary" />
      <Button command={{ label: "Done", run: () => picture.use("move") }} />
    </div>
  );
}

function Selected({ tab, picture }: Props) {
  const piece = picture.hand.held.value?.piece ?? -1;
  const one = picture.table.puzzle.value.pieces[piece];
  if (!one) return <p class="aside">Select a piece to give it a name or counts of its own.</p>;
  const remove = () => tab.edit({ type: "remove", piece }, { renumbers: true });
  return (
    <>
      <div class="stepper ruled">
        <label class="field">
          <span>Name</span>
          <input
            key={`${piece} ${one.name}`}
            class="piece-name"
            type="text"
            defaultValue={one.name}
            onChange={({ currentTarget }) =>
              tab.edit({ type: "rename", piece, name: currentTarget.value })
            }
          />
        </label>
        <Button command={{ label: "Remove", run: remove }} />
      </div>
      <Copies tab={tab} pieces={[one]} piece={piece} />
    </>
  );
}

/** The counts of one piece, or with no `piece`, of all. A count that they do not share is blank. */
function Copies(props: { tab: Tab<"tiling">; pieces: readonly ShownPiece[]; piece?: number }) {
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
