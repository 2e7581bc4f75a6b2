/** Made from Python's types by `python3 build.py lint --fix`. Do not edit. */

/** A saved document, never changed in place. A `Float64Array` in it is a list of points. */
export type Scene = { readonly type: string; readonly [field: string]: unknown };

/** A number may be sent as it was typed, and null asks for the default. */
export type Changes<Options> = {
  [K in keyof Options]?: Options[K] | null | (number extends Options[K] ? string : never);
};

export type Tabs = {
  square: {
    options: {};
    saved: { [k: string]: unknown };
    edit:
      | PlayerEdit
      | { columns: string[]; type: "columns" }
      | { degrees: boolean; type: "degrees" }
      | { x: number; y: number; type: "narrow" }
      | { index: number; x: number; y: number; type: "move" }
      | { x: number; y: number; type: "add" }
      | { index: number; type: "delete" }
      | { type: "clear" }
      | { count: string; low: string; high: string; seed: string; pattern: string; type: "generate" }
      | { x: number; y: number; type: "probe" }
      | { dx: number; dy: number; type: "nudge" }
      | { type: "look" }
      | { type: "set" };
    update: Update;
    shown: unknown;
    step: unknown;
  };
  map: {
    options: {};
    saved: { [k: string]: unknown };
    edit:
      | PlayerEdit
      | { columns: string[] | null; type: "columns" }
      | { points: string; tiles: string; seed: string; type: "generate" }
      | { name: string; type: "atlas" }
      | { type: "survey" }
      | { palette?: string | null; links?: boolean | null; type: "look" }
      | { y_up: boolean; type: "flip" }
      | { type: "wish" }
      | { type: "recolor" }
      | { type: "clear" }
      | { type: "exercise" }
      | { type: "leave" }
      | { region: number; color: number; type: "put" }
      | { type: "hint" }
      | { type: "finish" }
      | { region?: number | null; site?: number; type: "paint" }
      | { region: number; color: number; type: "pin" }
      | { type: "unpin_all" }
      | { index: number; x: number; y: number; type: "move" }
      | { x: number; y: number; type: "add" }
      | { index: number; type: "delete" }
      | { type: "relax" };
    update: Update;
    shown: unknown;
    step: unknown;
  };
  polyominoes: {
    options: {
      kind: "free" | "one-sided" | "fixed";
      count_only: boolean;
      holes: (null | true | false) | null;
      symmetry: (null | "none" | "mirror" | "diagonal" | "half-turn" | "two-mirrors" | "two-diagonals" | "quarter-turn" | "full") | null;
      max_width: number | null;
      max_height: number | null;
    };
    saved: SavedPolyominoes;
    edit:
      | PlayerEdit
      | { changes: Changes<Tabs["polyominoes"]["options"]>; type: "set" }
      | { n: string | number; type: "resize" }
      | { by: number; type: "step" }
      | { type: "clear_filter" }
      | { index: number | null; type: "select" }
      | { cells: number[][]; type: "find" }
      | { flip?: boolean; type: "turn" }
      | { index: number; type: "pick" }
      | { shapes: number[][][]; type: "put_back" };
    update: PolyominoUpdate;
    shown: unknown;
    step: Growth;
  };
  tiling: {
    options: {};
    saved: { [k: string]: unknown };
    edit:
      | PlayerEdit
      | { name: string; day: string; type: "preset" }
      | { day: string; type: "date" }
      | { rows: string; columns: string; type: "resize" }
      | { cells: number[][]; on: boolean; type: "paint" }
      | { type: "rules" }
      | { names: string; type: "pieces" }
      | { cells: number[][]; type: "draw" }
      | { piece: number; type: "remove" }
      | { least?: string | null; most?: string | null; piece?: number | null; type: "copies" }
      | { by: number; type: "page" }
      | { type: "count" }
      | { type: "stop_counting" }
      | { type: "clear" }
      | { piece: number; cells: number[][]; lifted: number[] | null; type: "place" }
      | { type: "hint" }
      | { type: "finish" };
    update: Update;
    shown: unknown;
    step: unknown;
  };
};
export type Update = { notes?: string[]; problem?: string; status?: "solved" | "impossible" | "stopped"; sentence?: string };
export type SavedPolyominoes = { n: number; selected: number[][] | null; filter: { [k: string]: boolean | number | string }; picked: number[][][] };
export type PolyominoUpdate = {
  notes?: string[];
  problem?: string;
  status?: "solved" | "impossible" | "stopped";
  sentence?: string;
  catalog?: PackedCatalog;
  selected?: SelectedShape;
  picked?: number[];
};
export type PackedCatalog = { key: string; shelves: PackedShelf[]; names: string[]; fills: { [k: string]: string[] }; empty: string };
export type PackedShelf = { width: number; height: number; codes: Uint32Array };
export type SelectedShape = { index: number; cells: number[][]; name: string | null };
export type Growth = { cells: number[][]; added: number[] | null; kept: number[][][]; count: number; twin: [number, number[][]] | null; fresh: boolean };
export type Answered = { status: "solved" | "impossible" | "stopped"; sentence: string; lesson?: PlayerState };
export type PlayerState = {
  method: string;
  methods: { [k: string]: string };
  step: number;
  total: number | null;
  furthest: number;
  counters: [string, number][];
  code: string[];
  line: number | null;
  picture: unknown;
};
export type CheckReport = { verdict: "right" | "wrong" | "unread"; sentence: string; reasons: string[]; fills?: { [k: string]: string }; svg?: string };
export type Committed = { update: Update; changed: { [k: string]: unknown }; kept: string[] };
export type Export = { name: string; text: string; notes?: string[] };
export type JobProgress = { task: string; done: number | null };
export type JobReply = { result?: unknown; error?: string; progress?: JobProgress };
export type JobRequest = { job: number; operation: string; arguments?: { [k: string]: unknown } };
export type Previewed = { update: Update; answer?: Answered };
export type Race = { runners: Standing[]; limit: number };
export type Standing = { method: string; title: string; steps: number; state: "running" | ("solved" | "impossible" | "stopped") };
export type Received = { scene: Scene };
export type SceneLink = { fragment: string | null; whole: boolean };
export type PlayerEdit = { method?: string | null; to?: number | null; by?: number; until?: ("backtrack" | "time") | null; close?: boolean; type: "player" };
export type Operations = {
  load: { arguments: { scene: Scene; whole?: boolean }; result: Committed };
  edit: { arguments: { tab: string; edit: Tabs[keyof Tabs]["edit"] | null; commit: boolean }; result: Committed | Previewed };
  open: { arguments: { tab: string; files: [string, Uint8Array][] }; result: Committed | Received };
  export: { arguments: { tab: string; ending: string; shown: unknown }; result: Export };
  hand_over: { arguments: { scene: Scene; onto: Scene }; result: Received };
  answer: { arguments: { tab: string }; result: Answered };
  race: { arguments: { tab: string; restart?: boolean }; result: Race };
  check: { arguments: { tab: string; answer: Uint8Array }; result: CheckReport };
  follow: { arguments: { link: string }; result: Received };
  link: { arguments: { scene: Scene }; result: SceneLink };
};
export type Envelope = { request: JobRequest; reply: JobReply };

