/** The colors to pin or paint with. */

import { PENS, strokesOf, TILE } from "../../canvas/patterns.ts";
import { Button } from "../../shell/controls.tsx";
import { compact } from "../../shell/viewer.ts";
import type { MapPicture } from "./picture.ts";

export const COLOR_KEYS = [..."123456789"];

export function Swatches({ picture }: { picture: MapPicture }) {
  const { tab } = picture;
  const unpin = {
    label: "Unpin all",
    run: () => tab.edit({ type: "unpin_all" }),
    enabled: () => tab.scene.pins.length > 0,
  };
  return (
    <fieldset class="swatches" aria-label="Color to use">
      {picture.fills.value.map((fill, color) => (
        <Swatch key={fill} picture={picture} color={color} />
      ))}
      {picture.toolInUse() === "pin" && <Button command={unpin} look="quiet" />}
    </fieldset>
  );
}

/** A color has a name and a key. The number that files give it, from 0, is never shown. */
function Swatch({ picture, color }: { picture: MapPicture; color: number }) {
  const [name, key] = [picture.colorNames.value[color], COLOR_KEYS[color]];
  const label = name[0].toUpperCase() + name.slice(1);
  return (
    <span class="keyed-swatch">
      <span class="swatch">
        <input
          type="radio"
          name="pin-color"
          aria-label={label}
          aria-keyshortcuts={key}
          title={key ? `${label} (${key})` : label}
          style={{ background: picture.fills.value[color] }}
          checked={color === picture.pinning()}
          onChange={() => {
            picture.pinColor.value = color;
          }}
        />
        {picture.patterned.value && <Pattern color={color} />}
      </span>
      {!compact.value && <span aria-hidden="true">{key}</span>}
    </span>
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
