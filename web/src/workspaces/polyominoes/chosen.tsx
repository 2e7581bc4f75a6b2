/** The shapes that the user has singled out: the selected one, and those picked for a puzzle. */

import { Button } from "../../shell/controls.tsx";
import { compact } from "../../shell/viewer.ts";
import { type Cell, extent, type PolyominoTab, pairs } from "./catalog.ts";
import type { Commands } from "./commands.ts";
import type { Gallery } from "./gallery.ts";

type Props = { gallery: Gallery; commands: Commands };

/** What can be done with the selected shape. */
export function Moves({ gallery, commands }: Props) {
  if (!gallery.selection.value) return null;
  const label = gallery.picked.value.has(gallery.selection.value.index) ? "Put back" : "Pick";
  return (
    <>
      <Button command={commands.turn} />
      <Button command={commands.flip} />
      <Button command={{ ...commands.pick, label }} />
    </>
  );
}

export function Selected({ gallery, commands }: Props) {
  if (!gallery.selection.value) return null;
  const { index, cells, name } = gallery.selection.value;
  const place = `${(index + 1).toLocaleString("en")} of ${gallery.rows.count.toLocaleString("en")}`;
  return (
    <section class="stack tight ruled">
      <h2>
        Shape {name} <span class="aside">· {place}</span>
      </h2>
      <div class="specimen">
        <Figure cells={cells} fill={gallery.fillOf(index)} label="The selected shape" />
        {!compact.value && <Moves gallery={gallery} commands={commands} />}
      </div>
      <div class="row spread">
        <code class="pairs-text">{pairs(cells)}</code>
        <Button command={commands.copy} look="icon" />
      </div>
    </section>
  );
}

export function Picked({ tab, gallery }: { tab: PolyominoTab; gallery: Gallery }) {
  const { picked = [] } = tab.scene;
  const putBack = (shapes: Cell[][]) => tab.edit({ type: "put_back", shapes });
  const send = { label: "Send to Tiling", run: () => tab.handOver("tiling") };
  if (!picked.length && !gallery.listed.value) return null;
  return (
    <section class="stack tight ruled">
      {picked.length > 0 && (
        <>
          <div class="tray-title">
            <h2>{picked.length.toLocaleString("en")} picked</h2>
            <Button command={{ label: "Put all back", run: () => putBack(picked) }} look="quiet" />
          </div>
          <div class="tray">
            {picked.map((cells, i) => (
              <button
                key={pairs(cells)}
                type="button"
                title="Put back"
                onClick={() => putBack([cells])}
              >
                <Figure cells={cells} fill="currentColor" label={`Put back shape ${i + 1}`} />
              </button>
            ))}
          </div>
        </>
      )}
      <Button command={send} look={picked.length ? "primary" : "plain"} />
      {!picked.length && <p class="aside">Sends the whole list, unless you pick some shapes.</p>}
    </section>
  );
}

function Figure({ cells, fill, label }: { cells: Cell[]; fill: string; label: string }) {
  const [width, height] = extent(cells);
  const side = Math.max(width, height, 4);
  const box = `${(width - side) / 2} ${(height - side) / 2} ${side} ${side}`;
  return (
    <svg viewBox={box} fill={fill} role="img" aria-label={label}>
      {cells.map(([x, y]) => (
        <rect key={`${x} ${y}`} x={x + 0.03} y={y + 0.03} width=".94" height=".94" rx=".1" />
      ))}
    </svg>
  );
}
