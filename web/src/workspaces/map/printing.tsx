/** The controls that finish a map: labels, owners, captions, fills and kept colors. */

import { useContext, useState } from "preact/hooks";
import type { Editor } from "../../document/editor.ts";
import { bytesOf } from "../../document/files.ts";
import type { Tab } from "../../document/tab.ts";
import { Button, Editing, Fold, Select } from "../../shell/controls.tsx";
import { Setting } from "../../shell/Setting.tsx";
import type { MapPicture } from "./picture.ts";

type Props = { tab: Tab<"map">; picture: MapPicture };

export function Printing({ tab, picture }: Props) {
  const { fields } = picture.about.value;
  const solving = !tab.scene.by_hand;
  if (!fields && !solving) return null;
  const freeze = {
    label: "Make regions of the tiles",
    run: () => tab.edit({ type: "freeze" }, { fresh: true }),
  };
  const choice = (name: "labels" | "group", none: string) => (
    <FieldChoice
      label={tab.options[name].label}
      none={none}
      fields={fields ?? []}
      value={tab.scene[name]}
      onChange={(field) => tab.set({ [name]: field })}
    />
  );
  return (
    <>
      <Fold title="Labels, title and legend">
        {fields ? (
          <>
            {choice("labels", "No labels")}
            <Line tab={tab} name="title" />
            <Line tab={tab} name="credit" />
            <Setting tab={tab} name="legend" />
            <OwnColors tab={tab} picture={picture} />
          </>
        ) : (
          <>
            <p class="aside">
              These go on a map that holds still. Its regions keep their sites' fields.
            </p>
            <Button command={freeze} />
          </>
        )}
      </Fold>
      {fields && solving && (
        <Fold title="Owners and earlier colors">
          {choice("group", "Region")}
          <FieldChoice
            label="Keep the colors in a field"
            none="Choose…"
            fields={fields}
            value={null}
            onChange={(field) => field && tab.edit({ type: "keep_field", field })}
          />
          <Button command={{ label: "Keep the colors in a file…", run: () => keepFile(tab) }} />
        </Fold>
      )}
    </>
  );
}

interface FieldChoiceProps {
  label: string;
  none: string;
  fields: string[];
  value: string | null;
  onChange(field: string | null): void;
}

/** The keys are not the fields' own names, since an object would sort those that are numbers. */
function FieldChoice({ label, none, fields, value, onChange }: FieldChoiceProps) {
  const alike = (field: string) => field.toLowerCase() === value?.toLowerCase();
  const place = fields.includes(value ?? "")
    ? fields.indexOf(value ?? "")
    : fields.findIndex(alike);
  return (
    <Select
      label={label}
      value={`${place + 1}`}
      options={Object.fromEntries([none, ...fields].entries())}
      onChange={(key) => onChange(fields[Number(key) - 1] ?? null)}
    />
  );
}

/** A line of text, which is sent when it is finished. */
function Line({ tab, name }: { tab: Tab<"map">; name: "title" | "credit" }) {
  const editor = useContext(Editing) as Editor;
  const [draft, setDraft] = useState<string>();
  const { label } = tab.options[name];
  const send = async (text: string) => {
    editor.fromField(label, () => tab.set({ [name]: text }));
    await editor.queue.applied();
    setDraft((latest) => (latest === text ? undefined : latest));
  };
  return (
    <label class="field">
      <span>{label}</span>
      <input
        type="text"
        class="line"
        value={draft ?? tab.scene[name] ?? ""}
        onInput={(event) => setDraft(event.currentTarget.value)}
        onChange={(event) => send(event.currentTarget.value)}
      />
    </label>
  );
}

function OwnColors({ tab, picture }: Props) {
  const fills = picture.fills.value;
  const reset = { label: "Reset", run: () => tab.set({ fills: null }) };
  return (
    <fieldset>
      <legend>{tab.options.fills.label}</legend>
      <div class="swatches">
        {fills.map((fill, color) => (
          <input
            key={color}
            type="color"
            aria-label={`Replace ${picture.colorNames.value[color]}`}
            value={hexCode(fill)}
            onChange={({ currentTarget }) =>
              tab.set({ fills: fills.with(color, currentTarget.value).join() })
            }
          />
        ))}
        {tab.scene.fills && <Button command={reset} look="quiet" />}
      </div>
    </fieldset>
  );
}

/** A canvas knows the colors that have names. */
function hexCode(fill: string): string {
  if (fill.startsWith("#")) return fill;
  const context = new OffscreenCanvas(1, 1).getContext("2d") as OffscreenCanvasRenderingContext2D;
  context.fillStyle = fill;
  return context.fillStyle;
}

function keepFile(tab: Tab<"map">): void {
  const input = Object.assign(document.createElement("input"), { type: "file", multiple: true });
  const read = async (file: File): Promise<[string, Uint8Array]> => [
    file.name,
    await bytesOf(file),
  ];
  input.onchange = () =>
    Promise.all(Array.from(input.files ?? [], read)).then(
      (files) => tab.edit({ type: "keep", files }),
      (error: Error) => {
        tab.editor.problem.value = error.message;
      },
    );
  input.click();
}
