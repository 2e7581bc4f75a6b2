/** A program's text, kept by the browser as it is typed. */

import { signal } from "@preact/signals";

/** The draft is shared by the browser's tabs. A link's program stays in the one that opened it. */
type Shelf = "localStorage" | "sessionStorage";

export class KeptText {
  readonly text = signal<string | undefined>(undefined);
  /** Storage is full or blocked, and the text has not been saved as a file either. */
  readonly atRisk = signal(false);
  private readonly key;

  constructor(
    private readonly shelf: Shelf,
    name: string,
  ) {
    this.key = `fourfold ${location.pathname.replace(/index\.html$/, "")} program ${name}`;
    this.read();
    addEventListener("storage", ({ key }) => key === this.key && this.read());
    addEventListener("beforeunload", (event) => this.atRisk.value && event.preventDefault());
  }

  write(text: string | undefined): void {
    this.text.value = text;
    try {
      if (text === undefined) window[this.shelf].removeItem(this.key);
      else window[this.shelf].setItem(this.key, text);
      this.atRisk.value = false;
    } catch {
      this.atRisk.value = text !== undefined;
    }
  }

  private read(): void {
    try {
      this.text.value = window[this.shelf].getItem(this.key) ?? undefined;
    } catch {} // The first write will say so.
  }
}
