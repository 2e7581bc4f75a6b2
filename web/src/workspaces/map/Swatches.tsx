/** The colors to pin or paint with. */

import { PENS, strokesOf, TILE } from "../../canvas/patterns.ts";
import type { Editor } from "../../document/editor.ts";
import { Button } from "../../shell/controls.tsx";
import type { MapPicture } from "./picture.ts";
import { mapScene } from "./settings.tsx";

export function Swatches({ editor, picture }: { editor: Editor; picture: MapPicture }) {
  const unpin = {
    label: "Unpin all",
    run: () => editor.edit({ type: "unpin_all" }),
    enabled: () => mapScene(editor).pins.length > 0,
  };
  return (
    <fieldset class="swatches" aria-label="Color to use">
      {picture.fills.value.map((fill, color) => (
        <span class="swatch" key={fill}>
          <input
            type="radio"
            name="pin-color"
            aria-label={`Color ${color}`}
            title={`Color ${color}${color < 4 ? ` (key ${color + 1})` : ""}`}
            style={{ background: fill }}
            checked={color === picture.pinning()}
            onChange={() => {
              picture.pinColor.value = color;
            }}
          />
          {picture.patterned.value && <Pattern color={color} />}
        </span>
      ))}
      {picture.toolInUse() === "pin" && <Button command={unpin} look="quiet" />}
    </fieldset>
  );
}

function Pattern({ color }: { color: number }) {
  const id = `pattern-${color}`;
  return (
    <svg aria-hidden="true">
      <pattern id={id} width={TILE} height={TILE} patternUnits="userSpaceOnUse">
        {PENS.map(({ strokeStyle, lineWidth }) => (
          <path
            key={lineWidth}
            d={strokesOf(color)}
            stroke={strokeStyle}
            stroke-width={lineWidth}
          />
        ))}
      </pattern>
      <circle cx="50%" cy="50%" r="47%" fill={`url(#${id})`} />
    </svg>
  );
}
