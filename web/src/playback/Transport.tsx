/** The step player in view: its bar under the stage, and its script in the panel. */

import type { Command } from "../shell/commands.ts";
import { Button, Select, Slider } from "../shell/controls.tsx";
import { embedded } from "../shell/viewer.ts";
import { type Player, SPEEDS } from "./player.ts";

/** A button that kept the focus after a click would take Space, which is to play and pause. */
function letGo({ target }: PointerEvent): void {
  (target as Element).closest("button")?.blur();
}

/** Play and Step are always there, after words that say who plays. The rest comes with a run. */
export function Transport({ player }: { player: Player }) {
  const [{ commands }, lesson] = [player, player.lesson.value];
  const look = player.playing.value
    ? { label: "Pause", icon: "pause" }
    : { label: "Play", icon: "play" };
  // Until its end is known, a run is taken to go on past the furthest step seen.
  const max =
    lesson && (lesson.total ?? 10 ** Math.ceil(Math.log10(Math.max(1000, lesson.furthest + 1))));
  return (
    <fieldset class="transport" aria-label="Watch the search" onPointerUp={letGo}>
      <span class="lead">Watch the computer:</span>
      <Button command={{ ...commands.play, ...look } as Command} />
      <Button command={commands.step} />
      {lesson && <Button command={commands.back} look="icon" />}
      {lesson && <Button command={commands.backtrack} look="icon" />}
      {!embedded && <Button command={commands.example} look="quiet" />}
      {lesson && (
        <div class="seeking">
          <Slider
            label="Position in the search"
            tab={player}
            value={lesson.step}
            range={{ min: 0, max: max ?? 0, step: 1 }}
            edit={(to) => ({ type: "player" as const, to: Number(to) })}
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
        </div>
      )}
    </fieldset>
  );
}

/** The script opens at the top of the panel, which may be scrolled down. */
function reveal(script: HTMLElement | null): void {
  if (script) queueMicrotask(() => script.parentElement?.scrollTo(0, 0));
}

/** The running method: its name, its pseudocode with the current line, and its counters. */
export function Script({ player }: { player: Player }) {
  const lesson = player.lesson.value;
  if (!lesson) return null;
  const of = lesson.total === null ? "" : ` of ${lesson.total.toLocaleString("en")}`;
  return (
    <section class="stack script" aria-label="The running method" ref={reveal}>
      <Select
        label="Watching"
        value={lesson.method}
        options={lesson.methods}
        onChange={(method) => player.move({ method })}
      />
      <ol class="pseudocode">
        {lesson.code.map((text, line) => (
          <li key={`${line} ${text}`} aria-current={line === lesson.line ? "step" : undefined}>
            {text}
          </li>
        ))}
      </ol>
      <dl class="counters">
        <div>
          <dt>Step</dt>
          <dd>{lesson.step.toLocaleString("en") + of}</dd>
        </div>
        {lesson.counters.map(([label, count]) => (
          <div key={label}>
            <dt>{label}</dt>
            <dd>{count.toLocaleString("en")}</dd>
          </div>
        ))}
      </dl>
    </section>
  );
}
