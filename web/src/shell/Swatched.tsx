/** Words in which each color comes with its swatch. */

/** For each phrase that stands for a color, such as "color 2": its fill, and what to call it. */
export type Swatches = Record<string, { fill: string; name: string }>;

/** A text cut up so that every second part is a color's phrase. Phrases hold no pattern syntax. */
function parts(text: string, swatches: Swatches): string[] {
  const phrases = Object.keys(swatches).join("|");
  return phrases ? text.split(new RegExp(`(?<!\\w)(${phrases})(?!\\w)`)) : [text];
}

/** The words as they are read out, with each color by its name. */
export function spoken(text: string, swatches: Swatches): string {
  return parts(text, swatches)
    .map((part, i) => (i % 2 ? swatches[part].name : part))
    .join("");
}

export function Swatched({ text, swatches = {} }: { text: string; swatches?: Swatches }) {
  const colored = (phrase: string) => (
    <span class="swatched" style={{ "--fill": swatches[phrase].fill }}>
      {swatches[phrase].name}
    </span>
  );
  return <>{parts(text, swatches).map((part, i) => (i % 2 ? colored(part) : part))}</>;
}
