import type { ComponentChildren, JSX } from "preact";
import { showSource } from "../shell/places.js";
import { mayEdit } from "../shell/session.js";
import type { Place } from "./accounts.js";

/** Shows only the line unless pointed at, since a tree has one on every row. */
export function SourceLink({ at: { file, line } }: { readonly at: Place }): JSX.Element {
  return (
    <button
      type="button"
      class="source-link"
      title={`${file}:${line}`}
      aria-label={`Show ${file}:${line}`}
      disabled={!mayEdit.value}
      onClick={() => showSource(file, line)}
    >
      :{line}
    </button>
  );
}

interface FoldProps {
  readonly title: string;
  readonly note?: string;
  readonly children: ComponentChildren;
}

export function Fold({ title, note, children }: FoldProps): JSX.Element {
  return (
    <details class="fold" open aria-label={title}>
      <summary>
        <h2>{title}</h2> <span class="dim">{note}</span>
      </summary>
      {children}
    </details>
  );
}

interface ChipsProps {
  readonly label: string;
  readonly names: readonly string[];
}

export function Chips({ label, names }: ChipsProps): JSX.Element {
  return (
    <div class="chips">
      <span class="dim">{label}</span>
      {names.length === 0 && <span class="dim">none</span>}
      {names.map((name) => (
        <span key={name} class="badge">
          {name}
        </span>
      ))}
    </div>
  );
}
