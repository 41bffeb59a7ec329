import type { JSX } from "preact";
import { useId, useLayoutEffect, useRef } from "preact/hooks";
import { tell } from "../../shell/session.js";
import type { Offer } from "./offers.js";

interface TextInputProps {
  readonly label: string;
  readonly written: string;
  readonly placeholder?: string;
  readonly className?: string;
  readonly suggestions?: readonly Pick<Offer, "label" | "text">[];
  /** On Enter, or on leaving it. Gives whether the text was taken. */
  commit(text: string): boolean;
}

function Suggestions({ id, of }: { id: string; of: TextInputProps["suggestions"] }): JSX.Element {
  return (
    <datalist id={id}>
      {of?.map(({ label, text }) => (
        <option key={label} value={label}>
          {text}
        </option>
      ))}
    </datalist>
  );
}

/** It keeps what is being typed while the page is drawn again. */
export function TextInput({
  label,
  written,
  placeholder,
  className,
  suggestions,
  commit,
}: TextInputProps): JSX.Element {
  const id = useId();
  const input = useRef<HTMLInputElement>(null);
  useLayoutEffect(() => {
    if (input.current) input.current.value = written;
  }, [written]);
  function finish({ currentTarget }: { currentTarget: HTMLInputElement }): void {
    if (currentTarget.value !== written && !commit(currentTarget.value)) currentTarget.value = written;
  }
  return (
    <>
      <input
        ref={input}
        class={className}
        aria-label={label}
        data-written={written}
        placeholder={placeholder}
        list={suggestions?.length ? id : undefined}
        spellcheck={false}
        autocomplete="off"
        onChange={finish}
      />
      <Suggestions id={id} of={suggestions} />
    </>
  );
}

/** By its whole name in any letter case, or else by a part of the name that only it has. */
export function offerNamed(offers: readonly Offer[], typed: string): Offer | undefined {
  const sought = typed.trim().toLowerCase();
  const near = offers.filter(({ label }) => label.toLowerCase().includes(sought));
  const offer =
    near.find(({ label }) => label === typed) ??
    near.find(({ label }) => label.toLowerCase() === sought) ??
    (near.length === 1 ? near[0] : undefined);
  if (!offer)
    tell(
      near.length > 0
        ? `Choose one, such as ${near
            .slice(0, 4)
            .map(({ label }) => label)
            .join(", ")}.`
        : `Nothing that fits here is called "${typed}".`,
    );
  return offer;
}

/** A button, with a box to choose in if there is a choice. */
export function Adder({
  label,
  offers,
  add,
}: {
  label: string;
  offers: readonly Offer[];
  add(offer: Offer): void;
}): JSX.Element {
  const id = useId();
  function submit(event: SubmitEvent): void {
    event.preventDefault();
    const form = event.currentTarget as HTMLFormElement;
    const offer = offerNamed(offers, String(new FormData(form).get("offer") ?? ""));
    if (!offer) return;
    form.reset();
    add(offer);
  }
  return (
    <form class="editor-adder" onSubmit={submit}>
      {offers.length > 1 && (
        <input name="offer" aria-label={label} data-written="" placeholder={`${label}…`} list={id} autocomplete="off" />
      )}
      <Suggestions id={id} of={offers} />
      <button type="submit" aria-label={offers.length > 1 ? undefined : label}>
        + {offers.length > 1 ? "Add" : label}
      </button>
    </form>
  );
}

export function IconButton({
  label,
  icon,
  disabled,
  onClick,
}: {
  label: string;
  icon: string;
  disabled?: boolean;
  onClick(): void;
}): JSX.Element {
  return (
    <button type="button" class="editor-icon" aria-label={label} title={label} disabled={disabled} onClick={onClick}>
      {icon}
    </button>
  );
}
