/**
 * Keeps the scenes, Python and the pictures in step.
 *
 * Edits, Undo and Open all wait in one queue, so no reply can overtake another.
 * The page owns the scenes and Python only holds copies: after a refusal, a
 * cancel or a crash, the copy is forgotten and loaded again.
 */

import { computed, signal } from "@preact/signals";
import type { Arguments, JobOptions, Result, Runner } from "../engine/engine.ts";
import { Cancelled, Refused } from "../engine/engine.ts";
import type { Committed, SharedProgram } from "../wire.gen.ts";
import { Copies } from "./copies.ts";
import { History } from "./history.ts";
import { Queue, type Task } from "./queue.ts";
import type { Answer, Edit, Scene, Snapshot, Update } from "./scene.ts";
import { committed, differOnlyInPlayer } from "./scene.ts";

/** A run of edits that is undone as one. Each edit supersedes the one before. */
export interface Gesture<E = Edit> {
  update(edit: E): void;
  finish(): void;
  cancel(): void;
  /** False once it has ended, failed, or been ended by another edit. */
  active(): boolean;
}

export interface EditOptions {
  /** The numbers of the points or tiles may change. */
  renumbers?: boolean;
  /** It makes a new scene. */
  fresh?: boolean;
  /** It says where a thing is and not how far it moves, so a held key's next edit may replace it. */
  absolute?: boolean;
  /** It only tidies up after the edit before it, so it is no step of Undo. */
  unrecorded?: boolean;
}

type Making = EditOptions & { hold?: object; unfinished?: boolean };

export class Editor {
  readonly snapshot;
  readonly tab = computed(() => this.snapshot.value.tab);
  readonly scene = computed(() => this.snapshot.value.scenes[this.tab.value]);
  readonly answers = signal<Readonly<Record<string, Answer | undefined>>>({});
  readonly notes = signal<readonly string[]>([]);
  readonly problem = signal("");
  /** The page was opened by a link that failed, so the scene in hand is not the one asked for. */
  readonly astray = signal(false);
  /** A program that came with a link, until the program editor takes it. */
  readonly linked = signal<(SharedProgram & { tab: string }) | undefined>(undefined);
  readonly history = new History();
  readonly queue = new Queue(() => this.dueAnswer());
  /** Stands for the press of a key, for as long as the key is down. */
  hold?: object;

  private readonly copies;
  private readonly answered = new Set<string>();
  private gestureInHand?: Gesture;
  private fieldInHand?: string;
  private awaitsLink = false;

  constructor(
    private readonly runner: Runner,
    private readonly show: (tab: string, update: Update) => void,
    snapshot: Snapshot,
    private readonly spares: Snapshot["scenes"] = {},
  ) {
    this.snapshot = signal(snapshot);
    this.copies = new Copies(runner, () => this.queue.progress.value !== null);
  }

  /** Whether the numbers of the points and tiles on the stage are still good. */
  get steady(): boolean {
    return !this.astray.peek() && !this.queue.tasks.some((task) => task.renumbers);
  }

  get gesturing(): boolean {
    return this.gestureInHand !== undefined;
  }

  select(tab: string): void {
    if (tab === this.tab.value) return;
    this.gestureInHand?.finish();
    if (this.queue.tasks[0]?.optional || this.queue.progress.value) this.queue.cancel();
    this.snapshot.value = { ...this.snapshot.value, tab };
    this.clearMessages();
    this.queue.wake();
  }

  /** A whole edit. It may be made just as the user leaves its tab. */
  edit(edit: Edit, how: EditOptions = {}, tab = this.tab.value): void {
    const [hold, field] = [this.hold, this.fieldInHand];
    this.enqueue({
      run: (options) => this.send(tab, edit, { ...how, hold }, options),
      fail: this.failure(tab, field),
      renumbers: how.renumbers || how.fresh,
      series: how.absolute ? hold : undefined,
    });
  }

  /** If an edit that `act` makes is refused, the message names this field. */
  fromField(label: string, act: () => void): void {
    this.fieldInHand = label;
    act();
    this.fieldInHand = undefined;
  }

