/** Made from Python's types by `python3 build.py lint --fix`. Do not edit. */

/** A saved document, never changed in place. A `Float64Array` in it is a list of points. */
export type Scene = { readonly type: string; readonly [field: string]: unknown };

/** A number may be sent as it was typed, and null asks for the default. */
export type Changes<Options> = {
  [K in keyof Options]?: Options[K] | null | (number extends Options[K] ? string : never);
};

export type Inferred = [number, number, number, number];
export type Caption = [string, number, number, number, "title" | "legend" | "credit"] | [string, number, number, number, "title" | "legend" | "credit", string | null];

export type Tabs = {
  square: {
    options: { shade: boolean; y_up: boolean; k: number | string | null; height: number | string | null; rectangle: boolean; circle: boolean; pixels: boolean; degrees: boolean; method: "fast" | "flush" };
    saved: SquareFields;
    edit:
      | PlayerEdit
      | { changes: Changes<Tabs["square"]["options"]>; type: "set" }
      | { bounds: (number | string)[]; type: "window" }
      | { columns: string[]; type: "columns" }
      | { files: [string, Uint8Array][]; type: "outline" }
      | { x: number; y: number; type: "narrow" }
      | { index: number; x: number; y: number; type: "move" }
      | { x: number; y: number; type: "add" }
      | { index: number; type: "delete" }
      | { type: "clear" }
      | { count: string; low: string; high: string; seed: string; pattern: string; type: "generate" }
      | { type: "small_example" }
      | { x: number; y: number; type: "probe" }
      | { dx: number; dy: number; type: "nudge" }
      | { type: "search" };
    update: SquareUpdate;
    shown: SquareShown;
    step: Candidate;
  };
  map: {
    options: {
      most: number | null;
      minimum: boolean;
      balance: ("count" | "area") | null;
      method: "kempe" | "index" | "most-neighbors" | "left-to-right" | "dsatur";
      palette: "fourfold" | "atlas" | "vivid" | "gray";
      links: boolean;
      fills: string | null;
      title: string | null;
      legend: boolean;
      credit: string | null;
      adjacency: "edge" | "corner";
      tolerance: number | null;
      labels: string | null;
      group: string | null;
      y_up: boolean;
    };
    saved: MapFields;
    edit:
      | PlayerEdit
      | { columns: string[] | null; type: "columns" }
      | { files: [string, Uint8Array][]; type: "outline" }
      | { type: "freeze" }
      | { points: string; tiles: string; seed: string; type: "generate" }
      | { type: "small_example" }
      | { name: string; type: "atlas" }
      | { name: string; type: "layer" }
      | { changes: Changes<Tabs["map"]["options"]>; type: "set" }
      | { files: [string, Uint8Array][]; type: "keep" }
      | { field: string; type: "keep_field" }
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
    update: MapUpdate;
    shown: MapShown;
    step: ColorStep;
  };
  polyominoes: {
    options: { kind: "free" | "one-sided" | "fixed"; count_only: boolean; grid: "square" | "hex" | "triangle" | "cube" | "king"; holes: (null | true | false) | null; symmetry: string | null; max_width: number | null; max_height: number | null };
    saved: SavedPolyominoes;
    edit:
      | PlayerEdit
      | { changes: Changes<Tabs["polyominoes"]["options"]>; type: "set" }
      | { n: string | number; type: "resize" }
      | { by: number; type: "step" }
      | { type: "small_example" }
      | { type: "clear_filter" }
      | { index: number | null; type: "select" }
      | { cells: number[][]; type: "find" }
      | { flip?: boolean; tip?: boolean; type: "turn" }
      | { index: number; type: "pick" }
      | { shapes: number[][][]; type: "put_back" };
    update: PolyominoUpdate;
    shown: unknown;
    step: Growth;
  };
  tiling: {
    options: { most: boolean; distinct: boolean; moves: "free" | "one-sided" | "fixed"; gaps: boolean };
    saved: SavedTiling;
    edit:
      | PlayerEdit
      | { name: string; day: string; type: "preset" }
      | { type: "small_example" }
      | { day: string; type: "date" }
      | { name: string; type: "grid" }
      | { rows: string | number; columns: string | number; layers?: string | number; type: "resize" }
      | { cells: number[][]; on: boolean; color?: string; type: "paint" }
      | { changes: Changes<Tabs["tiling"]["options"]>; type: "set" }
      | { names: string; type: "pieces" }
      | { cells: number[][]; colors?: string; type: "draw" }
      | { piece: number; name: string; type: "rename" }
      | { piece: number; type: "remove" }
      | { least?: string | null; most?: string | null; piece?: number | null; type: "copies" }
      | { by: number; type: "page" }
      | { type: "count" }
      | { type: "pack" }
      | { type: "stop" }
      | { difficulty: string; seed: number; type: "challenge" }
      | { on: boolean; type: "lock" }
      | { type: "clear" }
      | { piece: number; cells: number[][]; lifted: number[] | null; type: "place" }
      | { type: "hint" }
      | { type: "finish" };
    update: TilingUpdate;
    shown: TilingShown;
    step: TilingStep;
  };
};
export type SquareFields = { window: (number | string)[]; probe?: (number | string)[]; points: Float64Array | (number | string)[][]; within?: number[][][]; crs?: string };
export type SquareUpdate = {
  notes?: string[];
  problem?: string;
  status?: "solved" | "impossible" | "stopped";
  sentence?: string;
  points?: Float64Array;
  moved?: [number, number, number];
  step?: number;
  columns?: Columns;
  chart?: [number, number, number, number] | null;
  places?: Float64Array | null;
  outline?: DrawnOutline | null;
  bounds?: [number, number, number, number];
  up?: boolean;
  exact?: boolean;
  too_large?: boolean;
  found?: [number, number, number, number];
  rim?: Float64Array[];
  nearness?: string;
  instead?: [number, number, number, number];
  marked?: Int32Array;
  room?: Float64Array | null;
};
export type Columns = { names: string[]; chosen?: [string, string] | null; layer?: string };
export type DrawnOutline = { xy: Float64Array; ring_starts: Int32Array; walls: Float64Array };
export type SquareShown = { step?: Candidate; sentence?: string };
export type Candidate = { box: [number, number, number, number] | null; blocker: [number, number] | null; empty: boolean; trail: [number, number, number, number][] };
export type MapFields = { colors: number[] | null; pins: number[][]; by_hand: boolean; atlas?: string; name?: string; degrees?: boolean; within?: number[][][] };
export type MapUpdate = {
  notes?: string[];
  problem?: string;
  status?: "solved" | "impossible" | "stopped";
  sentence?: string;
  points?: Float64Array;
  moved?: [number, number, number];
  step?: number;
  columns?: Columns;
  chart?: [number, number, number, number] | null;
  places?: Float64Array | null;
  outline?: DrawnOutline | null;
  regions?: FlatRegions;
  bounds?: [number, number, number, number];
  up?: boolean;
  about?: About;
  inferred?: Inferred[];
  labels?: [Label[], [number, number, number, number]] | null;
  captions?: [Caption[], [number, number, number, number]] | null;
  count?: number;
  reshaped?: [number, number[][], number[]][];
  colors?: Int32Array;
  recolored?: [number, number][];
  pins?: [number, number][];
  fills?: string[];
  color_names?: string[];
  links?: boolean;
  witness?: number[];
  clashes?: [number, number][];
};
export type FlatRegions = { xy: Float64Array; ring_starts: Int32Array; region_starts: Int32Array; neighbors: Int32Array; starts: Int32Array };
export type About = { names: string[]; credit: string; nodes: boolean; layer?: string | null; layers?: string[]; surveyed?: boolean; fields?: string[]; owners?: string[] };
export type Label = { region: number; lines: string[]; pinned: boolean; x?: number; y?: number; size?: number; spot?: [number, number]; room?: number; leader?: [number, number] | null };
export type MapShown = { words?: string[]; witness?: number[]; clashes?: [number, number][]; patterns?: string[]; inferred?: boolean; numbered?: boolean; colors?: number[] };
export type ColorStep = { colors: Int32Array; fills: string[]; color_names: string[]; focus: number | null; trying: number | null; clash: number | null; chain: number[] };
export type SavedPolyominoes = { n: number; selected: number[][] | null; filter: { [k: string]: boolean | number | string }; picked: number[][][] };
export type PolyominoUpdate = { notes?: string[]; problem?: string; status?: "solved" | "impossible" | "stopped"; sentence?: string; catalog?: PackedCatalog; selected?: SelectedShape; picked?: number[] };
export type PackedCatalog = { key: string; stencil: Stencil; shelves: PackedShelf[]; names: string[]; fills: { [k: string]: string[] }; empty: string; too_many: boolean; symmetries: { [k: string]: string }; unfit: string[]; pad: PadCell[][] };
export type Stencil = { steps: [number, number][]; sorts: [[number, number][], number][][] };
export type PackedShelf = { title: string; sides: number[]; count: number; width: number; height: number; bits?: Uint32Array; numbers?: Uint8Array };
export type PadCell = { cell: number[]; corners: [number, number][]; label: string };
export type SelectedShape = { index: number; cells: number[][]; name: string | null };
export type Growth = { cells: number[][]; added: number[] | null; kept: number[][][]; count: number; twin: [number, number[][]] | null; fresh: boolean; stencil: Stencil };
export type SavedTiling = { board: string[] | (number | string)[][]; pieces: SavedPiece[]; grid?: string; colored?: boolean; placed: SavedPlacement[]; by_hand: boolean; number: number; counting: boolean; locked?: SavedPlacement[]; givens?: SavedPlacement[]; rating?: string };
export type SavedPiece = { name: string; shape: string[] | (number | string)[][]; min: number; max: number | null };
export type SavedPlacement = { piece: string; cells: number[][] };
export type TilingUpdate = { notes?: string[]; problem?: string; status?: "solved" | "impossible" | "stopped"; sentence?: string; puzzle?: ShownPuzzle; placed?: ShownPlacement[]; locked?: number[][]; obstacle?: ShownObstacle; shift?: number[]; resized?: boolean; won?: boolean; provisional?: boolean };
export type ShownPuzzle = { grid: ShownGrid; motions: { [k: string]: ShownMotion }; board: number[][]; colors: string[]; inks: { [k: string]: string }; pieces: ShownPiece[]; labels: [number, number, string][]; sets: { [k: string]: string } };
export type ShownGrid = { name: string; layered: boolean; right: [number, number]; down: [number, number]; sorts: ShownSort[] };
export type ShownSort = { cell: number[]; polygon: [number, number][]; center: [number, number]; sides: number[][]; corners: number[][] };
export type ShownMotion = { matrix: number[][]; shift: number[] };
export type ShownPiece = { name: string; shape: number[][]; colors: string[]; least: number; most: number | null; fill: string };
export type ShownPlacement = { piece: number; cells: number[][]; fill: string };
export type ShownObstacle = { kind: "area" | "piece" | "cell" | "island" | "checkerboard" | "search"; cells: number[][]; pieces: number[] };
export type TilingShown = { step?: TilingStep; sentence?: string; cards?: number; cell_mm?: number };
export type TilingStep = { placed: ShownPlacement[]; obstacle: ShownObstacle | null };
export type Answered = { status: "solved" | "impossible" | "stopped"; sentence: string; question?: string; provisional?: boolean; lesson?: PlayerState };
export type PlayerState = { method: string; methods: { [k: string]: string }; step: number; total: number | null; furthest: number; counters: [string, number][]; code: string[]; line: number | null; picture: unknown };
export type CheckReport = { verdict: "right" | "wrong" | "unread"; sentence: string; reasons: string[]; fills?: { [k: string]: string }; svg?: string };
export type Committed = { update: Update; changed: { [k: string]: unknown }; kept: string[] };
export type Update = { notes?: string[]; problem?: string; status?: "solved" | "impossible" | "stopped"; sentence?: string };
export type Export = { name: string; text: string; data?: Uint8Array; notes?: string[] };
export type Findings = { sentence: string; trials: Trial[]; moves?: string };
export type Trial = { group: string; name: string; result: string; reason: string; scene: Scene | null; svg: string; printed: string; traceback: string; line: number | null };
export type Handout = { language: "python" | "prolog"; title: string; file: string; starter: string; adapter: string; runner: string };
export type JobProgress = { task: string; done: number | null };
export type JobReply = { result?: unknown; error?: string; progress?: JobProgress };
export type JobRequest = { job: number; operation: string; arguments?: { [k: string]: unknown } };
export type OpenedProgram = { language: ("python" | "prolog") | null; source: string };
export type Previewed = { update: Update; answer?: Answered };
export type Received = { scene: Scene; program?: SharedProgram };
export type SharedProgram = { language: "python" | "prolog"; source: string };
export type SceneLink = { fragment: string | null; whole: boolean };
export type Standing = { method: string; title: string; steps: number; state: "running" | ("solved" | "impossible" | "stopped") };
export type Turn = { call: string; seconds: number; task: string };
export type PlayerEdit = { method?: string | null; to?: number | null; by?: number; until?: ("backtrack" | "time") | null; close?: boolean; type: "player" };
export type Operations = {
  load: { arguments: { scene: Scene; whole?: boolean }; result: Committed };
  edit: { arguments: { tab: string; edit: Tabs[keyof Tabs]["edit"] | null; commit: boolean }; result: Committed | Previewed };
  open: { arguments: { tab: string; files: [string, Uint8Array][] }; result: Committed | Received };
  export: { arguments: { tab: string; ending: string; shown: unknown }; result: Export };
  hand_over: { arguments: { scene: Scene; onto: Scene }; result: Received };
  answer: { arguments: { tab: string }; result: Answered };
  race: { arguments: { tab: string; restart?: boolean }; result: Standing[] };
  check: { arguments: { tab: string; answer: Uint8Array }; result: CheckReport };
  follow: { arguments: { link: string }; result: Received };
  link: { arguments: { scene: Scene }; result: SceneLink };
  link_program: { arguments: { scene: Scene; program: SharedProgram }; result: string };
  handouts: { arguments: { tab: string }; result: Handout[] };
  open_program: { arguments: { tab: string; name: string; data: Uint8Array }; result: OpenedProgram };
  examine: { arguments: { tab: string; language: "python" | "prolog"; scene: Scene | null }; result: Turn | Findings };
  hear: { arguments: { reply: string }; result: Turn | Findings };
  replay: { arguments: { tab: string; moves: string }; result: string };
};
export type Envelope = { request: JobRequest; reply: JobReply };

