/** The engine and the editor against workers that crash and hang. */

import assert from "node:assert/strict";
import { type TestContext, test } from "node:test";
import { Editor } from "../../web/src/document/editor.ts";
import { Engine } from "../../web/src/engine/engine.ts";
import { type FromWorker, type Packed, pack, unpack } from "../../web/src/engine/wire.ts";

interface Request {
  operation: string;
  arguments?: { scene?: { value: string }; edit?: { value: string } };
}

/** A scene is one word, which an edit sets. The word "crash" or "hang" does that to the worker. */
class FakeWorker {
  onmessage: ((event: { data: FromWorker }) => void) | null = null;
  private value = "";
  private hung = false;

  constructor() {
    this.send({ ready: true });
  }

  postMessage(packed: Packed): void {
    const { scene, edit } = unpack<Request>(packed).arguments ?? {};
    this.value = (scene ?? edit)?.value ?? this.value;
    this.hung ||= this.value === "hang";
    const changed = { type: "toy", value: this.value };
    const result = { update: {}, changed, kept: [], status: "solved", sentence: this.value };
    if (this.value === "crash") this.send({ failed: "MemoryError" });
    else if (!this.hung) this.send(pack({ result }));
  }

  terminate(): void {}

  private send(data: FromWorker): void {
    queueMicrotask(() => this.onmessage?.({ data }));
  }
}

/** An edit for the fake, which no real tab has. */
const toyEdit = (edit: object) => edit as never;

function setUp(context: TestContext, value: string) {
  context.mock.timers.enable({ apis: ["setTimeout"] });
  const engine = new Engine(() => new FakeWorker() as unknown as Worker);
  const toy = (value: string) => ({ toy: { type: "toy", value } });
  const editor = new Editor(engine, () => {}, { tab: "toy", scenes: toy(value) }, toy("spare"));
  const wait = async () => {
    for (let second = 0; second < 30; second++) {
      await new Promise(setImmediate);
      context.mock.timers.tick(1000);
    }
  };
  const state = () => ({
    scene: editor.scene.value.value,
    answer: editor.answers.value.toy?.sentence,
    restarts: engine.generation,
  });
  editor.queue.wake();
  return { engine, editor, wait, state };
}

test("a crash restarts Python with the scene as it was", async (context) => {
  const { editor, wait, state } = setUp(context, "mine");
  editor.edit(toyEdit({ type: "set", value: "crash" }));
  await wait();
  assert.deepEqual(state(), { scene: "mine", answer: "mine", restarts: 1 });
  assert.match(editor.problem.value, /had to restart.*MemoryError/);
});

test("a scene that always crashes does not loop, or block a new one", async (context) => {
  const { editor, wait, state } = setUp(context, "crash");
  await wait();
  assert.deepEqual(state(), { scene: "crash", answer: "No answer.", restarts: 1 });
  editor.edit(toyEdit({ type: "set", value: "new" }), { fresh: true });
  await wait();
  assert.deepEqual(state(), { scene: "new", answer: "new", restarts: 1 });
});

test("a hang offers Cancel, which restarts Python", async (context) => {
  const { editor, wait, state } = setUp(context, "mine");
  editor.edit(toyEdit({ type: "set", value: "hang" }));
  await wait();
  assert.ok(editor.queue.progress.value);
  editor.cancel();
  await wait();
  assert.deepEqual(state(), { scene: "mine", answer: "mine", restarts: 1 });
});

test("Cancel also ends a hang in the background", async (context) => {
  const { engine, editor, wait, state } = setUp(context, "mine");
  await wait();
  engine
    .run("link", { scene: { type: "toy", value: "hang" } }, { background: true })
    .catch(() => {});
  editor.edit(toyEdit({ type: "set", value: "next" }));
  await wait();
  editor.cancel();
  await wait();
  assert.deepEqual(state(), { scene: "mine", answer: "mine", restarts: 1 });
});

test("Undo to a scene that hangs can be cancelled", async (context) => {
  const { editor, wait, state } = setUp(context, "mine");
  const snapshot = editor.snapshot.value;
  editor.history.record({ ...snapshot, scenes: { toy: { type: "toy", value: "hang" } } }, snapshot);
  editor.undo();
  await wait();
  editor.cancel();
  await wait();
  assert.deepEqual(state(), { scene: "hang", answer: "Cancelled.", restarts: 1 });
  editor.redo();
  await wait();
  assert.deepEqual(state(), { scene: "mine", answer: "mine", restarts: 1 });
});
