/** "Check my answer": a student's answer goes in, and Python's verdict comes out. */

import "./checking.css";
import { useEffect, useMemo, useState } from "preact/hooks";
import type { Editor } from "../document/editor.ts";
import { bytesOf } from "../document/files.ts";
import type { CheckReport } from "../wire.gen.ts";
import { Button, Dialog, Fold } from "./controls.tsx";
import { Swatched } from "./Swatched.tsx";
import type { Workspace } from "./workspace.ts";

export function Checking({ editor, workspace }: { editor: Editor; workspace: Workspace }) {
  const [text, setText] = useState("");
  const [report, setReport] = useState<CheckReport>();
  const tab = editor.tab.value;
  const check = (answer: Uint8Array) => editor.query("check", { tab, answer }, setReport);
  const checkText = () => check(new TextEncoder().encode(text));
  const checkFile = (file: File) =>
    bytesOf(file).then(check, (error: Error) => {
      editor.problem.value = error.message;
    });
  return (
    <Fold title="Check my answer">
      {!workspace.answerIsTyped && (
        <p class="aside">Leave the box empty to check the picture, or paste an answer or a link.</p>
      )}
      <textarea
        class="answer-text"
        aria-label="Your answer"
        placeholder={workspace.answerExample}
        rows={5}
        spellcheck={false}
        autocapitalize="off"
        value={text}
        onInput={(event) => setText(event.currentTarget.value)}
        onPaste={keepToItself}
        onKeyDown={(event) => {
          if (event.key !== "Escape") keepToItself(event);
          if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) checkText();
        }}
      />
      <div class="row">
        <Button command={{ label: "Check", run: checkText }} look="primary" />
        <Button command={{ label: "Check a file…", run: () => chooseFile(checkFile) }} />
      </div>
      {report && <Verdict report={report} onClose={() => setReport(undefined)} />}
    </Fold>
  );
}

/** What is typed or pasted here is an answer, and neither a shortcut nor new points. */
function keepToItself(event: Event): void {
  event.stopPropagation();
}

function chooseFile(use: (file: File) => void): void {
  const input = Object.assign(document.createElement("input"), { type: "file" });
  input.onchange = () => input.files?.[0] && use(input.files[0]);
  input.click();
}

function Verdict({ report, onClose }: { report: CheckReport; onClose(): void }) {
  const fills = Object.entries(report.fills ?? {});
  const swatches = Object.fromEntries(fills.map(([name, fill]) => [name, { name, fill }]));
  return (
    <Dialog title={report.sentence} class="verdict" data-verdict={report.verdict} onClose={onClose}>
      <div class="findings">
        {report.svg && <Drawing svg={report.svg} />}
        {report.reasons.length > 0 && (
          <ul>
            {report.reasons.map((reason, index) => (
              <li key={index}>
                <Swatched text={reason} swatches={swatches} />
              </li>
            ))}
          </ul>
        )}
      </div>
    </Dialog>
  );
}

function Drawing({ svg }: { svg: string }) {
  const url = useMemo(() => URL.createObjectURL(new Blob([svg], { type: "image/svg+xml" })), [svg]);
  useEffect(() => () => URL.revokeObjectURL(url), [url]);
  return <img src={url} alt="The answer, with any mistakes marked" />;
}
