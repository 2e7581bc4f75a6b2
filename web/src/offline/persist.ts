/** Asking the browser not to clear the drafts and the offline copy when it runs short of space. */

import { effect } from "@preact/signals";
import type { History } from "../document/history.ts";
import { preference } from "../shell/viewer.ts";

/** Firefox puts the question to the user. So it waits until there is work to lose, and comes once. */
export function persistOnFirstEdit(history: History): void {
  const asked = preference("asked to persist");
  effect(() => {
    if (asked.value || !history.past.value.length) return;
    asked.value = true;
    navigator.storage?.persist().catch(() => {});
  });
}
