/** Run and Test. The page's Python makes each call and judges each reply; this only carries them. */

import { Cancelled, type Runner } from "../engine/engine.ts";
import type { Findings, Handout, Scene } from "../wire.gen.ts";
import { Lost, Sandbox } from "./sandbox.ts";

/** A worker serves one program once. The next one starts while the student reads and types. */
let spare: Sandbox | undefined;

export function prepare(language: Sandbox["language"]): void {
  if (spare?.language === language) return;
  spare?.close();
  spare = new Sandbox(language);
}

export interface Sitting {
  tab: string;
  handout: Handout;
  source: string;
  /** The scene to run on. Without one, the program takes the tests. */
  scene?: Scene;
  signal: AbortSignal;
  tell(doing: string): void;
}

export async function examine(python: Runner, sitting: Sitting): Promise<Findings> {
  const { tab, handout, source, scene = null, signal, tell } = sitting;
  const { language, file: name, adapter, runner } = handout;
  let sandbox: Sandbox | undefined;
  const stop = new Promise<never>((_, reject) => {
    signal.addEventListener("abort", () => reject(new Cancelled()));
  });
  stop.catch(() => {});
  try {
    let turn = await python.run("examine", { tab, language, scene }, { signal });
    while ("call" in turn) {
      if (!sandbox) {
        prepare(language);
        [sandbox, spare] = [spare as Sandbox, undefined];
        tell(`Starting ${handout.title}`);
        await Promise.race([stop, sandbox.started]);
      }
      tell(turn.task);
      const called = sandbox.call({ name, source, adapter, runner }, turn.call, turn.seconds);
      const reply = await Promise.race([stop, called]).catch((error) => {
        if (!(error instanceof Lost)) throw error;
        sandbox = undefined;
        return JSON.stringify({ mishap: error.mishap, message: error.message });
      });
      turn = await python.run("hear", { reply }, { signal });
    }
    return turn;
  } finally {
    sandbox?.close();
    if (!signal.aborted) prepare(language);
  }
}
