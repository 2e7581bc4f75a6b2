/** A live chart of the steps that each method needs on the scene in view. */

import { useEffect, useState } from "preact/hooks";
import type { Editor } from "../document/editor.ts";
import { differOnlyInPlayer, type Scene } from "../document/scene.ts";
import type { Standing } from "../wire.gen.ts";

const ENDINGS = { running: "…", solved: "", impossible: ", none", stopped: ", gave up" };
const IDLE_MS = 200;

export function Race({ editor }: { editor: Editor }) {
  const [runners, setRunners] = useState<Standing[]>([]);
  const [problem, setProblem] = useState("");

  useEffect(() => {
    let [shown, running] = [true, true];
    let raced: Scene | undefined;
    const advance = async () => {
      const scene = editor.scene.peek();
      const restart = !raced || !differOnlyInPlayer(raced, scene);
      if (!restart && !running) return false;
      try {
        const reply = await editor.race(restart);
        if (!reply) return false;
        [raced, running] = [scene, reply.some(({ state }) => state === "running")];
        setRunners(reply);
        setProblem("");
      } catch (error) {
        [raced, running] = [scene, false];
        setProblem((error as Error).message);
      }
      return running;
    };
    void (async () => {
      while (shown) {
        const more = await advance();
        await new Promise((resolve) => setTimeout(resolve, more ? 0 : IDLE_MS));
      }
    })();
    return () => {
      shown = false;
    };
  }, [editor]);

  if (problem) return <p class="aside">{problem}</p>;
  const longest = Math.log10(Math.max(1000, ...runners.map(({ steps }) => steps)));
  return (
    <>
      <ul class="race">
        {runners.map(({ title, steps, state }) => (
          <li key={title} data-state={state}>
            <span>{title}</span>
            <span>{steps.toLocaleString("en") + ENDINGS[state]}</span>
            <i style={{ width: `${(100 * Math.log10(steps + 1)) / longest}%` }} />
          </li>
        ))}
      </ul>
      <p class="aside">Steps on this scene. Ten times the steps adds the same length to a bar.</p>
    </>
  );
}
