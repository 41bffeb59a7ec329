import type { ComponentChildren, JSX } from "preact";
import { Button } from "../shell/controls.js";
import { showSource } from "../shell/navigation.js";
import { mayEdit } from "../shell/session.js";
import { fieldsText, shortName } from "./formatting.js";
import type { TaskNode } from "./htn-tree.js";
import type { Fields, Place } from "./why-data.js";

const PROGRESS_ICONS = { done: "✓", running: "▶", background: "↻", ahead: "○", idle: "·" } as const;

/** Shows only the line number, since a tree has one on every row. The file is in the tooltip. */
export function SourceLink({ at: { file, line } }: { readonly at: Place }): JSX.Element {
  const show = (): void => showSource(file, line);
  return (
    <Button class="source-link" label={`Show ${file}:${line}`} disabled={!mayEdit.value} onClick={show}>
      :{line}
    </Button>
  );
}

/** The icon at the start of a row. Without a label, it is hidden from screen readers. */
export function Mark({ icon, label }: { icon: string; label?: string }): JSX.Element {
  return (
    <span class={icon === "✗" ? "mark cross" : "mark"} role="img" aria-hidden={!label} aria-label={label} title={label}>
      {icon}
    </span>
  );
}

interface TaskRowProps {
  readonly name: string;
  readonly fields: Fields;
  readonly at: Place;
  readonly progress: TaskNode["progress"] | "idle";
  readonly children?: ComponentChildren;
}

/** One task of a plan or a schedule. */
export function TaskRow({ name, fields, at, progress = "idle", children }: TaskRowProps): JSX.Element {
  return (
    <div class={`node is-${progress}`} aria-current={progress === "running" ? "step" : undefined}>
      <Mark icon={PROGRESS_ICONS[progress]} label={progress} />
      <span class="name">{shortName(name)}</span>
      <span class="aside" title={fieldsText(fields)}>
        {fieldsText(fields)}
      </span>
      {children}
      <SourceLink at={at} />
    </div>
  );
}

export function Chips({ label, names }: { label: string; names: readonly string[] }): JSX.Element {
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
