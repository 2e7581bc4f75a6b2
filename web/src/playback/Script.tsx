/** The running method: its name, its pseudocode with the current line, and its counters. */

import { Select } from "../shell/controls.tsx";
import type { Player } from "./player.ts";

/** The script opens at the top of the panel, which may be scrolled down. */
function reveal(script: HTMLElement | null): void {
  if (script) queueMicrotask(() => script.parentElement?.scrollTo(0, 0));
}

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
