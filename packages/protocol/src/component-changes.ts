import type { Components, EntityChange } from "./entity-state.js";

export type ComponentChanges = Pick<EntityChange, "removedComponents" | "components">;

type Fields = Components[string];

export const NO_COMPONENTS: Components = Object.freeze({});

const isSame = (a: unknown, b: unknown): boolean =>
  Object.is(a, b) || (typeof a === "object" && JSON.stringify(a) === JSON.stringify(b));

function hasLostField(before: Fields, after: Fields): boolean {
  for (const key in before) if (!Object.hasOwn(after, key)) return true;
  return false;
}

function diffFields(before: Fields, after: Fields): Fields | undefined {
  let differing: Record<string, unknown> | undefined;
  for (const key in after) {
    if (isSame(before[key], after[key])) continue;
    differing ??= {};
    differing[key] = after[key];
  }
  return differing;
}

/** Undefined if nothing differs. A component that has lost a field is removed, and sent again whole. */
export function diffComponents(before: Components, after: Components): ComponentChanges | undefined {
  if (before === after) return undefined;
  const removedComponents: string[] = [];
  let components: Record<string, Fields> | undefined;
  for (const name in before)
    if (!Object.hasOwn(after, name) || hasLostField(before[name], after[name])) removedComponents.push(name);
  for (const name in after) {
    const isWhole = !Object.hasOwn(before, name) || removedComponents.includes(name);
    const fields = isWhole ? after[name] : diffFields(before[name], after[name]);
    if (!fields) continue;
    components ??= {};
    components[name] = fields;
  }
  if (removedComponents.length === 0) return components && { components };
  return components ? { removedComponents, components } : { removedComponents };
}

/** Returns the same object when nothing changed, and keeps that of each component that did not. */
export function patchComponents(before: Components, { removedComponents, components }: ComponentChanges): Components {
  if (!removedComponents && !components) return before;
  const after = { ...before };
  for (const name of removedComponents ?? []) delete after[name];
  for (const [name, fields] of Object.entries(components ?? {})) after[name] = { ...after[name], ...fields };
  return after;
}
