import type { JSX } from "preact";

/** A description from the vocabulary, in which backticks set off names. */
export function Prose({ text }: { text?: string }): JSX.Element | null {
  if (!text) return null;
  return (
    <small class="editor-prose dim">
      {text.split("`").map((part, index) => (index % 2 ? <code key={index}>{part}</code> : part))}
    </small>
  );
}
