import type { HostValue } from "@populace/simulation";
import type { Point, Space } from "./space.js";
import { finite } from "./usage-error.js";

/** The game's own id for an entity; or, for one that it has given none, the entity's name or `#12`. */
export type EntityId = number | string;

/** What a blackboard holds. */
export type Value = number | boolean | string | Point | { readonly entity: EntityId };

/** Undefined removes a key. */
export type Values = Readonly<Record<string, Value | undefined>>;

export function valueToWorld(space: Space, key: string, value: Value | undefined): HostValue {
  if (typeof value === "number") return finite(value, `the value of ${key}`);
  if (typeof value !== "object" || value === null) return value ?? null;
  if ("entity" in value) return { entity: value.entity };
  const { x, y } = space.toWorld(value, `the value of ${key}`);
  return [x, y];
}

export function valuesToWorld(space: Space, values: Values | undefined): Record<string, HostValue> | undefined {
  return (
    values && Object.fromEntries(Object.entries(values).map(([key, value]) => [key, valueToWorld(space, key, value)]))
  );
}

export function valueToGame(space: Space, value: HostValue): Value | undefined {
  return Array.isArray(value) ? space.toGame(...value) : (value ?? undefined);
}
