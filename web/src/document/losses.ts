/** What a reload would lose. Without a draft, only what the address bar holds comes back. */

import { computed, signal } from "@preact/signals";
import type { AddressBar } from "./address.ts";
import type { Drafts } from "./drafts.ts";
import type { Editor } from "./editor.ts";
import { download } from "./files.ts";
import { type Scene, sceneText } from "./scene.ts";

export class Losses {
  private readonly downloaded = new WeakSet<Scene>();
  private readonly warnedTabs = signal<readonly string[]>([]);

  /** The user is told once for each tab. */
  readonly untold = computed(() =>
    this.atRisk().some((scene) => !this.warnedTabs.value.includes(scene.type)),
  );

  constructor(
    private readonly editor: Editor,
    private readonly drafts: Drafts,
    private readonly address: AddressBar,
  ) {
    addEventListener("beforeunload", (event) => {
      if (this.atRisk().length || this.inTransit()) event.preventDefault();
    });
  }

  dismiss(): void {
    this.warnedTabs.value = [...this.warnedTabs.value, ...this.atRisk().map(({ type }) => type)];
  }

  download(scenes = this.atRisk()): void {
    for (const scene of scenes) {
      download(`${scene.type}.fourfold`, sceneText(scene));
      this.downloaded.add(scene);
    }
    this.warnedTabs.value = [...this.warnedTabs.value];
  }

  private atRisk(): Scene[] {
    const unsaved = this.drafts.unsaved.value;
    if (!unsaved) return [];
    const linked = this.address.holdsAll.value ? unsaved.tab : undefined;
    const scenes = Object.values(unsaved.scenes);
    return scenes.filter((scene) => scene.type !== linked && !this.downloaded.has(scene));
  }

  /** A finished edit is on its way to the draft. Slow work is left free to be reloaded away. */
  private inTransit(): boolean {
    const { tasks, progress } = this.editor.queue;
    const editing = !progress.value && tasks.some((task) => !task.optional && !task.live);
    return editing || this.drafts.writing;
  }
}
