/** What the page knows of scenes. Python reads and writes them; the page only keeps them. */

import type { LABELS, Labels } from "./labels.ts";

/** A saved document, never changed in place. A `Float64Array` in it is a list of points. */
export interface Scene {
  readonly type: string;
  readonly [field: string]: unknown;
}

/** The tab in view, and every tab's scene. */
export interface Desk {
  readonly tab: string;
  readonly scenes: Readonly<Record<string, Scene>>;
}

export interface Edit {
  type: string;
  [argument: string]: unknown;
  [LABELS]?: Labels;
}

/** What changed in a tab's picture. Each workspace knows its own fields. */
export interface Update {
  notes?: string[];
  /** The edit cannot go ahead until the user has done what this says. */
  problem?: string;
  /** The scene is a new one, to be fitted to the stage. */
  fresh?: boolean;
}

export interface Answer extends Update {
  status: "solved" | "impossible" | "stopped";
  sentence: string;
  /** The search did not run to its end, and can be started again. */
  interrupted?: boolean;
  lesson?: Lesson;
}

/** Where the step player stands. Each workspace knows the fields of its own `picture`. */
export interface Lesson {
  method: string;
  methods: Record<string, string>;
  step: number;
  total: number | null;
  furthest: number;
  counters: [label: string, count: number][];
  code: string[];
  line: number | null;
  picture: unknown;
}

/** The fields of a scene that an edit changed, and the names of the others. */
export interface Commit {
  changed: Record<string, unknown>;
  kept: string[];
}

/** The scene after a commit: the very same object if nothing changed. */
export function committed(before: Scene, { changed, kept }: Commit): Scene {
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
