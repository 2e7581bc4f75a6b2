/** The step player's controls. The steps, and the picture at each, come from Python's solver. */

import { computed, signal } from "@preact/signals";
import type { Editor, Gesture } from "../document/editor.ts";
import type { Command } from "../shell/commands.ts";
import type { PlayerEdit } from "../wire.gen.ts";

type Move = Omit<PlayerEdit, "type">;

/** Steps in a second. */
export const SPEEDS = [1, 3, 10, 30, 300, 3000, Infinity];

export class Player {
  readonly speed = signal(3);
  readonly playing = computed(() => this.run.value !== undefined);
  readonly lesson = computed(() => this.editor.answers.value[this.editor.tab.value]?.lesson);
  private readonly run = signal<object | undefined>(undefined);

  readonly commands = {
    play: { label: "Play or pause", keys: [" "], run: () => this.toggle() },
    step: { label: "Step", icon: "step", keys: ["."], run: () => this.move({ by: 1 }) },
    back: {
      label: "Back",
      icon: "back",
      keys: [","],
      run: () => this.move({ by: -1 }),
      enabled: () => (this.lesson.value?.step ?? 0) > 0,
    },
    backtrack: {
      label: "Next backtrack",
      icon: "backtrack",
      keys: ["B"],
      run: () => this.move({ until: "backtrack" }),
    },
    example: { label: "Small example", keys: ["T"], run: () => this.startSmall() },
    faster: { label: "Faster", keys: [">"], run: () => this.shift(1) },
    slower: { label: "Slower", keys: ["<"], run: () => this.shift(-1) },
    close: {
      label: "Stop watching",
      icon: "close",
      keys: ["Q"],
      run: () => this.move({ close: true }),
      enabled: () => this.lesson.value !== undefined,
    },
  } satisfies Record<string, Command>;

  constructor(readonly editor: Editor) {}

  gesture(): Gesture<PlayerEdit> {
    return this.editor.gesture();
  }

  /** Pause, and go somewhere in the run. */
  move(to: Move): void {
    this.run.value = undefined;
    this.editor.edit({ type: "player", ...to });
  }

  toggle(): void {
    if (this.playing.value) this.move({ by: 0 });
    else void this.play();
  }

  /** Open the tab's small example, paused before its first step. */
  private startSmall(): void {
    this.editor.edit({ type: "small_example" }, { fresh: true });
    this.move({ to: 0 });
  }

  /** A play is one gesture, so only its pause is saved, and any other edit ends it. */
  private async play(): Promise<void> {
    const [run, gesture, { queue }] = [{}, this.gesture(), this.editor];
    this.run.value = run;
    let edit: Move | undefined = this.atEnd() ? { to: 0 } : { by: 1 };
    let [owed, last] = [0, performance.now()];
    while (this.run.value === run && gesture.active()) {
      if (edit) gesture.update({ type: "player", ...edit });
      do await nextFrame();
      while (queue.busy.value && gesture.active());
      if (this.atEnd() || !this.lesson.value) break;
      const [now, speed] = [performance.now(), this.speed.value];
      owed = speed === Infinity ? 0 : owed + Math.min((now - last) / 1000, 0.25) * speed;
      const by = Math.floor(owed);
      [owed, last] = [owed - by, now];
      edit = by ? { by } : undefined;
      if (speed === Infinity) edit = { until: "time" };
    }
    gesture.finish();
    if (this.run.value === run) this.run.value = undefined;
  }

  private atEnd(): boolean {
    const lesson = this.lesson.value;
    return lesson !== undefined && lesson.step === lesson.total;
  }

  private shift(by: number): void {
    this.speed.value = SPEEDS[SPEEDS.indexOf(this.speed.value) + by] ?? this.speed.value;
  }
}

function nextFrame(): Promise<unknown> {
  return new Promise(requestAnimationFrame);
}
