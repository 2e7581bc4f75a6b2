/** The outline under the points, which answers stay inside: opening, drawing and removing it. */

import { signal } from "@preact/signals";
import type { Context, Picture, Theme } from "../canvas/picture.ts";
import type { Viewport } from "../canvas/viewport.ts";
import type { EditOptions, Editor } from "../document/editor.ts";
import { bytesOf } from "../document/files.ts";
import { Button } from "../shell/controls.tsx";
import type { DrawnOutline } from "../wire.gen.ts";

/** Any tab that has this edit. With no files, it removes the outline. */
interface OutlineTab {
  editor: Editor;
  edit: (edit: { type: "outline"; files: [string, Uint8Array][] }, options?: EditOptions) => void;
}

export class Outline {
  readonly drawn = signal<DrawnOutline | null>(null);

  constructor(private readonly picture: Picture) {}

  show({ outline }: { outline?: DrawnOutline | null }): void {
    if (outline === undefined || outline === this.drawn.value) return;
    this.drawn.value = outline;
    this.picture.spoil();
  }

  /** Paint its inside as paper. Gives whether there is an outline. */
  fill(context: Context, theme: Theme): boolean {
    if (!this.drawn.value) return false;
    const { xy, ring_starts: starts } = this.drawn.value;
    context.beginPath();
    for (let ring = 1; ring < starts.length; ring++)
      traceLine(context, this.picture.view, xy.subarray(2 * starts[ring - 1], 2 * starts[ring]));
    context.fillStyle = theme.paper;
    context.fill("evenodd");
    return true;
  }

  stroke(context: Context, theme: Theme): void {
    const [{ view }, walls] = [this.picture, this.drawn.value?.walls ?? []];
    context.beginPath();
    for (let i = 0; i < walls.length; i += 4) {
      if (walls[i] !== walls[i - 2] || walls[i + 1] !== walls[i - 1])
        context.moveTo(view.screenX(walls[i]), view.screenY(walls[i + 1]));
      context.lineTo(view.screenX(walls[i + 2]), view.screenY(walls[i + 3]));
    }
    Object.assign(context, { strokeStyle: theme.muted, lineWidth: 1.5, lineJoin: "round" });
    context.stroke();
  }
}

/** Add a line through these spots of the scene to the path. */
export function traceLine(context: Context, view: Viewport, xy: Float64Array): void {
  context.moveTo(view.screenX(xy[0]), view.screenY(xy[1]));
  for (let i = 2; i < xy.length; i += 2)
    context.lineTo(view.screenX(xy[i]), view.screenY(xy[i + 1]));
}

/** The one button that adds an outline, or removes the one that is there. */
export function OutlineButton({ tab, present }: { tab: OutlineTab; present: boolean }) {
  const send = (files: [string, Uint8Array][]) =>
    tab.edit({ type: "outline", files }, { renumbers: true });
  const choose = () => {
    const input = Object.assign(document.createElement("input"), { type: "file", multiple: true });
    const read = async (file: File) => [file.name, await bytesOf(file)] as [string, Uint8Array];
    input.addEventListener("change", () =>
      Promise.all([...(input.files ?? [])].map(read)).then(send, (error: Error) => {
        tab.editor.problem.value = error.message;
      }),
    );
    input.click();
  };
  const command = present
    ? { label: "Remove the outline", run: () => send([]) }
    : { label: "Add an outline…", run: choose };
  return <Button command={command} />;
}
