/** Usage: run ASSETS MOUNTS CODE. Runs Python code in the shipped bundle, beside real folders. */

import { commandLine, runOrExit, shippedPython } from "../../web/build/node.ts";

const { assets, mounts, code } = commandLine("assets", "mounts", "code");
const python = await shippedPython(assets);
for (const [inside, outside] of Object.entries<string>(JSON.parse(mounts))) {
  python.mountNodeFS(inside, outside);
}
runOrExit(python, code);
