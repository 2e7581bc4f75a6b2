/** The scene that each tab opens on, solved when the page was built. */

import { unpack } from "../engine/wire.ts";
import type { Answer, Desk, Scene, Update } from "./scene.ts";

export type Examples = Record<string, { scene: Scene; update: Update; answer: Answer }>;

export async function fetchExamples(url: URL): Promise<Examples> {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`The server answered ${response.status} for its examples.`);
  const { text, buffers }: { text: string; buffers: string[] } = await response.json();
  const decode = (data: string) => Uint8Array.from(atob(data), (c) => c.charCodeAt(0)).buffer;
  return unpack({ text, buffers: buffers.map(decode) });
}

/** The draft's scenes, or else the examples, on the tab that a link or the draft names. */
export function openingDesk(examples: Examples, draft: Desk | undefined, link: string): Desk {
  const tabs = Object.keys(examples);
  const named = tabs.find((tab) => link.startsWith(`#${tab}=`));
  const scenes = tabs.map((tab) => [tab, draft?.scenes[tab] ?? examples[tab].scene]);
  const tab = named ?? tabs.find((tab) => tab === draft?.tab) ?? tabs[0];
  return { tab, scenes: Object.fromEntries(scenes) };
}
