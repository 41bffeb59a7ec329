import type { Condition, Task } from "@populace/behavior";
import type { Decomposition } from "./decomposition.js";

/** Bounds the memory that a domain with endless variety can take. Past it, outlines are made afresh each time. */
const MOST_NODES = 50_000;

/** All of a plan that follows from its root and its traversal record. NPCs with the same record share one. */
export interface Outline {
  readonly tasks: readonly Task[];
  /** The branch taken in each compound, oldest first. */
  readonly record: readonly number[];
  /** The record without its trailing zeros, none of which can be improved on. */
  readonly toBeat: readonly number[];
  /** By task: all that must hold while it runs. Undefined if there is nothing at all. */
  readonly held: readonly (readonly Condition[])[] | undefined;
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

  of(found: Decomposition): Outline {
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

export function outlineOf(found: Decomposition): Outline {
  const record = found.choices.slice(0, found.choiceCount).map(({ branch }) => branch);
  const tasks = found.tasks.slice(0, found.taskCount);
  const isHeld = ({ held }: Condition): boolean => held;
  const holdsAny =
    tasks.some(({ preconditions }) => preconditions.some(isHeld)) ||
    record.some((branch, index) => found.choices[index].compound.branches[branch].held.length > 0);
  const toBeat = record.slice(0, record.findLastIndex((branch) => branch > 0) + 1);
  return { tasks, record, toBeat, held: holdsAny ? tasks.map((_, step) => heldFor(found, step)) : undefined };
}

/** A step's own held conditions, those of the tasks left in the background, and those of the branches that it lies in. */
function heldFor({ choices, holders, tasks }: Decomposition, step: number): Condition[] {
  const held: Condition[] = [];
  for (let index = 0; index <= step; index++) {
    if (tasks[index].background || index === step) held.push(...tasks[index].preconditions.filter((it) => it.held));
  }
  for (let at = holders[step]; at >= 0; at = choices[at].parent) {
    held.push(...choices[at].compound.branches[choices[at].branch].held);
  }
  return held;
}
