/** The worker: starts Python, and hands it one request at a time. */

import { TABS } from "../wire.gen.ts";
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
const ahead = new Map<string, Uint8Array>();

/** A part that does not come now is asked for again when it is needed. */
async function fetchAhead(): Promise<void> {
  for (const part of ["fourfold", ...Object.keys(TABS).filter((tab) => tab !== TAB)]) {
    const response = await fetch(new URL(`${part}.bin`, import.meta.url), { priority: "low" });
    if (response.ok) ahead.set(`${part}.bin`, new Uint8Array(await response.arrayBuffer()));
  }
}

/** A file of the site that Python asks for in the middle of its work, and so must wait for. */
function download(name: string): Uint8Array | undefined {
  const fetched = ahead.get(name);
  if (ahead.delete(name)) return fetched;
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
  lull()
    .then(fetchAhead)
    .catch(() => {});
}

serve().catch(fail);
