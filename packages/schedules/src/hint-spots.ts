import { defineOperator, Status } from "@populace/behavior";
import { defineComponent, outputKey } from "@populace/content";
import { asIs, Component, type Entity, NO_HANDLE, type World } from "@populace/core";
import { z } from "zod";
import { brainOf } from "./brain-of.js";

/** Places where an idle NPC can go and do something. One NPC has each at a time. */
export class HintSpots extends Component {
  readonly savedAs = "hintSpots";
  readonly activity = this.objects("activity", asIs<string>());
  readonly holder = this.handles("holder");
}

function fit(world: World, entity: Entity, { activity }: { activity: string }): void {
  const spots = world.use(HintSpots);
  spots.add(entity);
  spots.activity[entity] = activity;
}

export const hintSpotComponent = defineComponent({
  name: "HintSpot",
  summary: "A place for `ClaimSpotOperator`, where an NPC that has the `activity` can play it.",
  fields: { activity: z.string() },
  add: fit,
  update: fit,
});

export const claimSpot = defineOperator({
  name: "ClaimSpotOperator",
  summary:
    "Takes the nearest free `HintSpot` in range whose activity it has, until the schedule ends. Fails if there is none.",
  fields: {
    range: z.number().min(0).default(32),
    key: outputKey("entity", "Spot"),
    activityKey: outputKey("text", "SpotActivity"),
  },
  runsInBackground: () => true,
  start({ range, key, activityKey }, npc) {
    const { world, entity, transforms, blackboard } = npc;
    const spots = world.use(HintSpots);
    const activities = brainOf(npc).archetype[entity]?.activities;
    const [spot = 0] = spots
      .members()
      .filter(
        (other) =>
          !world.resolve(spots.holder[other]) &&
          activities?.has(spots.activity[other] ?? "") &&
          transforms.distance(entity, other) <= range,
      )
      .sort((a, b) => transforms.distance(entity, a) - transforms.distance(entity, b));
    if (spot) spots.holder[spot] = world.handle(entity);
    blackboard.setEntity(key, spot);
    blackboard.set(activityKey, spots.activity[spot]);
  },
  update: ({ key }, npc) => (npc.blackboard.has(key) ? Status.Running : npc.fail("noSpot")),
  stop({ key, activityKey }, { world, entity, blackboard }) {
    const spots = world.use(HintSpots);
    for (const spot of spots.members()) if (spots.holder[spot] === world.handle(entity)) spots.holder[spot] = NO_HANDLE;
    blackboard.delete(key);
    blackboard.delete(activityKey);
  },
});
