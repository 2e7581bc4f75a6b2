/** The page's layout: tabs and buttons, the answer, the stage, and one panel. */

import "../styles/presenting.css";
import type { ComponentChildren } from "preact";
import type { TabName } from "../document/tab.ts";
import { offlineState } from "../offline/keep.ts";
import { Race } from "../playback/Race.tsx";
import { Script, Transport } from "../playback/Transport.tsx";
import { ProgramButton, ProgramPane } from "../programs/slots.tsx";
import { TABS } from "../wire.gen.ts";
import { Checking } from "./Checking.tsx";
import { Button, Editing, Fold } from "./controls.tsx";
import { Help } from "./Help.tsx";
import { Answer, Problem, Waiting } from "./messages.tsx";
import type { Shell } from "./shell.ts";
import { compact, presenting } from "./viewer.ts";

type Props = { shell: Shell };

export function App({ shell }: Props) {
  const { commands, workspace } = shell;
  const { editor, player } = shell.parts;
  const tab = editor.tab.value;
  return (
    <Editing.Provider value={editor}>
      <header>
        <h1>
          <img src={new URL("icon.svg", import.meta.url).href} alt="" width="22" height="22" />
          Fourfold
        </h1>
        <Tabs shell={shell} />
        <div class="actions">
          <Button command={commands.undo} look="icon" />
          <Button command={commands.redo} look="icon" />
          <Button command={commands.open} look="quiet" />
          <Button command={commands.save} look="quiet" />
          <Button command={commands.link} look="quiet" />
          <Button command={commands.present} look="quiet" />
        </div>
      </header>
      <main>
        <div
          id="workspace"
          class={presenting.value ? "presenting" : undefined}
          role="tabpanel"
          aria-labelledby={`tab-${tab}`}
        >
          <Theater shell={shell}>{presenting.value && <Button command={commands.leave} />}</Theater>
          {!presenting.value && <ProgramPane shell={shell} />}
          <section class="panel" aria-label="Controls" key={tab}>
            <Script player={player} />
            <workspace.Panel />
            <ProgramButton shell={shell} />
            <Fold title="How it works">
              {workspace.explanation.map((text) => (
                <p class="prose" key={text}>
                  {text}
                </p>
              ))}
            </Fold>
            <Fold title="Compare methods">
              <Race editor={editor} />
            </Fold>
            <Checking editor={editor} workspace={workspace} />
            <div class="panel-end">
              <Button command={commands.help} look="quiet" />
              <p class="aside">{offlineState}</p>
            </div>
          </section>
        </div>
      </main>
      <Help shell={shell} />
    </Editing.Provider>
  );
}

/** The page as a figure in another page: the answer, the stage and the player. */
export function Embed({ shell }: Props) {
  return (
    <>
      <main id="workspace" class="embedded">
        <h1 class="unseen">Fourfold: {shell.title}</h1>
        <Theater shell={shell}>
          <Button command={shell.commands.undo} look="icon" />
          <a href={location.pathname + shell.fragment.value} target="_blank" rel="noopener">
            Open in Fourfold
          </a>
        </Theater>
      </main>
      <Help shell={shell} />
    </>
  );
}

/** The answer, the stage, and the bar below it, which ends with any children. */
function Theater({ shell, children }: Props & { children?: ComponentChildren }) {
  const [{ commands }, { Tools }] = [shell, shell.workspace];
  const { editor, player } = shell.parts;
  return (
    <>
      <Answer shell={shell} key={`${editor.tab.value} ${presenting.value}`} />
      <div class="theater">
        <StageSlot shell={shell} />
        <Problem shell={shell} />
        <Waiting shell={shell} />
      </div>
      <div class="tools">{compact.value && Tools && <Tools />}</div>
      <div class="bar">
        <Transport player={player} />
        <div class="zoom">
          <Button command={commands.zoomOut} look="icon" />
          <Button command={commands.zoomIn} look="icon" />
          <Button command={commands.fit} look="icon" />
        </div>
        {children}
      </div>
    </>
  );
}

function Tabs({ shell }: Props) {
  const { editor, workspaces } = shell.parts;
  const tabs = Object.keys(workspaces);
  const onKeyDown = (event: KeyboardEvent) => {
    const at = tabs.indexOf(editor.tab.value);
    const to = { ArrowRight: at + 1, ArrowLeft: at - 1, Home: 0, End: -1 }[event.key];
    if (to === undefined) return;
    event.preventDefault();
    editor.select(tabs[(to + tabs.length) % tabs.length]);
    document.getElementById(`tab-${editor.tab.value}`)?.focus();
  };
  return (
    <div role="tablist" aria-label="Problems" onKeyDown={onKeyDown}>
      {tabs.map((tab) => (
        <button
          key={tab}
          id={`tab-${tab}`}
          type="button"
          role="tab"
          aria-selected={tab === editor.tab.value}
          aria-controls="workspace"
          tabIndex={tab === editor.tab.value ? 0 : -1}
          onClick={() => editor.select(tab)}
        >
          {TABS[tab as TabName].title}
        </button>
      ))}
    </div>
  );
}

function StageSlot({ shell }: Props) {
  const { canvas } = shell.parts.stage;
  canvas.role = "application";
  canvas.ariaLabel = `${shell.title}. Press ? for the keys.`;
  const hold = (slot: HTMLElement | null) => {
    if (slot && canvas.parentNode !== slot) slot.append(canvas);
  };
  return <div class="stage-slot" ref={hold} />;
}
