import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { Button, Input, type InputProps, submitting } from "../../shell/controls.js";
import { notify } from "../../shell/session.js";
import type { Template } from "./value-templates.js";

type TextInputProps = InputProps & {
  /** The value as it is in the YAML text. */
  readonly written: string;
  /** Called on Enter, or on losing the focus. Returns whether the text was accepted. */
  commit(text: string): boolean;
};

export const suggestionsOf = (templates: readonly Template[]): [string, string | undefined][] =>
  templates.map(({ label, text }) => [label, text]);

/** An uncontrolled input, so that a redraw keeps what is being typed. */
export function TextInput({ written, commit, ...props }: TextInputProps): JSX.Element {
  const input = useRef<HTMLInputElement>(null);
  useLayoutEffect(() => {
    if (input.current) input.current.value = written;
  }, [written]);
  function finish({ currentTarget }: { currentTarget: HTMLInputElement }): void {
    if (currentTarget.value !== written && !commit(currentTarget.value)) currentTarget.value = written;
  }
  return <Input {...props} ref={input} data-written={written} onChange={finish} />;
}

/** Finds a template by its whole name in any letter case, or by a part that only it has. Otherwise tells the user. */
export function templateNamed(templates: readonly Template[], typed: string): Template | undefined {
  const sought = typed.trim().toLowerCase();
  const near = templates.filter(({ label }) => label.toLowerCase().includes(sought));
  const template =
    near.find(({ label }) => label === typed) ??
    near.find(({ label }) => label.toLowerCase() === sought) ??
    (near.length === 1 ? near[0] : undefined);
  if (template) return template;
  const examples = near.slice(0, 4).map(({ label }) => label);
  notify(
    near.length > 0 ? `Choose one, such as ${examples.join(", ")}.` : `Nothing that fits here is called "${typed}".`,
  );
  return undefined;
}

/** An Add button, with an input to choose in if there is more than one template. */
export function Adder({
  label,
  templates,
  add,
}: {
  label: string;
  templates: Template[];
  add(template: Template): void;
}): JSX.Element {
  function submit({ template: typed = "" }: Record<string, string>): boolean {
    const template = templateNamed(templates, typed);
    if (template) add(template);
    return template !== undefined;
  }
  const hasChoice = templates.length > 1;
  return (
    <form class="editor-adder" onSubmit={submitting(submit)}>
      {hasChoice && (
        <Input
          name="template"
          label={label}
          data-written=""
          placeholder={`${label}…`}
          suggestions={suggestionsOf(templates)}
        />
      )}
      <button type="submit" aria-label={hasChoice ? undefined : label}>
        + {hasChoice ? "Add" : label}
      </button>
    </form>
  );
}

export function IconButton({ icon, ...props }: Parameters<typeof Button>[0] & { icon: string }): JSX.Element {
  return (
    <Button class="editor-icon" {...props}>
      {icon}
    </Button>
  );
}

/** A description from the vocabulary, in which backticks mark names. */
export function Prose({ text }: { text?: string }): JSX.Element | null {
  if (!text) return null;
  return (
    <small class="editor-prose dim">
      {text.split("`").map((part, index) => (index % 2 ? <code key={index}>{part}</code> : part))}
    </small>
  );
}
