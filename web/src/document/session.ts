/** Notes in the browser tab's session. Unlike a draft, they are written at once. */

import type { Desk } from "./scene.ts";

export interface Draft {
  desk: Desk;
  savedAt: number;
}

export interface Bookmark {
  /** Of the draft in IndexedDB. */
  key: string;
  /** The fragment last written, the one before it, and the age of the scene in the last. */
  hash: string;
  earlierHash: string;
  savedAt: number;
  /** A draft that was still being written when the page went away. */
  unwritten?: Draft;
}

const BOOKMARK = `fourfold ${location.pathname}`;

/** Throws if storage is full or blocked. */
export function writeBookmark(changes: Partial<Bookmark>): void {
  const text = JSON.stringify({ ...readBookmark(), ...changes }, (_, value) =>
    value instanceof Float64Array ? { $points: [...value] } : value,
  );
  sessionStorage.setItem(BOOKMARK, text);
}

export function readBookmark(): Bookmark | undefined {
  try {
    return JSON.parse(sessionStorage.getItem(BOOKMARK) ?? "", (_, value) =>
      value?.$points ? Float64Array.from(value.$points) : value,
    );
  } catch {
    return undefined;
  }
}
