/** Who is looking, and how. None of this is part of a scene. */

import { computed, type Signal, signal } from "@preact/signals";

/** The page is a figure inside another page. */
export const embedded = new URLSearchParams(location.search).has("embed");

/** The page is on a projector: large type, and no controls but the player's. */
export const presenting = signal(false);

const phone = matchMedia("(max-width: 820px)");
const narrow = signal(phone.matches);
phone.addEventListener("change", () => {
  narrow.value = phone.matches;
});
/** No panel stands beside the stage: it is far below, or there is none. */
export const compact = computed(() => embedded || narrow.value || presenting.value);

const byTouch = matchMedia("(pointer: coarse)").matches;

/** Words that suit the device. Unless others are given for touch, a click becomes a tap. */
export function worded(forMouse: string, forTouch?: string): string {
  if (!byTouch) return forMouse;
  return forTouch ?? forMouse.replace(/\bClick/g, "Tap").replace(/\bclick/g, "tap");
}

/** A switch that the browser remembers. Where storage is blocked it lasts for the visit. */
export function preference(name: string): Signal<boolean> {
  const key = `fourfold ${name}`;
  const on = signal(withStorage((storage) => storage.getItem(key) !== null) ?? false);
  on.subscribe((value) =>
    withStorage((storage) => (value ? storage.setItem(key, "on") : storage.removeItem(key))),
  );
  return on;
}

function withStorage<T>(use: (storage: Storage) => T): T | undefined {
  try {
    return use(localStorage);
  } catch {
    return undefined;
  }
}
