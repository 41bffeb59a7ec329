import { Blackboards, fromLiteral, mismatch, type Value } from "@populace/behavior";
import { CommandError, type Entity, serialOf, type World } from "@populace/core";
import { Hosted } from "./hosted.js";
import type { HostValue } from "./update.js";

/** A blackboard value as a host sees it. A path is nothing to it. */
export function toHostValue(world: World, value: Value | undefined): HostValue {
  if (typeof value !== "object") return value ?? null;
  if ("entity" in value)
    return world.resolve(value.entity) ? { entity: world.use(Hosted).refOf(serialOf(value.entity)) } : null;
  return "x" in value ? [value.x, value.y] : null;
}

export function fromHostValue(world: World, name: string, given: HostValue): Value | undefined {
  const { keys } = world.use(Blackboards);
  const known = keys.find(name);
  const kind = known === undefined ? "any" : keys.kind(known);
  if (given === null) return undefined;
  const isEntity = typeof given === "object" && "entity" in given;
  const problem = mismatch(name, kind, isEntity ? String(given.entity) : given);
  if (problem) throw new CommandError(problem);
  const isRef = (kind === "entity" || kind === "coordinates") && typeof given !== "object";
  if (!isEntity && !isRef) return fromLiteral(given, kind);
  return { entity: world.handle(world.use(Hosted).need(isEntity ? given.entity : (given as number | string))) };
}

/** Checks them all, and gives the function that stores them. */
export function readValues(world: World, given: Readonly<Record<string, HostValue>> = {}): (entity: Entity) => void {
  const blackboards = world.use(Blackboards);
  const values = Object.entries(given).map(([name, value]) => [name, fromHostValue(world, name, value)] as const);
  return (entity) => {
    for (const [name, value] of values) blackboards.write(entity, blackboards.keys.slot(name), value);
  };
}
