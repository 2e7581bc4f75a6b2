/** Undo and Redo: one step for each gesture or held key, across all tabs. */

import { signal } from "@preact/signals";
import type { Snapshot } from "./scene.ts";

interface Step {
  before: Snapshot;
  after: Snapshot;
  hold?: object;
}

const MOST_STEPS = 500;
const MOST_BYTES = 256 * 2 ** 20;

export class History {
  readonly past = signal<readonly Step[]>([]);
  readonly future = signal<readonly Step[]>([]);

  /** Changes made by one `hold` of a key are one step. */
  record(before: Snapshot, after: Snapshot, hold?: object): void {
    const steps = [...this.past.value];
    const begun = hold && steps.at(-1)?.hold === hold ? steps.pop() : undefined;
    steps.push({ before: begun?.before ?? before, after, hold });
    if (steps.length > MOST_STEPS) steps.shift();
    let bytes = steps.reduce((sum, step) => sum + weight(step), 0);
    while (bytes > MOST_BYTES && steps.length > 1) bytes -= weight(steps.shift() as Step);
    this.past.value = steps;
    this.future.value = [];
  }

  /** The snapshot to go back to, with the tab where the change can be seen. */
  undo(): Snapshot | undefined {
    const step = this.past.value.at(-1);
    if (!step) return undefined;
    this.past.value = this.past.value.slice(0, -1);
    this.future.value = [...this.future.value, step];
    return step.before;
  }

  redo(): Snapshot | undefined {
    const step = this.future.value.at(-1);
    if (!step) return undefined;
    this.future.value = this.future.value.slice(0, -1);
    this.past.value = [...this.past.value, step];
    return step.after;
  }
}

/** Roughly the bytes that a step adds. Fields that did not change are shared. */
function weight({ before, after }: Step): number {
  let bytes = 0;
  for (const [name, value] of Object.entries(after.scenes[after.tab])) {
    const length = (value as { length?: number } | null)?.length ?? 0;
    if (value !== before.scenes[after.tab][name]) bytes += 8 * length;
  }
  return bytes;
}
