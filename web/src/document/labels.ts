/** Python names a value as its library does. The user knows it by the label of its field. */

/** On an edit, the label of each argument that was typed. Being a symbol, it is not sent. */
export const LABELS = Symbol("labels");

export type Labels = Readonly<Record<string, string>>;

/** A complaint about one value by itself: what Python calls it, and what it should have been. */
const DEMAND =
  /^([^.:,]*?) (must be (?:a |above|at least|more than \d|greater than \d|positive).*)/s;

/** A refusal of what was typed into one field. */
export function aboutField(message: string, label: string): string {
  const demand = message.match(DEMAND)?.[2];
  return demand ? `${label} ${demand}` : `${label}: ${message}`;
}

/** A refusal of a form. "The low end" is its argument `low`, and "the number of…" its `count`. */
export function aboutForm(message: string, labels: Labels = {}): string {
  const words = message.match(DEMAND)?.[1].replace("number", "count").split(" ");
  const name = words?.find((word) => Object.hasOwn(labels, word));
  return name ? aboutField(message, labels[name]) : message;
}
