import { Blackboards, describeValue } from "@populace/behavior";
import type { EntityTest, Expectation, Wanted } from "@populace/content";
import {
  type Entity,
  Life,
  NO_SURFACE,
  Overlaps,
  type Place,
  type PointTuple,
  separation,
  Transforms,
  Vitals,
  type World,
} from "@populace/core";
import { Surfaces } from "@populace/navigation";
import type { Simulation } from "../simulation.js";
import { describeWanted, matches, shown } from "./wanted.js";

const LIFE_NAMES = Object.keys(Life).map((name) => name.toLowerCase());
const MAX_DESCRIBED = 5;

/** The entities that a step is about, of those that are there now. */
export function subjectsOf(world: World, { entity, proto }: Expectation): Entity[] {
  if (entity) return [world.find(entity.name)].filter(Boolean);
  return proto ? Array.from(world.entities()).filter((other) => world.prototypes[other] === proto.name) : [];
}

/** Undefined where there is nothing to measure, as for a path that the `inspect` reply lacks. */
export function measure(simulation: Simulation, test: EntityTest, entity: Entity): unknown {
  const { world } = simulation;
  const place = world.use(Transforms).placeOf(entity);
  const vitals = world.use(Vitals);
  switch (test.kind) {
    case "in":
      return world.use(Overlaps).tupleOf(place);
    case "near": {
      if (typeof test.to !== "string") return distanceToPoint(world, place, test.to);
      const other = world.find(test.to);
      return other && other !== entity ? world.use(Transforms).distance(entity, other) : undefined;
    }
    case "health":
      return vitals.has[entity] ? vitals.health[entity] : undefined;
    case "life":
      return vitals.has[entity] ? LIFE_NAMES[vitals.life[entity]] : undefined;
    case "task":
      return simulation.taskOf(entity);
    case "key": {
      const blackboards = world.use(Blackboards);
      const key = blackboards.keys.find(test.field);
      const value = key === undefined ? undefined : blackboards.read(entity, key);
      return value === undefined ? null : named(world, describeValue(value, world.use(Overlaps)));
    }
    case "inspect":
      return named(world, follow(inspect(simulation, entity), test.field.split(".")));
  }
}

/** A point that is on no floor, and has no height, is measured to in the plane. Undefined if it has come to mean no one floor. */
function distanceToPoint(world: World, from: Place, [x, y, z]: PointTuple): number | undefined {
  const to = world.use(Surfaces).tryLocate(x, y, z, from.surface);
  if (!to) return undefined;
  return separation(x - from.x, y - from.y, to.surface === NO_SURFACE && z === undefined ? 0 : to.z - from.z);
}

/** Whether the points that it names have no heights, and so stand for any. */
function isPlanar({ is, not, oneOf = [] }: Wanted): boolean {
  const points = [is, not, ...oneOf].filter(Array.isArray);
  return points.length > 0 && points.every(({ length }) => length === 2);
}

function passes(world: World, test: EntityTest, measured: unknown): boolean {
  if (test.kind === "key" && Array.isArray(measured) && isPlanar(test.wanted))
    return matches(test.wanted, measured.slice(0, 2));
  if (test.kind !== "in") return matches(test.wanted, measured);
  const [x, y, z = 0] = measured as PointTuple;
  const [left, top, width, height] = test.area;
  if (test.z !== undefined && !world.use(Surfaces).isAtHeight({ x, y, z }, test.z)) return false;
  return x >= left && x <= left + width && y >= top && y <= top + height;
}

export function passesAll(simulation: Simulation, tests: readonly EntityTest[], entity: Entity): boolean {
  return tests.every((test) => passes(simulation.world, test, measure(simulation, test, entity)));
}

/** Whether a step that is about no event holds now. */
export function holdsNow(simulation: Simulation, step: Expectation): boolean {
  const subjects = subjectsOf(simulation.world, step);
  const passing = subjects.filter((entity) => passesAll(simulation, step.tests, entity)).length;
  return step.count === "all" ? passing > 0 && passing === subjects.length : matches(step.count, passing);
}

export function inspect(simulation: Simulation, entity: Entity): unknown {
  return simulation.execute(`inspect ${simulation.world.serial[entity]}`).data;
}

/** Null where the path runs into no value, or off the end of a list; undefined where it names no field. */
export function follow(data: unknown, path: readonly string[]): unknown {
  let value = data;
  for (const field of path) {
    if (value === null) return null;
    if (typeof value !== "object") return undefined;
    if (!Object.hasOwn(value, field)) return Array.isArray(value) && /^\d+$/.test(field) ? null : undefined;
    value = (value as Record<string, unknown>)[field];
  }
  return value;
}

export function describeTest(test: EntityTest): string {
  if (test.kind === "in") return `in the area ${shown(test.area)}${test.z === undefined ? "" : ` at z = ${test.z}`}`;
  const wanted = describeWanted(test.wanted);
  return test.kind === "near" ? `${wanted} m from ${shown(test.to)}` : `${test.field} ${wanted}`;
}

/** What the tests find in each of these entities. */
export function describeEntities(simulation: Simulation, tests: readonly EntityTest[], entities: Entity[]): string {
  const lines = entities.slice(0, MAX_DESCRIBED).map((entity) => {
    const found = tests.map((test) => describeMeasure(test, measure(simulation, test, entity)));
    return `${simulation.world.label(entity)}: ${found.join(", ") || "is there"}`;
  });
  if (entities.length > lines.length) lines.push(`and ${entities.length - lines.length} more`);
  return lines.join("; ");
}

function describeMeasure(test: EntityTest, measured: unknown): string {
  if (test.kind === "in") return `at ${shown(measured)}`;
  if (test.kind !== "near") return `${test.field} ${shown(measured)}`;
  return measured === undefined ? `no ${test.to} to be near` : `${shown(measured)} m from ${shown(test.to)}`;
}

/** An entity is known by its name or else its id, and is no value once it has gone. */
function named(world: World, value: unknown): unknown {
  if (typeof value !== "object" || value === null || Object.keys(value).join() !== "entity") return value;
  const entity = world.find(String((value as { entity: number }).entity));
  return entity ? (world.names[entity] ?? world.serial[entity]) : null;
}
