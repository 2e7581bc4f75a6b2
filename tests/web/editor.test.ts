/** The editor against a fake Python whose replies come after random delays. */

import assert from "node:assert/strict";
import { test } from "node:test";
import { Editor } from "../../web/src/document/editor.ts";
import type { Scene } from "../../web/src/document/scene.ts";
import { Crashed, Refused, type Runner } from "../../web/src/engine/engine.ts";

function randomFrom(seed: number): () => number {
  let state = seed;
  return () => {
    state = (state * 48271) % 2147483647;
    return state / 2147483647;
  };
}

async function ticks(count: number): Promise<void> {
  for (let i = 0; i < count; i++) await new Promise(setImmediate);
}

/** A scene is one number, which an edit sets. Its picture and its answer are that number. */
class FakePython implements Runner {
  generation = 0;
  requests = 0;
  private value = Number.NaN;
  private sent = Number.NaN;

  constructor(private readonly random: () => number) {}

  async run(operation: string, args: object): Promise<never> {
    this.requests++;
    await ticks(Math.floor(this.random() * 6));
    const { scene, edit, commit } = args as { scene?: Scene; edit?: Scene; commit?: boolean };
    if (operation === "answer") return { status: "solved", sentence: `${this.value}` } as never;
    if (scene) [this.value, this.sent] = [scene.value as number, scene.value as number];
    if (edit) this.apply(edit);
    const same = this.value === this.sent;
    if (commit) this.sent = this.value;
    const fields = same
      ? { changed: {}, kept: ["type", "value"] }
      : { changed: { value: this.value }, kept: ["type"] };
    return { update: { drawn: this.value }, ...(commit === false ? {} : fields) } as never;
  }

  private apply(edit: Scene): void {
    this.value = (edit.value as number) ?? Number.NaN;
    if (edit.type === "bad") throw new Refused("no good");
    if (edit.type === "crash") throw new Crashed(`${++this.generation}`);
  }
}

/** An edit for the fake, which no real tab has. */
const toyEdit = (edit: object) => edit as never;

function setUp(seed: number) {
  const [random, screen] = [randomFrom(seed), { drawn: 0 }];
  const python = new FakePython(random);
  const snapshot = { tab: "toy", scenes: { toy: { type: "toy", value: 0 } } };
  const editor = new Editor(python, (_, update) => Object.assign(screen, update), snapshot);
  const expect = async (value: number) => {
    while (editor.queue.busy.value) await ticks(1);
    const answer = editor.answers.value.toy?.sentence;
    assert.deepEqual([editor.scene.value.value, screen.drawn, answer], [value, value, `${value}`]);
  };
  return { random, python, editor, expect };
}

test("however late the replies come, the scene, the picture and the answer agree", async () => {
  for (let seed = 1; seed <= 150; seed++) {
    const { random, editor, expect } = setUp(seed * 7919);
    let [past, future, next] = [[0], [] as number[], 0];
    editor.queue.wake();
    for (let turn = 0; turn < 20; turn++) {
      const action = Math.floor(random() * 8);
      if (action < 4) {
        const gesture = editor.gesture();
        for (let step = 0; step < 3; step++) {
          gesture.update(toyEdit({ type: "set", value: ++next }));
          await ticks(Math.floor(random() * 3));
        }
        if (action === 0) editor.undo();
        gesture.finish();
        if (action > 0) [past, future] = [[...past, next], []];
      } else if (action < 6) {
        editor.undo();
        if (past.length > 1) future.push(past.pop() as number);
      } else if (action === 6) {
        editor.redo();
        past.push(...future.splice(-1));
      } else {
        editor.edit(toyEdit({ type: random() < 0.5 ? "bad" : "crash" }));
      }
      await ticks(Math.floor(random() * 8));
    }
    await expect(past.at(-1) as number);
  }
});

test("a fast drag sends only its latest position, and is one step of history", async () => {
  const { python, editor, expect } = setUp(1);
  const gesture = editor.gesture();
  for (let value = 1; value <= 1000; value++) gesture.update(toyEdit({ type: "set", value }));
  gesture.finish();
  await expect(1000);
  assert.ok(python.requests < 10);
  editor.undo();
  await expect(0);
});

test("a refused edit is reported and changes nothing", async () => {
  const { editor, expect } = setUp(1);
  editor.edit(toyEdit({ type: "bad" }));
  await expect(0);
  assert.equal(editor.problem.value, "no good");
  assert.equal(editor.history.past.value.length, 0);
});
