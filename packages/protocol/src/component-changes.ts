import type { Components, EntityChange } from "./entity-state.js";

export type ComponentChanges = Pick<EntityChange, "removedComponents" | "components">;

export const NO_COMPONENTS: Components = Object.freeze({});

const isSame = (a: unknown, b: unknown): boolean =>
  Object.is(a, b) || (typeof a === "object" && JSON.stringify(a) === JSON.stringify(b));

/** Undefined if nothing differs. A component that has lost a field is removed, and sent again whole. */
export function diffComponents(before: Components, after: Components): ComponentChanges | undefined {
  if (before === after) return undefined;
  const removedComponents = Object.keys(before).filter(
    (name) => !Object.hasOwn(after, name) || Object.keys(before[name]).some((key) => !Object.hasOwn(after[name], key)),
  );
  const changed = Object.entries(after).flatMap(([name, fields]) => {
    if (!Object.hasOwn(before, name) || removedComponents.includes(name)) return [[name, fields]];
    const differing = Object.entries(fields).filter(([key, value]) => !isSame(before[name][key], value));
    return differing.length > 0 ? [[name, Object.fromEntries(differing)]] : [];
  });
  if (removedComponents.length + changed.length === 0) return undefined;
  return {
    ...(removedComponents.length > 0 && { removedComponents }),
    ...(changed.length > 0 && { components: Object.fromEntries(changed) }),
  };
}

/** Returns the same object when nothing changed, and keeps that of each component that did not. */
export function patchComponents(before: Components, { removedComponents, components }: ComponentChanges): Components {
  if (!removedComponents && !components) return before;
  const after = { ...before };
  for (const name of removedComponents ?? []) delete after[name];
  for (const [name, fields] of Object.entries(components ?? {})) after[name] = { ...after[name], ...fields };
  return after;
}
