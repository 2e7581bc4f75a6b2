/**
 * Where a student's code runs: a worker, started by a sandboxed frame.
 *
 * The worker takes after the frame. Its origin is opaque, so the browser gives it no storage and no
 * hold on the page, and its policy names no address, so it can load and send nothing. All that it
 * needs comes by message, which is also why it works offline.
 */

import { keepOptionalFiles } from "../offline/keep.ts";
import type { Language } from "./desk.ts";
import type { Files, FromSandbox, Program, ToSandbox } from "./serve.ts";

const FILES: Record<Language, string[]> = {
  python: ["pyodide.asm.wasm", "stdlib.zip", "numpy.zip"],
  prolog: ["prolog-swipl-web.wasm", "prolog-swipl-web.data"],
};

/** The frame obeys the page's policy as well, so index.html has the hash of this text. */
const SCRIPT =
  "onmessage=({data,ports})=>{onmessage=null;" +
  "(self.worker=new Worker(URL.createObjectURL(new Blob([data])))).postMessage(0,ports)}";
const POLICY =
  "default-src 'none'; script-src 'unsafe-inline' 'wasm-unsafe-eval'; worker-src blob:";
const FRAME = `<meta http-equiv="Content-Security-Policy" content="${POLICY}"><script>${SCRIPT}</script>`;

const STARTING_SECONDS = 60;
/** A runner stops most programs at their limit by itself, and then has more to tell. */
const GRACE_SECONDS = 2;
const LOADING_SECONDS = 10;

/** The worker did not reply. It is of no more use. */
export class Lost extends Error {
  constructor(
    readonly mishap: "timeout" | "crashed",
    message: string,
  ) {
    super(message);
  }
}

/** One worker, for one program. */
export class Sandbox {
  readonly started: Promise<unknown>;
  private readonly frame = document.createElement("iframe");
  private readonly channel = new MessageChannel();
  private readonly closing = new AbortController();
  private loaded = false;

  constructor(readonly language: Language) {
    this.started = this.start();
    this.started.catch(() => {}); // It is told to whoever waits for it.
  }

  call(program: Program, call: string, seconds: number): Promise<string> {
    const extra = this.loaded ? GRACE_SECONDS : LOADING_SECONDS;
    this.loaded = true;
    return this.ask({ program, call }, seconds + extra);
  }

  /** A worker ends with its frame, whatever it is doing. */
  close(): void {
    this.closing.abort();
    this.channel.port1.close();
    this.frame.remove();
  }

  private async start(): Promise<void> {
    const names = [`${this.language}-worker.js`, ...FILES[this.language]];
    const [script, ...contents] = await Promise.all(names.map(download));
    if (this.language === "prolog") keepOptionalFiles();
    this.closing.signal.throwIfAborted();
    this.frame.sandbox.add("allow-scripts");
    await new Promise((onload) => {
      document.body.append(Object.assign(this.frame, { hidden: true, srcdoc: FRAME, onload }));
    });
    this.frame.contentWindow?.postMessage(script, "*", [this.channel.port2]);
    const files: Files = Object.fromEntries(contents.map((data, i) => [names[i + 1], data]));
    await this.ask({ files }, STARTING_SECONDS, contents);
  }

  private ask(message: ToSandbox, seconds: number, transfer: ArrayBuffer[] = []): Promise<string> {
    const port = this.channel.port1;
    let timer: ReturnType<typeof setTimeout>;
    return new Promise<string>((resolve, reject) => {
      const lose = (mishap: Lost["mishap"], cause: string) => {
        this.close();
        reject(new Lost(mishap, cause));
      };
      timer = setTimeout(
        lose,
        1000 * seconds,
        "timeout",
        `It was still running after ${seconds} s.`,
      );
      port.onmessage = ({ data }: MessageEvent<FromSandbox>) => {
        if ("done" in data) resolve(String(data.done));
        else lose("crashed", String(data.failed));
      };
      port.postMessage(message, transfer);
    }).finally(() => clearTimeout(timer));
  }
}

async function download(name: string): Promise<ArrayBuffer> {
  const response = await fetch(new URL(name, import.meta.url)).catch(() => undefined);
  if (!response?.ok) throw new Error(`Could not download ${name}.`);
  return response.arrayBuffer();
}
