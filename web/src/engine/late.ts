/** The files that Python asks for after it has started: more of its code, and built-in maps. */

const ahead = new Map<string, Uint8Array>();
const asked = new Set<string>();

/** A part that does not come whole is left to `download`, which has someone to tell. */
export async function fetchAhead(parts: string[]): Promise<void> {
  for (const name of parts) {
    if (asked.has(name)) continue;
    asked.add(name);
    const data = await fetch(new URL(name, import.meta.url), { priority: "low" })
      .then((response) => response.arrayBuffer())
      .catch(() => undefined);
    if (data?.byteLength === SIZES[name]) ahead.set(name, new Uint8Array(data));
  }
}

/** Python is in the middle of its work, and so must wait. */
export function download(name: string): Uint8Array | undefined {
  const fetched = ahead.get(name);
  if (ahead.delete(name)) return fetched;
  const request = new XMLHttpRequest();
  request.open("GET", new URL(name, import.meta.url), false);
  request.responseType = "arraybuffer";
  // The browser may have kept a bad reply to the first try, such as a network's sign-in page.
  if (asked.has(name)) request.setRequestHeader("Cache-Control", "no-cache");
  asked.add(name);
  try {
    request.send();
  } catch {
    return undefined;
  }
  return request.status === 200 ? new Uint8Array(request.response) : undefined;
}
