import { type Condition, type Course, courseOf, type Task } from "@populace/behavior";
import type { Branch, Compound } from "./domain.js";
import { type Rivals, rivalsOf } from "./rivals.js";

/** Bounds the memory that a domain with endless variety can take. Past it, outlines are made afresh each time. */
const MAX_NODES = 50_000;

/** The part of a plan that follows from its root and its traversal record. Plans with the same record share one. */
export interface Outline extends Course {
  readonly tasks: readonly Task[];
  /** The branch taken in each compound, oldest first. */
  readonly record: readonly number[];
  readonly branches: readonly Branch[];
  /** The record without its trailing zeros, none of which can be improved on. */
  readonly toBeat: readonly number[];
  readonly rivals: Rivals;
  /** Lists of background tasks that its plans have had. */
  readonly backgrounds: (readonly Task[])[];
  /** By task: all that must hold while it runs. Undefined if there is nothing at all. */
  readonly held: readonly (readonly Condition[])[] | undefined;
}

/** The branches that a search has taken, and its root as the first compound. */
interface Choices {
  readonly choices: readonly { readonly compound: Compound; readonly branch: number }[];
  readonly choiceCount: number;
}

interface Node {
  /** By branch. */
  readonly next: (Node | undefined)[];
  outline: Outline | undefined;
}

/** The outlines made so far, in a trie of traversal records for each root. */
export class Outlines {
  private readonly roots = new Map<object, Node>();
  private nodes = 0;

  clear(): void {
    this.roots.clear();
    this.nodes = 0;
  }

  /** The outline of a search that has found a plan. It allocates nothing if the record has come up before. */
  of(search: Choices): Outline {
    const { choices, choiceCount } = search;
    const root = choices[0].compound;
    if (!this.roots.has(root)) this.roots.set(root, { next: [], outline: undefined });
    let node = this.roots.get(root) as Node;
    for (let index = 0; index < choiceCount; index++) {
      const { branch } = choices[index];
      if (!node.next[branch] && this.nodes++ >= MAX_NODES) return outlineOf(root, recordOf(search));
      node.next[branch] ??= { next: [], outline: undefined };
      node = node.next[branch];
    }
    node.outline ??= outlineOf(root, recordOf(search));
    return node.outline;
  }

  along(root: Compound, record: readonly number[]): Outline {
    return this.of({ choices: record.map((branch) => ({ compound: root, branch })), choiceCount: record.length });
  }
}

export function recordOf({ choices, choiceCount }: Choices): number[] {
  return choices.slice(0, choiceCount).map(({ branch }) => branch);
}

/** The record may also be that of a search under way. The outline then ends at the first compound that it has no branch for. */
export function outlineOf(root: Compound, record: readonly number[]): Outline {
  const branches: Branch[] = [];
  const tasks: Task[] = [];
  const held: Condition[][] = [];
  // The held conditions of a background task count until the plan ends.
  const lasting: Condition[] = [];
  const follow = (compound: Compound, outer: readonly Condition[]): boolean => {
    const branch = compound.branches[record[branches.length]];
    if (!branch) return false;
    const enclosing = [...branch.held, ...outer];
    branches.push(branch);
    for (const step of branch.steps) {
      if (step.compound && !follow(step.compound, enclosing)) return false;
      if (!step.task) continue;
      const own = step.task.preconditions.filter((condition) => condition.held);
      tasks.push(step.task);
      held.push([...lasting, ...own, ...enclosing]);
      if (step.task.background) lasting.push(...own);
    }
    return true;
  };
  follow(root, []);
  const toBeat = record.slice(0, record.findLastIndex((branch) => branch > 0) + 1);
  return {
    ...courseOf(`${root.id} [${record.join(", ")}]`, branches[0]?.at ?? root.at),
    branches,
    tasks,
    record,
    toBeat,
    backgrounds: [],
    rivals: rivalsOf(root, toBeat),
    held: held.some(({ length }) => length > 0) ? held : undefined,
  };
}
