import { defineCondition, Keys } from "@populace/behavior";
import { columnComponent, type Feature, field, inspecting, slotOf } from "@populace/content";
import {
  Airborne,
  Bodies,
  defineSystem,
  type Entity,
  SpatialIndex,
  type StoresOf,
  Transforms,
  Vitals,
} from "@populace/core";
import { Senses, Signal } from "@populace/perception";
import { StandingRoom } from "@populace/steering";
import { z } from "zod";
import { landedEvent } from "../events.js";

const reads = { bodies: Bodies, vitals: Vitals, room: StandingRoom };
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

/** With no free spot near, it lands where it is and the crowd makes room. */
function moveToFreeSpot({ room, transforms, index }: StoresOf<typeof reads & typeof writes>, entity: Entity): void {
  if (index.isOutOfDate) index.rebuild();
  const here = transforms.placeOf(entity);
  const spot = room.freeSpotNear(entity, here) ?? here;
  if (spot === here) return;
  transforms.move(entity, spot.x, spot.y, spot.z);
  index.invalidate();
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
