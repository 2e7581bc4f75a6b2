/** What the scripts that run Pyodide under Node share. */

import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { PyodideAPI } from "pyodide";
import { BOOT, START, startPython } from "../src/engine/python.ts";

// Node would print the line that threw, which in Pyodide is a megabyte long.
process.on("uncaughtException", (error) => {
  console.error(error.stack ?? error);
  process.exit(1);
});

/** The script's arguments, by name. */
export function commandLine<Name extends string>(...names: Name[]): Record<Name, string> {
  const values = process.argv.slice(2);
  if (values.length !== names.length) throw new Error(`Expected arguments: ${names.join(" ")}`);
  return Object.fromEntries(names.map((name, i) => [name, values[i]])) as Record<Name, string>;
}

/** Python as the page has it, from a folder of built parts. */
export async function shippedPython(assets: string): Promise<PyodideAPI> {
  const read = (name: string) => new Uint8Array(readFileSync(join(assets, name)));
  const start = Promise.resolve(new Response(read(START)));
  const python = await startPython({ stdLibURL: join(assets, BOOT) }, [start], read);
  python.runPython("import gc; gc.enable()");
  return python;
}

/** On failure show Python's traceback alone: Node would add a megabyte of minified source. */
export function runOrExit(python: PyodideAPI, code: string): unknown {
  try {
    return python.runPython(code);
  } catch (error) {
    console.error(error instanceof Error ? error.message : error);
    process.exit(1);
  }
}
