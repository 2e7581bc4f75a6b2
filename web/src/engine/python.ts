/** Starting Python from the parts that web/build/runtime.py makes. */

import { loadPyodide, type PyodideAPI, type PyodideConfig } from "pyodide";
import { info } from "pyodide/pyodide-lock.json";

/** The size of the interpreter, the standard library and the packages together, from the build. */
declare const PYTHON_BYTES: number;

const INTERPRETER = "pyodide.asm.wasm";
export const STDLIB = "stdlib.zip";
export const PACKAGES = ["numpy.bin", "fourfold.bin"];

/** Pyodide never rejects when WebAssembly fails to start, so silence this long is failure. */
const PATIENCE_MS = 60_000;

/** Fetch and start Python in this worker. `onProgress` gets the share of bytes received, to 1. */
export async function bootPython(
  assets: URL,
  onProgress: (done: number) => void,
): Promise<PyodideAPI> {
  const url = (name: string) => new URL(name, assets).href;
  const downloads = new Downloads(onProgress);
  const interpreter = downloads.start(url(INTERPRETER)).then(asWebAssembly);
  const stdlib = downloads.start(url(STDLIB));
  const archives = PACKAGES.map((name) => downloads.start(url(name)));
  const script = import(url("pyodide.asm.js")).catch(failedDownload(url("pyodide.asm.js")));

  // Pyodide insists on fetching two parts itself. Hand it the downloads that are under way.
  // It would not catch their errors, so those reach the caller by way of `received` alone.
  const realFetch = globalThis.fetch;
  const underWay = { [url(INTERPRETER)]: interpreter, [url(STDLIB)]: stdlib };
  globalThis.fetch = (request, options) =>
    underWay[String(request)]?.catch(() => new Promise(() => {})) ?? realFetch(request, options);
  try {
    const config: PyodideConfig = {
      indexURL: url("."),
      stdLibURL: url(STDLIB),
      createPyodideModule: async (settings) => (await script).default(settings),
    };
    const received = Promise.all([downloads.finished(), script, interpreter]);
    return await Promise.race([startPython(config, archives), received.then(loseHope)]);
  } finally {
    globalThis.fetch = realFetch;
  }
}

/** Start Pyodide and install gzipped tar archives, which are inflated in the meantime. */
export async function startPython(
  config: PyodideConfig,
  archives: Promise<Response>[],
): Promise<PyodideAPI> {
  const tars = Promise.all(archives.map(async (archive) => inflate(await archive)));
  const loading = loadPyodide({
    ...config,
    lockFileContents: JSON.stringify({ info, packages: {} }),
    async fsInit(files, { sitePackages }) {
      // Pyodide would lose an error thrown here, so it is left to the `await` below.
      for (const [name, contents] of (await tars.catch(() => [])).flatMap(readTar)) {
        const path = `${sitePackages}/${name}`;
        files.mkdirTree(path.slice(0, path.lastIndexOf("/")));
        files.writeFile(path, contents);
      }
    },
  });
  const [python] = await Promise.all([loading, tars]);
  return python;
}

/** Parallel downloads whose bytes are counted together. */
class Downloads {
  private received = 0;
  private readonly pending: Promise<void>[] = [];

  constructor(private readonly onProgress: (done: number) => void) {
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
    if (this.received !== PYTHON_BYTES) throw new Error("Python's files arrived damaged.");
  }

  private async count(response: Response): Promise<void> {
    const reader = response.body?.getReader();
    for (let chunk = await reader?.read(); chunk?.value; chunk = await reader?.read()) {
      this.received += chunk.value.length;
      this.onProgress(Math.min(1, this.received / PYTHON_BYTES));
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

/** Each file is a block with its name and octal size, then its contents in whole blocks. */
function readTar(tar: Uint8Array): [name: string, contents: Uint8Array][] {
  const BLOCK = 512;
  const decoder = new TextDecoder();
  const field = (start: number, length: number) =>
    decoder.decode(tar.subarray(start, start + length)).replaceAll("\0", "");
  const files: [string, Uint8Array][] = [];
  for (let header = 0; tar[header]; ) {
    const start = header + BLOCK;
    const size = Number.parseInt(field(header + 124, 12), 8);
    files.push([field(header, 100), tar.subarray(start, start + size)]);
    header = start + Math.ceil(size / BLOCK) * BLOCK;
  }
  return files;
}
