/** The Empty square tab. */

import type { Spot } from "../../canvas/viewport.ts";
import type { Editor } from "../../document/editor.ts";
import type { Command } from "../../shell/commands.ts";
import { Button, Check, Fold, NumberField, Segments, Select } from "../../shell/controls.tsx";
import { worded } from "../../shell/viewer.ts";
import type { Workspace } from "../../shell/workspace.ts";
import { ColumnChoice } from "../columns.tsx";
import { Recipe } from "../recipe.tsx";
import { Exports, handOver } from "../sharing.tsx";
import { SquarePicture } from "./picture.ts";
import { Size, squareScene } from "./size.tsx";

const METHODS = { fast: "Fast: sorted bands", flush: "Classic: flush pairs" };
const PATTERNS: Record<string, string> = {
  uniform: "Uniform",
  clustered: "Clustered",
  lattice: "Jittered lattice",
  "blue-noise": "Blue noise",
};
const TOOLS = { add: "Add a point", delete: "Delete one" };
const BOUNDS = ["Least x", "Least y", "Greatest x", "Greatest y"];
const COMPASS = ["West", "South", "East", "North"];
const FORMATS = { ".txt": "Text", ".csv": "CSV" };
const WASD: Record<string, Spot> = { W: [0, -1], A: [-1, 0], S: [0, 1], D: [1, 0] };
const EXPLANATION = [
  "Slide an empty square left and up until it stops. It then touches a point or the window on its left, and again on top. So only those flush positions need trying: about n² of them for n points, each checked against every point.",
  "The fast method cuts the window into bands as tall as the square and sorts the points once. It finds the same square in about n log n steps.",
];

export function squares(editor: Editor): Workspace {
  const scene = () => squareScene(editor);
  const picture = new SquarePicture(editor, () => scene().k !== null);
  const set = (changes: object) => editor.edit({ type: "set", ...changes });
  const look = (changes: object) => editor.edit({ type: "look", ...changes });
  const recipe = new Recipe(
    { count: "Count", seed: "Seed", low: "From", high: "To" },
    { count: "3000", seed: "97", low: "1", high: "500", pattern: "uniform" },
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
  const search = { label: "Find room for it", keys: ["F"], run: () => look({ probe: null }) };
  const zoom = { label: "Zoom to the answer", keys: ["Z"], run: () => picture.zoomToAnswer() };
  const narrow = {
    label: "Take a smaller window here",
    run: () => editor.edit({ type: "narrow", x: picture.view.x, y: picture.view.y }),
  };
  const nudge: Command = {
    label: "Move the square",
    keys: Object.keys(WASD),
    run: (event) => event && picture.nudgeSquare(WASD[event.key.toUpperCase()]),
  };
  const shown = () => {
    const { lesson, sentence } = editor.answers.value.square ?? {};
    return lesson ? { step: { sentence, picture: lesson.picture } } : {};
  };

  function Panel() {
    const { method, pixels, window, probe, shade, y_up, degrees } = scene();
    const urged = picture.tooLarge.value ? narrow : probe && search;
    return (
      <>
        <ColumnChoice editor={editor} points={picture.points} />
        <Size editor={editor} picture={picture} />
        {urged ? <Button command={urged} look="primary" /> : <Button command={zoom} />}
        <Segments
          label={worded("Click to")}
          value={picture.tool.value}
          options={TOOLS}
          onChange={(tool) => {
            picture.tool.value = tool;
          }}
        />
        <Fold title={`Points: ${picture.points.count.value.toLocaleString("en")}`}>
          <Select
            label="Pattern"
            value={recipe.get("pattern")}
            options={PATTERNS}
            onChange={(name) => recipe.set("pattern", name)}
          />
          <recipe.Fields onEnter={generate.run} />
          <div class="row">
            <Button command={generate} look="primary" />
            <Button command={clear} />
          </div>
          <p class="aside">You can also open a file, or paste cells from a spreadsheet.</p>
        </Fold>
        <Fold title="Method and window">
          <Select
            label="Method"
            value={method}
            options={METHODS}
            onChange={(method) => set({ method })}
          />
          <div class="pairs">
            {(degrees ? COMPASS : BOUNDS).map((label, i) => (
              <NumberField
                key={label}
                label={label}
                value={window[i]}
                onChange={(text) => set({ window: window.with(i, text) })}
              />
            ))}
          </div>
          <Check
            label="Shade wherever it fits"
            value={shade}
            onChange={(shade) => look({ shade })}
          />
          <Check
            label="Points are longitude and latitude"
            value={Boolean(degrees)}
            onChange={(degrees) => editor.edit({ type: "degrees", degrees })}
          />
          {!degrees && (
            <>
              <Check label="y grows upward" value={y_up} onChange={(y_up) => look({ y_up })} />
              <Check
                label="Points are pixels"
                value={pixels}
                onChange={(pixels) => set({ pixels })}
              />
            </>
          )}
        </Fold>
        <Fold title="Export">
          <Exports editor={editor} formats={FORMATS} shown={shown} />
          <Button command={handOver(editor, "square", "Use as the map's sites")} />
        </Fold>
      </>
    );
  }

  return {
    explanation: EXPLANATION,
    title: "Empty square",
    answerExample: "The low corner, as 120 45\nor the word none",
    hint: () => {
      if (picture.tool.value === "delete") return "Click points to delete them, and make room.";
      return scene().k === null
        ? worded(
            "The marked points stop it from growing. Drag one away, or click inside.",
            "The marked points stop it from growing. Hold one to drag it, or tap inside.",
          )
        : worded(
            "Green is everywhere it fits. Drag the square or a point, click to add one, or slide k.",
            "Green is everywhere it fits. Drag the square, hold a point to drag it, or tap to add one.",
          );
    },
    picture,
    commands: [generate, search, zoom, nudge, ...picture.points.commands("point")],
    Panel,
  };
}
