/** The Empty square tab. */

import type { Spot } from "../../canvas/viewport.ts";
import type { Editor } from "../../document/editor.ts";
import { Tab } from "../../document/tab.ts";
import type { Command } from "../../shell/commands.ts";
import { Button, Fold, NumberField, Segments, Select } from "../../shell/controls.tsx";
import { Setting } from "../../shell/Setting.tsx";
import { worded } from "../../shell/viewer.ts";
import type { Workspace } from "../../shell/workspace.ts";
import { ColumnChoice } from "../columns.tsx";
import { OutlineButton } from "../outline.tsx";
import { Recipe } from "../recipe.tsx";
import { Exports } from "../sharing.tsx";
import { SquarePicture } from "./picture.ts";
import { Size } from "./size.tsx";

const TOOLS = { add: "Add a point", delete: "Delete one" };
const BOUNDS = ["Least x", "Least y", "Greatest x", "Greatest y"];
const COMPASS = ["West", "South", "East", "North"];
const WASD: Record<string, Spot> = { W: [0, -1], A: [-1, 0], S: [0, 1], D: [1, 0] };
const EXPLANATION = [
  "Slide an empty square left and up until it stops. It then touches a point or the window on its left, and again on top. So only those flush positions need trying: about n² of them for n points, each checked against every point.",
  "The fast method cuts the window into bands as tall as the square and sorts the points once. It finds the same square in about n log n steps.",
  "For a circle, or inside an outline, the search is for the center. It cuts the window into ever smaller boxes, and drops each box in which no center could have more room than the best so far.",
];

export function squares(editor: Editor): Workspace {
  const tab = new Tab(editor, "square");
  const picture = new SquarePicture(tab);
  const first = { count: "3000", seed: "97", low: "1", high: "500", pattern: "uniform" };
  const recipe = new Recipe(tab.menus.recipe, first);
  const generate = {
    label: "New points",
    keys: ["N"],
    run: () => tab.edit({ type: "generate", ...recipe.take() }, { fresh: true }),
  };
  const clear = {
    label: "Remove all",
    run: () => tab.edit({ type: "clear" }, { renumbers: true }),
    enabled: () => picture.points.count.value > 0,
  };
  const search = {
    label: "Find room for it",
    keys: ["F"],
    run: () => tab.edit({ type: "search" }),
  };
  const zoom = { label: "Zoom to the answer", keys: ["Z"], run: () => picture.zoomToAnswer() };
  const narrow = {
    label: "Take a smaller window here",
    run: () => tab.edit({ type: "narrow", x: picture.view.x, y: picture.view.y }),
  };
  const nudge: Command = {
    label: "Move the square",
    keys: Object.keys(WASD),
    run: (event) => event && picture.nudgeSquare(WASD[event.key.toUpperCase()]),
  };
  const shown = () => {
    const { lesson, sentence } = tab.answer ?? {};
    return lesson ? { step: lesson.picture, sentence } : {};
  };

  function Panel() {
    const { window, probe, degrees, k, rectangle } = tab.scene;
    const exact = picture.exact.value;
    const urged = picture.tooLarge.value ? narrow : probe && search;
    return (
      <>
        <ColumnChoice points={picture.points} />
        <Size tab={tab} picture={picture} />
        {picture.nearness.value && <p class="aside">{picture.nearness.value}</p>}
        {urged ? <Button command={urged} look="primary" /> : <Button command={zoom} />}
        <OutlineButton tab={tab} present={Boolean(picture.outline.drawn.value)} />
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
            options={tab.menus.patterns}
            onChange={(name) => recipe.set("pattern", name)}
          />
          <recipe.Fields onEnter={generate.run} />
          <div class="row">
            <Button command={generate} look="primary" />
            {clear.enabled() && <Button command={clear} />}
          </div>
          <p class="aside">You can also open a file, or paste cells from a spreadsheet.</p>
        </Fold>
        <Fold title="Method and window">
          {exact && !rectangle && <Setting tab={tab} name="method" />}
          <div class="pairs">
            {(degrees ? COMPASS : BOUNDS).map((label, i) => (
              <NumberField
                key={label}
                label={label}
                value={window[i]}
                onChange={(text) => tab.edit({ type: "window", bounds: window.with(i, text) })}
              />
            ))}
          </div>
          {exact && k !== null && <Setting tab={tab} name="shade" />}
          <Setting tab={tab} name="degrees" />
          {!degrees && <Setting tab={tab} name="y_up" />}
          {exact && !degrees && <Setting tab={tab} name="pixels" />}
        </Fold>
        <Fold title="Export">
          <Exports tab={tab} formats={tab.menus.formats} shown={shown} />
          <Button command={{ label: "Use as the map's sites", run: () => tab.handOver("map") }} />
        </Fold>
      </>
    );
  }

  return {
    explanation: EXPLANATION,
    get answerExample() {
      return tab.scene.circle
        ? "The center and the radius,\nas 120 45 30"
        : "The low corner, as 120 45\nor the word none";
    },
    hint: () => {
      if (picture.tool.value === "delete") return "Click points to delete them, and make room.";
      if (!picture.points.count.value && tab.scene.within)
        return worded("Click to add a point, or open a file of them.", "Tap to add a point.");
      if (!picture.exact.value && tab.scene.k !== null)
        return worded("Drag a point, click to add one, or slide k.", "Hold a point to drag it.");
      const green = tab.scene.shade ? "Green is everywhere it fits. " : "";
      return tab.scene.k === null
        ? worded(
            "The marked points stop it from growing. Drag one away, or click inside.",
            "The marked points stop it from growing. Hold one to drag it, or tap inside.",
          )
        : worded(
            `${green}Drag the square or a point, click to add one, or slide k.`,
            `${green}Drag the square, hold a point to drag it, or tap to add one.`,
          );
    },
    picture,
    commands: [generate, search, zoom, nudge, ...picture.points.commands("point")],
    Panel,
  };
}
