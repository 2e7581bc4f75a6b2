/** What every tab shares: the parts, and the commands that work on any scene. */

import { signal } from "@preact/signals";
import type { Stage } from "../canvas/stage.ts";
import type { AddressBar } from "../document/address.ts";
import type { Drafts } from "../document/drafts.ts";
import type { Editor } from "../document/editor.ts";
import { bytesOf, copy } from "../document/files.ts";
import { Losses } from "../document/losses.ts";
import type { TabName } from "../document/tab.ts";
import type { Engine } from "../engine/engine.ts";
import type { Player } from "../playback/player.ts";
import { TABS } from "../wire.gen.ts";
import type { Command } from "./commands.ts";
import { embedded, presenting } from "./viewer.ts";
import type { Workspace } from "./workspace.ts";

export interface Parts {
  engine: Engine;
  editor: Editor;
  stage: Stage;
  address: AddressBar;
  drafts: Drafts;
  player: Player;
  workspaces: Record<string, Workspace>;
}

export const TOO_LARGE = "This scene is too large for a link. Send it as a file.";

const COPIED = "Link copied. It holds what you see, and no other data from your files.";
const ZOOM_STEP = 1.5;
const LINK = /^\s*https?:\S*#/;
/** As spreadsheets write one: 7, -0.5, 2,5 or 1 000 000. */
const ONE_NUMBER = /^[-+]?(\d*|\d{1,3}([,\p{Zs}]\d{3})+)([.,]\d*)?(e[-+]?\d+)?$/iu;

/** Whether pasted text is meant for the control that has the cursor, and not for the page. */
function takes(control: Element | null, text: string): boolean {
  if (control?.matches("[type=number]")) return ONE_NUMBER.test(text);
  if (control?.matches("[type=text], [type=date]")) return !/[\t\n]/.test(text) && !LINK.test(text);
  return control?.matches("textarea") ?? false;
}

/** A link that is copied from a figure opens the whole page. */
function unembedded(link: string): string {
  const url = new URL(link);
  url.searchParams.delete("embed");
  return url.href;
}

export class Shell {
  readonly losses: Losses;
  readonly helping = signal(false);
  /** The scene in view, as the address bar has it. */
  readonly fragment = signal(location.hash);
  readonly fileInput = Object.assign(document.createElement("input"), {
    type: "file",
    hidden: true,
    multiple: true,
  });

  readonly commands = {
    open: { label: "Open", icon: "open", keys: ["Ctrl+O"], run: () => this.fileInput.click() },
    save: { label: "Save", icon: "save", keys: ["Ctrl+S"], run: () => this.save() },
    link: { label: "Copy link", icon: "link", keys: ["L"], run: () => this.copyLink() },
    undo: {
      label: "Undo",
      icon: "undo",
      keys: ["Ctrl+Z"],
      run: () => this.parts.editor.undo(),
      enabled: () => {
        const { history, queue } = this.parts.editor;
        return history.past.value.length > 0 || (queue.busy.value && queue.editing);
      },
    },
    redo: {
      label: "Redo",
      icon: "redo",
      keys: ["Ctrl+Shift+Z", "Ctrl+Y"],
      run: () => this.parts.editor.redo(),
      enabled: () => this.parts.editor.history.future.value.length > 0,
    },
    cancel: {
      label: "Cancel",
      keys: ["Escape"],
      run: () => this.parts.editor.cancel(),
      enabled: () => this.parts.editor.queue.progress.value !== null,
    },
    present: {
      label: "Present",
      icon: "present",
      keys: ["V"],
      run: () => this.present(!presenting.value),
      enabled: () => !embedded,
    },
    leave: {
      label: "Stop presenting",
      keys: ["Escape"],
      run: () => this.present(false),
      enabled: () => presenting.value,
    },
    zoomIn: { label: "Zoom in", icon: "plus", keys: ["+", "="], run: () => this.zoom(ZOOM_STEP) },
    zoomOut: { label: "Zoom out", icon: "minus", keys: ["-"], run: () => this.zoom(1 / ZOOM_STEP) },
    fit: { label: "Fit to view", icon: "fit", keys: ["0"], run: () => this.fit() },
    help: { label: "Shortcuts", icon: "keys", keys: ["?"], run: () => this.help(true) },
  } satisfies Record<string, Command>;

  constructor(readonly parts: Parts) {
    this.losses = new Losses(parts.editor, parts.drafts, parts.address);
    document.body.append(this.fileInput);
    this.fileInput.addEventListener("change", () => {
      this.open(this.fileInput.files);
      this.fileInput.value = "";
    });
    addEventListener("paste", (event) => this.paste(event));
    addEventListener("dragover", (event) => event.preventDefault());
    addEventListener("drop", (event) => {
      event.preventDefault();
      this.open(event.dataTransfer?.files);
    });
  }

  get workspace(): Workspace {
    return this.parts.workspaces[this.parts.editor.tab.value];
  }

  get title(): string {
    return TABS[this.parts.editor.tab.value as TabName].title;
  }

  allCommands(): Command[] {
    return [
      ...Object.values({ ...this.commands, ...this.parts.player.commands }),
      ...this.workspace.commands,
    ];
  }

  help(shown: boolean): void {
    this.helping.value = shown;
  }

  /** The button that was pressed is about to go, so the keys pass to the stage. */
  private present(on: boolean): void {
    presenting.value = on;
    this.parts.stage.canvas.focus({ focusVisible: false } as FocusOptions);
  }

  private open(files: FileList | null | undefined): void {
    const chosen = [...(files ?? [])];
    const read = async (file: File) => [file.name, await bytesOf(file)] as [string, Uint8Array];
    if (chosen.length) this.parts.editor.open(() => Promise.all(chosen.map(read)));
  }

  /** Pasted text is opened as a file, or followed if it is a link. */
  private paste(event: ClipboardEvent): void {
    const [{ editor }, { clipboardData }] = [this.parts, event];
    const text = clipboardData?.getData("text/plain").trimEnd();
    if (text && takes(document.activeElement, text.trim())) return;
    event.preventDefault();
    if (!text) this.open(clipboardData?.files);
    else if (LINK.test(text)) editor.receive("follow", () => ({ link: text }));
    else editor.open(async () => [["the pasted text", new TextEncoder().encode(text)]]);
  }

  private async save(): Promise<void> {
    const { editor } = this.parts;
    await editor.queue.settled();
    this.losses.download([editor.scene.value]);
  }

  private async copyLink(): Promise<void> {
    const { editor, address } = this.parts;
    const link = await address.link().catch(() => undefined);
    if (link && (await copy(unembedded(link)))) editor.notes.value = [COPIED];
    else if (link === null) editor.problem.value = TOO_LARGE;
    else editor.problem.value = "The link could not be copied. Take it from the address bar.";
  }

  private zoom(factor: number): void {
    const { picture } = this.workspace;
    picture.zoom(factor, [picture.view.width / 2, picture.view.height / 2]);
    picture.redraw();
  }

  private fit(): void {
    this.workspace.picture.fit();
    this.workspace.picture.spoil();
  }
}
