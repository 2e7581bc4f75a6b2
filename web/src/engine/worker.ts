/** The worker: starts Python, and hands it one request at a time. */

import { bootPython } from "./python.ts";
import type { FromWorker, Packed } from "./wire.ts";

const GLUE = `
import gc
gc.disable()  # Imports make many objects and little garbage.
from pyodide.ffi import to_js
from fourfold.formats import files
from fourfold.service.jobs import Jobs
gc.freeze()
gc.enable()

def connect(download):
    files.download = lambda name: data.to_bytes() if (data := download(name)) else None
    jobs = Jobs()
    return lambda text, buffers: to_js(jobs.receive(text, [b.to_bytes() for b in buffers]))

connect
`;

/** A file of the site that Python asks for in the middle of its work, and so must wait for. */
function download(name: string): Uint8Array | undefined {
  const request = new XMLHttpRequest();
  request.open("GET", new URL(name, import.meta.url), false);
  request.responseType = "arraybuffer";
  try {
    request.send();
  } catch {
    return undefined;
  }
  return request.status === 200 ? new Uint8Array(request.response) : undefined;
}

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
    python.runPython(GLUE)(download);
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
