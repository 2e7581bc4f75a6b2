/** Usage: compile ARCHIVE COMPILER STDLIB. Compiles the Python files in a zip, in place. */

import { readFileSync, writeFileSync } from "node:fs";
import { loadPyodide } from "pyodide";
import { commandLine, runOrExit } from "./node.ts";

const { archive, compiler, stdlib } = commandLine("archive", "compiler", "stdlib");
const python = await loadPyodide({
  stdLibURL: stdlib,
  // The last two make the output the same on every build.
  env: { PYTHONOPTIMIZE: "2", PYTHONHASHSEED: "0", SOURCE_DATE_EPOCH: "315532800" },
});
python.mountNodeFS("/compiler", compiler);
python.FS.writeFile("/files.zip", readFileSync(archive));
runOrExit(
  python,
  `
import sys
sys.path.append("/compiler")
sys.dont_write_bytecode = False  # The compiler then starts faster next time.

from pyodide_build.cli.py_compile import main
main(["/files.zip", "--silent", "--compression-level=0"], standalone_mode=False)
`,
);
writeFileSync(archive, python.FS.readFile("/files.zip"));
