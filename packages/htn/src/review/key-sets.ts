import type { Key } from "@populace/content";
import { stronglyConnected } from "./graph.js";
import type { Node } from "./network.js";

/** One bit for each key, since thousands of compounds may each have a set of thousands of keys. */
export type KeySet = bigint;

export function keySetOf(keys: readonly Key[]): KeySet {
  return [...new Set(keys)].reduce((set, key) => set | (1n << BigInt(key)), 0n);
}

/** The compounds in groups that call each other, each group after all that it calls. */
export function calleesFirst(nodes: readonly Node[]): Node[][] {
  return stronglyConnected(nodes, ({ calls }) => calls.map(({ callee }) => callee));
}

/** For each compound: its own keys, and those of all that it leads to. */
export function keysBelow(nodes: readonly Node[], ownKeys: (node: Node) => Key[]): Map<Node, KeySet> {
  const below = new Map<Node, KeySet>();
  for (const members of calleesFirst(nodes)) {
    let keys = keySetOf(members.flatMap(ownKeys));
    for (const { callee } of members.flatMap(({ calls }) => calls)) keys |= below.get(callee) ?? 0n;
    for (const node of members) below.set(node, keys);
  }
  return below;
}
