/** Starting Python from the parts that web/build/runtime.py makes. */

import { loadPyodide, type PyodideAPI, type PyodideConfig } from "pyodide";
import { info } from "pyodide/pyodide-lock.json";

declare global {
  /** The size of each of Python's files, from the build. */
  const SIZES: Record<string, number>;
}

const INTERPRETER = "pyodide.asm.wasm";
export const BOOT = "boot.zip";
export const START = "start.bin";

/** Gives a file of the site at once, or nothing if it cannot be had. */
export type Download = (name: string) => Uint8Array | undefined;

/** Lets the importer, and the reader of built-in maps, fetch what they lack. */
const CONNECT = `
import sitecustomize
from fourfold.formats import assets

def connect(download):
    def as_bytes(name):
        return data.to_bytes() if (data := download(name)) else None

    sitecustomize.download = assets.download = as_bytes

connect
`;

/** Pyodide never rejects when WebAssembly fails to start, so silence this long is failure. */
const PATIENCE_MS = 60_000;

/**
 * Fetch and start Python in this worker, with the part that a tab's first answer needs.
 * `onProgress` gets the share of bytes received, to 1.
 */
export async function bootPython(
  assets: URL,
  part: string,
  download: Download,
  onProgress: (done: number) => void,
): Promise<PyodideAPI> {
  const url = (name: string) => new URL(name, assets).href;
  const names = [INTERPRETER, BOOT, START, part];
  const downloads = new Downloads(
    names.reduce((sum, name) => sum + SIZES[name], 0),
    onProgress,
  );
  const [binary, stdlib, ...parts] = names.map((name) => downloads.start(url(name)));
  const interpreter = binary.then(asWebAssembly);
  const script = import(url("pyodide.asm.js")).catch(failedDownload(url("pyodide.asm.js")));

  // Pyodide insists on fetching two parts itself. Hand it the downloads that are under way.
  // It would not catch their errors, so those reach the caller by way of `received` alone.
  const realFetch = globalThis.fetch;
  const underWay = { [url(INTERPRETER)]: interpreter, [url(BOOT)]: stdlib };
  globalThis.fetch = (request, options) =>
    underWay[String(request)]?.catch(() => new Promise(() => {})) ?? realFetch(request, options);
  try {
    const config: PyodideConfig = {
      indexURL: url("."),
      stdLibURL: url(BOOT),
      createPyodideModule: async (settings) => (await script).default(settings),
    };
    const received = Promise.all([downloads.finished(), script, interpreter]);
    return await Promise.race([startPython(config, parts, download), received.then(loseHope)]);
  } finally {
    globalThis.fetch = realFetch;
  }
}

/** Start Pyodide with the first parts, which are inflated in the meantime. */
export async function startPython(
  config: PyodideConfig,
  parts: Promise<Response>[],
  download: Download,
): Promise<PyodideAPI> {
  const inflated = Promise.all(parts.map(async (part) => inflate(await part)));
  const loading = loadPyodide({
    ...config,
    lockFileContents: JSON.stringify({ info, packages: {} }),
    async fsInit(files) {
      // Pyodide would lose an error thrown here, so it is left to the `await` below.
      const contents = await inflated.catch(() => new Promise<never>(() => {}));
      files.mkdirTree("/parts");
      for (const [i, part] of contents.entries()) {
        files.writeFile(`/parts/${i}`, part, { canOwn: true });
      }
    },
  });
  const [python] = await Promise.all([loading, inflated]);
  python.runPython(CONNECT)(download);
  return python;
}

/** Parallel downloads whose bytes are counted together. */
class Downloads {
  private received = 0;
  private readonly pending: Promise<void>[] = [];

  constructor(
    private readonly total: number,
    private readonly onProgress: (done: number) => void,
  ) {
    onProgress(0);
  }

  /** The response, as soon as it begins to arrive. */
  start(url: string): Promise<Response> {
    const response = fetch(url).then(requireSuccess).catch(failedDownload(url));
    this.pending.push(response.then((ok) => this.count(ok.clone()).catch(failedDownload(url))));
    return response;
  }

  async finished(): Promise<void> {
    await Promise.all(this.pending);
    if (this.received !== this.total) throw new Error("Python's files arrived damaged.");
  }

  private async count(response: Response): Promise<void> {
    const reader = response.body?.getReader();
    for (let chunk = await reader?.read(); chunk?.value; chunk = await reader?.read()) {
      this.received += chunk.value.length;
      this.onProgress(Math.min(1, this.received / this.total));
    }
  }
}

function requireSuccess(response: Response): Response {
  if (!response.ok) throw new Error(`the server answered ${response.status}`);
  return response;
}

function failedDownload(url: string): (cause: Error) => never {
  return (cause) => {
    throw new Error(`Could not download ${url.split("/").pop()} (${cause.message}).`, { cause });
  };
}

function loseHope(): Promise<never> {
  const error = new Error("Python did not start. This browser may lack WebAssembly or memory.");
  return new Promise((_, reject) => setTimeout(reject, PATIENCE_MS, error));
}

/** Mend a host's wrong content type. A right response is kept, as browsers cache its code. */
function asWebAssembly(response: Response): Response {
  const type = "application/wasm";
  if (response.headers.get("Content-Type") === type) return response;
  return new Response(response.body, { headers: { "Content-Type": type } });
}

async function inflate({ body, url }: Response): Promise<Uint8Array> {
  const inflated = new Response(body?.pipeThrough(new DecompressionStream("gzip")));
  return new Uint8Array(await inflated.arrayBuffer().catch(failedDownload(url)));
}
