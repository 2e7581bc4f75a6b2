/** The Map tab. */

import type { Editor } from "../../document/editor.ts";
import type { Scene } from "../../document/scene.ts";
import { Button, Segments, Select } from "../../shell/controls.tsx";
import type { Workspace } from "../../shell/workspace.ts";
import { Recipe } from "../recipe.tsx";
import { MapPicture } from "./picture.ts";

interface MapScene extends Scene {
  method: keyof typeof METHODS;
  colors: number[] | null;
}

const METHODS = {
  kempe: "Kempe swaps",
  index: "Backtracking: index order",
  "most-neighbors": "Backtracking: most neighbors first",
  "left-to-right": "Backtracking: left to right",
  dsatur: "Backtracking: DSATUR",
};
const TOOLS = { paint: "Colors", add: "Adds a site", delete: "Deletes" };
const HINTS = {
  paint: "Click a tile to change its color, or drag a dot to reshape the map.",
  add: "Click to add a site. Near a border it starts a new tile.",
  delete: "Click a dot to delete that site.",
};

export function map(editor: Editor): Workspace {
  const picture = new MapPicture(editor);
  const { sites } = picture;
  const scene = () => editor.desk.value.scenes.map as MapScene;
  const recipe = new Recipe(
    { points: "Points", tiles: "Tiles", seed: "Seed" },
    { points: "400", tiles: "40", seed: "1" },
  );
  const generate = {
    label: "New map",
    keys: ["N"],
    run: () => editor.edit({ type: "generate", ...recipe.take() }, { fresh: true }),
  };
  const recolor = { label: "Recolor", keys: ["R"], run: () => editor.edit({ type: "recolor" }) };
  const clear = {
    label: "Clear colors",
    keys: ["X"],
    run: () => editor.edit({ type: "clear" }),
    enabled: () => scene().colors !== null,
  };
  const paint = {
    label: "Next color for the site's tile",
    keys: ["Enter"],
    run: () => editor.edit({ type: "paint", site: sites.selected.value }),
    enabled: () => sites.selected.value >= 0 && editor.steady,
  };

  function Panel() {
    return (
      <>
        <div class="row">
          <Button command={recolor} look="primary" />
          <Button command={clear} />
        </div>
        {sites.count.value > 0 && (
          <Segments
            label="A click"
            value={picture.tool.value}
            options={TOOLS}
            onChange={(tool) => {
              picture.tool.value = tool;
            }}
          />
        )}
        <Select
          label="Method"
          value={scene().method}
          options={METHODS}
          onChange={(method) => editor.edit({ type: "method", method })}
        />
        <section class="stack ruled">
          <h2>Random map</h2>
          <recipe.Fields onEnter={generate.run} />
          <Button command={generate} />
        </section>
      </>
    );
  }

  return {
    title: "Map",
    hint: () =>
      sites.count.value ? HINTS[picture.tool.value] : "Click a region to change its color.",
    picture,
    commands: [generate, recolor, clear, paint, ...sites.commands("site")],
    Panel,
  };
}
