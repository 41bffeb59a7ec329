import type { Diagnostics } from "../diagnostics/diagnostics.js";
import { quote } from "../diagnostics/wording.js";
import { LIMITS } from "../limits.js";
import { isEmpty, locate, shown, textOf, type YamlNode } from "../yaml/node.js";
import { type Catalogue, type Declaration, ENTITY } from "./catalogue.js";

export { ENTITY };

export interface Lineage {
  /** The entity and its ancestors, strongest first: a child before its parents, one parent's line before the next. */
  readonly members: readonly Declaration[];
  /** False when an ancestor is missing, so that what the entity lacks may be no fault of its own. */
  readonly whole: boolean;
}

interface Step {
  readonly child: Declaration;
  readonly parent: YamlNode;
}

export function parentsOf({ body }: Declaration): readonly YamlNode[] {
  const node = body.fields.get("parent")?.value;
  return node === undefined || isEmpty(node) ? [] : node.kind === "list" ? node.items : [node];
}

export function lineageOf(entity: Declaration, catalogue: Catalogue, diagnostics: Diagnostics): Lineage {
  const members = new Set<Declaration>();
  const trail: Step[] = [];
  let whole = true;
  const follow = (parent: YamlNode): boolean => {
    const id = textOf(parent);
    const found = id === undefined ? undefined : catalogue.find(ENTITY.type, id);
    const looped = trail.findIndex(({ child }) => child === found);
    if (id === undefined) {
      diagnostics.error(locate(parent), `a parent cannot be ${shown(parent)}`, "expected the id of an entity");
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
      if (!follow(parent)) whole = false;
      trail.pop();
    }
  };
  visit(entity);
  return { members: [...members], whole };
}

/** The given entities and all that inherit from them. */
export function withHeirs(roots: readonly Declaration[], all: readonly Declaration[]): Set<Declaration> {
  const children = new Map<string | undefined, Declaration[]>();
  for (const child of all) {
    for (const id of parentsOf(child).map(textOf)) {
      if (!children.get(id)?.push(child)) children.set(id, [child]);
    }
  }
  const found = new Set(roots);
  for (const { id } of found) for (const child of children.get(id) ?? []) found.add(child);
  return found;
}

/** Told from the least id in it, so that every entity that runs into a cycle reports the very same error. */
function reportCycle(cycle: readonly Step[], diagnostics: Diagnostics): void {
  const first = cycle.reduce((least, { child }, index) => (child.id < cycle[least].child.id ? index : least), 0);
  const ids = [...cycle.slice(first), ...cycle.slice(0, first + 1)].map(({ child }) => child.id);
  diagnostics.error(locate(cycle[first].parent), `${quote(ids[0])} inherits from itself`, `through ${ids.join(" > ")}`);
}
