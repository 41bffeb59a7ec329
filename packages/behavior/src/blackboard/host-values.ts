import {
  CommandError,
  type Entity,
  type EntityId,
  finite,
  type GameValue,
  type GameValues,
  Hosted,
  type Space,
  Store,
} from "@populace/core";
import { Surfaces } from "@populace/navigation";
import { Blackboards } from "./blackboards.js";
import { fromLiteral, mismatch, type Value } from "./value.js";
/** A blackboard value in a host's update or notice: in tiles, with entities by the host's ids. */
export type HostValue = number | boolean | string | null | [x: number, y: number, z?: number] | { entity: EntityId };

/** Converts blackboard values to and from the forms that a host or a game sees. */
export class HostValues extends Store {
  private readonly hosted = this.reads(Hosted);
  private readonly surfaces = this.reads(Surfaces);
  private readonly blackboards = this.writes(Blackboards);

  /** A path is null to a host. */
  toHost(value: Value | undefined): HostValue {
    if (typeof value !== "object") return value ?? null;
    if (!("entity" in value)) return "x" in value ? this.surfaces.overlaps.tupleOf(value) : null;
    const entity = this.world.resolve(value.entity);
    return entity ? { entity: this.hosted.idOf(entity) } : null;
  }

  fromHost(name: string, given: HostValue): Value | undefined {
    const { keys } = this.blackboards;
    const known = keys.find(name);
    const kind = known === undefined ? "any" : keys.kind(known);
    if (given === null) return undefined;
    const isEntity = typeof given === "object" && "entity" in given;
    const problem = mismatch(name, kind, isEntity ? String(given.entity) : given);
    if (problem) throw new CommandError(problem);
    // It throws for a point that could mean several floors.
    if (Array.isArray(given)) this.surfaces.locate(...given);
    const isId = (kind === "entity" || kind === "coordinates") && typeof given !== "object";
    if (!isEntity && !isId) return fromLiteral(given, kind);
    return { entity: this.world.handle(this.hosted.need(isEntity ? given.entity : (given as EntityId))) };
  }

  /** Checks them all, and returns the function that stores them. */
  prepare(given: Readonly<Record<string, HostValue>> = {}): (entity: Entity) => void {
    const { blackboards } = this;
    const values = Object.entries(given).map(([name, value]) => [name, this.fromHost(name, value)] as const);
    return (entity) => {
      for (const [name, value] of values) blackboards.write(entity, blackboards.keys.slot(name), value);
    };
  }
}

export function valueToWorld(space: Space, key: string, value: GameValue | undefined): HostValue {
  if (typeof value === "number") return finite(value, `the value of ${key}`);
  if (typeof value !== "object" || value === null) return value ?? null;
  if ("entity" in value) return { entity: value.entity };
  return space.toTuple(value, `the value of ${key}`);
}

export function valuesToWorld(space: Space, values: GameValues | undefined): Record<string, HostValue> | undefined {
  return (
    values && Object.fromEntries(Object.entries(values).map(([key, value]) => [key, valueToWorld(space, key, value)]))
  );
}

export function valueToGame(space: Space, value: HostValue): GameValue | undefined {
  return Array.isArray(value) ? space.toGame(...value) : (value ?? undefined);
}
