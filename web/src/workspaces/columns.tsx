/** Choosing the columns of a points file that has more than two. */

import { useState } from "preact/hooks";
import { Button, Select } from "../shell/controls.tsx";
import type { EditablePoints } from "./points.ts";

export function ColumnChoice({ points }: { points: EditablePoints }) {
  const columns = points.columns.value;
  if (columns.layer) return <LayerChoice points={points} layer={columns.layer} />;
  if (columns.names.length <= 2 && (columns.chosen || columns.names.length < 2)) return null;
  return <Form key={JSON.stringify(columns)} points={points} />;
}

/** A GeoPackage or zip file has layers to choose from, and no columns. */
function LayerChoice({ points, layer }: { points: EditablePoints; layer: string }) {
  const { names } = points.columns.value;
  if (names.length < 2) return null;
  const options = Object.fromEntries(names.map((name) => [name, name]));
  const choose = (name: string) =>
    points.tab.edit({ type: "columns", columns: [name] }, { fresh: true });
  return <Select label="Layer of points" value={layer} options={options} onChange={choose} />;
}

function Form({ points }: { points: EditablePoints }) {
  const { names, chosen } = points.columns.value;
  const [[x, y], choose] = useState(chosen ?? names);
  const options = Object.fromEntries(names.map((name) => [name, name]));
  const run = () => points.tab.edit({ type: "columns", columns: [x, y] }, { fresh: true });
  return (
    <section class="stack">
      <div class="pairs">
        <Select label="Column for x" value={x} options={options} onChange={(x) => choose([x, y])} />
        <Select label="Column for y" value={y} options={options} onChange={(y) => choose([x, y])} />
      </div>
      <Button command={{ label: "Use these columns", run }} look={chosen ? "plain" : "primary"} />
    </section>
  );
}
