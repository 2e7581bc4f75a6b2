/**
 * Every tab's scene, kept across a reload.
 *
 * Each visit writes a record of its own in IndexedDB, and notes its key in the
 * browser tab's session. So two browser tabs never write to one record, even
 * when one is a duplicate of the other.
 */

import { signal } from "@preact/signals";
import type { Snapshot } from "./scene.ts";

interface Draft {
  /** Stored drafts have it under this name. */
  desk: Snapshot;
  savedAt: number;
}

/** Kept in the browser tab's session. Unlike a draft, it is written at once. */
interface Note {
  /** Of the draft in IndexedDB. */
  key: string;
  /** The fragment last written, the one before it, and the age of the scene in the last. */
  hash: string;
  earlierHash: string;
  savedAt: number;
  /** A draft that was still being written when the page went away. */
  unwritten?: Draft;
}

const SESSION = `fourfold ${location.pathname}`;
const STORE = "drafts";
const KEPT_MS = 30 * 24 * 3600 * 1000;

export class Drafts {
  /** The snapshot that could not be kept, as storage is full or blocked. */
  readonly unsaved = signal<Snapshot | undefined>(undefined);
  private readonly key = `${Date.now()} ${Math.random()}`;
  private readonly previous = readNote();
  private database?: Promise<IDBDatabase>;
  private savedAt = 0;
  private unwritten?: Draft;
  private tookOver = false;

  constructor() {
    addEventListener("pagehide", () => {
      if (this.unwritten) tryNote({ unwritten: this.unwritten });
    });
    addEventListener("pageshow", ({ persisted }) => {
      if (persisted) tryNote({ unwritten: undefined });
    });
  }

  get writing(): boolean {
    return this.unwritten !== undefined;
  }

  /** The snapshot as it was left, and whether the address bar holds anything newer. */
  async restore(): Promise<{ snapshot?: Snapshot; linkIsNew: boolean }> {
    const note = this.previous;
    if (!note) return { linkIsNew: true };
    const read = (store: IDBObjectStore): IDBRequest<Draft> => store.get(note.key ?? "");
    const draft = note.unwritten ?? (await this.transact(read).catch(() => undefined));
    const covered = draft && isOwnAddress(note) && draft.savedAt >= note.savedAt;
    return { snapshot: draft?.desk, linkIsNew: !covered };
  }

  async save(snapshot: Snapshot): Promise<void> {
    this.savedAt = Math.max(Date.now(), this.savedAt + 1);
    const draft: Draft = { desk: snapshot, savedAt: this.savedAt };
    this.unwritten = draft;
    try {
      await this.transact((store) => store.put(draft, this.key));
      if (!this.tookOver) await this.takeOver();
      this.unsaved.value = undefined;
    } catch {
      this.database = undefined; // Clearing the site's data closes the connection.
      this.unsaved.value = snapshot;
    }
    if (this.unwritten === draft) this.unwritten = undefined;
  }

  /** Note that the address bar now holds the scene last saved. */
  noteAddress(): void {
    const earlierHash = readNote()?.hash;
    tryNote({ hash: location.hash, earlierHash, savedAt: this.savedAt });
  }

  /** Point the session at this visit's record, and drop the records that nobody will ask for. */
  private async takeOver(): Promise<void> {
    writeNote({ key: this.key, unwritten: undefined });
    this.tookOver = true;
    await this.transact((store) => {
      if (wasReloaded() && this.previous?.key) store.delete(this.previous.key);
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

/** For a note whose failure `save` meets too, or that comes too late to be reported. */
function tryNote(changes: Partial<Note>): void {
  try {
    writeNote(changes);
  } catch {}
}

function wasReloaded(): boolean {
  const [visit] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
  return visit?.type === "reload";
}

/** A reload asks for the address as it stood, though the page may write one more before it goes. */
function isOwnAddress({ hash, earlierHash }: Note): boolean {
  return location.hash === hash || (wasReloaded() && location.hash === earlierHash);
}

/** Throws if storage is full or blocked. */
function writeNote(changes: Partial<Note>): void {
  const text = JSON.stringify({ ...readNote(), ...changes }, (_, value) =>
    value instanceof Float64Array ? { $points: [...value] } : value,
  );
  sessionStorage.setItem(SESSION, text);
}

function readNote(): Note | undefined {
  try {
    return JSON.parse(sessionStorage.getItem(SESSION) ?? "", (_, value) =>
      value?.$points ? Float64Array.from(value.$points) : value,
    );
  } catch {
    return undefined;
  }
}
