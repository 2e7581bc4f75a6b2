/** "Run my program": the editor, in the place of the panel. */

import { signal } from "@preact/signals";
import type { RefObject } from "preact";
import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import type { Command } from "../shell/commands.ts";
import { Button, Segments } from "../shell/controls.tsx";
import type { Shell } from "../shell/shell.ts";
import { compact } from "../shell/viewer.ts";
import { Code } from "./code.ts";
import { Desk, type Language } from "./desk.ts";
import { prepare } from "./examination.ts";
import { Outcome, OwnAnswer } from "./Outcome.tsx";

const UNKEPT = "This browser's storage is full or blocked. Save the program to keep it.";

const desks = signal<Record<string, Desk>>({});

type Props = { desk: Desk };

export function Pane({ shell, onClose }: { shell: Shell; onClose(): void }) {
  const { editor, engine } = shell.parts;
  const [tab, linked] = [editor.tab.value, editor.linked.value];
  const desk: Desk | undefined = desks.value[tab];
  useEffect(() => {
    if (desk) return () => desk.stop();
    engine.run("handouts", { tab }).then(
      (handouts) => {
        desks.value = { [tab]: new Desk(shell, tab, handouts), ...desks.value };
      },
      (error: Error) => {
        editor.problem.value = error.message;
        onClose();
      },
    );
    return undefined;
  }, [desk]);
  useLayoutEffect(() => {
    if (!desk || linked?.tab !== tab) return;
    desk.receive(linked);
    editor.linked.value = undefined;
  }, [desk, linked]);
  return (
    <>
      {desk && <OwnAnswer desk={desk} />}
      <section class="program" aria-label="My program">
        {desk ? (
          <Writing desk={desk} onClose={onClose} />
        ) : (
          <p class="aside">Waiting for Python…</p>
        )}
      </section>
    </>
  );
}

function commandsOf(desk: Desk) {
  const idle = () => !desk.doing.value;
  return {
    run: { label: "Run", icon: "play", keys: ["Ctrl+Enter"], run: () => desk.run() },
    test: { label: "Test", keys: ["Ctrl+Shift+Enter"], run: () => desk.test() },
    stop: { label: "Stop", keys: ["Escape"], run: () => desk.stop(), enabled: () => !idle() },
    open: { label: "Open a program", icon: "open", keys: ["Ctrl+O"], run: () => choose(desk) },
    save: { label: "Save the program", icon: "save", keys: ["Ctrl+S"], run: () => desk.save() },
    link: { label: "Copy a link with the program", icon: "link", run: () => desk.copyLink() },
    starter: { label: "Restore the starter", icon: "turn", run: () => desk.restoreStarter() },
  } satisfies Record<string, Command>;
}

function choose(desk: Desk): void {
  const input = Object.assign(document.createElement("input"), { type: "file" });
  input.onchange = () => input.files?.[0] && desk.open(input.files[0]);
  input.click();
}

