/** The shapes that the user has singled out: the selected one, and those picked for a puzzle. */

import { useEffect, useMemo, useRef } from "preact/hooks";
import type { Drag, Theme } from "../../canvas/picture.ts";
import { Solid } from "../../canvas/solid.ts";
import { Button } from "../../shell/controls.tsx";
import { compact } from "../../shell/viewer.ts";
import type { Stencil } from "../../wire.gen.ts";
import {
  apothem,
  boundsOf,
  type Cell,
  facesOf,
  isSolid,
  type PolyominoTab,
  pairs,
  shrunk,
} from "./catalog.ts";
import type { Commands } from "./commands.ts";
import { FOLD, KEPT, shadow } from "./drawing.ts";
import type { Gallery } from "./gallery.ts";

type Props = { gallery: Gallery; commands: Commands };

/** What can be done with the selected shape. */
export function Moves({ gallery, commands }: Props) {
  if (!gallery.selection.value) return null;
  const label = gallery.picked.value.has(gallery.selection.value.index) ? "Put back" : "Pick";
  return (
    <>
      <Button command={commands.turn} />
      {commands.tip.enabled() && <Button command={commands.tip} />}
      <Button command={commands.flip} />
      <Button command={{ ...commands.pick, label }} />
    </>
  );
}

export function Selected({ gallery, commands }: Props) {
  if (!gallery.selection.value) return null;
  const { index, cells, name } = gallery.selection.value;
  const [{ stencil }, fill] = [gallery.grid.value, gallery.fillOf(index)];
  const place = `${(index + 1).toLocaleString("en")} of ${gallery.rows.count.toLocaleString("en")}`;
  return (
    <section class="stack tight ruled">
      <h2>
        Shape {name} <span class="aside">· {place}</span>
      </h2>
      <div class="specimen">
        {isSolid(stencil) && gallery.theme ? (
          <Turntable cells={cells} fill={fill} theme={gallery.theme} />
        ) : (
          <Figure stencil={stencil} cells={cells} fill={fill} label="The selected shape" />
        )}
        {!compact.value && <Moves gallery={gallery} commands={commands} />}
      </div>
      <div class="row spread">
        <code class="pairs-text">
          {pairs(cells)
            .split(/(?<=\],) /)
            .map((cell, i) => [i ? " " : "", <span key={cell}>{cell}</span>])}
        </code>
        <Button command={commands.copy} look="icon" />
      </div>
    </section>
  );
}

export function Picked({ tab, gallery }: { tab: PolyominoTab; gallery: Gallery }) {
  const [{ picked = [] }, { stencil }] = [tab.scene, gallery.grid.value];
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
                <Figure
                  stencil={stencil}
                  cells={cells}
                  fill={isSolid(stencil) ? KEPT : "currentColor"}
                  label={`Put back shape ${i + 1}`}
                />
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

type FigureProps = { stencil: Stencil; cells: Cell[]; fill: string; label: string };

function Figure({ stencil, cells, fill, label }: FigureProps) {
  const faces = facesOf(stencil, cells);
  if (!faces.length) return null;
  const [x0, y0, x1, y1] = boundsOf(faces.flatMap(([corners]) => corners));
  const side = Math.max(x1 - x0, y1 - y0, 4 / stencil.sorts.length);
  const box = `${(x0 + x1 - side) / 2} ${(y0 + y1 - side) / 2} ${side} ${side}`;
  return (
    <svg viewBox={box} fill={fill} stroke-linejoin="round" role="img" aria-label={label}>
      {faces.map(([corners, shade]) =>
        isSolid(stencil) ? (
          <g key={`${corners}`}>
            <polygon points={`${corners}`} />
            <polygon points={`${corners}`} fill={shadow(shade)} stroke={FOLD} stroke-width=".04" />
          </g>
        ) : (
          <polygon
            key={`${corners}`}
            points={`${shrunk(corners, 1 - 0.1 / apothem(corners))}`}
            stroke={fill}
            stroke-width=".14"
          />
        ),
      )}
    </svg>
  );
}

/** Pixels across the turntable's canvas, which is twice as sharp as it is shown. */
const TURNTABLE = 320;

/** A solid that a drag shows from any side. */
function Turntable({ cells, fill, theme }: { cells: Cell[]; fill: string; theme: Theme }) {
  const [canvas, drag] = [useRef<HTMLCanvasElement>(null), useRef<Drag | undefined>(undefined)];
  const solid = useMemo(() => new Solid(), []);
  const paint = () => {
    const context = canvas.current?.getContext("2d");
    if (!context) return;
    context.clearRect(0, 0, TURNTABLE, TURNTABLE);
    solid.paint(context, theme, [0, 0, TURNTABLE, TURNTABLE], [{ cells, fill }]);
  };
  useEffect(paint);
  return (
    <canvas
      ref={canvas}
      width={TURNTABLE}
      height={TURNTABLE}
      role="img"
      aria-label="The selected shape"
      title="Drag to see its other sides"
      onPointerDown={({ currentTarget, pointerId, x, y }) => {
        currentTarget.setPointerCapture(pointerId);
        drag.current = solid.drag([x, y]);
      }}
      onPointerMove={({ x, y }) => {
        drag.current?.move([x, y]);
        if (drag.current) paint();
      }}
      onLostPointerCapture={() => {
        drag.current = undefined;
      }}
    />
  );
}
