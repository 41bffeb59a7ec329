import { defineOperator, Keys, type Npc } from "@populace/behavior";
import { defineComponent, field, type Key } from "@populace/content";
import { asIs, Component, type Entity, NO_ENTITY, NO_HANDLE, type Place, type World } from "@populace/core";
import { z } from "zod";
import { Activities } from "./activities.js";

/** Places where an idle NPC can go and do something. One NPC has each at a time. */
export class HintSpots extends Component {
  readonly savedAs = "hintSpots";
  readonly activity = this.objects("activity", asIs<string>());
  readonly holder = this.handles("holder");
}

function setSpot(_world: World, entity: Entity, { activity, spots }: { activity: string; spots: HintSpots }): void {
  spots.add(entity);
  spots.activity[entity] = activity;
}

export const hintSpotComponent = defineComponent({
  name: "HintSpot",
  summary: "A place for `ClaimSpotOperator`, where an NPC that has the `activity` can play it.",
  fields: { activity: z.string() },
  uses: { spots: HintSpots },
  add: setSpot,
  update: setSpot,
});

type SpotFields = { range: number; key: Key; activityKey: Key; hintSpots: HintSpots; activities: Activities };

/** Stores and returns the nearest spot that the NPC could claim, or `NO_ENTITY`. */
function storeSpot(fields: SpotFields, { world, eid, transforms, blackboard }: Npc): Entity {
  const { range, key, activityKey, hintSpots: spots } = fields;
  const activities = fields.activities.availableTo(eid);
  const here = blackboard.point(Keys.OwnerCoordinates) as Place;
  const distance = (spot: Entity): number => transforms.distanceTo(spot, here);
  const [spot = NO_ENTITY] = spots
    .members()
    .filter(
      (other) =>
        [NO_ENTITY, eid].includes(world.resolve(spots.holder[other])) &&
        (activities?.has(spots.activity[other] ?? "") ?? true) &&
        distance(other) <= range,
    )
    .sort((a, b) => distance(a) - distance(b));
  blackboard.setEntity(key, spot);
  blackboard.set(activityKey, spots.activity[spot]);
  return spot;
}

export const claimSpot = defineOperator({
  name: "ClaimSpotOperator",
  summary:
    "Takes the nearest free `HintSpot` in range whose activity it has, until its schedule, plan or action ends. An NPC with no activities takes any. With none it is invalid, or fails as `noSpot`.",
  fields: {
    range: field.number({ min: 0, default: 32 }),
    key: field.output("entity", { default: "Spot" }),
    activityKey: field.output("text", { default: "SpotActivity" }),
  },
  uses: { hintSpots: HintSpots, activities: Activities },
  runsInBackground: () => true,
  // Another NPC may have taken the spot between the planning and the running.
  predictsOnly: true,
  plan: (fields, npc) => (storeSpot(fields, npc) ? true : npc.refuse("noSpot")),
  start(fields, npc) {
    const { world, eid } = npc;
    const spot = storeSpot(fields, npc);
    if (spot) fields.hintSpots.holder[spot] = world.handle(eid);
  },
  lasts: () => 0,
  update({ key, hintSpots }, npc) {
    if (npc.blackboard.has(key)) return "running";
    // A move to the spot removes the key as it ends, and the claim still stands.
    const { world, eid } = npc;
    return hintSpots.members().some((spot) => hintSpots.holder[spot] === world.handle(eid))
      ? "running"
      : npc.fail("noSpot");
  },
  stop({ key, activityKey, hintSpots }, { world, eid, blackboard }) {
    for (const spot of hintSpots.members())
      if (hintSpots.holder[spot] === world.handle(eid)) hintSpots.holder[spot] = NO_HANDLE;
    blackboard.delete(key);
    blackboard.delete(activityKey);
  },
});
