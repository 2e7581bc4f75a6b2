/** The fields of a generator. They are no part of the scene, which holds data and not a seed. */

import { signal } from "@preact/signals";
import { NumberField } from "../shell/controls.tsx";

export class Recipe<K extends string> {
  private readonly values;
  private untouched = true;

  constructor(
    private readonly labels: Partial<Record<NoInfer<K>, string>>,
    first: Record<K | "seed", string>,
  ) {
    this.values = signal(first);
  }

  get(name: K | "seed"): string {
    return this.values.value[name];
  }

  /** The values to use. If none was edited since the last time, the seed moves on by one. */
  take(): Record<K | "seed", string> {
    const { seed } = this.values.value;
    if (this.untouched || !seed) this.set("seed", String(Number(seed) + 1));
    this.untouched = true;
    return this.values.value;
  }

  readonly Fields = ({ onEnter }: { onEnter(): void }) => (
    <fieldset
      class={Object.keys(this.labels).length % 3 ? "pairs" : "triples"}
      onKeyDown={(event) => event.key === "Enter" && onEnter()}
    >
      {(Object.entries(this.labels) as [K, string][]).map(([name, label]) => (
        <NumberField
          key={name}
          label={label}
          value={this.values.value[name]}
          onChange={(text) => this.set(name, text)}
          eager
        />
      ))}
    </fieldset>
  );

  set(name: K | "seed", text: string): void {
    this.values.value = { ...this.values.value, [name]: text };
    this.untouched = false;
  }
}
