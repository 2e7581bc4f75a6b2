/** What Run and Test found. */

import { useEffect, useMemo } from "preact/hooks";
import { differOnlyInPlayer } from "../document/scene.ts";
import { Button } from "../shell/controls.tsx";
import { compact, worded } from "../shell/viewer.ts";
import type { Trial } from "../wire.gen.ts";
import type { Desk } from "./desk.ts";

interface Props {
  desk: Desk;
  point(line: number): void;
  focus(): void;
}

/** Run's trial, for as long as its scene is the one in view. */
function trialInView({ outcome, shell }: Desk): Trial | undefined {
  const { scene, trials } = outcome.value ?? {};
  const current = scene && differOnlyInPlayer(scene, shell.parts.editor.scene.value);
  return current ? trials?.[0] : undefined;
}

/** The program's answer lies over the stage, and the scene under it is untouched. */
export function OwnAnswer({ desk }: { desk: Desk }) {
  const [trial, { player }] = [trialInView(desk), desk.shell.parts];
  const leave = () => {
    desk.showing.value = false;
  };
  useEffect(leave, [player.lesson.value?.step]);
  if (!trial?.svg || !desk.showing.value || compact.value) return null;
  return (
    <section class="own-answer" aria-label="Your program's answer" data-result={trial.result}>
      <p class="own-sentence">{desk.outcome.value?.sentence}</p>
      <Drawing svg={trial.svg} onPointerDown={leave} />
      <Button command={{ label: "Back to the scene", run: leave }} />
    </section>
  );
}

export function Outcome(props: Props) {
  const { desk } = props;
  const outcome = desk.outcome.value;
  if (!outcome) return null;
  const { sentence, trials, moves } = outcome;
  const groups = [...new Set(trials.map(({ group }) => group))];
  const passed = trials.every((trial) => trial.result === "passed");
  const watch = () => {
    desk.watch(moves as string);
    revealStage();
  };
  return (
    <>
      <div class="note">
        <h3 data-passed={passed}>{sentence}</h3>
        {moves && trialInView(desk) && (
          <Button command={{ label: "Watch its moves", icon: "play", run: watch }} />
        )}
      </div>
      {outcome.scene ? (
        <>
          {!(trials[0].result === "crashed" && trials[0].traceback) && <p>{trials[0].reason}</p>}
          {compact.value && trials[0].svg && <Drawing svg={trials[0].svg} />}
          <Details trial={trials[0]} {...props} />
        </>
      ) : (
        <ul class="groups">
          {groups.map((name) => (
            <Group key={name} trials={trials.filter(({ group }) => group === name)} {...props} />
          ))}
        </ul>
      )}
    </>
  );
}

/** Several tests often shrink to one case, which is then shown once. */
function Group({ trials, ...props }: Props & { trials: Trial[] }) {
  const failed = trials.filter(({ result }) => result !== "passed");
  const all = props.desk.outcome.value?.trials ?? [];
  const isNew = (trial: Trial) =>
    trial === all.find(({ reason, svg }) => reason === trial.reason && svg === trial.svg);
  const first = failed.find((trial) => trial.result !== "skipped" && isNew(trial));
  return (
    <li>
      <div class="group">
        <h4>{trials[0].group}</h4>
        <span class="pips" aria-hidden="true">
          {trials.map(({ name, result }, index) => (
            <i key={index} data-result={result} title={`${name}: ${result}`} />
          ))}
        </span>
        <span class="aside">
          {trials.length - failed.length} of {trials.length}
        </span>
      </div>
      {first && <Failure trial={first} {...props} />}
    </li>
  );
}

function Failure({ trial, ...props }: Props & { trial: Trial }) {
  const { scene, svg, reason } = trial;
  const open = () => {
    if (scene) props.desk.shell.parts.editor.take(scene);
    revealStage();
  };
  return (
    <>
      {scene ? (
        <button type="button" class="failure" onClick={open}>
          {svg && <Drawing svg={svg} />}
          <span>
            {reason}
            <span class="aside">{worded("Click to open this case on the stage.")}</span>
          </span>
        </button>
      ) : (
        <p>{reason}</p>
      )}
      <Details trial={trial} {...props} />
    </>
  );
}

function Details({ trial: { traceback, line, printed }, point, focus }: Props & { trial: Trial }) {
  const go = () => {
    point(line as number);
    focus();
  };
  return (
    <>
      {traceback && <pre class="traceback">{traceback}</pre>}
      {line && <Button command={{ label: `Go to line ${line}`, run: go }} />}
      <Printed text={printed} />
    </>
  );
}

function Printed({ text }: { text: string }) {
  if (!text) return null;
  return (
    <figure>
      <figcaption class="aside">It printed</figcaption>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it */}
      <pre tabIndex={0}>{text}</pre>
    </figure>
  );
}

function Drawing({ svg, ...rest }: { svg: string; onPointerDown?(): void }) {
  const url = useMemo(() => URL.createObjectURL(new Blob([svg], { type: "image/svg+xml" })), [svg]);
  useEffect(() => () => URL.revokeObjectURL(url), [url]);
  return <img src={url} alt="The program's answer, with any mistakes marked" {...rest} />;
}

/** On a phone the stage is far above the editor. */
function revealStage(): void {
  if (compact.value) scrollTo(0, 0);
}
