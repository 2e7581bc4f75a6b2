/** A list of things to do, each of which replaces some work. */

import { useId } from "preact/hooks";

interface MenuProps {
  label: string;
  options: Record<string, string>;
  onChoose(value: string): void;
}

/** The keys with which a closed list would choose an entry that the user has not seen. */
const BROWSING = /^(Arrow.*|Page.*|Home|End|\S)$/;

export function Menu({ label, options, onChoose }: MenuProps) {
  const id = useId();
  return (
    <div class="field">
      <label for={id}>{label}</label>
      <select
        id={id}
        value=""
        onKeyDown={(event) => {
          if (event.ctrlKey || event.metaKey || event.altKey || !BROWSING.test(event.key)) return;
          event.preventDefault();
          event.currentTarget.showPicker?.();
        }}
        onChange={({ currentTarget }) => {
          onChoose(currentTarget.value);
          currentTarget.value = "";
        }}
      >
        <option value="">Choose…</option>
        {Object.entries(options).map(([key, text]) => (
          <option key={key} value={key}>
            {text}
          </option>
        ))}
      </select>
    </div>
  );
}
