import { getOrInsert } from "../collections.js";
import type { Diagnostics } from "../diagnostics/diagnostics.js";
import { locate } from "../diagnostics/locations.js";
import { quote } from "../diagnostics/wording.js";
import { LIMITS } from "../limits.js";
import { isEmpty, oneOrMany, shown, textOf, valueAt, type YamlNode } from "../yaml/node.js";
import { type Catalogue, type Declaration, ENTITY } from "./catalogue.js";

export interface Lineage {
  /** The entity and its ancestors by precedence: a child before its parents, and one parent's ancestors before the next. */
  readonly members: readonly Declaration[];
  /** False when an ancestor is missing, which may be why the entity lacks a field. */
  readonly isComplete: boolean;
}

interface Step {
  readonly child: Declaration;
  readonly parent: YamlNode;
}

export function parentsOf({ body }: Declaration): readonly YamlNode[] {
  const node = valueAt(body, "parent");
  return node === undefined || isEmpty(node) ? [] : oneOrMany(node);
}

export function lineageOf(entity: Declaration, catalogue: Catalogue, diagnostics: Diagnostics): Lineage {
  const members = new Set<Declaration>();
  const trail: Step[] = [];
  let isComplete = true;
  const follow = (parent: YamlNode): boolean => {
    const id = textOf(parent);
    const found = id === undefined ? undefined : catalogue.find(ENTITY.type, id);
    const looped = trail.findIndex(({ child }) => child === found);
    if (id === undefined) {
      diagnostics.error(parent, `a parent cannot be ${shown(parent)}`, "expected the id of an entity");
    } else if (found === undefined) catalogue.reportUnknown([ENTITY.type], id, locate(parent), diagnostics);
    else if (looped >= 0) reportCycle(trail.slice(looped), diagnostics);
    else if (members.size > LIMITS.ancestors) {
      diagnostics.error(entity.at, `${quote(entity.id)} has too many ancestors`, `the limit is ${LIMITS.ancestors}`);
    } else {
      if (!members.has(found)) visit(found);
      return true;
    }
    return false;
  };
  const visit = (child: Declaration): void => {
    members.add(child);
    for (const parent of parentsOf(child)) {
      trail.push({ child, parent });
      if (!follow(parent)) isComplete = false;
      trail.pop();
    }
  };
  visit(entity);
  return { members: [...members], isComplete };
}

/** The given entities and all that inherit from them. */
export function withDescendants(roots: readonly Declaration[], all: readonly Declaration[]): Set<Declaration> {
  const children = new Map<string | undefined, Declaration[]>();
  for (const child of all)
    for (const id of parentsOf(child).map(textOf)) getOrInsert(children, id, () => []).push(child);
  const found = new Set(roots);
  for (const { id } of found) for (const child of children.get(id) ?? []) found.add(child);
  return found;
}

/** Starts at the smallest id, so that every entity that reaches the cycle reports the same error. */
function reportCycle(cycle: readonly Step[], diagnostics: Diagnostics): void {
  const first = cycle.reduce((least, { child }, index) => (child.id < cycle[least].child.id ? index : least), 0);
  const ids = [...cycle.slice(first), ...cycle.slice(0, first + 1)].map(({ child }) => child.id);
  diagnostics.error(cycle[first].parent, `${quote(ids[0])} inherits from itself`, `through ${ids.join(" > ")}`);
}
