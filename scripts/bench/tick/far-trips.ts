import { defineOperator } from "@populace/behavior";
import { type Feature, field } from "@populace/content";
import { ROOM_SIDE } from "../harness/floor-plan.js";

/** For a square level of so many metres a side. */
export function farTrips(side: number): Feature {
  const rooms = Math.floor(side / ROOM_SIDE);
  const across = (at: number): number =>
    ((Math.floor(at / ROOM_SIDE) + Math.floor(rooms / 2)) % rooms) * ROOM_SIDE + ROOM_SIDE / 2 + 0.5;
  const sometimesFar = defineOperator({
    name: "SometimesFarOperator",
    summary: "Now and then, replaces the goal with the middle of the room that is half the level away on both axes.",
    fields: {
      share: field.number({ min: 0, max: 1 }),
      targetKey: field.output("coordinates", { default: "TargetCoordinates" }),
    },
    plan({ share, targetKey }, npc) {
      if (npc.random() < share) npc.set(targetKey, { x: across(npc.position.x), y: across(npc.position.y) });
      return true;
    },
  });
  return { name: "farTrips", tags: [sometimesFar] };
}
