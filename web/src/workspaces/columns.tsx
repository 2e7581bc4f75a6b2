/** Choosing the columns of a points file that has more than two. */

import { useState } from "preact/hooks";
import type { Editor } from "../document/editor.ts";
import { Button, Select } from "../shell/controls.tsx";
import type { Columns, EditablePoints } from "./points.ts";

export function ColumnChoice({ editor, points }: { editor: Editor; points: EditablePoints }) {
  const columns = points.columns.value;
  if (columns.names.length <= 2 && (columns.chosen || columns.names.length < 2)) return null;
  return <Form key={JSON.stringify(columns)} editor={editor} columns={columns} />;
}

function Form({ editor, columns: { names, chosen } }: { editor: Editor; columns: Columns }) {
  const [[x, y], choose] = useState(chosen ?? names);
  const options = Object.fromEntries(names.map((name) => [name, name]));
  const run = () => editor.edit({ type: "columns", columns: [x, y] }, { fresh: true });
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
