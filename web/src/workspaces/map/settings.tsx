/** The controls for what is wished of a map's colors, and for how its borders are found. */

import type { ComponentChildren } from "preact";
import type { Editor } from "../../document/editor.ts";
import type { Scene } from "../../document/scene.ts";
import { Check, Fold, NumberField, Select } from "../../shell/controls.tsx";
import type { MapPicture } from "./picture.ts";

interface MapScene extends Scene {
  colors: number[] | null;
  most: number | null;
  minimum: boolean;
  pins: number[][];
  balance: "count" | "area" | null;
  method: keyof typeof METHODS;
  palette: keyof typeof PALETTES;
  links: boolean;
  by_hand: boolean;
  y_up?: boolean;
  degrees?: boolean;
  atlas?: string;
  name?: string;
  adjacency?: "edge" | "corner";
  tolerance?: number | null;
}

type Props = { editor: Editor; picture: MapPicture };

const METHODS = {
  kempe: "Kempe swaps",
  index: "Backtracking: index order",
  "most-neighbors": "Backtracking: most neighbors first",
  "left-to-right": "Backtracking: left to right",
  dsatur: "Backtracking: DSATUR",
};
const PALETTES = { fourfold: "Fourfold", atlas: "Atlas", vivid: "Vivid", gray: "Gray" };
const COUNTS = [2, 3, 4, 5, 6, 7, 8, 10, 12];

export function mapScene(editor: Editor): MapScene {
  return editor.desk.value.scenes.map as MapScene;
}

/** Controls that would spoil an exercise, and are off during one. */
export function Settings({ editor, children }: { editor: Editor; children: ComponentChildren }) {
  return (
    <fieldset class="settings stack" disabled={mapScene(editor).by_hand}>
      {children}
    </fieldset>
  );
}

export function ColorCount({ editor }: { editor: Editor }) {
  const { most, minimum } = mapScene(editor);
  const counts = [...new Set([...COUNTS, most ?? 4])].sort((a, b) => a - b);
  const options: Record<string, string> = {
    usual: "Four, or more if need be",
    fewest: "The fewest, with proof",
    ...Object.fromEntries(counts.map((count) => [`most ${count}`, `At most ${count}`])),
  };
  const value = most ? `most ${most}` : "usual";
  const wish = (choice: string) => {
    const most = Number(choice.split(" ")[1]) || null;
    editor.edit({ type: "wish", most, minimum: choice === "fewest" });
  };
  return (
    <Select label="Colors" value={minimum ? "fewest" : value} options={options} onChange={wish} />
  );
}

export function Wishes({ editor, picture }: Props) {
  const { method, balance, palette } = mapScene(editor);
  const byArea = picture.about.value.nodes ? {} : { area: "By area" };
  return (
    <>
      <Settings editor={editor}>
        <Select
          label="Method"
          value={method}
          options={METHODS}
          onChange={(method) => editor.edit({ type: "wish", method })}
        />
        <Select
          label="Balance"
          value={balance ?? ""}
          options={{ "": "None", count: "By count", ...byArea } as Record<string, string>}
          onChange={(balance) => editor.edit({ type: "wish", balance: balance || null })}
        />
      </Settings>
      <Select
        label="Palette"
        value={palette}
        options={PALETTES}
        onChange={(palette) => editor.edit({ type: "look", palette })}
      />
    </>
  );
}

export function Borders({ editor, picture }: Props) {
  const { adjacency, tolerance, atlas } = mapScene(editor);
  const { layer, layers = [] } = picture.about.value;
  const survey = (changes: object) =>
    editor.edit({ type: "survey", ...changes }, { renumbers: true });
  return (
    <>
      {!atlas && layers.length > 1 && (
        <Settings editor={editor}>
          <Select
            label="Layer"
            value={layer ?? ""}
            options={Object.fromEntries(layers.map((name) => [name, name]))}
            onChange={(layer) => survey({ layer })}
          />
        </Settings>
      )}
      <Fold title="Borders">
        <Settings editor={editor}>
          <Check
            label="A shared corner is a border"
            value={adjacency === "corner"}
            onChange={(corner) => survey({ adjacency: corner ? "corner" : "edge" })}
          />
          <NumberField
            label="Tolerance, in the file's units"
            value={tolerance ?? ""}
            placeholder="automatic"
            min={0}
            onChange={(text) => survey({ tolerance: text || null })}
          />
        </Settings>
      </Fold>
    </>
  );
}

/** Offered only where the file's own outlines did not quite meet. */
export function InferredBorders({ picture }: { picture: MapPicture }) {
  const count = picture.inferred.value.length;
  if (!count) return null;
  const borders = count === 1 ? "border" : "borders";
  return (
    <>
      <Check
        label={`Show the ${count.toLocaleString("en")} inferred ${borders}`}
        value={picture.showsInferred.value}
        onChange={(shown) => {
          picture.showsInferred.value = shown;
        }}
      />
      {picture.showsInferred.value && (
        <p class="aside">
          Each dashed line joins two neighbors whose outlines leave a gap or overlap, at the ring.
        </p>
      )}
    </>
  );
}
