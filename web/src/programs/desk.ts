/** One tab's program: its text, where that came from, and what running it showed. */

import { signal } from "@preact/signals";
import { bytesOf, copy, download } from "../document/files.ts";
import { Cancelled } from "../engine/engine.ts";
import type { Shell } from "../shell/shell.ts";
import type { Findings, Handout, Scene, SharedProgram } from "../wire.gen.ts";
import { examine } from "./examination.ts";
import { KeptText } from "./texts.ts";

export type Language = Handout["language"];

export interface Note {
  text: string;
  alarm?: boolean;
  /** The text that was replaced, to be had back. */
  before?: string;
}

const SLOW_MS = 3000;

export class Desk {
  readonly language;
  readonly note = signal<Note | undefined>(undefined);
  /** What was found, of which text, and for Run on which scene. */
  readonly outcome = signal<(Findings & { source: string; scene?: Scene }) | undefined>(undefined);
  /** Run's picture lies over the stage. */
  readonly showing = signal(false);
  readonly doing = signal("");
  /** Run is taking long on the scene in view, or ran out of time. */
  readonly slow = signal(false);
  private readonly kept;
  private readonly chosen;
  private running?: AbortController;
  private finished?: Promise<void>;

  constructor(
    readonly shell: Shell,
    readonly tab: string,
    readonly handouts: Handout[],
  ) {
    this.kept = handouts.map(({ language }) => ({
      draft: new KeptText("localStorage", `${tab} ${language}`),
      linked: new KeptText("sessionStorage", `${tab} ${language}`),
    }));
    this.chosen = new KeptText("localStorage", `${tab} language`);
    this.language = signal(this.handoutFor(this.chosen.text.value).language);
  }

  get handout(): Handout {
    return this.handoutFor(this.language.value);
  }

  private get texts() {
    return this.kept[this.handouts.indexOf(this.handout)];
  }

  /** A link's program is in the editor. The user's own draft waits behind it. */
  get isLinked(): boolean {
    return this.texts.linked.text.value !== undefined;
  }

  get inHand(): KeptText {
    return this.isLinked ? this.texts.linked : this.texts.draft;
  }

  get source(): string {
    return this.inHand.text.value ?? this.handout.starter;
  }

  choose(language: Language): void {
    this.clear();
    this.language.value = language;
    this.chosen.write(language);
    this.chosen.atRisk.value = false;
  }

  receive({ language, source }: SharedProgram): void {
    this.choose(language);
    this.texts.linked.write(source);
  }

  leaveLink(): void {
    this.clear();
    this.texts.linked.write(undefined);
  }

  keepLink(): void {
    const { source } = this;
    this.leaveLink();
    this.replace(source, "It has taken the place of your draft.");
  }

  restoreStarter(): void {
    this.replace(this.handout.starter, "The starter is back.");
  }

  open(file: File): Promise<void> {
    return this.attempt(async () => {
      const request = { tab: this.tab, name: file.name, data: await bytesOf(file) };
      const { language, source } = await this.shell.parts.engine.run("open_program", request);
      this.choose(language ?? this.language.value);
      this.leaveLink();
      this.replace(source, `Opened ${file.name}.`);
    });
  }

  save(): void {
    download(this.handout.file, this.source);
    this.inHand.atRisk.value = false;
  }

  copyLink(): Promise<void> {
    return this.attempt(async () => {
      const program = { language: this.language.value, source: this.source };
      const request = { scene: await this.scene(), program };
      const fragment = await this.shell.parts.engine.run("link_program", request);
      const copied = await copy(`${location.href.split("#")[0]}#${fragment}`);
      if (!copied) throw new Error("The link could not be copied.");
      this.note.value = { text: "Link copied. It holds this program and the scene." };
    });
  }

  run(): Promise<void> {
    return this.sit(() => this.scene());
  }

  test(): Promise<void> {
    return this.sit(async () => undefined);
  }

  stop(): void {
    this.running?.abort();
  }

  /** A tab's first scene shows off a fast method, and is too much for a plain program. */
  async runSmall(): Promise<void> {
    this.stop();
    await this.finished;
    this.shell.parts.editor.edit({ type: "small_example" }, { fresh: true });
    await this.run();
  }

  /** Open the player on what the program did to the scene in view. */
  watch(moves: string): void {
    const { editor, player } = this.shell.parts;
    this.showing.value = false;
    editor.query("replay", { tab: this.tab, moves }, (method) => {
      player.move({ method });
      player.toggle();
    });
  }

  private async sit(where: () => Promise<Scene | undefined>): Promise<void> {
    if (this.running) return;
    this.clear();
    this.running = new AbortController();
    const { tab, handout, source } = this;
    const { signal } = this.running;
    let timer: ReturnType<typeof setTimeout> | undefined;
    const tell = (doing: string) => {
      this.doing.value = doing;
      clearTimeout(timer);
      if (doing !== "Running") return;
      timer = setTimeout(() => {
        this.slow.value = true;
      }, SLOW_MS);
    };
    tell("Getting ready");
    this.finished = this.attempt(async () => {
      const scene = await where();
      const sitting = { tab, handout, source, scene, signal, tell };
      const findings = await examine(this.shell.parts.engine, sitting);
      if (signal.aborted) throw new Cancelled();
      this.outcome.value = { ...findings, source, scene };
      this.showing.value = scene !== undefined;
      this.slow.value &&= findings.trials[0].result === "timeout";
    }).then(() => {
      this.running = undefined;
      tell("");
    });
    await this.finished;
  }

  private async scene(): Promise<Scene> {
    const { editor } = this.shell.parts;
    await editor.queue.applied();
    return editor.snapshot.value.scenes[this.tab];
  }

  private handoutFor(language: string | undefined): Handout {
    return this.handouts.find((one) => one.language === language) ?? this.handouts[0];
  }

  private replace(source: string, text: string): void {
    const before = this.source;
    this.clear();
    this.inHand.write(source);
    this.note.value = { text, before: before === source ? undefined : before };
  }

  private clear(): void {
    this.stop();
    this.slow.value = false;
    this.note.value = this.outcome.value = undefined;
  }

  private async attempt(work: () => Promise<void>): Promise<void> {
    try {
      await work();
    } catch (error) {
      if (error instanceof Cancelled) this.note.value ??= { text: "Stopped." };
      else this.note.value = { text: (error as Error).message, alarm: true };
    }
  }
}
