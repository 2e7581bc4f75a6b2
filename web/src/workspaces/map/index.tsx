/** The Map tab. */

import "./map.css";
import type { Editor } from "../../document/editor.ts";
import { type EditOf, Tab } from "../../document/tab.ts";
import type { Command } from "../../shell/commands.ts";
import { Button, Check, Fold, Segments, Select } from "../../shell/controls.tsx";
import { spoken } from "../../shell/Swatched.tsx";
import { compact, worded } from "../../shell/viewer.ts";
import type { Workspace } from "../../shell/workspace.ts";
import { ColumnChoice } from "../columns.tsx";
import { OutlineButton } from "../outline.tsx";
import { Recipe } from "../recipe.tsx";
import { Exports } from "../sharing.tsx";
import { MapPicture } from "./picture.ts";
import { Printing } from "./printing.tsx";
import { COLOR_KEYS, Swatches } from "./Swatches.tsx";
import { Borders, ColorCount, InferredBorders, Options } from "./settings.tsx";

const REGION_TOOLS = { paint: "Color", pin: "Pin" };
const SITE_TOOLS = { ...REGION_TOOLS, add: "Add", delete: "Delete" };
const HINTS = {
  paint: worded(
    "Click a tile to change its color, drag a dot to reshape it, or drop in your own map.",
    "Tap a tile to change its color, or hold a dot and drag to reshape it.",
  ),
  pin: "Pick a color and click to pin it there. Click again to unpin.",
  add: "Click to add a site. Near a border it starts a new tile.",
  delete: "Click a dot to delete that site.",
};
const EXPLANATION = [
  "Backtracking gives each region the first color that no neighbor has, and retreats when there is none. A bad early choice can cost exponentially many steps, so the order matters.",
  "Four colors do for any flat map whose regions are each in one piece, and such a coloring can be found in polynomial time. It is deciding whether three will do that is NP-complete.",
  "The default method frees a color by swapping two colors along a Kempe chain. It is a quick heuristic, with an exact search behind it.",
];

