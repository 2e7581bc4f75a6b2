/**
 * Every tab's scene, kept across a reload.
 *
 * Each visit writes a record of its own in IndexedDB, and notes its key in the
 * browser tab's session. So two browser tabs never write to one record, even
 * when one is a duplicate of the other.
 */

import { signal } from "@preact/signals";
import type { Desk } from "./scene.ts";

interface Draft {
  desk: Desk;
  savedAt: number;
}

/** The draft's key, the fragment last written, and the age of the scene that it holds. */
interface Bookmark {
  key: string;
  hash: string;
  savedAt: number;
}

const STORE = "drafts";
const BOOKMARK = `fourfold ${location.pathname}`;
const KEPT_MS = 30 * 24 * 3600 * 1000;

export class Drafts {
  /** Storage is full or blocked. */
  readonly failed = signal(false);
  private readonly key = `${Date.now()} ${Math.random()}`;
  private readonly previous = readBookmark();
  private database?: Promise<IDBDatabase>;
  private savedAt = 0;

  /** The desk as it was left, and whether the address bar holds anything newer. */
  async restore(): Promise<{ desk?: Desk; linkIsNew: boolean }> {
    const bookmark = this.previous;
    const read = (store: IDBObjectStore) => store.get(bookmark?.key ?? "");
    const draft: Draft | undefined = bookmark && (await this.transact(read).catch(() => undefined));
    const covered = draft && bookmark?.hash === location.hash && draft.savedAt >= bookmark.savedAt;
    return { desk: draft?.desk, linkIsNew: !covered };
  }

  async save(desk: Desk): Promise<void> {
    const first = !this.savedAt;
    this.savedAt = Math.max(Date.now(), this.savedAt + 1);
    const draft: Draft = { desk, savedAt: this.savedAt };
    try {
      await this.transact((store) => store.put(draft, this.key));
      if (first) await this.takeOver();
      this.failed.value = false;
    } catch {
      this.failed.value = true;
    }
  }

  /** Note that the address bar now holds the scene last saved. */
  noteAddress(): void {
    this.bookmark({ hash: location.hash, savedAt: this.savedAt });
  }

  /** Point the session at this visit's record, and drop the records that nobody will ask for. */
  private async takeOver(): Promise<void> {
    this.bookmark({ key: this.key });
    const [visit] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
    await this.transact((store) => {
      if (visit?.type === "reload" && this.previous) store.delete(this.previous.key);
      return store.delete(IDBKeyRange.upperBound(`${Date.now() - KEPT_MS}`));
    });
  }

  private bookmark(changes: Partial<Bookmark>): void {
    try {
      sessionStorage.setItem(BOOKMARK, JSON.stringify({ ...readBookmark(), ...changes }));
    } catch {
      this.failed.value = true;
    }
  }

  private async transact<T>(work: (store: IDBObjectStore) => IDBRequest<T>): Promise<T> {
    this.database ??= openDatabase();
    const transaction = (await this.database).transaction(STORE, "readwrite");
    const request = work(transaction.objectStore(STORE));
    return new Promise((resolve, reject) => {
      transaction.oncomplete = () => resolve(request.result);
      transaction.onabort = () => reject(transaction.error);
    });
  }
}

function openDatabase(): Promise<IDBDatabase> {
  return new Promise((resolve, reject) => {
    const request = indexedDB.open("fourfold", 1);
    request.onupgradeneeded = () => request.result.createObjectStore(STORE);
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

function readBookmark(): Bookmark | undefined {
  try {
    return JSON.parse(sessionStorage.getItem(BOOKMARK) ?? "");
  } catch {
    return undefined;
  }
}
