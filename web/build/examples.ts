/** Usage: examples ASSETS OUTPUT. Writes the pictures that the page shows while Python loads. */

import { writeFileSync } from "node:fs";
import { commandLine, runOrExit, shippedPython } from "./node.ts";

const { assets, output } = commandLine("assets", "output");
const python = await shippedPython(assets);
const code = "from fourfold.service.examples import examples_json; examples_json()";
writeFileSync(output, String(runOrExit(python, code)));
