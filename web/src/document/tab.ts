/** One tab's share of the editor, with the types that Python gives its scene and its edits. */

import { type Changes, type Export, type PlayerState, TABS, type Tabs } from "../wire.gen.ts";
import type { EditOptions, Editor, Gesture } from "./editor.ts";
import type { Answer } from "./scene.ts";

export type TabName = keyof Tabs;
export type SceneOf<N extends TabName> = Readonly<Tabs[N]["saved"] & Tabs[N]["options"]>;
export type EditOf<N extends TabName> = Tabs[N]["edit"];

export interface Option {
  label: string;
  default: unknown;
  choices?: readonly unknown[];
  titles?: readonly string[];
}

export class Tab<N extends TabName> {
  readonly menus: (typeof TABS)[N]["menus"];
  readonly options: (typeof TABS)[N]["options"] & Record<string, Option>;
  private readonly defaults;

  constructor(
    readonly editor: Editor,
    readonly name: N,
  ) {
    this.menus = TABS[name].menus;
    this.options = TABS[name].options;
    const stated = Object.entries<Option>(this.options);
    this.defaults = Object.fromEntries(stated.map(([key, option]) => [key, option.default]));
  }

  /** The saved fields, with the default of each option that is not among them. */
  get scene(): SceneOf<N> {
    const saved: object = this.editor.snapshot.value.scenes[this.name];
    return { ...this.defaults, ...saved } as SceneOf<N>;
  }

  get answer() {
    type Watched = { lesson?: PlayerState & { picture: Tabs[N]["step"] } };
    return this.editor.answers.value[this.name] as (Watched & Answer) | undefined;
  }

  edit(edit: EditOf<N>, options?: EditOptions): void {
    this.editor.edit(edit, options, this.name);
  }

  set(changes: Changes<Tabs[N]["options"]>, options?: EditOptions): void {
    this.edit({ type: "set", changes } as EditOf<N>, options);
  }

  gesture(): Gesture<EditOf<N>> {
    return this.editor.gesture();
  }

  export(ending: string, shown: Tabs[N]["shown"], use: (file: Export) => void): void {
    this.editor.query("export", { tab: this.name, ending, shown }, (file) => {
      this.editor.notes.value = file.notes ?? [];
      use(file);
    });
  }

  /** Pass the scene to another tab, and go there. */
  handOver(to: TabName): void {
    this.editor.receive("hand_over", () => {
      const { scenes } = this.editor.snapshot.value;
      return { scene: scenes[this.name], onto: scenes[to] };
    });
  }
}
