import type { Branch, Compound } from "./domain.js";

/** The plans that could replace a running one. */
export const enum Rivals {
  /** Only a search can tell. */
  Any,
  /** Each begins by picking an enemy, as in "fight, or else roam". */
  NeedEnemy,
  /** It has taken the first branch at every choice. */
  None,
}

/** Compounds that begin with compounds are followed this deep, which also ends a recursion. */
const MOST_NESTED = 4;

/** The rivals of the plan whose traversal record, without its trailing zeros, is `toBeat`. */
export function rivalsOf(root: Compound, toBeat: readonly number[]): Rivals {
  let compound: Compound | undefined = root;
  for (const taken of toBeat) {
    // A choice that comes after a task is made with that task's effects, which may change how far the NPC looks.
    if (!compound?.branches.slice(0, taken).every((branch) => needsEnemy(branch, 0))) return Rivals.Any;
    compound = compound.branches[taken].steps[0]?.compound;
  }
  return toBeat.length > 0 ? Rivals.NeedEnemy : Rivals.None;
}

function needsEnemy({ steps: [first] }: Branch, depth: number): boolean {
  if (first?.task) return first.task.operator.needsEnemy?.(first.task.fields) === true;
  return depth < MOST_NESTED && first?.compound?.branches.every((branch) => needsEnemy(branch, depth + 1)) === true;
}
