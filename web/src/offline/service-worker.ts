/** Answers for the site when its host cannot. It knows no release, and stores nothing itself. */

import { releaseOf, storeName } from "./store.ts";

/** TypeScript cannot load the types of a page and of a service worker together. */
interface Events {
  install: unknown;
  activate: { waitUntil(work: Promise<void>): void };
  fetch: { request: Request; respondWith(response: Promise<Response>): void };
}
declare const self: {
  registration: ServiceWorkerRegistration;
  clients: { claim(): Promise<void> };
  skipWaiting(): Promise<void>;
  addEventListener<T extends keyof Events>(type: T, listener: (event: Events[T]) => void): void;
};

const SITE = self.registration.scope;

/** A host that is silent this long counts as out of reach. */
const PATIENCE_MS = 5000;

function stored(url: string): Promise<Response | undefined> {
  return caches.match(url, { cacheName: storeName(SITE), ignoreVary: true }).catch(() => undefined);
}

function opensThePage({ mode, url }: Request): boolean {
  const [address] = url.split(/[?#]/);
  return mode === "navigate" && (address === SITE || address === `${SITE}index.html`);
}

/** The host is asked first, since the index decides which release runs. */
async function newestIndex(request: Request): Promise<Response> {
  const kept = await stored(SITE);
  const fresh = fetch(request, { cache: "no-cache" });
  if (!kept) return fresh;
  return new Promise((resolve) => {
    fresh.then(
      (response) => resolve(response.status < 500 ? response : kept),
      () => resolve(kept),
    );
    setTimeout(resolve, PATIENCE_MS, kept);
  });
}

async function releaseFile(request: Request): Promise<Response> {
  return (await stored(request.url)) ?? fetch(request);
}

self.addEventListener("install", () => self.skipWaiting());
self.addEventListener("activate", (event) => event.waitUntil(self.clients.claim()));
self.addEventListener("fetch", (event) => {
  const { request } = event;
  if (request.method !== "GET") return;
  if (opensThePage(request)) event.respondWith(newestIndex(request));
  else if (releaseOf(request.url, SITE)) event.respondWith(releaseFile(request));
});
