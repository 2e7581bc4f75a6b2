/** The worker for a student's Prolog: SWI-Prolog's browser build, with the runner of `grade`. */

import startSwipl from "swipl-wasm/dist/swipl/swipl-web.js";
import { type Program, serve } from "./serve.ts";

/** Bytes in one call: to pass on, and beyond which the program has run away. */
const KEPT = 8_000;
const FLOOD = 16_000_000;

serve(async (files) => {
  const kept = new Uint8Array(KEPT);
  let count = 0;

  /** An exception here is an error of output in Prolog, and so stops the program. */
  function write(byte: number): void {
    if (count < KEPT) kept[count] = byte;
    if (++count > FLOOD) throw new Error("flooded");
  }

  const options = {
    arguments: ["-q"],
    stdout: write,
    stderr: write,
    getPreloadedPackage: () => files["prolog-swipl-web.data"],
    instantiateWasm(imports: WebAssembly.Imports, receive: (made: WebAssembly.Instance) => void) {
      WebAssembly.instantiate(files["prolog-swipl-web.wasm"], imports).then(({ instance }) =>
        receive(instance),
      );
    },
  };
  const swipl = await startSwipl(options as object);
  const ask = (goal: string, input = {}) =>
    swipl.prolog.query(goal, input).once() as Record<string, unknown>;
  // The runner's libraries load here, where the time is not held against the student.
  ask("load_files([library(json), library(prolog_stack)], [imports([])])");

  let loaded = false;
  function load({ name, source, adapter, runner }: Program): void {
    swipl.FS.writeFile("/.runner.pl", runner);
    swipl.FS.writeFile(`/${name}`, `${source}\n`); // Prolog miscounts a last line with no end.
    ask("load_files('/.runner.pl')");
    ask("runner:load(File, Adapter)", { File: `/${name}`, Adapter: adapter });
    loaded = true;
  }

  return (program, call) => {
    count = 0;
    if (!loaded) load(program);
    const { Reply, message } = ask("runner:answer(Call, Reply)", { Call: call });
    const printed = new TextDecoder().decode(kept.slice(0, count));
    if (count > FLOOD) return JSON.stringify({ mishap: "flooded", printed });
    if (!Reply) throw new Error(`Prolog stopped. ${message ?? ""}`);
    return `{"printed":${JSON.stringify(printed)},${String(Reply).trim().slice(1)}`;
  };
});
