/** Tasks, run one at a time and in order, with progress and Cancel for the slow ones. */

import { signal } from "@preact/signals";
import type { JobOptions } from "../engine/engine.ts";
import type { JobProgress } from "../wire.gen.ts";

export interface Task {
  run(options: JobOptions): Promise<void>;
  fail(error: unknown): void;
  /** The task is a step of a gesture that is still going on. */
  live?: boolean;
  /** The task makes needless the one before it in the same series. */
  series?: object;
  /** The task may renumber what is on the stage, so the pointer cannot be trusted until it ends. */
  renumbers?: boolean;
  /** The task only works out an answer, and gives way to any other. */
  optional?: boolean;
  /** The task changes the scene at once, and the rest of its time goes on the picture. */
  redraws?: boolean;
  /** The task goes on with the slow work of the one before, so its progress shows at once. */
  resumes?: boolean;
  /** The task brings the scene that the visitor came for, and the one in hand only stands in. */
  awaited?: boolean;
}

/** Work that takes longer than this shows its progress, and yields to the user. */
export const SLOW_MS = 300;
/** Python reports after every slice, and drawing each report would take time from it. */
const PROGRESS_MS = 100;
const WORKING: JobProgress = { task: "Working", done: null };

export class Queue {
  readonly busy = signal(false);
  /** Set only while the running task is slow. */
  readonly progress = signal<JobProgress | null>(null);
  private latest = WORKING;
  private waiting: Task[] = [];
  private running?: { task: Task; abort: AbortController };
  private watchers: { patient: boolean; resolve(): void }[] = [];

  /** `idle` gives the optional task that is due, if any. It also runs between live steps. */
  constructor(private readonly idle: () => Task | undefined) {}

  get tasks(): Task[] {
    return this.running ? [this.running.task, ...this.waiting] : this.waiting;
  }

  /** Whether anything but an answer is pending. */
  get editing(): boolean {
    return this.tasks.some((task) => !task.optional);
  }

  /** Whether cancelling the running task would keep a change out of the scene. */
  get changing(): boolean {
    const task = this.running?.task;
    return task !== undefined && !task.optional && !task.redraws;
  }

  /** A step of a gesture or a series replaces the one before it, if that has not begun. */
  add(task: Task): void {
    const last = this.waiting.at(-1);
    if ((task.live && last?.live) || (task.series && task.series === last?.series))
      this.waiting.pop();
    this.waiting.push(task);
    if (this.running?.task.optional && (!task.live || this.progress.value)) this.cancel();
    else if (this.running?.task.redraws && task.redraws && this.progress.value) this.cancel();
    this.wake();
  }

  cancel(): void {
    this.running?.abort.abort();
  }

  /** Resolves when every edit so far is in the scene, or as soon as one turns out to be slow. */
  settled(): Promise<void> {
    return this.watch(false);
  }

  /** Resolves when every edit so far is in the scene, however long that takes. */
  applied(): Promise<void> {
    return this.watch(true);
  }

  wake(): void {
    if (!this.busy.value) void this.drain();
  }

  private async drain(): Promise<void> {
    this.busy.value = true;
    let last: Task | undefined;
    for (let task = this.next(last); task; task = this.next(last)) {
      await this.perform(task);
      last = task;
    }
    this.busy.value = false;
  }

  private next(last?: Task): Task | undefined {
    const first = this.waiting[0];
    const answerFirst = !first || (first.live && !last?.optional);
    return (answerFirst ? this.idle() : undefined) ?? this.waiting.shift();
  }

  private async perform(task: Task): Promise<void> {
    const abort = new AbortController();
    if (!task.resumes) this.latest = WORKING;
    const onProgress = (progress: JobProgress) => {
      this.latest = progress;
    };
    const showProgress = () => {
      this.progress.value = this.latest;
      timer = setTimeout(showProgress, PROGRESS_MS);
    };
    let timer = setTimeout(
      () => {
        showProgress();
        if (task.optional && this.waiting.length) abort.abort();
        this.tellWatchers();
      },
      task.resumes ? 0 : SLOW_MS,
    );
    if (task.resumes) this.progress.value = this.latest;
    this.running = { task, abort };
    try {
      await task.run({ signal: abort.signal, onProgress });
    } catch (error) {
      task.fail(error);
    }
    clearTimeout(timer);
    this.running = undefined;
    this.progress.value = null;
    this.tellWatchers();
  }

  private watch(patient: boolean): Promise<void> {
    return new Promise((resolve) => {
      this.watchers.push({ patient, resolve });
      this.tellWatchers();
    });
  }

  private tellWatchers(): void {
    const mayGoOn = this.progress.value && !this.tasks.some((task) => task.awaited);
    for (const watcher of this.watchers.splice(0)) {
      if (!this.editing || (mayGoOn && !watcher.patient)) watcher.resolve();
      else this.watchers.push(watcher);
    }
  }
}