function Writing({ desk, onClose }: Props & { onClose(): void }) {
  const [commands, code] = [commandsOf(desk), useRef<Code>(null)];
  const [language, doing] = [desk.language.value, desk.doing.value];
  const titles = Object.fromEntries(desk.handouts.map((one) => [one.language, one.title]));
  useEffect(() => prepare(language), [language]);

  /** These keys and a dropped file are the program's, before CodeMirror or the page has them. */
  const onKeyDownCapture = (event: KeyboardEvent) => {
    const { key, ctrlKey, metaKey, shiftKey, altKey } = event;
    const held = `${ctrlKey || metaKey ? "Ctrl+" : ""}${shiftKey ? "Shift+" : ""}`;
    const keys = held + (key.length === 1 ? key.toUpperCase() : key);
    const command = Object.values<Command>(commands).find((one) => one.keys?.includes(keys));
    if (!command || altKey || command.enabled?.() === false) return;
    claim(event);
    command.run();
  };
  const onDropCapture = (event: DragEvent) => {
    const file = event.dataTransfer?.files[0];
    if (!file) return;
    claim(event);
    void desk.open(file);
  };
  const point = (line: number) => {
    code.current?.point(desk.outcome.value?.source === desk.source ? line : undefined);
  };
  return (
    <div class="writing" onKeyDownCapture={onKeyDownCapture} onDropCapture={onDropCapture}>
      <div class="program-head">
        <h2>{desk.handout.file}</h2>
        {desk.handouts.length > 1 && (
          <Segments
            label="Language"
            value={language}
            options={titles as Record<Language, string>}
            onChange={(chosen) => desk.choose(chosen)}
          />
        )}
        <div class="program-files">
          <Button command={commands.open} look="icon" />
          <Button command={commands.save} look="icon" />
          <Button command={commands.link} look="icon" />
          <Button command={commands.starter} look="icon" />
          <Button
            command={{ label: "Close the editor", icon: "close", run: onClose }}
            look="icon"
          />
        </div>
      </div>
      {desk.isLinked && <FromLink desk={desk} />}
      <Text key={`${language} ${desk.isLinked}`} desk={desk} code={code} />
      <div class="program-run">
        <Button command={commands.run} look="primary" />
        <Button command={commands.test} />
        <Button command={commands.stop} look="quiet" />
        <span class="aside" data-busy={!!doing}>
          {doing ? `${doing}…` : "Run tries this scene, and Test the grader's."}
        </span>
      </div>
      <div class="outcome" aria-live="polite">
        <Notes desk={desk} />
        <Outcome desk={desk} point={point} focus={() => code.current?.focus()} />
      </div>
    </div>
  );
}

function claim(event: Event): void {
  event.preventDefault();
  event.stopPropagation();
}

/** What is typed, pasted or dragged here is code, and neither a shortcut nor new points. */
function Text({ desk, code }: Props & { code: RefObject<Code | null> }) {
  const [host, { source }] = [useRef<HTMLDivElement>(null), desk];
  useLayoutEffect(() => {
    const element = host.current as HTMLElement;
    for (const kind of ["keydown", "paste", "drop"]) {
      element.addEventListener(kind, (event) => event.stopPropagation());
    }
    const made = new Code(element, desk.language.value, source, (text) => {
      desk.inHand.write(text);
      desk.note.value = undefined;
    });
    code.current = made;
    if (compact.value) element.parentElement?.scrollIntoView();
    else if (document.activeElement?.matches("body, .panel *")) made.focus();
    return () => made.close();
  }, []);
  const outcome = desk.outcome.value;
  useLayoutEffect(() => code.current?.show(source), [source]);
  useLayoutEffect(() => {
    const line = outcome?.trials.find((trial) => trial.line)?.line;
    code.current?.point(line && outcome?.source === source ? line : undefined);
  }, [outcome]);
  return <div class="code" ref={host} />;
}

function FromLink({ desk }: Props) {
  return (
    <div class="from-link">
      <p>This program came from a link. It runs only when you ask, and your own draft is kept.</p>
      <Button command={{ label: "Back to my draft", run: () => desk.leaveLink() }} />
      <Button command={{ label: "Make it my draft", run: () => desk.keepLink() }} />
    </div>
  );
}

function Notes({ desk }: Props) {
  const note = desk.note.value;
  const putBack = () => {
    desk.inHand.write(note?.before);
    desk.note.value = undefined;
  };
  return (
    <>
      {desk.inHand.atRisk.value && <p role="alert">{UNKEPT}</p>}
      {desk.slow.value && (
        <div class="note">
          <p>This scene may be too large for a plain program.</p>
          <Button command={{ label: "Run on a small one", run: () => desk.runSmall() }} />
        </div>
      )}
      {note && (
        <div class="note">
          <p role={note.alarm ? "alert" : undefined}>{note.text}</p>
          {note.before !== undefined && (
            <Button command={{ label: "Put my text back", run: putBack }} />
          )}
        </div>
      )}
    </>
  );
}