  gesture(): Gesture {
    this.gestureInHand?.finish();
    const [tab, hold] = [this.tab.value, this.hold];
    let broken = false;
    const fail = (error: unknown) => {
      broken = true;
      this.failure(tab)(error);
    };
    const step = (edit: Edit | null) => async (options: JobOptions) => {
      if (!broken) await this.send(tab, edit, { hold, unfinished: edit !== null }, options);
    };
    const end = (run: Task["run"]) => {
      if (this.gestureInHand !== gesture) return;
      this.gestureInHand = undefined;
      this.queue.add({ run, fail });
    };
    const gesture: Gesture = {
      update: (edit) => {
        if (this.gestureInHand === gesture) this.queue.add({ run: step(edit), fail, live: true });
      },
      finish: () => end(step(null)),
      cancel: () => end(async () => this.forget(tab)),
      active: () => this.gestureInHand === gesture && !broken,
    };
    this.gestureInHand = gesture;
    this.clearMessages();
    return gesture;
  }

  /** Open files in the tab in view. A saved scene picks its own tab. */
  open(read: () => Promise<[name: string, data: Uint8Array][]>): void {
    const tab = this.tab.value;
    const run = async (options: JobOptions) => {
      const files = await read();
      await this.synchronizeAnyhow(tab, options);
      const reply = await this.runner.run("open", { tab, files }, options);
      if ("scene" in reply) await this.adopt(reply.scene, options);
      else this.accept(tab, reply, { fresh: true });
    };
    this.enqueue({ run, fail: this.failure(tab), renumbers: true });
  }

  /** The next scene to be received is the one that the visitor came for. */
  awaitLink(): void {
    this.awaitsLink = true;
  }

  /** Open the scene that an operation gives, such as that of a link. */
  receive<O extends "follow" | "hand_over">(operation: O, args: () => Arguments<O>): void {
    const awaited = this.awaitsLink;
    this.awaitsLink = false;
    const run = async (options: JobOptions) => {
      const { scene, program } = await this.runner.run(operation, args(), options);
      await this.adopt(scene, options);
      if (program) this.linked.value = { ...program, tab: scene.type };
    };
    const failure = this.failure(this.tab.value);
    const fail = (error: unknown) => {
      this.astray.value = awaited;
      failure(error);
    };
    this.enqueue({ run, fail, renumbers: true, awaited });
  }

  /** Open a scene, as a step of Undo. */
  take(scene: Scene): void {
    const run = (options: JobOptions) => this.adopt(scene, options);
    this.enqueue({ run, fail: this.failure(this.tab.value), renumbers: true });
  }

  /** Ask Python something about a tab's scene, once the edits before are in it. */
  query<O extends "export" | "check" | "replay">(
    operation: O,
    args: Arguments<O>,
    use: (reply: Result<O>) => void,
  ): void {
    const run = async (options: JobOptions) => {
      await this.synchronize(args.tab, options);
      use(await this.runner.run(operation, args, options));
    };
    this.enqueue({ run, fail: this.failure(args.tab) });
  }

  /** Run the race on, out of the queue. Gives nothing while Python's copy is unsettled. */
  async race(restart: boolean): Promise<Result<"race"> | undefined> {
    if (this.queue.editing || !this.copies.has(this.scene.value)) return undefined;
    return this.runner.run("race", { tab: this.tab.value, restart });
  }

  /** An edit that is unfinished or slow is what the user means to take back. */
  undo(): void {
    if (this.gestureInHand) this.gestureInHand.cancel();
    else if (this.queue.progress.value && this.queue.changing) this.cancel();
    else this.travel(() => this.history.undo());
  }

  redo(): void {
    this.travel(() => this.history.redo());
  }

  cancel(): void {
    if (this.queue.changing) this.notes.value = ["Cancelled. Nothing has changed."];
    else this.giveUp(this.tab.value, "Cancelled.");
    this.queue.cancel();
  }

  /** Work out the answer again, after it was cancelled. */
  retry(): void {
    this.problem.value = "";
    this.answered.delete(this.tab.value);
    this.queue.wake();
  }

  /** Draw and announce an answer. */
  announce(tab: string, answer: Answer): void {
    this.show(tab, answer);
    this.answers.value = { ...this.answers.value, [tab]: answer };
  }

  clearMessages(): void {
    this.problem.value = "";
    this.notes.value = [];
    this.astray.value = false;
  }

  private enqueue(task: Task): void {
    this.gestureInHand?.finish();
    this.clearMessages();
    this.queue.add(task);
  }

  private travel(destination: () => Snapshot | undefined): void {
    const run = async (options: JobOptions) => {
      const [before, after] = [this.snapshot.value, destination()];
      if (!after) return;
      for (const tab in after.scenes) {
        if (after.scenes[tab] !== before.scenes[tab]) this.forget(tab);
      }
      this.snapshot.value = after;
      await this.synchronize(after.tab, options);
    };
    const fail = (error: unknown) => this.failToAnswer(this.tab.value, error);
    this.enqueue({ run, fail, renumbers: true, redraws: true });
  }

