import { defineCondition, Keys } from "@populace/behavior";
import { columnComponent, type Feature, field, inspecting, slotOf } from "@populace/content";
import {
  Airborne,
  Bodies,
  cos,
  defineSystem,
  type Entity,
  length,
  SpatialIndex,
  type StoresOf,
  sin,
  TAU,
  Transforms,
  Vitals,
} from "@populace/core";
import { Rays, Surfaces } from "@populace/navigation";
import { Senses, Signal } from "@populace/perception";
import { z } from "zod";
import { landedEvent } from "../events.js";

/** A free spot is sought on rings this far apart. With none on any, it lands where it is and the crowd makes room. */
const RING_METRES = 0.25;
const RINGS = 16;
const SPOTS_PER_RING = 16;

const reads = { bodies: Bodies, vitals: Vitals, surfaces: Surfaces, rays: Rays };
const writes = { airborne: Airborne, transforms: Transforms, index: SpatialIndex, senses: Senses };

const descendSystem = defineSystem({
  name: "descend",
  phase: "rules",
  reads,
  writes,
  update(stores, world) {
    const { airborne, index, bodies, vitals, senses } = stores;
    for (const entity of airborne.members()) {
      airborne.altitude[entity] -= airborne.speed[entity] * world.dt;
      world.touch(entity);
      if (airborne.altitude[entity] > 1e-9) continue;
      airborne.remove(entity);
      index.wake(entity);
      if (bodies.has[entity] && vitals.canAct(entity)) moveToFreeSpot(stores, entity);
      senses.raise(entity, Signal.Landed);
      world.events.emit(landedEvent, entity);
    }
  },
});

function moveToFreeSpot(stores: StoresOf<typeof reads & typeof writes>, entity: Entity): void {
  const { bodies, vitals, surfaces, rays, airborne, transforms, index } = stores;
  const [{ x, y }, { radius }, here] = [transforms, bodies, transforms.placeOf(entity)];
  if (index.isOutOfDate) index.rebuild();
  // Twice the search radius, since another body may have moved as far on landing in this tick.
  const count = index.around(entity, 2 * (RINGS * RING_METRES + bodies.largestRadius));
  const others = Array.from(index.found.subarray(0, count), (slot) => index.entity[slot]).filter(
    (other) => other !== entity && bodies.has[other] && vitals.canAct(other) && !airborne.has[other],
  );
  const isTaken = (atX: number, atY: number): boolean =>
    others.some((other) => length(x[other] - atX, y[other] - atY) < radius[other] + radius[entity]);
  if (!isTaken(x[entity], y[entity])) return;
  for (let spot = 0; spot < RINGS * SPOTS_PER_RING; spot++) {
    const away = (1 + Math.floor(spot / SPOTS_PER_RING)) * RING_METRES;
    const angle = (TAU * (spot % SPOTS_PER_RING)) / SPOTS_PER_RING;
    const to = surfaces.beside(here, here.x + away * cos(angle), here.y + away * sin(angle));
    if (isTaken(to.x, to.y) || !surfaces.fits(to, radius[entity]) || rays.trace(here, to) <= 1) continue;
    transforms.move(entity, to.x, to.y, to.z, to.surface);
    return;
  }
}

const airborneComponent = columnComponent(Airborne, {
  name: "Airborne",
  summary:
    "Is spawned aloft, and sinks to the floor as on a rope. Until it has `landed` it senses, turns, shoots and can be shot, but cannot walk, be in the way, strike, be struck or throw.",
  fields: {
    altitude: z.number().min(0).max(10_000).default(12).describe("Metres above the floor that it starts at."),
    speed: z.number().positive().default(5).describe("Metres that it sinks in a second."),
  },
  atSpawn: true,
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
  systems: [descendSystem],
  inspect: inspecting(Airborne, ({ altitude }, entity) => ({ altitude: altitude[entity] })),
};