export const TABS = {
  square: {
    title: "Empty square",
    options: {
      shade: { label: "Shade wherever it fits", default: true },
      y_up: { label: "y grows upward", default: false },
      k: { label: "Side k", default: null },
      height: { label: "Height h", default: null },
      rectangle: { label: "The largest rectangle", default: false },
      circle: { label: "The largest circle", default: false },
      pixels: { label: "Points are pixels", default: false },
      degrees: { label: "Points are longitude and latitude", default: false },
      method: { label: "Method", default: "fast", choices: ["fast", "flush"], titles: ["Sorted bands (fast)", "Flush positions"] },
    },
    menus: { patterns: { uniform: "Uniform", clustered: "Clustered", lattice: "Jittered lattice", "blue-noise": "Blue noise" }, labels: { width: "Width w" }, recipe: { count: "Count", seed: "Seed", low: "From", high: "To" }, formats: { ".txt": "Text", ".csv": "CSV", ".geojson": "GeoJSON" } },
    assigned: true,
  },
  map: {
    title: "Map",
    options: {
      most: { label: "Colors", default: null },
      minimum: { label: "The fewest, with proof", default: false },
      balance: { label: "Balance", default: null, choices: ["count", "area"], titles: ["By count", "By area"] },
      method: { label: "Method", default: "kempe", choices: ["kempe", "index", "most-neighbors", "left-to-right", "dsatur"], titles: ["Kempe chains", "Index order", "Most neighbors first", "Left to right", "DSATUR: fewest colors left"] },
      palette: { label: "Palette", default: "fourfold", choices: ["fourfold", "atlas", "vivid", "gray"], titles: ["Fourfold", "Atlas", "Vivid", "Gray"] },
      links: { label: "Show the neighbor graph", default: false },
      fills: { label: "Your own colors", default: null },
      title: { label: "Title", default: null },
      legend: { label: "Legend", default: false },
      credit: { label: "Credit", default: null },
      adjacency: { label: "Neighbors have", default: "edge", choices: ["edge", "corner"], titles: ["a shared line", "a shared point"] },
      tolerance: { label: "Tolerance, in the file's units", default: null },
      labels: { label: "Label with", default: null },
      group: { label: "One color for each", default: null },
      y_up: { label: "y grows upward", default: false },
    },
    menus: { atlas: { "us-states": "US states", "us-counties": "US counties", "world-countries": "World countries" }, formats: { ".geojson": "GeoJSON", ".gpkg": "GeoPackage", ".csv": "CSV" } },
    assigned: true,
  },
  polyominoes: {
    title: "Polyominoes",
    options: {
      kind: { label: "Kind", default: "free", choices: ["free", "one-sided", "fixed"], titles: ["Free", "One-sided", "Fixed"] },
      count_only: { label: "Count", default: false },
      grid: { label: "Grid", default: "square", choices: ["square", "hex", "triangle", "cube", "king"], titles: ["Squares", "Hexagons", "Triangles", "Cubes", "Squares joined by corners too"] },
      holes: { label: "Holes", default: null, choices: [null, true, false], titles: ["Any", "With", "Without"] },
      symmetry: { label: "Symmetry", default: null },
      max_width: { label: "Fits a width of", default: null },
      max_height: { label: "Fits a height of", default: null },
    },
    menus: { formats: { ".txt": "Pairs", ".pictures.txt": "Text pictures", ".json": "JSON" } },
    assigned: true,
  },
  tiling: {
    title: "Tiling",
    options: { most: { label: "Cover the most cells", default: false }, distinct: { label: "Distinct tilings only", default: false }, moves: { label: "Pieces may", default: "free", choices: ["free", "one-sided", "fixed"], titles: ["Turn and flip", "Turn", "Neither"] }, gaps: { label: "Allow gaps", default: false } },
    menus: {
      presets: {
        "pentominoes-6x10": "Pentominoes, 6 × 10",
        "pentominoes-5x12": "Pentominoes, 5 × 12",
        "pentominoes-4x15": "Pentominoes, 4 × 15",
        "pentominoes-3x20": "Pentominoes, 3 × 20",
        "pentominoes-8x8": "Pentominoes, 8 × 8 with a hole",
        "katamino-5": "Any 5 pentominoes, 5 × 5 (Katamino)",
        kanoodle: "Twelve bead pieces, 5 × 11 (Kanoodle, IQ Puzzler)",
        "iq-puzzler-pro": "Twelve bead pieces, 5 × 11 (IQ Puzzler Pro)",
        calendar: "Calendar",
        "mutilated-chessboard": "Mutilated chessboard",
        hexominoes: "All 35 hexominoes",
        tetrahexes: "Tetrahexes, 4 × 7",
        polyhexes: "Trihexes and tetrahexes in a hexagon",
        hexiamonds: "Hexiamonds, 6 × 6",
        "hexiamonds-4x9": "Hexiamonds, 4 × 9",
        soma: "Seven bent pieces, 3 × 3 × 3 (Soma)",
        bedlam: "Thirteen pieces, 4 × 4 × 4 (Bedlam)",
        tetracubes: "Tetracubes, 2 × 4 × 4",
        "pentominoes-3x4x5": "Solid pentominoes, 3 × 4 × 5",
      },
      groups: {
        "pentominoes-6x10": "Pentominoes",
        "pentominoes-5x12": "Pentominoes",
        "pentominoes-4x15": "Pentominoes",
        "pentominoes-3x20": "Pentominoes",
        "pentominoes-8x8": "Pentominoes",
        "katamino-5": "Pentominoes",
        kanoodle: "Squares",
        "iq-puzzler-pro": "Squares",
        calendar: "Squares",
        "mutilated-chessboard": "Squares",
        hexominoes: "Squares",
        tetrahexes: "Hexagons and triangles",
        polyhexes: "Hexagons and triangles",
        hexiamonds: "Hexagons and triangles",
        "hexiamonds-4x9": "Hexagons and triangles",
        soma: "Cubes",
        bedlam: "Cubes",
        tetracubes: "Cubes",
        "pentominoes-3x4x5": "Cubes",
      },
      grids: { square: "Squares", hex: "Hexagons", triangle: "Triangles", cube: "Cubes", king: "Squares joined by corners too" },
      difficulties: { easy: "Easy", medium: "Medium", hard: "Hard", expert: "Expert" },
      formats: { ".txt": "Text", "-sheet.svg": "Sheet of tilings", "-cards.html": "Challenge cards", "-cutting.svg": "For cutting" },
    },
    assigned: false,
  },
} as const;
export const FILE_BYTES = 536870912;
