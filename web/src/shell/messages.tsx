/** What the page says: the answer, any problem, and how far long work has come. */

import { Button } from "./controls.tsx";
import type { Shell } from "./shell.ts";

const PLAYER_HINT = "Space plays and pauses. The period and comma keys step forward and back.";

type Props = { shell: Shell };

export function Answer({ shell }: Props) {
  const { editor } = shell.parts;
  const answer = editor.answers.value[editor.tab.value];
  const notes = [...editor.notes.value, ...(answer?.notes ?? [])].join(" ");
  const outdated =
    editor.queue.progress.value !== null && shell.parts.engine.state.value === "running";
  return (
    <div class="answer">
      <div role="status" aria-busy={shell.parts.player.playing.value}>
        <p class="sentence" data-status={answer?.status} data-outdated={outdated}>
          {answer?.sentence ?? "Opening…"}
        </p>
        {notes && <p class="notes">{notes}</p>}
      </div>
      {answer?.interrupted && !outdated ? (
        <Button command={{ label: "Run again", run: () => editor.retry() }} look="quiet" />
      ) : (
        !notes && <p class="hint">{answer?.lesson ? PLAYER_HINT : shell.workspace.hint()}</p>
      )}
    </div>
  );
}

export function Problem({ shell }: Props) {
  const { editor, engine, drafts, address } = shell.parts;
  if (engine.state.value === "failed") {
    return (
      <div class="problem">
        <p role="alert">Python could not be loaded. {engine.failure.value}</p>
        <Button command={{ label: "Try again", run: () => engine.start() }} />
      </div>
    );
  }
  const unkept = drafts.failed.value && address.tooLarge.value;
  const problem = editor.problem.value;
  if (!problem && !unkept) return null;
  const dismiss = () => {
    editor.problem.value = "";
    drafts.failed.value = false;
  };
  return (
    <div class="problem">
      <p role="alert">
        {problem ||
          "This browser's storage is full or blocked. Save, or a reload loses this scene."}
      </p>
      <Button command={{ label: "Dismiss", icon: "close", run: dismiss }} look="icon" />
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
  return (
    <div class="waiting">
      <span>{progress.task}</span>
      {progress.done === null ? (
        <progress key="unknown" aria-label={progress.task} />
      ) : (
        <progress key="known" aria-label={progress.task} value={progress.done} />
      )}
      {state === "running" && <Button command={shell.commands.cancel} />}
    </div>
  );
}
