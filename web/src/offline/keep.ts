/** Keeping this release for visits without a network. */

import { effect, signal } from "@preact/signals";
import type { History } from "../document/history.ts";
import { preference } from "../shell/viewer.ts";
import { releaseOf, storeName } from "./store.ts";

const RELEASE = new URL(".", import.meta.url).href;
const SITE = new URL("..", RELEASE).href;

/** Large files that few visitors need. */
const OPTIONAL = /\/prolog-[^/]*$/;

/** Whether the page will work offline, in words, once that is known. */
export const offlineState = signal("");

/** The page works without an offline copy, so a failure is told quietly. The next visit resumes. */
export async function keepForOffline(): Promise<void> {
  offlineState.value = await keep().then(
    () => "Works offline too.",
    (error: Error) => `Not saved for offline use. ${error.message}`,
  );
}

/** Once they have been used, the optional files are kept as well, if anything can be. */
export function keepOptionalFiles(): void {
  const keepAll = async () => storeFiles(await caches.open(storeName(SITE)), true);
  keepAll().catch(() => {});
}

async function keep(): Promise<void> {
  if (!isSecureContext) throw new Error("That needs an https address.");
  if (!navigator.serviceWorker) throw new Error("This browser window does not allow it.");
  await markInUse();
  await firstAnswer();
  await navigator.locks.request(storeName(SITE), replaceStoredRelease);
  await navigator.serviceWorker.register(`${SITE}fourfold-offline.js`).catch((error) => {
    if (!navigator.serviceWorker.controller) throw error;
  });
}

/** Each tab holds a lock named for its release, until the tab closes. */
function markInUse(): Promise<void> {
  return new Promise((resolve, reject) => {
    const holdForever = () => new Promise(() => resolve());
    navigator.locks.request(RELEASE, { mode: "shared" }, holdForever).catch(reject);
  });
}

function firstAnswer(): Promise<void> {
  return new Promise((resolve) => {
    const observer = new MutationObserver(check);
    function check(): void {
      if (document.body.dataset.state !== "ready") return;
      observer.disconnect();
      resolve();
    }
    observer.observe(document.body, { attributeFilter: ["data-state"] });
    check();
  });
}

/** A host that is out of reach does not matter if this release is already stored. */
async function replaceStoredRelease(): Promise<void> {
  const store = await caches.open(storeName(SITE));
  try {
    await storeRelease(store);
  } catch (error) {
    const index = await (await store.match(SITE))?.text();
    if (!index || !namesThisRelease(index)) throw error;
  }
}

function namesThisRelease(index: string): boolean {
  return index.includes(RELEASE.slice(SITE.length));
}

/** The index is stored last, so the one in the store always names a whole release. */
async function storeRelease(store: Cache): Promise<void> {
  await storeFiles(store);
  const index = await (await download(`${SITE}index.html`, { cache: "no-cache" })).text();
  if (!namesThisRelease(index)) throw new Error("The site has been updated: reload the page.");
  await store.put(SITE, new Response(index, { headers: { "Content-Type": "text/html" } }));
  await dropUnusedReleases(store);
}

async function storeFiles(store: Cache, optional = false): Promise<void> {
  const hashes: Record<string, string> = await (await download(`${RELEASE}files.json`)).json();
  const present = new Set((await store.keys()).map(({ url }) => url));
  for (const [name, hash] of Object.entries(hashes)) {
    const url = SITE + name;
    if (!url.startsWith(RELEASE) || present.has(url) || OPTIONAL.test(url) !== optional) continue;
    await store.put(url, await download(url, { integrity: integrity(hash) }));
  }
}

async function dropUnusedReleases(store: Cache): Promise<void> {
  const { held = [] } = await navigator.locks.query();
  const inUse = new Set(held.map(({ name }) => name));
  for (const request of await store.keys()) {
    const release = releaseOf(request.url, SITE);
    if (release && !inUse.has(release)) await store.delete(request, { ignoreVary: true });
  }
}

async function download(url: string, options?: RequestInit): Promise<Response> {
  const name = url.split("/").pop();
  const response = await fetch(url, { priority: "low", ...options }).catch(() => {
    throw new Error(`The file ${name} did not arrive, or has been altered since it was built.`);
  });
  if (!response.ok) throw new Error(`The server answered ${response.status} for ${name}.`);
  return response;
}

/** A hexadecimal SHA-256, in the form that makes `fetch` refuse any other contents. */
function integrity(hash: string): string {
  const bytes = hash.replace(/../g, (pair) => String.fromCharCode(Number.parseInt(pair, 16)));
  return `sha256-${btoa(bytes)}`;
}

/**
 * Ask the browser not to clear the drafts and the offline copy when it runs short of space.
 * Firefox puts the question to the user. So it waits until there is work to lose, and comes once.
 */
export function persistOnFirstEdit(history: History): void {
  const asked = preference("asked to persist");
  effect(() => {
    if (asked.value || !history.past.value.length) return;
    asked.value = true;
    navigator.storage?.persist().catch(() => {});
  });
}
