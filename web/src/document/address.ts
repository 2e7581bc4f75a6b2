/** The address bar, whose fragment is always the link to the scene in view. */

import { signal } from "@preact/signals";
import type { Engine } from "../engine/engine.ts";
import type { Scene, SceneLink } from "../wire.gen.ts";
import type { Editor } from "./editor.ts";

/** Safari throws past 100 writes in 30 seconds, so after a burst the writes are spaced out. */
const BURST = 30;
const BURST_MS = 30_000;
const SPACING_MS = 500;
const POLL_MS = 20;
/** For so long, the answer has Python to itself. */
const HEAD_START_MS = 400;

export class AddressBar {
  /** Whether the scene in view could be had again, with nothing lost, from the address alone. */
  readonly holdsAll = signal(true);
  private readonly links = new WeakMap<Scene, SceneLink>();
  private writes: number[] = [];
  private writing?: AbortController;
  /** The fragment last read or written. A new one is in the bar a while before `hashchange`. */
  private known = location.hash;

  constructor(
    private readonly editor: Editor,
    private readonly engine: Engine,
    private readonly onWrite: () => void,
  ) {}

  start(): void {
    addEventListener("hashchange", () => this.follow());
    this.editor.scene.subscribe(() => void this.write());
  }

  /** Open the link in the address bar, unless it is only a lesser copy of the scene in view. */
  follow(): void {
    const link = location.hash;
    this.known = link;
    const own = this.links.get(this.editor.scene.peek());
    const isLesser = own && !own.whole && link === `#${own.fragment}`;
    if (link.length > 1 && !isLesser) this.editor.receive("follow", () => ({ link }));
    void this.write();
  }

  /** The link to the scene in view, or null if the scene is too large for one. */
  async link(): Promise<string | null> {
    await this.editor.queue.settled();
    const { fragment } = await this.linkTo(this.editor.scene.value);
    return fragment && `${location.href.split("#")[0]}#${fragment}`;
  }

  /** A large scene's link takes many slices, which would make a drag stutter. */
  private async linkTo(scene: Scene, signal?: AbortSignal): Promise<SceneLink> {
    const giveWay = async () => {
      while (this.editor.gesturing && signal?.aborted === false) await pause(POLL_MS);
    };
    const link =
      this.links.get(scene) ??
      (await this.engine.run("link", { scene }, { signal, giveWay, background: true }));
    this.links.set(scene, link);
    return link;
  }

  /** A link that is still being opened stays in the bar, so that a reload cannot lose it. */
  private async write(): Promise<void> {
    this.writing?.abort();
    this.writing = new AbortController();
    const { signal } = this.writing;
    await this.engine.ready;
    const due = Date.now() + HEAD_START_MS;
    this.writes = this.writes.filter((time) => time > Date.now() - BURST_MS);
    if (this.writes.length >= BURST) await pause(SPACING_MS);
    await pause(0);
    const isEarly = () => this.editor.queue.busy.peek() && Date.now() < due;
    while ((!this.editor.steady || isEarly()) && !signal.aborted) await pause(POLL_MS);
    if (signal.aborted) return;
    const link = await this.linkTo(this.editor.scene.peek(), signal).catch(() => undefined);
    if (!link || signal.aborted || location.hash !== this.known) return;
    this.holdsAll.value = link.whole && link.fragment !== null;
    const hash = link.fragment ? `#${link.fragment}` : "";
    history.replaceState(null, "", location.pathname + location.search + hash);
    this.known = location.hash;
    this.writes.push(Date.now());
    this.onWrite();
  }
}

function pause(ms: number): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve, ms));
}