export function map(editor: Editor): Workspace {
  const tab = new Tab(editor, "map");
  const byHand = () => tab.scene.by_hand;
  const picture = new MapPicture(tab);
  const { sites } = picture;
  const hasSites = () => sites.count.value > 0;
  const recipe = new Recipe(
    { points: "Points", tiles: "Tiles", seed: "Seed" },
    { points: "400", tiles: "40", seed: "2" },
  );
  /** The same command, but off during an exercise. */
  const outsideExercise = (command: Command): Command => ({
    ...command,
    enabled: () => !byHand() && (command.enabled?.() ?? true),
  });
  const editing = (label: string, key: string, edit: EditOf<"map">): Command => ({
    label,
    keys: [key],
    run: () => tab.edit(edit),
  });
  const generate = outsideExercise({
    label: "New map",
    keys: ["N"],
    run: () => tab.edit({ type: "generate", ...recipe.take() }, { fresh: true }),
  });
  const recolor = outsideExercise(editing("Recolor", "R", { type: "recolor" }));
  const clear = outsideExercise({
    ...editing("Clear colors", "X", { type: "clear" }),
    enabled: () => tab.scene.colors !== null,
  });
  const start = outsideExercise({
    label: "Color by hand",
    keys: ["M"],
    run: () => {
      picture.tool.value = "paint";
      sites.select(-1);
      tab.edit({ type: "exercise" });
    },
  });
  const startOver = { label: "Start over", run: start.run };
  const leave = { label: "Leave exercise", run: () => tab.edit({ type: "leave" }) };
  const hint = { ...editing("Hint", "H", { type: "hint" }), enabled: byHand };
  const finish = { ...editing("Finish it for me", "G", { type: "finish" }), enabled: byHand };
  const relax = outsideExercise({
    label: "Relax sites",
    keys: ["E"],
    run: () => tab.edit({ type: "relax" }, { renumbers: true }),
    enabled: hasSites,
  });
  const send = { label: "Send sites to Empty square", run: () => tab.handOver("square") };
  const patterns = {
    label: "Show colors as patterns too",
    keys: ["P"],
    run: () => {
      picture.patterned.value = !picture.patterned.value;
    },
  };
  const byKeyboard: Command[] = [
    { label: "Go to the next region", keys: ["}"], run: () => picture.cycle(1) },
    { label: "Go to the region before", keys: ["{"], run: () => picture.cycle(-1) },
    {
      label: "Choose the color to use",
      keys: COLOR_KEYS,
      run: (event) => {
        picture.pinColor.value = Number(event?.key) - 1;
      },
    },
    {
      label: "Color or pin the region, or the site's tile",
      keys: ["Enter"],
      run: () => editor.steady && picture.actOnFocus(),
    },
  ];

  // With no site selected the arrow keys pan, which an exercise allows.
  const onSites = sites
    .commands("site", hasSites)
    .map((command) => (command.keys?.includes("ArrowUp") ? command : outsideExercise(command)));

  function shown() {
    const answer = tab.answer;
    const remarks = picture.remarks.length ? picture.remarks : (answer?.notes ?? []);
    const words = [answer?.sentence ?? "", remarks.join(" ")];
    return { ...picture.shown(), words: words.map((text) => spoken(text, picture.swatches())) };
  }

  function Exercise() {
    return (
      <>
        <div class="row">
          <Button command={hint} look="primary" />
          <Button command={finish} />
        </div>
        <div class="row">
          <Button command={startOver} />
          <Button command={leave} />
        </div>
        {!compact.value && <Tools />}
        <div class="row">
          <Button command={recolor} />
          <Button command={generate} />
        </div>
      </>
    );
  }

  function Source() {
    const { atlas, name } = tab.scene;
    const own = atlas ? {} : { "": name ?? "Made from sites" };
    const { credit } = picture.about.value;
    return (
      <section class="stack ruled">
        <Select
          label="Map to color"
          value={atlas ?? ""}
          options={{ ...own, ...tab.menus.atlas } as Record<string, string>}
          onChange={(name) => tab.edit({ type: "atlas", name }, { fresh: true })}
        />
        {credit && <p class="aside">{credit}</p>}
        <div class="row">
          <Button command={generate} />
          {hasSites() && <OutlineButton tab={tab} present={Boolean(tab.scene.within)} />}
        </div>
      </section>
    );
  }

  function Tools() {
    const choosing = picture.toolInUse() === "pin" || byHand();
    return choosing ? <Swatches picture={picture} /> : null;
  }

  function Coloring() {
    return (
      <>
        <div class="row">
          <Button command={recolor} look="primary" />
          <Button command={clear} />
        </div>
        <Button command={start} />
        <ColorCount tab={tab} />
        <Segments
          label={worded("Click to")}
          value={picture.toolInUse()}
          options={(hasSites() ? SITE_TOOLS : REGION_TOOLS) as typeof SITE_TOOLS}
          onChange={(tool) => {
            picture.tool.value = tool;
          }}
        />
        {!compact.value && <Tools />}
      </>
    );
  }

  function Panel() {
    return (
      <>
        <ColumnChoice points={sites} />
        {byHand() ? <Exercise /> : <Coloring />}
        {picture.witness.value.length > 0 && (
          <Button command={{ label: "Zoom to the reason", run: () => picture.zoomToWitness() }} />
        )}
        <Check label={patterns.label} value={picture.patterned.value} onChange={patterns.run} />
        <InferredBorders picture={picture} />
        {!byHand() && <Source />}
        {!byHand() && hasSites() && (
          <Fold title={`Sites: ${sites.count.value.toLocaleString("en")}`}>
            <p class="aside">For the next new map:</p>
            <recipe.Fields onEnter={generate.run} />
            <Button command={relax} />
          </Fold>
        )}
        <Printing tab={tab} picture={picture} />
        <Options tab={tab} picture={picture} />
        {!byHand() && <Borders tab={tab} picture={picture} />}
        <Fold title="Export">
          <Exports tab={tab} formats={tab.menus.formats} shown={shown} />
          {hasSites() && <Button command={send} />}
        </Fold>
      </>
    );
  }

  return {
    explanation: EXPLANATION,
    answerExample: "A color for each region, in order:\nred, blue, green, red, …",
    swatches: () => picture.swatches(),
    hint: () => {
      const tool = picture.toolInUse();
      if (tool !== "paint") return HINTS[tool];
      if (byHand()) return "Pick a color and click a region. Click it again to blank it.";
      if (tab.scene.labels) return "Zoom in for any name that is too small to read.";
      return hasSites()
        ? HINTS.paint
        : "Click a region to change its color, or ask for the fewest.";
    },
    picture,
    commands: [
      generate,
      recolor,
      clear,
      start,
      hint,
      finish,
      relax,
      patterns,
      ...byKeyboard,
      ...onSites,
    ],
    Panel,
    Tools,
  };
}
