/** A list of things to do, each of which replaces some work. */

import { useId } from "preact/hooks";

interface MenuProps {
  label: string;
  options: Record<string, string>;
  /** The heading that each option goes under. */
  groups?: Record<string, string>;
  onChoose(value: string): void;
}

/** The keys with which a closed list would choose an entry that the user has not seen. */
const BROWSING = /^(Arrow.*|Page.*|Home|End|\S)$/;

export function Menu({ label, options, groups, onChoose }: MenuProps) {
  const id = useId();
  const entries = (group?: string) =>
    Object.keys(options)
      .filter((key) => groups?.[key] === group)
      .map((key) => (
        <option key={key} value={key}>
          {options[key]}
        </option>
      ));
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
        {groups
          ? [...new Set(Object.values(groups))].map((group) => (
              <optgroup key={group} label={group}>
                {entries(group)}
              </optgroup>
            ))
          : entries()}
      </select>
    </div>
  );
}
