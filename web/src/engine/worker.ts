/** The worker: starts Python, and hands it one request at a time. */

import { bootPython } from "./python.ts";
import type { FromWorker, Packed } from "./wire.ts";

const GLUE = `
from pyodide.ffi import to_js
from fourfold.service.jobs import Jobs

jobs = Jobs()
lambda text, buffers: to_js(jobs.receive(text, [buffer.to_bytes() for buffer in buffers]))
`;

function send(message: FromWorker, transfer: ArrayBuffer[] = []): void {
  postMessage(message, { transfer });
}

/** Only the last line of a Python traceback is of use to the user. */
function fail(error: unknown): void {
  console.warn(error);
  const message = error instanceof Error ? error.message : String(error);
  send({ failed: message.trim().split("\n").at(-1) ?? message });
}

async function serve(): Promise<void> {
  const python = await bootPython(new URL(".", import.meta.url), (loading) => send({ loading }));
  const receive: (text: string, buffers: ArrayBuffer[]) => [string, Uint8Array<ArrayBuffer>[]] =
    python.runPython(GLUE);
  addEventListener("message", ({ data }: MessageEvent<Packed>) => {
    try {
      const [text, arrays] = receive(data.text, data.buffers);
      const buffers = arrays.map((array) => array.buffer);
      send({ text, buffers }, buffers);
    } catch (error) {
      fail(error);
    }
  });
  send({ ready: true });
}

serve().catch(fail);
