/** Wiring. This is the only file that knows every workspace. */

import "./styles/base.css";
import "./styles/layout.css";
import "./styles/controls.css";
import "./styles/playback.css";
import "./styles/help.css";
import "./styles/embed.css";
import { effect, type Signal, signal, untracked } from "@preact/signals";
import { render } from "preact";
import { Gestures } from "./canvas/gestures.ts";
import { Stage } from "./canvas/stage.ts";
import { AddressBar } from "./document/address.ts";
import { Drafts } from "./document/drafts.ts";
import { Editor } from "./document/editor.ts";
import { type Answer, fetchExamples, openingSnapshot, type Update } from "./document/scene.ts";
import type { TabName } from "./document/tab.ts";
import { Engine, spawnWorker } from "./engine/engine.ts";
import { keepForOffline, persistOnFirstEdit } from "./offline/keep.ts";
import { Player } from "./playback/player.ts";
import { App, Embed } from "./shell/App.tsx";
import { listenForHolds, listenForKeys } from "./shell/commands.ts";
import { type Parts, Shell } from "./shell/shell.ts";
import { embedded } from "./shell/viewer.ts";
import type { Workspace } from "./shell/workspace.ts";
import { map } from "./workspaces/map/index.tsx";
import { polyominoes } from "./workspaces/polyominoes/index.tsx";
import { squares } from "./workspaces/squares/index.tsx";
import { tiling } from "./workspaces/tiling/index.tsx";

const root = document.getElementById("app") as HTMLElement;

async function start(): Promise<void> {
  const linkedTab = () => location.hash.slice(1).split("=")[0];
  const engine = new Engine(() => spawnWorker(new URL("worker.js", import.meta.url), linkedTab()));
  keepForOffline();
  const [drafts, firstHash] = [new Drafts(), location.hash];
  const [examples, { snapshot: draft, linkIsNew }] = await Promise.all([
    fetchExamples(new URL("examples.json", import.meta.url)),
    embedded ? { snapshot: undefined, linkIsNew: true } : drafts.restore(),
  ]);
  const link = linkIsNew || location.hash !== firstHash ? location.hash : "";
  const spares = openingSnapshot(examples, undefined, "").scenes;
  const editor = new Editor(engine, show, openingSnapshot(examples, draft, link), spares);
  const workspaces: Record<string, Workspace> = {
    square: squares(editor),
    map: map(editor),
    polyominoes: polyominoes(editor),
    tiling: tiling(editor),
  } satisfies Record<TabName, Workspace>;

  /** The tabs that still hold an example's picture, in place of the visitor's own. */
  const awaited = signal<readonly string[]>([]);

  function show(tab: string, update: Update & Partial<Answer>): void {
    if (awaited.peek().includes(tab) && !update.interrupted)
      awaited.value = awaited.peek().filter((one) => one !== tab);
    const { picture } = workspaces[tab];
    picture.show(update);
    if (update.status) picture.watch(update.lesson?.picture);
    if (update.fresh) picture.fit();
  }

  for (const [tab, { update, answer }] of Object.entries(examples)) {
    show(tab, update);
    const isOwn = draft?.scenes[tab] || (link && tab === editor.tab.value);
    if (isOwn) awaited.value = [...awaited.value, tab];
    else editor.announce(tab, answer);
  }
  const stage = new Stage(workspaces[editor.tab.value].picture);
  const address = new AddressBar(editor, engine, () => {
    shell.fragment.value = location.hash;
    if (!embedded) drafts.noteAddress();
  });
  const shell: Shell = new Shell({
    engine,
    editor,
    stage,
    address,
    drafts,
    workspaces,
    player: new Player(editor),
  });
  new Gestures(stage, () => editor.steady);
  listenForHolds((hold) => {
    editor.hold = hold;
  });
  listenForKeys(() => shell.allCommands());
  editor.tab.subscribe((tab) => stage.mount(workspaces[tab].picture));
  editor.snapshot.subscribe(({ tab, scenes }) => {
    const own = Object.entries(scenes).filter(([name, scene]) => scene !== examples[name].scene);
    if (!embedded) void drafts.save({ tab, scenes: Object.fromEntries(own) });
  });
  if (!embedded) persistOnFirstEdit(editor.history);
  root.replaceChildren();
  render(embedded ? <Embed shell={shell} /> : <App shell={shell} />, root);
  if (link) {
    editor.awaitLink();
    address.follow();
  }
  address.start();
  editor.queue.wake();
  reportState(shell.parts, awaited);
}

/** `ready` promises that the answer is on the canvas, so the frame is not left for later. */
function reportState({ engine, editor, stage }: Parts, awaited: Signal<readonly string[]>): void {
  effect(() => {
    const [python, busy] = [engine.state.value, editor.queue.busy.value];
    const running = busy ? "busy" : "ready";
    const state = { loading: "loading", failed: "error", running }[python];
    if (state === "ready") untracked(() => stage.flush());
    document.body.dataset.state = state;
    document.body.classList.toggle("opening", awaited.value.includes(editor.tab.value));
    document.body.classList.toggle("astray", editor.astray.value);
  });
}

start().catch((error: Error) => {
  document.body.dataset.state = "error";
  const message = `Fourfold could not start. ${error.message} Reload the page to try again.`;
  root.replaceChildren();
  render(
    <p role="alert" class="unstarted">
      {message}
    </p>,
    root,
  );
});
