/** The few kinds of control that panels are made of. */

import { type ComponentChildren, createContext } from "preact";
import { useContext, useId, useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Editor, Gesture } from "../document/editor.ts";
import { type Command, keyName } from "./commands.ts";
import { Icon } from "./icons.tsx";

/** The editor that the panel's fields send their edits to. */
export const Editing = createContext<Editor | undefined>(undefined);

type Look = "plain" | "primary" | "quiet" | "icon";

export function Button({ command, look = "plain" }: { command: Command; look?: Look }) {
  const { label, icon, keys } = command;
  return (
    <button
      type="button"
      class={look}
      title={keys ? `${label} (${keyName(keys[0])})` : undefined}
      disabled={!(command.enabled?.() ?? true)}
      onClick={() => command.run()}
    >
      {icon && <Icon name={icon} />}
      <span class="label">{label}</span>
    </button>
  );
}

interface FieldProps {
  label: string;
  value: string | number;
  onChange(text: string): void;
  /** Also report each keystroke. */
  eager?: boolean;
  placeholder?: string;
  min?: number;
  max?: number;
}

/**
 * A number as typed. It goes to Python as text, so no digit is lost and Python names any fault.
 * The text stays until Python has taken it, so a held arrow key counts on from there.
 */
export function NumberField({ label, value, onChange, eager, ...rest }: FieldProps) {
  const editor = useContext(Editing) as Editor;
  const [unsent, setUnsent] = useState<string>();
  const [sent, setSent] = useState<{ text: string }>();
  const current = sent?.text ?? String(value);
  const send = async ({ value: text, validity }: HTMLInputElement) => {
    const sending = { text };
    setUnsent(undefined);
    if (validity.badInput) editor.problem.value = `${label} must be a number.`;
    if (validity.badInput || text === current) return;
    setSent(sending);
    editor.fromField(label, () => onChange(text));
    await editor.queue.applied();
    setSent((latest) => (latest === sending ? undefined : latest));
  };
  return (
    <label class="field">
      <span>{label}</span>
      <input
        type="number"
        step="any"
        value={unsent ?? current}
        data-unsent={unsent === undefined || unsent === current ? undefined : ""}
        onInput={({ currentTarget }) => {
          if (eager) onChange(currentTarget.value);
          else setUnsent(currentTarget.value);
        }}
        onChange={({ currentTarget }) => eager || send(currentTarget)}
        {...rest}
      />
    </label>
  );
}

interface SliderProps<E> {
  label: string;
  tab: { editor: Editor; gesture(): Gesture<E> };
  value: number;
  range: { min: number; max: number; step: number };
  edit(value: string): NoInfer<E>;
  /** Where the thumb is while it is held, and then undefined. */
  onSlide?(value: string | undefined): void;
}

/** A slider whose whole slide is one step of history. */
export function Slider<E>({ label, tab, value, range, edit, onSlide }: SliderProps<E>) {
  const gesture = useRef<Gesture<E> | undefined>(undefined);
  const [held, setHeld] = useState<string>();
  const hold = (position: string | undefined) => {
    setHeld(position);
    onSlide?.(position);
  };
  const release = async () => {
    gesture.current?.finish();
    gesture.current = undefined;
    await tab.editor.queue.applied();
    if (!gesture.current) hold(undefined);
  };
  return (
    <input
      type="range"
      aria-label={label}
      {...range}
      value={held ?? value}
      onInput={({ currentTarget }) => {
        gesture.current ??= tab.gesture();
        gesture.current.update(edit(currentTarget.value));
        hold(currentTarget.value);
      }}
      onChange={release}
      onPointerUp={release}
      onBlur={release}
    />
  );
}

interface ChoiceProps<T extends string> {
  label: string;
  value: T;
  options: Record<T, string>;
  onChange(value: T): void;
}

export function Select<T extends string>({ label, value, options, onChange }: ChoiceProps<T>) {
  const id = useId();
  return (
    <div class="field">
      <label for={id}>{label}</label>
      <select id={id} value={value} onChange={(event) => onChange(event.currentTarget.value as T)}>
        {Object.entries<string>(options).map(([key, text]) => (
          <option key={key} value={key}>
            {text}
          </option>
        ))}
      </select>
    </div>
  );
}

/** A choice among a few, all in view. */
export function Segments<T extends string>({ label, value, options, onChange }: ChoiceProps<T>) {
  const name = useId();
  return (
    <fieldset class="segments">
      <legend>{label}</legend>
      <div>
        {Object.entries<string>(options).map(([key, text]) => (
          <label key={key}>
            <input
              type="radio"
              name={name}
              checked={key === value}
              onChange={() => onChange(key as T)}
            />
            {text}
          </label>
        ))}
      </div>
    </fieldset>
  );
}

export function Check(props: { label: string; value: boolean; onChange(value: boolean): void }) {
  return (
    <label class="check">
      <input
        type="checkbox"
        checked={props.value}
        onChange={(event) => props.onChange(event.currentTarget.checked)}
      />
      {props.label}
    </label>
  );
}

/** Controls that are folded away, and not even made, until asked for. */
export function Fold({ title, children }: { title: string; children: ComponentChildren }) {
  const [open, setOpen] = useState(false);
  return (
    <details onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>{title}</summary>
      {open && <div class="stack">{children}</div>}
    </details>
  );
}

interface DialogProps {
  title: string;
  class: string;
  "data-verdict"?: string;
  onClose(): void;
  children: ComponentChildren;
}

/** A sheet over the page, which opens as soon as it is made. */
export function Dialog({ title, children, ...rest }: DialogProps) {
  const [dialog, id] = [useRef<HTMLDialogElement>(null), useId()];
  useLayoutEffect(() => dialog.current?.showModal(), []);
  const close = () => dialog.current?.close();
  return (
    <dialog ref={dialog} aria-labelledby={id} {...rest}>
      <div class="row spread">
        <h2 id={id}>{title}</h2>
        <Button command={{ label: "Close", icon: "close", run: close }} look="icon" />
      </div>
      {children}
    </dialog>
  );
}
