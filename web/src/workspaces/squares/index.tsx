/** The Empty square tab. */

import { signal } from "@preact/signals";
import type { Editor } from "../../document/editor.ts";
import type { Scene } from "../../document/scene.ts";
import {
  Button,
  Check,
  Fold,
  NumberField,
  Segments,
  Select,
  Slider,
} from "../../shell/controls.tsx";
import type { Workspace } from "../../shell/workspace.ts";
import { Recipe } from "../recipe.tsx";
import { handOver } from "../sharing.tsx";
import { SquarePicture } from "./picture.ts";

type Typed = number | string;

interface SquareScene extends Scene {
  k: Typed | null;
  window: Typed[];
  pixels: boolean;
  method: keyof typeof METHODS;
}

const METHODS = { fast: "Fast: sorted bands", flush: "Classic: flush pairs" };
const TOOLS = { add: "Add a point", delete: "Delete one" };
const BOUNDS = ["Least x", "Least y", "Greatest x", "Greatest y"];

export function squares(editor: Editor): Workspace {
  const picture = new SquarePicture(editor);
  const scene = () => editor.desk.value.scenes.square as SquareScene;
  const set = (changes: object) => editor.edit({ type: "set", ...changes });
  const sliding = signal<string | undefined>(undefined);
  const recipe = new Recipe(
    { count: "Count", seed: "Seed", low: "From", high: "To" },
    {
      count: "3000",
      seed: "1",
      low: "1",
      high: "500",
    },
  );
  const generate = {
    label: "New points",
    keys: ["N"],
    run: () => editor.edit({ type: "generate", ...recipe.take() }, { fresh: true }),
  };
  const clear = {
    label: "Remove all",
    run: () => editor.edit({ type: "clear" }, { renumbers: true }),
    enabled: () => picture.points.count.value > 0,
  };

  function Side() {
    const { k, window } = scene();
    const [x0, y0, x1, y1] = window.map(Number);
    const [side, step] = [Math.min(x1 - x0, y1 - y0), picture.points.step.value];
    // The slider ends well past the largest side that so many random points would leave room for.
    const likely = (8 * side) / Math.sqrt(picture.points.count.value + 1);
    const max = Math.min(side, Math.max(likely, 20 * step, Number(k)));
    return (
      <div class="stack tight">
        <NumberField
          label="Side k"
          value={sliding.value ?? k ?? ""}
          placeholder="the largest"
          min={0}
          onChange={(text) => set({ k: text || null })}
        />
        <Slider
          label="Side k, by slider"
          editor={editor}
          value={Number(k ?? max)}
          range={{ min: step, max, step }}
          edit={(value) => ({ type: "set", k: value })}
          onSlide={(value) => {
            sliding.value = value;
          }}
        />
      </div>
    );
  }

  function Panel() {
    const { method, pixels, window } = scene();
    return (
      <>
        <Side />
        <Segments
          label="Click to"
          value={picture.tool.value}
          options={TOOLS}
          onChange={(tool) => {
            picture.tool.value = tool;
          }}
        />
        <Select
          label="Method"
          value={method}
          options={METHODS}
          onChange={(method) => set({ method })}
        />
        <section class="stack ruled">
          <h2>
            Points <span class="aside">{picture.points.count.value.toLocaleString("en")}</span>
          </h2>
          <recipe.Fields onEnter={generate.run} />
          <div class="row">
            <Button command={generate} look="primary" />
            <Button command={clear} />
          </div>
          <Button command={handOver(editor, "square", "Use as the map's sites")} />
        </section>
        <Fold title="Window">
          <div class="pairs">
            {BOUNDS.map((label, i) => (
              <NumberField
                key={label}
                label={label}
                value={window[i]}
                onChange={(text) => set({ window: window.with(i, text) })}
              />
            ))}
          </div>
          <Check label="Points are pixels" value={pixels} onChange={(pixels) => set({ pixels })} />
        </Fold>
      </>
    );
  }

  return {
    title: "Empty square",
    hint: () =>
      picture.tool.value === "add"
        ? "Click inside the square to spoil it, drag a point, or slide k. Right-click deletes."
        : "Click points to delete them, and make room for a larger square.",
    picture,
    commands: [generate, ...picture.points.commands("point")],
    Panel,
  };
}
