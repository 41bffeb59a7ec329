import type { ComponentChildren, JSX } from "preact";
import type { Fields, Place } from "./accounts.js";
import type { TaskNode } from "./htn-tree.js";
import { SourceLink } from "./parts.js";
import { fieldsText, shortName } from "./wording.js";

const MARKS = { done: "✓", running: "▶", background: "↻", ahead: "○", idle: "·" } as const;

interface TaskRowProps {
  readonly name: string;
  readonly fields: Fields;
  readonly at: Place;
  readonly progress: TaskNode["progress"];
  readonly children?: ComponentChildren;
}

/** One task of a plan or a schedule. */
export function TaskRow({ name, fields, at, progress, children }: TaskRowProps): JSX.Element {
  const state = progress ?? "idle";
  return (
    <div class={`node is-${state}`} aria-current={state === "running" ? "step" : undefined}>
      <span class="mark" role="img" aria-label={state} title={state}>
        {MARKS[state]}
      </span>
      <span class="name">{shortName(name)}</span>
      <span class="aside" title={fieldsText(fields)}>
        {fieldsText(fields)}
      </span>
      {children}
      <SourceLink at={at} />
    </div>
  );
}
