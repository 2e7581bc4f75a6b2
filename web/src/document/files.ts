/** Files and the clipboard. */

import { Refused } from "../engine/engine.ts";
import { FILE_BYTES } from "../wire.gen.ts";

/** Python has the same limit. It is checked here too, to spare reading the file. */
export async function bytesOf(file: File): Promise<Uint8Array> {
  if (file.size > FILE_BYTES) {
    const megabytes = FILE_BYTES / 2 ** 20;
    throw new Refused(`${file.name}: the file is larger than the limit of ${megabytes} MB`);
  }
  try {
    return new Uint8Array(await file.arrayBuffer());
  } catch {
    throw new Refused(`${file.name}: the file cannot be read`);
  }
}

export function download(name: string, content: BlobPart): void {
  const href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** Whether it worked. A page served over plain HTTP has only the older way. */
export async function copy(text: string): Promise<boolean> {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    const fill = (event: ClipboardEvent) => {
      event.clipboardData?.setData("text/plain", text);
      event.preventDefault();
    };
    document.addEventListener("copy", fill);
    const copied = document.execCommand("copy");
    document.removeEventListener("copy", fill);
    return copied;
  }
}
