/** The bar under the stage. Play and Step are always there; the rest comes with a run. */

import type { Editor } from "../document/editor.ts";
import type { Command } from "../shell/commands.ts";
import { Button, Slider } from "../shell/controls.tsx";
import { type Player, SPEEDS } from "./player.ts";

/** A button that kept the focus after a click would take Space, which is to play and pause. */
function letGo({ target }: PointerEvent): void {
  (target as Element).closest("button")?.blur();
}

export function Transport({ editor, player }: { editor: Editor; player: Player }) {
  const [{ commands }, lesson] = [player, player.lesson.value];
  const look = player.playing.value
    ? { label: "Pause", icon: "pause" }
    : { label: "Play", icon: "play" };
  // Until its end is known, a run is taken to go on past the furthest step seen.
  const max =
    lesson && (lesson.total ?? 10 ** Math.ceil(Math.log10(Math.max(1000, lesson.furthest + 1))));
  return (
    <fieldset class="transport" aria-label="Watch the search" onPointerUp={letGo}>
      <Button command={{ ...commands.play, ...look } as Command} />
      <Button command={commands.step} />
      {lesson ? (
        <>
          <Button command={commands.back} look="icon" />
          <Button command={commands.backtrack} look="icon" />
          <Slider
            label="Position in the search"
            editor={editor}
            value={lesson.step}
            range={{ min: 0, max: max ?? 0, step: 1 }}
            edit={(to) => ({ type: "player", to: Number(to) })}
          />
          <select
            aria-label="Speed"
            value={player.speed.value}
            onChange={(event) => {
              player.speed.value = Number(event.currentTarget.value);
            }}
          >
            {SPEEDS.map((speed) => (
              <option key={speed} value={speed}>
                {speed === Infinity ? "Flat out" : `${speed.toLocaleString("en")} a second`}
              </option>
            ))}
          </select>
          <Button command={commands.close} look="icon" />
        </>
      ) : (
        <span class="aside">Watch the search, one step at a time.</span>
      )}
    </fieldset>
  );
}
