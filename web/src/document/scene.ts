/** What the page knows of scenes. Python reads and writes them; the page only keeps them. */

import { unpack } from "../engine/wire.ts";
import type * as wire from "../wire.gen.ts";

export type Scene = wire.Scene;

/** The tab in view, and every tab's scene. */
export interface Snapshot {
  readonly tab: string;
  readonly scenes: Readonly<Record<string, Scene>>;
}

export type Edit = wire.Tabs[keyof wire.Tabs]["edit"];

/** What changed in a tab's picture. A `fresh` scene is a new one, to be fitted to the stage. */
export type Update = wire.Update & { fresh?: boolean };

/** An `interrupted` search did not run to its end, and can be started again. */
export type Answer = Update & wire.Answered & { interrupted?: boolean };

/** The scene that each tab opens on, solved when the page was built. */
type Examples = Record<string, { scene: Scene; update: Update; answer: Answer }>;

export async function fetchExamples(url: URL): Promise<Examples> {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`The server answered ${response.status} for its examples.`);
  const { text, buffers }: { text: string; buffers: string[] } = await response.json();
  const decode = (data: string) => Uint8Array.from(atob(data), (c) => c.charCodeAt(0)).buffer;
  return unpack({ text, buffers: buffers.map(decode) });
}

/** The draft's scenes, or else the examples, on the tab that a link or the draft names. */
export function openingSnapshot(
  examples: Examples,
  draft: Snapshot | undefined,
  link: string,
): Snapshot {
  const tabs = Object.keys(examples);
  const named = tabs.find((tab) => link.startsWith(`#${tab}=`));
  const scenes = tabs.map((tab) => [tab, draft?.scenes[tab] ?? examples[tab].scene]);
  const tab = named ?? tabs.find((tab) => tab === draft?.tab) ?? tabs[0];
  return { tab, scenes: Object.fromEntries(scenes) };
}

/** The scene after a commit: the very same object if nothing changed. */
export function committed(before: Scene, { changed, kept }: wire.Committed): Scene {
  const same = !Object.keys(changed).length && kept.length === Object.keys(before).length;
  if (same) return before;
  return { ...Object.fromEntries(kept.map((name) => [name, before[name]])), ...changed } as Scene;
}

/** Unchanged fields are shared between scenes, so this compares no contents. */
export function differOnlyInPlayer(one: Scene, other: Scene): boolean {
  return Object.keys({ ...one, ...other }).every(
    (name) => name === "player" || one[name] === other[name],
  );
}

/** A scene as a file, one field to a line. This needs no Python, so Save always works. */
export function sceneText(scene: Scene): string {
  const names = new Set(["fourfold", "type", ...Object.keys(scene).sort()]);
  const lines = [...names].map((name) => {
    const value = scene[name];
    const plain = value instanceof Float64Array ? pairs(value) : value;
    return `  ${JSON.stringify(name)}: ${JSON.stringify(plain)}`;
  });
  return `{\n${lines.join(",\n")}\n}\n`;
}

function pairs(xy: Float64Array): number[][] {
  return Array.from({ length: xy.length / 2 }, (_, i) => [xy[2 * i], xy[2 * i + 1]]);
}
