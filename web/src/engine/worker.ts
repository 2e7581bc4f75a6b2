/** The worker: starts Python, and hands it one request at a time. */

import { TABS } from "../wire.gen.ts";
import { download, fetchAhead } from "./late.ts";
import { bootPython } from "./python.ts";
import type { FromWorker, Packed } from "./wire.ts";

const GLUE = `
import gc
from pyodide.ffi import to_js
from fourfold.service.jobs import Jobs
gc.freeze()
gc.enable()  # It has been off since Python started.

def connect():
    jobs = Jobs()
    return lambda text, buffers: to_js(jobs.receive(text, [b.to_bytes() for b in buffers]))

connect()
`;

/** The worker is named for the tab that the page opens on. */
const TAB = Object.keys(TABS).find((tab) => tab === self.name) ?? Object.keys(TABS)[0];

/** The rest of our own code is fetched once the page has had nothing to ask for this long. */
const LULL_MS = 1000;
const AHEAD = ["fourfold", ...Object.keys(TABS).filter((tab) => tab !== TAB)];

/** Resolves at the first pause after a request. */
function lull(): Promise<void> {
  return new Promise((resolve) => {
    let timer: ReturnType<typeof setTimeout>;
    addEventListener("message", () => {
      clearTimeout(timer);
      timer = setTimeout(resolve, LULL_MS);
    });
  });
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
  const assets = new URL(".", import.meta.url);
  const python = await bootPython(assets, `${TAB}.bin`, download, (loading) => send({ loading }));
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
  void lull().then(() => fetchAhead(AHEAD.map((part) => `${part}.bin`)));
}

serve().catch(fail);
