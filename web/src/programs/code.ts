/** CodeMirror, set up for a student's program. */

import { defaultKeymap, history, historyKeymap, indentWithTab } from "@codemirror/commands";
import { pythonLanguage } from "@codemirror/lang-python";
import {
  bracketMatching,
  HighlightStyle,
  indentOnInput,
  indentUnit,
  StreamLanguage,
  syntaxHighlighting,
} from "@codemirror/language";
import { EditorState, StateEffect, StateField } from "@codemirror/state";
import {
  Decoration,
  EditorView,
  highlightSpecialChars,
  keymap,
  lineNumbers,
} from "@codemirror/view";
import { tags } from "@lezer/highlight";
import { compact } from "../shell/viewer.ts";
import type { Language } from "./desk.ts";

const PROLOG_TOKENS: [RegExp, string][] = [
  [/^(%.*|\/\*.*?\*\/)/, "comment"],
  [/^('[^']*'|"[^"]*")/, "string"],
  [/^\d+/, "number"],
  [/^(:-|\\\+|->|!|is\b)/, "keyword"],
  [/^[A-Z_]\w*/, "variableName.definition"],
  [/^(\w+|.)/, ""],
];

const LANGUAGES = {
  python: pythonLanguage,
  prolog: StreamLanguage.define({
    token: (stream) => PROLOG_TOKENS.find(([pattern]) => stream.match(pattern))?.[1] || null,
    languageData: { commentTokens: { line: "%" } },
  }),
};

const COLORS = HighlightStyle.define([
  { tag: tags.keyword, color: "var(--strong)", fontWeight: "600" },
  { tag: [tags.number, tags.bool, tags.null], color: "var(--accent)" },
  { tag: tags.string, color: "var(--quoted)" },
  { tag: tags.comment, color: "var(--muted)" },
  { tag: tags.function(tags.definition(tags.variableName)), fontWeight: "700" },
]);

const THEME = EditorView.theme({
  "&": { height: "100%" },
  "&.cm-focused": { outline: "none" },
  ".cm-scroller": { font: "inherit" },
  ".cm-content": { padding: "var(--s2) 0", caretColor: "var(--ink)" },
  ".cm-lineWrapping .cm-line": { paddingLeft: "8ch", textIndent: "calc(6px - 8ch)" },
  ".cm-gutters": { border: "0", background: "var(--paper)", color: "var(--muted)" },
  ".cm-lineNumbers .cm-gutterElement": { padding: "0 var(--s2) 0 var(--s3)" },
  "&.cm-focused .cm-matchingBracket": { background: "var(--line)" },
  ".at-fault": { background: "var(--alarm-wash)", boxShadow: "inset 2px 0 var(--alarm)" },
});

/** The line that a traceback points at stays marked until the text changes. */
const blame = StateEffect.define<number | undefined>();
const blamed = StateField.define({
  create: () => Decoration.none,
  update(marks, { effects, docChanged }) {
    const effect = effects.find((one) => one.is(blame));
    if (!effect) return docChanged ? Decoration.none : marks;
    if (effect.value === undefined) return Decoration.none;
    return Decoration.set(Decoration.line({ class: "at-fault" }).range(effect.value));
  },
  provide: (field) => EditorView.decorations.from(field),
});

export class Code {
  private readonly view;

  /** In a shadow root CodeMirror adopts its style sheets, which the page's policy allows. */
  constructor(host: HTMLElement, language: Language, text: string, onType: (text: string) => void) {
    const root = host.attachShadow({ mode: "open" });
    const extensions = [
      LANGUAGES[language],
      [lineNumbers(), highlightSpecialChars(), syntaxHighlighting(COLORS), THEME, blamed],
      [history(), bracketMatching(), indentOnInput(), indentUnit.of("    ")],
      keymap.of([...defaultKeymap, ...historyKeymap, indentWithTab]),
      compact.value ? [] : EditorView.lineWrapping,
      EditorState.tabSize.of(8),
      EditorView.contentAttributes.of({
        "aria-label": "Your program",
        "aria-description": "Tab indents. To leave the editor, press Escape and then Tab.",
        tabindex: "0",
      }),
      EditorView.updateListener.of(({ docChanged, state, transactions }) => {
        const given = transactions.some((one) => one.isUserEvent("given"));
        if (docChanged && !given) onType(state.doc.toString());
      }),
    ];
    this.view = new EditorView({ doc: text, extensions, root, parent: root });
  }

  show(text: string): void {
    const { doc } = this.view.state;
    if (doc.toString() === text) return;
    const changes = { from: 0, to: doc.length, insert: text };
    this.view.dispatch({ changes, userEvent: "given" });
  }

  /** Mark a line and bring it into view, or with none take the mark away. */
  point(line?: number): void {
    const { doc } = this.view.state;
    if (line && line <= doc.lines) {
      const { from, to } = doc.line(line);
      const effects = [blame.of(from), EditorView.scrollIntoView(from, { yMargin: 48 })];
      this.view.dispatch({ effects, selection: { anchor: to } });
    } else {
      this.view.dispatch({ effects: blame.of(undefined) });
    }
  }

  focus(): void {
    this.view.focus();
  }

  close(): void {
    this.view.destroy();
  }
}
