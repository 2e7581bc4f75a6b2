/** The control for an option, whose label, default and choices are stated in Python. */

import type { EditOptions } from "../document/editor.ts";
import type { Option, Tab, TabName } from "../document/tab.ts";
import type { Changes, Tabs } from "../wire.gen.ts";
import { Check, NumberField, Segments, Select } from "./controls.tsx";

interface SettingProps<N extends TabName> extends EditOptions {
  tab: Tab<N>;
  name: keyof Tabs[N]["options"] & string;
  /** Show all the choices at once. */
  segments?: boolean;
  /** Choices that make no sense for this scene. */
  without?: string[];
  /** What it is called to have no value. */
  placeholder?: string;
  min?: number;
  max?: number;
}

export function Setting<N extends TabName>(props: SettingProps<N>) {
  const { tab, name, segments, without, renumbers, fresh, ...field } = props;
  const { label, choices, titles = [], default: usual }: Option = tab.options[name];
  const value: unknown = tab.scene[name];
  const set = (to: unknown) =>
    tab.set({ [name]: to } as Changes<Tabs[N]["options"]>, { renumbers, fresh });
  if (typeof usual === "boolean" && !choices)
    return <Check label={label} value={Boolean(value)} onChange={set} />;
  if (!choices) return <NumberField label={label} value={text(value)} onChange={set} {...field} />;
  const none = usual === null ? [["", field.placeholder ?? "None"]] : [];
  const titled = choices.map((choice, i) => [text(choice), titles[i]]);
  const options = Object.fromEntries(
    [...none, ...titled].filter(([key]) => !without?.includes(key)),
  );
  const choose = (key: string) => set(choices.find((choice) => text(choice) === key) ?? null);
  const Choice = segments ? Segments : Select;
  return <Choice label={label} value={text(value)} options={options} onChange={choose} />;
}

function text(value: unknown): string {
  return String(value ?? "");
}
