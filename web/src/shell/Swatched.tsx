/** Words in which each color comes with its swatch, and no number runs on. */

/** For each phrase that stands for a color, such as "color 2": its fill, and what to call it. */
export type Swatches = Record<string, { fill: string; name: string }>;

const SHOWN_DIGITS = 8;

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
  return <>{parts(text, swatches).map((part, i) => (i % 2 ? colored(part) : elided(part)))}</>;
}

/** A long decimal ends in an ellipsis. Its last digits are still copied, and shown on hover. */
function elided(text: string) {
  return text.split(/(\d+\.\d{7,})/).map((part, i) => {
    const first = part.search(/[1-9]/);
    const end = Math.max(part.indexOf(".") + 3, first + SHOWN_DIGITS + 1);
    if (i % 2 === 0 || part.length < end + 5) return part;
    return (
      <span key={i} title={part}>
        {part.slice(0, end)}
        <span class="elided">{part.slice(end)}</span>
      </span>
    );
  });
}
