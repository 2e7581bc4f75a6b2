/** The controls for what is asked of a map's colors, and for how its borders are found. */

import type { Tab } from "../../document/tab.ts";
import { Check, Fold, Select } from "../../shell/controls.tsx";
import { Setting } from "../../shell/Setting.tsx";
import type { MapPicture } from "./picture.ts";

type Props = { tab: Tab<"map">; picture: MapPicture };

const COUNTS = [2, 3, 4, 5, 6, 7, 8, 10, 12];

/** One control for two options, `most` and `minimum`. */
export function ColorCount({ tab }: { tab: Tab<"map"> }) {
  const { most, minimum } = tab.scene;
  const counts = [...new Set([...COUNTS, most ?? 4])].sort((a, b) => a - b);
  const options: Record<string, string> = {
    usual: "Four, or more if need be",
    fewest: tab.options.minimum.label,
    ...Object.fromEntries(counts.map((count) => [`most ${count}`, `At most ${count}`])),
  };
  const limit = most ? `most ${most}` : "usual";
  const set = (choice: string) =>
    tab.set({ most: Number(choice.split(" ")[1]) || null, minimum: choice === "fewest" });
  const { label } = tab.options.most;
  return (
    <Select label={label} value={minimum ? "fewest" : limit} options={options} onChange={set} />
  );
}

/** Choosing a palette gives up the user's own colors. */
function Palette({ tab }: { tab: Tab<"map"> }) {
  const { label, choices, titles } = tab.options.palette;
  const own = tab.scene.fills ? { own: tab.options.fills.label } : {};
  const listed = Object.fromEntries(choices.map((choice, i) => [choice, titles[i]]));
  return (
    <Select
      label={label}
      value={tab.scene.fills ? "own" : tab.scene.palette}
      options={{ ...own, ...listed } as Record<string, string>}
      onChange={(key) => tab.set({ palette: choices.find((one) => one === key), fills: null })}
    />
  );
}

export function Options({ tab, picture }: Props) {
  const { nodes } = picture.about.value;
  const solving = !tab.scene.by_hand;
  return (
    <Fold title={solving ? "Method, balance and look" : "Look"}>
      {solving && <Setting tab={tab} name="method" />}
      {solving && <Setting tab={tab} name="balance" without={nodes ? ["area"] : []} />}
      <Palette tab={tab} />
      {!nodes && <Setting tab={tab} name="links" />}
      {picture.sites.count.value > 0 && !tab.scene.degrees && <Setting tab={tab} name="y_up" />}
    </Fold>
  );
}

export function Borders({ tab, picture }: Props) {
  const { layer, layers = [], surveyed } = picture.about.value;
  if (!surveyed && layers.length < 2) return null;
  return (
    <>
      {!tab.scene.atlas && layers.length > 1 && (
        <Select
          label="Layer"
          value={layer ?? ""}
          options={Object.fromEntries(layers.map((name) => [name, name]))}
          onChange={(name) => tab.edit({ type: "layer", name }, { renumbers: true })}
        />
      )}
      <Fold title="Borders">
        <Setting tab={tab} name="adjacency" renumbers />
        <Setting tab={tab} name="tolerance" placeholder="automatic" min={0} renumbers />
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
