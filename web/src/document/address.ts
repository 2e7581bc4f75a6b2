/** The address bar, whose fragment is always the scene in view. */

import { signal } from "@preact/signals";
import type { Runner } from "../engine/engine.ts";
import type { Editor } from "./editor.ts";
import type { Scene } from "./scene.ts";

/** Safari throws past 100 writes in 30 seconds, so after a burst the writes are spaced out. */
const BURST = 30;
const BURST_MS = 30_000;
const SPACING_MS = 500;
const POLL_MS = 20;

export class AddressBar {
  readonly tooLarge = signal(false);
  private readonly fragments = new WeakMap<Scene, string | null>();
  private writes: number[] = [];
  private writing?: AbortController;

  constructor(
    private readonly editor: Editor,
    private readonly runner: Runner,
    private readonly onWrite: () => void,
  ) {}

  start(): void {
    addEventListener("hashchange", () => this.follow());
    this.editor.scene.subscribe(() => void this.write());
  }

  /** Open the link that is in the address bar. */
  follow(): void {
    const link = location.hash;
    if (link.length > 1) this.editor.receive("follow", () => ({ link }));
    void this.write();
  }

  /** The link to the scene in view, or null if the scene is too large for one. */
  async link(): Promise<string | null> {
    await this.editor.queue.settled();
    const fragment = await this.fragment(this.editor.scene.value);
    return fragment && `${location.href.split("#")[0]}#${fragment}`;
  }

  private async fragment(scene: Scene, signal?: AbortSignal): Promise<string | null> {
    if (!this.fragments.has(scene)) {
      const reply = await this.runner.run<{ fragment: string | null }>(
        "link",
        { scene },
        { signal, background: true },
      );
      this.fragments.set(scene, reply.fragment);
    }
    return this.fragments.get(scene) ?? null;
  }

  /** A link that is still being opened stays in the bar, so that a reload cannot lose it. */
  private async write(): Promise<void> {
    this.writing?.abort();
    this.writing = new AbortController();
    const { signal } = this.writing;
    this.writes = this.writes.filter((time) => time > Date.now() - BURST_MS);
    if (this.writes.length >= BURST) await pause(SPACING_MS);
    await pause(0);
    while (!this.editor.steady && !signal.aborted) await pause(POLL_MS);
    if (signal.aborted) return;
    const fragment = await this.fragment(this.editor.scene.peek(), signal).catch(() => undefined);
    if (fragment === undefined || signal.aborted) return;
    this.tooLarge.value = fragment === null;
    const hash = fragment ? `#${fragment}` : "";
    history.replaceState(null, "", location.pathname + location.search + hash);
    this.writes.push(Date.now());
    this.onWrite();
  }
}

function pause(ms: number): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve, ms));
}
