import { defineCondition, Keys } from "@populace/behavior";
import { defineComponent, type Feature, field, slotOf } from "@populace/content";
import {
  Airborne,
  Bodies,
  cos,
  defineSystem,
  type Entity,
  length,
  SpatialIndex,
  sin,
  TAU,
  Transforms,
  Vitals,
  type World,
} from "@populace/core";
import { Rays, Surfaces } from "@populace/navigation";
import { Senses, Signal } from "@populace/perception";
import { z } from "zod";
import { landedEvent } from "../events.js";

/** A free spot is sought on rings this far apart. With none on any, it lands where it is and the crowd makes room. */
const RING_METRES = 0.25;
const RINGS = 16;
const SPOTS_PER_RING = 16;

function descend(world: World): void {
  const airborne = world.use(Airborne);
  if (airborne.count === 0) return;
  for (const entity of airborne.members()) {
    airborne.altitude[entity] -= airborne.speed[entity] * world.dt;
    world.touch(entity);
    if (airborne.altitude[entity] > 1e-9) continue;
    airborne.remove(entity);
    world.use(SpatialIndex).wake(entity);
    if (world.use(Bodies).has[entity] && world.use(Vitals).canAct(entity)) findFooting(world, entity);
    world.use(Senses).raise(entity, Signal.Landed);
    world.events.emit(landedEvent, entity);
  }
}

/** The living bodies on the ground that could be in the way of a landing. */
function bystanders(world: World, entity: Entity): Entity[] {
  const index = world.use(SpatialIndex);
  const bodies = world.use(Bodies);
  if (index.isOutOfDate) index.rebuild();
  // Twice the search, since another may have moved as far on landing in this tick.
  const count = index.around(entity, 2 * (RINGS * RING_METRES + bodies.largestRadius));
  return Array.from(index.found.subarray(0, count), (slot) => index.entity[slot]).filter(
    (other) =>
      other !== entity && bodies.has[other] && world.use(Vitals).canAct(other) && !world.use(Airborne).has[other],
  );
}

function findFooting(world: World, entity: Entity): void {
  const transforms = world.use(Transforms);
  const { x, y } = transforms;
  const { radius } = world.use(Bodies);
  const here = transforms.placeOf(entity);
  const others = bystanders(world, entity);
  const isTaken = (atX: number, atY: number): boolean =>
    others.some((other) => length(x[other] - atX, y[other] - atY) < radius[other] + radius[entity]);
  if (!isTaken(x[entity], y[entity])) return;
  for (let spot = 0; spot < RINGS * SPOTS_PER_RING; spot++) {
    const away = (1 + Math.floor(spot / SPOTS_PER_RING)) * RING_METRES;
    const angle = (TAU * (spot % SPOTS_PER_RING)) / SPOTS_PER_RING;
    const to = { surface: here.surface, x: here.x + away * cos(angle), y: here.y + away * sin(angle) };
    if (isTaken(to.x, to.y) || !world.use(Surfaces).fits(to, radius[entity])) continue;
    if (world.use(Rays).trace(here, to) <= 1) continue;
    transforms.move(entity, to.x, to.y);
    return;
  }
}

const airborneComponent = defineComponent({
  name: "Airborne",
  summary:
    "Is spawned aloft, and sinks to the floor as on a rope. Until it has `landed` it senses, turns, shoots and can be shot, but cannot walk, be in the way, strike, be struck or throw.",
  fields: {
    altitude: z.number().min(0).max(10_000).default(12).describe("Metres above the floor that it starts at."),
    speed: z.number().positive().default(5).describe("Metres that it sinks in a second."),
  },
  add(world, entity, { altitude, speed }) {
    const airborne = world.use(Airborne);
    airborne.add(entity);
    airborne.altitude[entity] = altitude;
    airborne.speed[entity] = speed;
  },
});

const airbornePrecondition = defineCondition({
  name: "AirbornePrecondition",
  summary: "The entity is aloft; or with `is: false`, on the ground. False either way if there is no such entity.",
  fields: { targetKey: field.key("entity", { default: "Owner" }), is: field.boolean({ default: true }) },
  uses: { airborne: Airborne },
  test({ targetKey, is, airborne }, { eid, blackboard }) {
    const target = slotOf(targetKey) === Keys.Owner ? eid : blackboard.entity(targetKey);
    return target > 0 && airborne.has[target] === +is;
  },
});

export const rappellingFeature: Feature = {
  name: "rappelling",
  components: [airborneComponent],
  tags: [airbornePrecondition],
  systems: [defineSystem({ name: "descend", phase: "rules", update: (_, world) => descend(world) })],
  inspect(world, entity) {
    const { has, altitude } = world.use(Airborne);
    return has[entity] ? { altitude: altitude[entity] } : undefined;
  },
};
