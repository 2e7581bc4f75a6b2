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
  /** The desk that could not be kept, as storage is full or blocked. */
  readonly unsaved = signal<Desk | undefined>(undefined);
  private readonly key = `${Date.now()} ${Math.random()}`;
  private readonly previous = readBookmark();
  private database?: Promise<IDBDatabase>;
  private savedAt = 0;
  private writes = 0;
  private tookOver = false;

  get writing(): boolean {
    return this.writes > 0;
  }

  /** The desk as it was left, and whether the address bar holds anything newer. */
  async restore(): Promise<{ desk?: Desk; linkIsNew: boolean }> {
    const bookmark = this.previous;
    const read = (store: IDBObjectStore) => store.get(bookmark?.key ?? "");
    const draft: Draft | undefined = bookmark && (await this.transact(read).catch(() => undefined));
    const covered = draft && bookmark?.hash === location.hash && draft.savedAt >= bookmark.savedAt;
    return { desk: draft?.desk, linkIsNew: !covered };
  }

  async save(desk: Desk): Promise<void> {
    this.savedAt = Math.max(Date.now(), this.savedAt + 1);
    const draft: Draft = { desk, savedAt: this.savedAt };
    this.writes++;
    try {
      await this.transact((store) => store.put(draft, this.key));
      if (!this.tookOver) await this.takeOver();
      this.unsaved.value = undefined;
    } catch {
      this.database = undefined; // Clearing the site's data closes the connection.
      this.unsaved.value = desk;
    }
    this.writes--;
  }

  /** Note that the address bar now holds the scene last saved. */
  noteAddress(): void {
    try {
      writeBookmark({ hash: location.hash, savedAt: this.savedAt });
    } catch {
      // `save` meets the same fault, and reports it.
    }
  }

  /** Point the session at this visit's record, and drop the records that nobody will ask for. */
  private async takeOver(): Promise<void> {
    writeBookmark({ key: this.key });
    this.tookOver = true;
    const [visit] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
    await this.transact((store) => {
      if (visit?.type === "reload" && this.previous) store.delete(this.previous.key);
      return store.delete(IDBKeyRange.upperBound(`${Date.now() - KEPT_MS}`));
    });
  }

  private async transact<T>(work: (store: IDBObjectStore) => IDBRequest<T>): Promise<T> {
    this.database ??= openDatabase();
    const transaction = (await this.database).transaction(STORE, "readwrite");
    const request = work(transaction.objectStore(STORE));
    transaction.commit(); // Left to itself, it would be dropped by a reload that comes at once.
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

function writeBookmark(changes: Partial<Bookmark>): void {
  sessionStorage.setItem(BOOKMARK, JSON.stringify({ ...readBookmark(), ...changes }));
}

function readBookmark(): Bookmark | undefined {
  try {
    return JSON.parse(sessionStorage.getItem(BOOKMARK) ?? "");
  } catch {
    return undefined;
  }
}
