// The form controls that all panels share.

import type { Signal } from "@preact/signals";
import type { JSX } from "preact";
import { useId } from "preact/hooks";

type Props<Tag extends keyof JSX.IntrinsicElements> = JSX.IntrinsicElements[Tag];
/** A value, or a value and the text to show for it. */
type Option = string | number | readonly [value: string | number, text: string | undefined];

export const ARROW_STEPS: Readonly<Record<string, number>> = { ArrowLeft: -1, ArrowRight: 1 };

/** `label` names a button that shows only an icon, for screen readers and as its default tooltip. */
export function Button({ label, ...props }: Props<"button"> & { label?: string }): JSX.Element {
  return <button type="button" aria-label={label} title={label} {...props} />;
}

export function Options({ of }: { of: readonly Option[] }): JSX.Element[] {
  return of.map((option) => {
    const [value, text] = typeof option === "object" ? option : [option, option];
    return (
      <option key={value} value={value}>
        {text}
      </option>
    );
  });
}

type SelectProps = Props<"select"> & { label: string; options: readonly Option[]; onPick?(value: string): unknown };

export function Select({ label, options, onPick, ...props }: SelectProps): JSX.Element {
  return (
    <select aria-label={label} onChange={({ currentTarget }) => onPick?.(currentTarget.value)} {...props}>
      <Options of={options} />
    </select>
  );
}

export type InputProps = Omit<Props<"input">, "type" | "role" | "list"> & {
  label: string;
  suggestions?: readonly Option[];
};

/** A text input, with a list of suggestions if it is given any. */
export function Input({ label, suggestions, ...props }: InputProps): JSX.Element {
  const id = useId();
  return (
    <>
      <input
        aria-label={label}
        list={suggestions?.length ? id : undefined}
        autocomplete="off"
        spellcheck={false}
        {...props}
      />
      {suggestions && (
        <datalist id={id}>
          <Options of={suggestions} />
        </datalist>
      )}
    </>
  );
}

/** Makes a form's `onSubmit` from a function of its named fields. The form is reset if that function returns true. */
export function submitting(handle: (fields: Record<string, string>) => unknown): (event: SubmitEvent) => Promise<void> {
  return async (event) => {
    event.preventDefault();
    const form = event.currentTarget as HTMLFormElement;
    if ((await handle(Object.fromEntries(new FormData(form)) as Record<string, string>)) === true) form.reset();
  };
}

/** An assignment as a function, for use in handlers. */
export function assign<T>(signal: Signal<T>, value: T): void {
  signal.value = value;
}
