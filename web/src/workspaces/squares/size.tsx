/** The controls for what to look for, and how large. */

import { useState } from "preact/hooks";
import type { Tab } from "../../document/tab.ts";
import { NumberField, Select, Slider } from "../../shell/controls.tsx";
import type { SquarePicture } from "./picture.ts";

type Props = { tab: Tab<"square">; picture: SquarePicture };

const GOALS = {
  square: "A square of side k",
  rectangle: "A rectangle of w × h",
  "largest square": "The largest square",
  "largest rectangle": "The largest rectangle",
  "largest circle": "The largest circle",
};

export function Size({ tab, picture }: Props) {
  const { k, height, rectangle, circle, within } = tab.scene;
  const noun = rectangle || height !== null ? "rectangle" : "square";
  const goals = Object.entries(GOALS).filter(([goal]) => !(within && goal.endsWith("rectangle")));
  const choose = (goal: keyof typeof GOALS) => {
    const [{ found, instead }, step] = [picture.answer, picture.points.step.value];
    const [x0, y0, x1, y1] = found ?? instead ?? [0, 0, step, step];
    const side = k ?? tidy(Math.max(1, Math.floor(Math.min(x1 - x0, y1 - y0) / step)) * step);
    tab.set({
      k: goal.startsWith("largest") ? null : side,
      height: goal === "rectangle" ? side : null,
      rectangle: goal === "largest rectangle",
      circle: goal === "largest circle",
    });
  };
  return (
    <>
      <Select
        label="Find"
        value={k === null ? (`largest ${circle ? "circle" : noun}` as const) : noun}
        options={Object.fromEntries(goals) as typeof GOALS}
        onChange={choose}
      />
      {!rectangle && !circle && (
        <div class={height === null ? "stack" : "pairs"}>
          <Length tab={tab} picture={picture} name="k" />
          {height !== null && <Length tab={tab} picture={picture} name="height" />}
        </div>
      )}
    </>
  );
}

function Length({ tab, picture, name }: Props & { name: "k" | "height" }) {
  const [sliding, setSliding] = useState<string>();
  const { scene } = tab;
  const label =
    name === "k" && scene.height !== null ? tab.menus.labels.width : tab.options[name].label;
  const [value, step] = [scene[name], picture.points.step.value];
  const side = picture.side.value;
  // The slider ends well past the largest side that so many random points would leave room for.
  const likely = (8 * side) / Math.sqrt(picture.points.count.value + 1);
  const max = Math.min(side, Math.max(likely, 20 * step, Number(value)));
  return (
    <div class="stack tight">
      <NumberField
        label={scene.degrees ? `${label}, in meters` : label}
        value={sliding ?? value ?? ""}
        placeholder="the largest"
        min={0}
        onChange={(text) => tab.set({ [name]: text || null })}
      />
      <Slider
        label={`${label}, by slider`}
        tab={tab}
        value={Number(value ?? max)}
        range={{ min: step, max, step }}
        edit={(position) => ({ type: "set" as const, changes: { [name]: position } })}
        onSlide={setSliding}
      />
    </div>
  );
}

/** Without the noise that multiplying by a decimal step leaves. */
function tidy(value: number): number {
  return Number(value.toPrecision(12));
}
