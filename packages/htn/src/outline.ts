import type { Condition, Course, Task } from "@populace/behavior";
import { Digest } from "@populace/core";

import type { Compound } from "./domain.js";

/** Bounds the memory that a domain with endless variety can take. Past it, outlines are made afresh each time. */
const MOST_NODES = 50_000;

/** All of a plan that follows from its root and its traversal record. NPCs with the same record share one. */
export interface Outline extends Course {
  readonly tasks: readonly Task[];
  /** The branch taken in each compound, oldest first. */
  readonly record: readonly number[];
  /** The record without its trailing zeros, none of which can be improved on. */
  readonly toBeat: readonly number[];
  /** By task: all that must hold while it runs. Undefined if there is nothing at all. */
  readonly held: readonly (readonly Condition[])[] | undefined;
}

/** Of the compounds, only the first one's matters. */
interface Choices {
  readonly choices: readonly { readonly compound: Compound; readonly branch: number }[];
  readonly choiceCount: number;
}

interface Node {
  /** By branch. */
  readonly next: (Node | undefined)[];
  outline: Outline | undefined;
}

/** The outlines made so far, in a tree for each root that is walked by the record. */
export class Outlines {
  private readonly roots = new Map<object, Node>();
  private nodes = 0;

  clear(): void {
    this.roots.clear();
    this.nodes = 0;
  }

  along(root: Compound, record: readonly number[]): Outline {
    return this.of({ choices: record.map((branch) => ({ compound: root, branch })), choiceCount: record.length });
  }

  of(found: Choices): Outline {
    const { choices, choiceCount } = found;
    let node = this.roots.get(choices[0].compound);
    if (!node) {
      node = { next: [], outline: undefined };
      this.roots.set(choices[0].compound, node);
    }
    for (let index = 0; index < choiceCount; index++) {
      const { branch } = choices[index];
      let next: Node | undefined = node.next[branch];
      if (!next) {
        if (this.nodes === MOST_NODES) return outlineOf(found);
        this.nodes++;
        next = { next: [], outline: undefined };
        node.next[branch] = next;
      }
      node = next;
    }
    node.outline ??= outlineOf(found);
    return node.outline;
  }
}

export function outlineOf({ choices, choiceCount }: Choices): Outline {
  return traceOutline(
    choices[0].compound,
    choices.slice(0, choiceCount).map(({ branch }) => branch),
  );
}

/** The outline that a whole and valid record stands for. */
function traceOutline(root: Compound, record: readonly number[]): Outline {
  const tasks: Task[] = [];
  const held: Condition[][] = [];
  // Those of the tasks left in the background go on counting until the plan ends.
  const lasting: Condition[] = [];
  let next = 0;
  const follow = (compound: Compound, outer: readonly Condition[]): void => {
    const branch = compound.branches[record[next++]];
    const enclosing = [...branch.held, ...outer];
    for (const step of branch.steps) {
      if (step.compound) follow(step.compound, enclosing);
      if (!step.task) continue;
      const own = step.task.preconditions.filter((condition) => condition.held);
      tasks.push(step.task);
      held.push([...lasting, ...own, ...enclosing]);
      if (step.task.background) lasting.push(...own);
    }
  };
  follow(root, []);
  const label = `${root.id} [${record.join(", ")}]`;
  const digest = new Digest();
  digest.text(label);
  return {
    tasks,
    record,
    toBeat: record.slice(0, record.findLastIndex((branch) => branch > 0) + 1),
    held: held.some(({ length }) => length > 0) ? held : undefined,
    label,
    signature: digest.small,
    at: root.branches[record[0]].at,
  };
}

/** The first so many tasks along a record, which need go no further than they do. */
export function tasksAlong(root: Compound, record: readonly number[], count: number): Task[] {
  const tasks: Task[] = [];
  let next = 0;
  const follow = (compound: Compound): void => {
    for (const { compound: inner, task } of compound.branches[record[next++]].steps) {
      if (tasks.length === count) return;
      if (inner) follow(inner);
      else if (task) tasks.push(task);
    }
  };
  follow(root);
  return tasks;
}
