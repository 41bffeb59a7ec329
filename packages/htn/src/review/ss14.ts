import type { Diagnostics, Key, KeyUse, Tagged } from "@populace/content";
import type { Certainty } from "./certainty.js";
import { type KeySet, keySetOf, keysBelow } from "./key-sets.js";
import type { Branch, Call, Node } from "./network.js";
import { Retries } from "./retries.js";
import { Shapes } from "./shapes.js";

// All warnings of one difference have the same text, so that they merge into one warning with a count.

const RECORDS = {
  message: "Space Station 14 can let this branch interrupt a running plan from an earlier one",
  hint: "there a record wins if it is lower at any position, so [1, 0] displaces [0, 1]; here the plan runs on",
};
const ORDER = {
  message: "Space Station 14 can plan this compound's tasks after those that follow it",
  hint: "its versions of January 2024 plan breadth first; here, and in later ones, the order is as written",
};
const ROLLBACK = {
  message: "Space Station 14 can lose the tasks that follow this compound",
  hint: "when it backs up to try another branch in the compound, it leaves them out of the plan; here they stay",
};
const BOTH = {
  message: "Space Station 14 can lose the tasks of this compound",
  hint: "its versions of January 2024 leave them out when they back up to try another branch of a later compound",
};

/** Warns of the places where that game's planner would not do as ours does. */
export function reviewForSs14(nodes: readonly Node[], certainty: Certainty, diagnostics: Diagnostics): void {
  const shapes = new Shapes(certainty);
  const branches = nodes.flatMap((node) => certainty.branchesOf(node));
  const retries = new Retries(nodes, certainty);
  const writes = keysBelow(nodes, (node) => node.branches.flatMap(({ tags }) => keysOf(tags, "writes")));
  const midway = branches.flatMap(({ steps }) => steps.slice(0, -1).filter((step) => step.callee !== undefined));
  const differences = [
    { ...RECORDS, places: nodes.flatMap((node) => outrankingBranches(certainty.branchesOf(node), shapes)) },
    { ...ORDER, places: branches.flatMap((branch) => reorderedCalls(branch, shapes, writes)) },
    { ...ROLLBACK, places: midway.filter((call) => retries.canRetry(call)) },
    { ...BOTH, places: branches.flatMap((branch) => lostCalls(branch, retries)) },
  ];
  for (const { message, hint, places } of differences) for (const { at } of places) diagnostics.warn(at, message, hint);
}

/** The branches whose record can be lower, after its first position, than that of an earlier branch. */
function outrankingBranches(branches: readonly Branch[], shapes: Shapes): Branch[] {
  const highest: number[] = [];
  return branches.filter((branch) => {
    const { least, most } = shapes.recordsBelow(branch);
    const wins = least.some((index, place) => index < highest[place]);
    for (const [place, index] of most.entries()) highest[place] = Math.max(highest[place] ?? 0, index);
    return wins;
  });
}

/**
 * Breadth first, a primitive is planned after any that lies less deep, even one that is written later. It is also
 * planned after a later compound has chosen its branch, which therefore does not see its effects.
 */
function reorderedCalls({ steps }: Branch, shapes: Shapes, writes: ReadonlyMap<Node, KeySet>): Call[] {
  const found: Call[] = [];
  const later = { shallowest: Infinity, tested: 0n };
  for (const step of steps.toReversed()) {
    const { least, most } = shapes.depthsOf(step);
    const { callee } = step;
    if (callee) {
      if (most > later.shallowest || ((writes.get(callee) as KeySet) & later.tested) !== 0n) found.push(step);
      later.tested |= keySetOf(callee.branches.flatMap(({ preconditions }) => keysOf(preconditions, "reads")));
    }
    later.shallowest = Math.min(later.shallowest, least);
  }
  return found;
}

/** Breadth first, a compound's tasks come after a later compound's choice, so backtracking to that choice undoes them. */
function lostCalls({ steps }: Branch, retries: Retries): Call[] {
  const calls = steps.filter((step) => step.callee !== undefined);
  const lastChoice = calls.findLastIndex(({ callee }) => retries.withChoice.has(callee));
  const lastRetry = calls.findLastIndex((call) => retries.canRetry(call));
  return calls.filter(({ callee }, at) => at < lastRetry || (at < lastChoice && retries.withFailure.has(callee)));
}

function keysOf(tags: readonly Tagged[], wanted: KeyUse["role"]): Key[] {
  return tags.flatMap(({ keys }) => keys.flatMap(({ key, role }) => (role === wanted ? key : [])));
}
