/** Jobs for Python. The page pulls: one request is in flight, and long work comes in slices. */

import { signal } from "@preact/signals";
import type { JobProgress, JobReply, JobRequest, Operations } from "../wire.gen.ts";
import { type FromWorker, type Packed, pack, unpack } from "./wire.ts";

export type Operation = keyof Operations;
export type Arguments<O extends Operation> = Operations[O]["arguments"];
export type Result<O extends Operation> = Operations[O]["result"];

/** Python refused the input. The message is for the user. */
export class Refused extends Error {}
export class Cancelled extends Error {}
/** The worker is gone, and all that it held. */
export class Crashed extends Error {}

export interface JobOptions {
  signal?: AbortSignal;
  /** Nobody waits for the job, so cancelling it is no reason to restart a busy worker. */
  background?: boolean;
  onProgress?: (progress: JobProgress) => void;
  /** Resolves when the job may take its next slice. */
  giveWay?: () => Promise<void>;
}

export interface Runner {
  run<O extends Operation>(name: O, args: Arguments<O>, options?: JobOptions): Promise<Result<O>>;
  /** Changes whenever Python starts afresh. */
  readonly generation: number;
}

/** How long a cancelled job may keep the worker before the worker is taken to have hung. */
const CANCEL_PATIENCE_MS = 4000;
const NO_WORKER = "Could not download the worker.";

export class Engine implements Runner {
  readonly state = signal<"loading" | "running" | "failed">("loading");
  readonly downloaded = signal(0);
  readonly failure = signal("");
  generation = 0;

  private worker?: Worker;
  private jobs = 0;
  private turn: Promise<unknown> = Promise.resolve();
  private started = () => {};
  /** Resolves once Python is running. */
  ready = this.nextStart();
  private inFlight?: { resolve(reply: Packed): void; reject(error: Error): void };

  constructor(private readonly spawn: () => Worker) {
    this.start();
  }

  /** Start Python, or try again after it failed to load. */
  start(): void {
    this.state.value = "loading";
    this.worker = this.spawn();
    this.worker.onmessage = ({ data }: MessageEvent<FromWorker>) => this.hear(data);
    this.worker.onerror = (event) => {
      event.preventDefault();
      this.lose(event.message || NO_WORKER);
    };
  }

  /** A job that ends just as it is cancelled still gives its result. */
  async run<O extends Operation>(operation: O, args: Arguments<O>, options: JobOptions = {}) {
    const { signal, onProgress, giveWay } = options;
    const [job, generation] = [++this.jobs, this.generation];
    const stopWatching = options.background ? undefined : this.watchAfterCancel(signal);
    try {
      let reply = await this.ask({ job, operation, arguments: args }, generation);
      while (reply.progress) {
        onProgress?.(reply.progress);
        await giveWay?.();
        const cancelled = signal?.aborted;
        reply = await this.ask({ job, operation: cancelled ? "cancel" : "more" }, generation);
        if (cancelled) throw new Cancelled();
      }
      if (reply.error !== undefined) throw new Refused(reply.error);
      return reply.result as Result<O>;
    } finally {
      stopWatching?.();
    }
  }

  /** A cancelled job may wait behind another's request, so any that gets no reply is a hang. */
  private watchAfterCancel(signal?: AbortSignal): () => void {
    let timer: ReturnType<typeof setTimeout> | undefined;
    const watch = () => {
      const request = this.inFlight;
      timer = setTimeout(() => {
        if (request && request === this.inFlight) this.lose("It stopped answering.");
        else watch();
      }, CANCEL_PATIENCE_MS);
    };
    if (signal?.aborted) watch();
    signal?.addEventListener("abort", watch);
    return () => {
      signal?.removeEventListener("abort", watch);
      clearTimeout(timer);
    };
  }

  private ask(request: JobRequest, generation: number): Promise<JobReply> {
    const reply = this.turn.then(async () => {
      await this.ready;
      if (generation !== this.generation) throw new Crashed(this.failure.value);
      const packed = pack(request);
      return new Promise<Packed>((resolve, reject) => {
        this.inFlight = { resolve, reject };
        this.worker?.postMessage(packed, packed.buffers);
      });
    });
    this.turn = reply.catch(() => {});
    return reply.then(unpack<JobReply>);
  }

  private nextStart(): Promise<void> {
    return new Promise((resolve) => {
      this.started = resolve;
    });
  }

  private hear(message: FromWorker): void {
    if ("loading" in message) {
      this.downloaded.value = message.loading;
    } else if ("ready" in message) {
      this.state.value = "running";
      this.started();
    } else if ("failed" in message) {
      this.lose(message.failed);
    } else {
      this.inFlight?.resolve(message);
      this.inFlight = undefined;
    }
  }

  /** A worker that was running is replaced, as its heap may be spoilt and never shrinks. */
  private lose(cause: string): void {
    if (this.worker) Object.assign(this.worker, { onmessage: null, onerror: null }).terminate();
    this.failure.value = cause;
    if (this.state.value !== "running") {
      this.state.value = "failed";
      return;
    }
    this.generation++;
    this.ready = this.nextStart();
    this.inFlight?.reject(new Crashed(cause));
    this.inFlight = undefined;
    this.start();
  }
}

/**
 * Only a worker that starts from a blob inherits the page's content security policy.
 * Its import is dynamic, since Firefox sends a static one past the service worker.
 */
export function spawnWorker(script: URL, name: string): Worker {
  const [url, failure] = [script.href, { failed: NO_WORKER }].map((value) => JSON.stringify(value));
  const source = `import(${url}).catch(() => postMessage(${failure}));`;
  const blob = new Blob([source], { type: "text/javascript" });
  return new Worker(URL.createObjectURL(blob), { type: "module", name });
}
