/**
 * Usage: rehearse ASSETS OUTPUT. Gives each tab's first answer in a Python of its own.
 *
 * It writes the modules that each one ran, those that the whole of our package imports, the code
 * that dataclasses wrote meanwhile, and the pictures that the page shows while Python loads.
 */

import { writeFileSync } from "node:fs";
import { TABS } from "../src/wire.gen.ts";
import { commandLine, runOrExit, shippedPython } from "./node.ts";

const { assets, output } = commandLine("assets", "output");
const PRELUDE = `
import importlib, json, sitecustomize
from fourfold.service import examples
`;
const IMPORT_ALL = `
for path in [*sitecustomize.files]:
    if path.startswith("fourfold/") and path.endswith(".pyc"):
        importlib.import_module(path[:-4].removesuffix("/__init__").replace("/", "."))
`;

const WRITTEN = `
files = sitecustomize.files
json.dumps({path: files[path].hex() for path in files if path.startswith("written/")})
`;

async function newPython() {
  const python = await shippedPython(assets);
  const run = (code: string) => String(runOrExit(python, PRELUDE + code));
  const used = (code: string) => JSON.parse(run(`${code}\njson.dumps([*sitecustomize.used])`));
  return { run, used };
}

const tabs: Record<string, string[]> = {};
const names = Object.keys(TABS);
for (const tab of names) {
  const { run, used } = await newPython();
  tabs[tab] = used(`examples.rehearse("${tab}")`);
  if (tab !== names.at(-1)) continue;
  const examples = run("examples.examples_json()");
  const all = used(IMPORT_ALL);
  writeFileSync(output, JSON.stringify({ tabs, examples, all, written: JSON.parse(run(WRITTEN)) }));
}