export const TABS = {
  square: { title: "Empty square", options: {}, menus: {} },
  map: { title: "Map", options: {}, menus: {} },
  polyominoes: {
    title: "Polyominoes",
    options: {
      kind: {
        label: "Kind",
        default: "free",
        choices: [
          ["free", "Free"],
          ["one-sided", "One-sided"],
          ["fixed", "Fixed"],
        ],
      },
      count_only: { label: "Count", default: false },
      holes: {
        label: "Holes",
        default: null,
        choices: [
          [null, "Any"],
          [true, "With"],
          [false, "Without"],
        ],
      },
      symmetry: {
        label: "Symmetry",
        default: null,
        choices: [
          [null, "Any"],
          ["none", "No symmetry"],
          ["mirror", "One mirror line along the grid"],
          ["diagonal", "One diagonal mirror line"],
          ["half-turn", "Only half-turn symmetry"],
          ["two-mirrors", "Two mirror lines along the grid"],
          ["two-diagonals", "Two diagonal mirror lines"],
          ["quarter-turn", "Quarter-turn symmetry but no mirror line"],
          ["full", "All the symmetry of a square"],
        ],
      },
      max_width: { label: "Fits a width of", default: null },
      max_height: { label: "Fits a height of", default: null },
    },
    menus: { formats: { ".txt": "Pairs", ".pictures.txt": "Text pictures", ".json": "JSON" } },
  },
  tiling: { title: "Tiling", options: {}, menus: {} },
} as const;
export const FILE_BYTES = 536870912 as const;
