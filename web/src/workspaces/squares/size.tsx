/** The controls for what to look for, and how large. */

import { useState } from "preact/hooks";
import type { Editor } from "../../document/editor.ts";
import type { Scene } from "../../document/scene.ts";
import { NumberField, Select, Slider } from "../../shell/controls.tsx";
import type { SquarePicture } from "./picture.ts";

type Typed = number | string;

interface SquareScene extends Scene {
  k: Typed | null;
  height: Typed | null;
  rectangle: boolean;
  window: Typed[];
  pixels: boolean;
  method: "fast" | "flush";
  probe?: Typed[];
  shade: boolean;
  y_up: boolean;
  degrees?: true;
}

type Props = { editor: Editor; picture: SquarePicture };

const GOALS = {
  square: "A square of side k",
  rectangle: "A rectangle of w × h",
  "largest square": "The largest square",
  "largest rectangle": "The largest rectangle",
};

export function squareScene(editor: Editor): SquareScene {
  return editor.desk.value.scenes.square as SquareScene;
}

export function Size({ editor, picture }: Props) {
  const { k, height, rectangle } = squareScene(editor);
  const noun = rectangle || height !== null ? "rectangle" : "square";
  const choose = (goal: keyof typeof GOALS) => {
    const [{ found, instead }, step] = [picture.answer, picture.points.step.value];
    const [x0, y0, x1, y1] = found ?? instead ?? [0, 0, step, step];
    const side = k ?? tidy(Math.max(1, Math.floor(Math.min(x1 - x0, y1 - y0) / step)) * step);
    const size = {
      k: goal.startsWith("largest") ? null : side,
      height: goal === "rectangle" ? side : null,
    };
    editor.edit({ type: "set", ...size, rectangle: goal === "largest rectangle" });
  };
  return (
    <>
      <Select
        label="Find"
        value={k === null ? (`largest ${noun}` as const) : noun}
        options={GOALS}
        onChange={choose}
      />
      {!rectangle && (
        <div class={height === null ? "stack" : "pairs"}>
          <Length
            editor={editor}
            picture={picture}
            field="k"
            label={height === null ? "Side k" : "Width w"}
          />
          {height !== null && (
            <Length editor={editor} picture={picture} field="height" label="Height h" />
          )}
        </div>
      )}
    </>
  );
}

function Length({
  editor,
  picture,
  field,
  label,
}: Props & { field: "k" | "height"; label: string }) {
  const [sliding, setSliding] = useState<string>();
  const scene = squareScene(editor);
  const [value, step] = [scene[field], picture.points.step.value];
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
        onChange={(text) => editor.edit({ type: "set", [field]: text || null })}
      />
      <Slider
        label={`${label}, by slider`}
        editor={editor}
        value={Number(value ?? max)}
        range={{ min: step, max, step }}
        edit={(position) => ({ type: "set", [field]: position })}
        onSlide={setSliding}
      />
    </div>
  );
}

/** Without the noise that multiplying by a decimal step leaves. */
function tidy(value: number): number {
  return Number(value.toPrecision(12));
}