  private async send(tab: string, edit: Edit | null, how: Making, options: JobOptions) {
    await (how.fresh ? this.synchronizeAnyhow(tab, options) : this.synchronize(tab, options));
    const reply = await this.runner.run("edit", { tab, edit, commit: !how.unfinished }, options);
    if (edit) this.answered.delete(tab);
    if ("changed" in reply) return this.accept(tab, reply, how);
    this.display(tab, reply.update);
    if (reply.answer) this.settle(tab, reply.answer);
  }

  private async adopt(scene: Scene, options: JobOptions): Promise<void> {
    this.forget(scene.type);
    const reply = await this.runner.run("load", { scene, whole: true }, options);
    this.accept(scene.type, reply, { fresh: true }, this.tab.value);
    this.snapshot.value = { ...this.snapshot.value, tab: scene.type };
  }

  /** Make a finished edit a step of history. Undoing it returns to the tab `from`. */
  private accept(tab: string, reply: Committed, how: Making, from = tab): void {
    const { fresh, unrecorded, hold } = how;
    const before = this.snapshot.value;
    const scene = committed(before.scenes[tab], reply);
    this.copies.note(scene);
    this.display(tab, { ...reply.update, fresh });
    if (scene === before.scenes[tab]) return;
    const scenes = { ...before.scenes, [tab]: scene };
    this.answered.delete(tab);
    const minor = unrecorded || (!fresh && differOnlyInPlayer(before.scenes[tab], scene));
    if (!minor) this.history.record({ ...before, tab: from }, { tab, scenes }, hold);
    this.snapshot.value = { ...before, scenes };
  }

  private display(tab: string, update: Update): void {
    this.show(tab, update);
    if (update.notes) this.notes.value = update.notes;
    if (update.problem) this.problem.value = update.problem;
  }

  /** See that Python holds the tab's scene. */
  private async synchronize(tab: string, options: JobOptions): Promise<void> {
    const scene = this.snapshot.value.scenes[tab];
    if (!this.copies.has(scene)) this.show(tab, await this.copies.load(scene, options));
  }

  /** A scene that will not load, or that takes too long to, must not block a new one. */
  private async synchronizeAnyhow(tab: string, options: JobOptions): Promise<void> {
    const hopeless = () =>
      this.spares[tab] && this.copies.gaveUpOn(this.snapshot.value.scenes[tab]);
    try {
      if (!hopeless()) return await this.synchronize(tab, options);
    } catch (error) {
      if (!(error instanceof Refused && hopeless())) throw error;
    }
    await this.adopt(this.spares[tab], options);
  }

  private dueAnswer(): Task | undefined {
    const tab = this.tab.value;
    if (this.answered.has(tab)) return undefined;
    const run = async (options: JobOptions) => {
      await this.synchronize(tab, options);
      this.settle(tab, await this.runner.run("answer", { tab }, options));
    };
    const resumes = this.answers.peek()[tab]?.provisional;
    return { run, fail: (error) => this.failToAnswer(tab, error), optional: true, resumes };
  }

  /** It is not tried again unasked, or a scene that crashes Python would do so for ever. */
  private failToAnswer(tab: string, error: unknown): void {
    if (error instanceof Cancelled || this.answered.has(tab)) return;
    this.problem.value = explain(error);
    this.giveUp(tab, "No answer.");
  }

  private giveUp(tab: string, sentence: string): void {
    this.settle(tab, { status: "stopped", sentence, interrupted: true });
  }

  /** A provisional answer is shown, and then the question is asked again. */
  private settle(tab: string, answer: Answer): void {
    if (!answer.provisional) this.answered.add(tab);
    this.announce(tab, answer);
  }

  private failure(tab: string, field?: string): Task["fail"] {
    return (error) => {
      this.forget(tab);
      if (!(error instanceof Cancelled)) this.problem.value = explain(error, field);
    };
  }

  private forget(tab: string): void {
    this.copies.forget(tab);
    this.answered.delete(tab);
  }
}

/** A refusal of what was typed names its field, as Python does already for an option. */
function explain(error: unknown, field = ""): string {
  const message = error instanceof Error ? error.message : String(error);
  if (error instanceof Refused) return message.startsWith(field) ? message : `${field}: ${message}`;
  return `Python had to restart, and your scene is as it was. ${message}`;
}
