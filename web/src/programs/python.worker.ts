/** A student's Python: the standard library and numpy, with no fourfold package. */

import { loadPyodide } from "pyodide";
import createPyodideModule from "pyodide/pyodide.asm.mjs";
import { info } from "pyodide/pyodide-lock.json";
import { serve } from "./serve.ts";

const GLUE = `
import shutil, signal, sys, types

def load(name, source, adapter, runner):
    sys.argv = [name]
    if "numpy" in source:
        shutil.unpack_archive("/numpy.zip", "/packages")
        sys.path.append("/packages")
    signal.setitimer = lambda *_: None  # The alarm rings by way of the interrupt buffer.
    module = types.ModuleType("runner")
    exec(compile(runner, "<runner>", "exec"), vars(module))
    return module.Runner(source, name, adapter, ticks=True).answer

load
`;

const SIGALRM = 14;
const LOOKS_A_RING = 2000;

/**
 * Python looks into its interrupt buffer as it works, and in this one finds an alarm now and then.
 * So the runner can stop an endless loop itself, and tell its line and what it printed.
 */
function alarm(): Int32Array {
  let looks = 0;
  const ring = { get: () => (++looks % LOOKS_A_RING ? 0 : SIGALRM), set() {} };
  return Object.defineProperty({}, 0, ring) as Int32Array;
}

serve(async (files) => {
  // Pyodide insists on fetching two parts itself, which the browser would refuse.
  const realFetch = globalThis.fetch;
  const headers = { "Content-Type": "application/wasm" };
  globalThis.fetch = async (url) => new Response(files[String(url).slice(8)], { headers });
  const python = await loadPyodide({
    indexURL: "file:///",
    stdLibURL: "file:///stdlib.zip",
    lockFileContents: JSON.stringify({ info, packages: {} }),
    env: { PYTHONHASHSEED: "0" },
    createPyodideModule,
  });
  globalThis.fetch = realFetch;
  python.FS.writeFile("/numpy.zip", new Uint8Array(files["numpy.zip"]), { canOwn: true });
  const load = python.runPython(GLUE);
  python.setInterruptBuffer(alarm());
  let answer: (call: string) => string;
  return ({ name, source, adapter, runner }, call) => {
    answer ??= load(name, source, adapter, runner);
    return answer(call);
  };
});
