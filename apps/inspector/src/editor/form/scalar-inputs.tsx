import type { ValueDescription } from "@populace/content";
import type { JSX } from "preact";
import { Button, Select } from "../../shell/controls.js";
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
  /** If true, emptying the input removes the field from the text. */
  readonly isOptional?: boolean;
  readonly fallback?: unknown;
  /** True if the graph shows this value as a box. */
  readonly isBox?: boolean;
}

function hintFor({ value, fallback }: Slot): string {
  if (fallback !== undefined) return typeof fallback === "object" ? JSON.stringify(fallback) : String(fallback);
  if (value.type !== "number") return value.type === "id" ? value.kinds.join(" or ") : value.type;
  const { minimum, maximum } = value.bounds;
  return `${value.whole ? "whole " : ""}number${minimum === undefined ? "" : ` from ${minimum}`}${maximum === undefined ? "" : ` to ${maximum}`}`;
}

export function ScalarInput(slot: Slot): JSX.Element {
  const { label, path, value, node, isOptional, fallback } = slot;
  const written = node?.text ?? "";
  const commit = (text: string): boolean =>
    change([
      text === "" && isOptional ? { does: "remove", path } : { does: "set", path, value: scalar(text, node?.tag) },
    ]);
  if (value.type === "flags") return <Flags {...slot} choices={value.choices.map(String)} />;
  if (value.type === "boolean" || value.type === "choice") {
    const choices = value.type === "choice" ? value.choices.map(String) : ["true", "false"];
    const unset = isOptional || !node ? [["", fallback === undefined ? "(not set)" : `(${fallback})`] as const] : [];
    const options = [...unset, ...new Set([...choices, written].filter(Boolean))];
    return <Select label={label} value={written} options={options} onPick={commit} />;
  }
  const suggestions = value.type === "id" ? idsOf(value.kinds) : undefined;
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
    const toggled = names.filter((name) => indexOf(name) >= 0 !== (name === choice));
    if (node?.kind !== "list") change([{ does: "set", path, value: list(toggled.map((name) => scalar(name))) }]);
    else if (index < 0) change([{ does: "insert", path: [...path, written.length], value: scalar(choice) }]);
    else change([{ does: "remove", path: [...path, index] }]);
  }
  return (
    <fieldset class="row" aria-label={label}>
      {names.map((choice) => (
        <Button key={choice} aria-pressed={indexOf(choice) >= 0} onClick={() => toggle(choice)}>
          {choice}
        </Button>
      ))}
    </fieldset>
  );
}
