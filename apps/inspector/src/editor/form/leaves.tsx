import type { ValueDescription } from "@populace/content";
import type { JSX } from "preact";
import { idsOf } from "../files/project.js";
import { change } from "../selection.js";
import { list, scalar } from "../yaml/fragment.js";
import type { Node, Path } from "../yaml/tree.js";
import { TextInput } from "./inputs.js";

/** A place for a value, which may not be written yet. */
export interface Slot {
  readonly label: string;
  readonly path: Path;
  readonly value: ValueDescription;
  readonly node?: Node;
  /** Whether emptying it takes it out of the text. */
  readonly isOptional?: boolean;
  readonly fallback?: unknown;
  /** Whether it is a box of the graph. */
  readonly isBox?: boolean;
}

function hintFor({ value, fallback }: Slot): string {
  if (fallback !== undefined) return typeof fallback === "object" ? JSON.stringify(fallback) : String(fallback);
  if (value.type !== "number") return value.type === "id" ? value.kinds.join(" or ") : value.type;
  const { minimum, maximum } = value.bounds;
  return `${value.whole ? "whole " : ""}number${minimum === undefined ? "" : ` from ${minimum}`}${maximum === undefined ? "" : ` to ${maximum}`}`;
}

export function Leaf(slot: Slot): JSX.Element {
  const { label, path, value, node, isOptional, fallback } = slot;
  const written = node?.text ?? "";
  const commit = (text: string): boolean =>
    change([
      text === "" && isOptional ? { does: "remove", path } : { does: "set", path, value: scalar(text, node?.tag) },
    ]);
  if (value.type === "flags") return <Flags {...slot} choices={value.choices.map(String)} />;
  if (value.type === "boolean" || value.type === "choice") {
    const choices = value.type === "choice" ? value.choices.map(String) : ["true", "false"];
    return (
      <select aria-label={label} value={written} onChange={(event) => commit(event.currentTarget.value)}>
        {(isOptional || !node) && <option value="">{fallback === undefined ? "(not set)" : `(${fallback})`}</option>}
        {[...new Set([...choices, written])].filter(Boolean).map((choice) => (
          <option key={choice}>{choice}</option>
        ))}
      </select>
    );
  }
  const suggestions = value.type === "id" ? idsOf(value.kinds).map((id) => ({ label: id })) : undefined;
  return (
    <TextInput label={label} written={written} placeholder={hintFor(slot)} suggestions={suggestions} commit={commit} />
  );
}

function Flags({ label, path, node, fallback, choices }: Slot & { choices: readonly string[] }): JSX.Element {
  const written =
    node?.kind === "list"
      ? node.entries.map((entry) => entry.node.text)
      : String(node?.text ?? fallback ?? "").split(",");
  const indexOf = (choice: string): number =>
    written.findIndex((each) => each.trim().toLowerCase() === choice.toLowerCase());
  const names = choices.filter((choice) => choice !== "None");
  function toggle(choice: string): void {
    const index = indexOf(choice);
    if (node?.kind !== "list")
      change([
        {
          does: "set",
          path,
          value: list(names.filter((name) => indexOf(name) >= 0 !== (name === choice)).map((name) => scalar(name))),
        },
      ]);
    else if (index < 0) change([{ does: "insert", path: [...path, written.length], value: scalar(choice) }]);
    else change([{ does: "remove", path: [...path, index] }]);
  }
  return (
    <fieldset class="row" aria-label={label}>
      {names.map((choice) => (
        <button key={choice} type="button" aria-pressed={indexOf(choice) >= 0} onClick={() => toggle(choice)}>
          {choice}
        </button>
      ))}
    </fieldset>
  );
}
