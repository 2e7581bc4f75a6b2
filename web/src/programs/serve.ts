/** Inside the student's worker: start an interpreter from bytes, and answer one call at a time. */

/** All that a worker is told of a program. The rest is Python's, and never comes near it. */
export interface Program {
  name: string;
  source: string;
  adapter: string;
  runner: string;
}

export type Files = Record<string, ArrayBuffer>;

/** Calls and replies stay as JSON text, since JavaScript would change some of their numbers. */
export type Interpreter = (program: Program, call: string) => string | Promise<string>;

export type ToSandbox = { files: Files } | { program: Program; call: string };
export type FromSandbox = { done: string } | { failed: string };

export function serve(start: (files: Files) => Promise<Interpreter>): void {
  const connect = ({ ports: [port] }: MessageEvent) => {
    const send = (message: FromSandbox) => port.postMessage(message);
    let interpreter: Interpreter;
    port.onmessage = async ({ data }: MessageEvent<ToSandbox>) => {
      try {
        if ("files" in data) interpreter = await start(data.files);
        send({ done: "call" in data ? await interpreter(data.program, data.call) : "" });
      } catch (error) {
        send({ failed: explain(error as Error) });
      }
    };
  };
  addEventListener("message", connect, { once: true });
}

/** Recursion that passes through C overflows the browser's own stack, past any catching. */
function explain({ message }: Error): string {
  const deep = /call stack|too much recursion/.test(message);
  return deep ? "The calls went too deep. Is a base case missing?" : message;
}
