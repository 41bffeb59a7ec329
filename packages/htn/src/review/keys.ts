import { KeyReview, runsChildBrain } from "@populace/behavior";
import { type Content, Diagnostics, type Key, type Tagged, type WorldDefinition } from "@populace/content";
import { compoundRunBy, primitiveKind, type RootTask, tagsOf } from "../prototypes.js";
import { calleesFirst, type KeySet, keySetOf, keysBelow } from "./key-sets.js";
import type { Node } from "./network.js";

export function reviewKeys(
  nodes: ReadonlyMap<string, Node>,
  content: Content,
  worlds: readonly WorldDefinition[],
  diagnostics: Diagnostics,
): void {
  const called = new Set([...nodes.values()].flatMap(tagsIn));
  const spare = content
    .all(primitiveKind)
    .flatMap(tagsOf)
    .filter((tag) => !called.has(tag));
  const review = new KeyReview(content, worlds, [...called, ...spare], diagnostics);
  // Brains in one chain share a blackboard, so a parent or a child may find any key that some task sets.
  const everyTag = content.listedTags();
  const everyKey = [...new Set(everyTag.flatMap((tag) => review.writesOf(tag)))];
  const children = new Set(everyTag.flatMap((tag) => compoundRunBy(tag) ?? []));
  const writes = (node: Node): Key[] =>
    children.has(node.id) || tagsIn(node).some(runsChildBrain)
      ? everyKey
      : tagsIn(node).flatMap((tag) => review.writesOf(tag));
  const settable = settableIn([...nodes.values()], new Set([...rootsOf(content), ...children]), writes);
  for (const node of nodes.values()) {
    // A compound that no entity runs may be meant for any caller.
    const keys = settable.get(node);
    const isSet = keys === undefined ? undefined : (key: Key): boolean => (keys & keySetOf([key])) !== 0n;
    for (const tag of tagsIn(node)) review.reviewReads(tag, isSet);
  }
  for (const tag of spare) review.reviewReads(tag);
  review.reviewRest();
}

function tagsIn({ branches }: Node): Tagged[] {
  return branches.flatMap(({ tags }) => tags);
}

/** The ids of the compounds that are some entity's root task. */
function rootsOf(content: Content): Set<string> {
  const all = content.brainIds().flatMap((id) => content.entity(id, new Diagnostics())?.components ?? []);
  return new Set(all.flatMap(({ fields }) => (fields as { rootTask?: RootTask }).rootTask?.task?.id ?? []));
}

/** For each compound that an entity runs: the keys that can be set under any root that reaches it. */
function settableIn(nodes: Node[], roots: ReadonlySet<string>, writes: (node: Node) => Key[]): Map<Node, KeySet> {
  const below = keysBelow(nodes, writes);
  const settable = new Map<Node, KeySet>();
  for (const members of calleesFirst(nodes).reverse()) {
    const sources = members.flatMap((node) => [
      ...(roots.has(node.id) ? [below.get(node) as KeySet] : []),
      ...node.callers.flatMap(({ branch }) => settable.get(branch.owner) ?? []),
    ]);
    if (sources.length === 0) continue;
    const keys = sources.reduce((all, more) => all | more);
    for (const node of members) settable.set(node, keys);
  }
  return settable;
}
