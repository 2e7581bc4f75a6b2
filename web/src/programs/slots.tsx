/** The two places that "Run my program" has in the page. All the rest loads on first use. */

import type { Shell } from "../shell/shell.ts";

export function ProgramButton(_: { shell: Shell }) {
  return null;
}

export function ProgramPane(_: { shell: Shell }) {
  return null;
}
