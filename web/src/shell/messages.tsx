/** What the page says: the answer, any problem, and how far long work has come. */

import type { RefObject } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { Button } from "./controls.tsx";
import { Swatched } from "./Swatched.tsx";
import { type Shell, TOO_LARGE } from "./shell.ts";
import { embedded, worded } from "./viewer.ts";

const PLAYER_HINT = worded(
  "Space plays and pauses. The period and comma keys step forward and back.",
  "Play, step, or slide to any moment of the search.",
);
const EMBED_HINT = worded(
  "Click or drag to change it. Ctrl and the wheel zoom.",
  "Tap or drag to change it. Pinch to zoom.",
);
/** A sentence with more characters is set in smaller type. */
const LONG_SENTENCE = 70;
const UNKEPT =
  "This browser's storage is full or blocked, so a reload would lose work. Download it to keep it.";

type Props = { shell: Shell };

export function Answer({ shell }: Props) {
  const box = useGreatestHeight();
  const scrolledPast = useScrolledPast(box);
  const { editor } = shell.parts;
  const sentence = editor.answers.value[editor.tab.value]?.sentence;
  const long = (sentence?.length ?? 0) > LONG_SENTENCE;
  return (
    <div class="answer" data-long={long} data-scrolled-past={scrolledPast} ref={box}>
      {editor.astray.value ? astray(shell) : words(shell)}
    </div>
  );
}

/** The scene in hand stays out of sight, or it would pass for that of the link. */
function astray(shell: Shell) {
  const run = () => shell.parts.editor.clearMessages();
  return (
    <>
      <div role="status">
        <p class="sentence">This link was not opened.</p>
      </div>
      <Button command={{ label: "Go on without it", run }} />
    </>
  );
}

function words(shell: Shell) {
  const { editor } = shell.parts;
  const answer = editor.answers.value[editor.tab.value];
  const notes = [...editor.notes.value, ...(answer?.notes ?? [])].join(" ");
  const working =
    editor.queue.progress.value !== null && shell.parts.engine.state.value === "running";
  const outdated = working && !answer?.provisional;
  const swatches = shell.workspace.swatches?.();
  const hint = embedded ? EMBED_HINT : worded(shell.workspace.hint());
  return (
    <>
      <p class="question" data-outdated={outdated}>
        {answer?.question}
      </p>
      <div role="status" aria-busy={shell.parts.player.playing.value}>
        <p class="sentence" data-status={answer?.status} data-outdated={outdated}>
          <Swatched text={answer?.sentence ?? "Opening…"} swatches={swatches} />
        </p>
        {notes && (
          <p class="notes">
            <Swatched text={notes} swatches={swatches} />
          </p>
        )}
      </div>
      {answer?.interrupted && !outdated ? (
        <Button command={{ label: "Run again", run: () => editor.retry() }} look="quiet" />
      ) : (
        !notes && <p class="hint">{answer?.lesson ? PLAYER_HINT : hint}</p>
      )}
    </>
  );
}

/** Whether the top of a box has left the screen, as it does on a phone. */
function useScrolledPast(box: RefObject<HTMLElement | null>): boolean {
  const [past, setPast] = useState(false);
  useEffect(() => {
    const look = () => setPast((box.current?.getBoundingClientRect().top ?? 0) < 0);
    look();
    addEventListener("scroll", look);
    return () => removeEventListener("scroll", look);
  }, [box]);
  return past;
}

/** A box grows to hold its words and then keeps that height, so the stage below does not bob. */
function useGreatestHeight() {
  const [box, width] = [useRef<HTMLDivElement>(null), useRef(0)];
  useLayoutEffect(() => {
    if (!box.current) return;
    const { style, offsetWidth } = box.current;
    if (offsetWidth !== width.current) style.minHeight = "";
    style.minHeight = `${box.current.offsetHeight}px`;
    width.current = offsetWidth;
  });
  return box;
}

export function Problem({ shell }: Props) {
  const { editor, engine } = shell.parts;
  if (engine.state.value === "failed") {
    return (
      <div class="problem">
        <p role="alert">Python could not be loaded. {engine.failure.value}</p>
        <Button command={{ label: "Try again", run: () => engine.start() }} />
      </div>
    );
  }
  const problem = editor.problem.value;
  if (problem) {
    const download = problem === TOO_LARGE ? shell.commands.save.run : undefined;
    const dismiss = () => {
      editor.problem.value = "";
    };
    return <Alert text={problem} download={download} dismiss={dismiss} />;
  }
  const { losses } = shell;
  if (!losses.untold.value) return null;
  return (
    <Alert text={UNKEPT} download={() => losses.download()} dismiss={() => losses.dismiss()} />
  );
}

function Alert(props: { text: string; download?(): void; dismiss(): void }) {
  return (
    <div class="problem">
      <p role="alert">{props.text}</p>
      {props.download && <Button command={{ label: "Download", run: props.download }} />}
      <Button command={{ label: "Dismiss", icon: "close", run: props.dismiss }} look="icon" />
    </div>
  );
}

export function Waiting({ shell }: Props) {
  const { editor, engine } = shell.parts;
  const state = engine.state.value;
  const downloaded = engine.downloaded.value;
  const loading =
    downloaded < 1
      ? { task: "Loading Python", done: downloaded }
      : { task: "Starting Python", done: null };
  const progress = state === "loading" ? loading : editor.queue.progress.value;
  if (!progress || state === "failed") return null;
  const preview =
    state === "loading" && !engine.generation && editor.answers.value[editor.tab.value];
  return (
    <div class="waiting">
      <span>
        {preview && <strong>Preview, not yet live</strong>}
        {progress.task}
      </span>
      {progress.done === null ? (
        <progress key="unknown" aria-label={progress.task} />
      ) : (
        <progress key="known" aria-label={progress.task} value={progress.done} />
      )}
      {state === "running" && <Button command={shell.commands.cancel} />}
    </div>
  );
}
