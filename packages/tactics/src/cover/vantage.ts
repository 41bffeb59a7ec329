import type { Npc } from "@populace/behavior";
import { defineOperator } from "@populace/behavior";
import { field } from "@populace/content";
import { type Entity, NO_ENTITY, type Place, placeAt, Store, separationOf } from "@populace/core";
import { Rays, type SpotWalk } from "@populace/navigation";
import { z } from "zod";
import { Squads } from "../squads/squads.js";
import { coverRules, occupantOf } from "./cover.js";
import { type SpotFilter, SpotSearch } from "./spot-search.js";
import { SquadPlaces } from "./squad-places.js";

export const vantageRules = z.object({
  maxDistance: coverRules.shape.maxDistance,
  range: field.number({ min: 0, optional: true, summary: "If given, the most metres from the target." }),
  halfWidth: field.number({ min: 0, default: 1.5, summary: "Of the corridor in which no squadmate may stand." }),
  margin: coverRules.shape.margin.describe("The shot must be clear from this many metres to each side of the spot."),
  spacing: field.number({
    min: 0,
    default: 1,
    summary: "The least metres from the target, from each squadmate, and from where each is running to.",
  }),
});

type VantageRules = z.output<typeof vantageRules>;

/** What counts as a place to shoot from. */
export class VantageFinder extends Store implements SpotFilter {
  private readonly search = this.writes(SpotSearch);
  private readonly rays = this.reads(Rays);
  private readonly mates = new SquadPlaces(this.reads(Squads));
  private rules!: VantageRules;
  private target!: Place;
  private occupant: Entity = NO_ENTITY;

  find(npc: Npc, target: Place, occupant: Entity, rules: VantageRules): Place | undefined {
    const from = this.search.startOf(npc);
    if (!from) return undefined;
    this.rules = rules;
    this.target = target;
    this.occupant = occupant;
    this.mates.gather(npc);
    return this.search.nearest(npc, from, rules.maxDistance, this);
  }

  accepts({ spot }: SpotWalk): boolean {
    const { rules, target, mates } = this;
    const { surface, x, y, z } = spot;
    const distance = separationOf(spot, target);
    if (distance < rules.spacing || distance > (rules.range ?? Infinity) || !this.isClear(spot)) return false;
    if (mates.anyWithin(spot, rules.spacing) || mates.anyInCorridor(spot, target, rules.halfWidth)) return false;
    const asideX = ((target.y - y) * rules.margin) / (distance || 1);
    const asideY = ((x - target.x) * rules.margin) / (distance || 1);
    return (
      this.isClear(placeAt(surface, x + asideX, y + asideY, z)) &&
      this.isClear(placeAt(surface, x - asideX, y - asideY, z))
    );
  }

  /** Cast from the target, since what hides it is usually beside it, and the ray then ends soon. */
  private isClear(spot: Place): boolean {
    return this.rays.trace(this.target, spot, this.occupant) > 1;
  }
}

export const findVantage = defineOperator({
  name: "FindVantageOperator",
  summary:
    "Stores the nearest tile that the NPC can walk to which has a clear shot at the coordinates, with no squadmate in the corridor. Invalid if there is none.",
  fields: {
    targetKey: field.key("coordinates", { default: "LastKnownPosition" }),
    key: field.output("coordinates", { default: "Vantage" }),
    ...vantageRules.shape,
  },
  uses: { vantageFinder: VantageFinder },
  plan(rules, npc) {
    const target = npc.blackboard.point(rules.targetKey);
    if (!target) return false;
    const spot = rules.vantageFinder.find(npc, target, occupantOf(npc, rules.targetKey), rules);
    if (spot) npc.blackboard.set(rules.key, spot);
    else npc.dryRun?.remark(`there is no clear shot within a walk of ${rules.maxDistance} m`);
    return !!spot;
  },
});
