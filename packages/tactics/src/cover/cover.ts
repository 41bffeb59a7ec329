import type { Npc } from "@populace/behavior";
import { defineOperator, Keys } from "@populace/behavior";
import { field, type Key, slotOf } from "@populace/content";
import { type Entity, gap, length, NO_ENTITY, type Place, placeAt, Store, separationOf } from "@populace/core";
import {
  ANY_FLOOR,
  Collider,
  Ground,
  LONGEST_WALK_METRES,
  Rays,
  Shadow,
  type SpotWalk,
  Surfaces,
} from "@populace/navigation";
import { z } from "zod";
import { Squads } from "../squads/squads.js";
import { type SpotFilter, SpotSearch } from "./spot-search.js";
import { SquadPlaces } from "./squad-places.js";

/** After this many rays, a shadow map from the threat is cheaper than going on without. */
const RAYS_BEFORE_SURVEY = 48;
const FURTHEST_SURVEYED_METRES = 128;
/** More than a spot can lie beyond the walk to its cell. */
const SURVEY_SLACK_METRES = 2;

export const Finding = { Good: 0, Exposed: 1, TooNear: 2, Crowded: 3, ThreatIsNearer: 4 } as const;
export type Finding = (typeof Finding)[keyof typeof Finding];

export const coverRules = z.object({
  minDistance: z.number().min(0).default(0).describe("The least metres from the NPC."),
  maxDistance: z.number().min(0).max(LONGEST_WALK_METRES).default(24.5).describe("The longest walk, in metres."),
  sidestep: z
    .boolean()
    .default(true)
    .describe("Whether it first tries steps to each side, across the line to the threat."),
  sidesteps: z.number().int().min(0).max(40).default(5).describe("How many, each way."),
  stepLength: z.number().positive().default(1.5).describe("Metres."),
  mode: z
    .enum(["Hidden", "Shielded"])
    .default("Hidden")
    .describe("Whether the spot must be out of the threat's sight, or out of reach of its shots."),
  margin: z
    .number()
    .min(0)
    .max(0.45)
    .default(0.25)
    .describe("The cover must hold for this many metres to each side of the spot."),
  spacing: z
    .number()
    .min(0)
    .default(4)
    .describe("The least metres from each squadmate, and from where each is running to."),
});

export type CoverRules = z.output<typeof coverRules>;

export interface Threat extends Place {
  /** Who is there, if anyone. */
  readonly entity: Entity;
  /** If above 0, a spot this far from the threat will do, hidden or not, and no nearer one will. */
  readonly radius: number;
  /** If set, a spot will do even if it is a shorter walk for the threat than for the NPC. */
  readonly mayBePassed?: boolean;
  /** Rules out spots for reasons of the caller's own. */
  readonly isTaken?: (spot: Place) => boolean;
}

/** What counts as cover. */
export class CoverFinder extends Store implements SpotFilter {
  hasGivenUp = false;

  private readonly search = this.writes(SpotSearch);
  private readonly rays = this.reads(Rays);
  private readonly surfaces = this.reads(Surfaces);
  private readonly collider = this.reads(Collider);
  private readonly shadows = this.rays.createShadowMap();
  private readonly mates = new SquadPlaces(this.reads(Squads));
  private rules!: CoverRules;
  private from!: Place;
  private threat!: Threat;
  private onWeighed: ((spot: Place, finding: Finding) => void) | undefined;
  private raysCast = 0;
  private isSurveyed = false;

  find(npc: Npc, threat: Threat, rules: CoverRules, onWeighed?: CoverFinder["onWeighed"]): Place | undefined {
    const { search } = this;
    const from = search.startOf(npc);
    if (!from) return undefined;
    this.from = from;
    this.threat = threat;
    this.rules = rules;
    this.onWeighed = onWeighed;
    this.raysCast = 0;
    this.isSurveyed = false;
    this.hasGivenUp = false;
    this.mates.gather(npc);
    // Whoever only needs distance gets it soonest by running straight away.
    const aside =
      rules.sidestep && threat.radius === 0 ? this.sidestep(npc.eid, npc.bodies.radius[npc.eid] * 0.9) : undefined;
    return aside ?? search.nearest(npc, from, rules.maxDistance, this, threat.mayBePassed ? undefined : threat);
  }

  accepts(walk: SpotWalk): boolean {
    const finding = this.weigh(walk.spot) || (walk.isRivalNearer() ? Finding.ThreatIsNearer : Finding.Good);
    this.onWeighed?.(walk.spot, finding);
    return finding === Finding.Good;
  }

  private sidestep(walker: Entity, radius: number): Place | undefined {
    const { from, rules, threat } = this;
    const dx = threat.x - from.x;
    const dy = threat.y - from.y;
    const distance = length(dx, dy);
    if (distance === 0) return undefined;
    for (let step = 1; step <= rules.sidesteps && step * rules.stepLength <= rules.maxDistance; step++) {
      for (let side = 1; side >= -1; side -= 2) {
        const x = from.x + (side * step * rules.stepLength * dy) / distance;
        const y = from.y - (side * step * rules.stepLength * dx) / distance;
        if (!this.collider.isClearFrom(from, x, y, ANY_FLOOR, radius, walker)) continue;
        const spot = this.surfaces.of(from)?.beside(from, x, y) as Place;
        // A flier's line may end over the void.
        if (this.surfaces.of(spot)?.groundAt(spot) !== Ground.Floor) continue;
        const finding = this.weigh(spot);
        this.onWeighed?.(spot, finding);
        if (finding === Finding.Good) return spot;
      }
    }
    return undefined;
  }

  /** The cheapest tests come first. */
  private weigh(spot: Place): Finding {
    const { rules, threat } = this;
    if (rules.minDistance > 0 && separationOf(this.from, spot) < rules.minDistance - 1e-9) return Finding.TooNear;
    if (threat.radius > 0 && separationOf(threat, spot) < threat.radius) return Finding.Exposed;
    if (this.isSurveyed && this.shadows.at(spot) === Shadow.Clear) return Finding.Exposed;
    if (this.mates.anyWithin(spot, rules.spacing)) return Finding.Crowded;
    if (threat.radius === 0 && !this.isCovered(spot)) return Finding.Exposed;
    return threat.isTaken?.(spot) ? Finding.Crowded : Finding.Good;
  }

  private isCovered(spot: Place): boolean {
    const { threat } = this;
    const { surface, x, y, z } = spot;
    if (++this.raysCast === RAYS_BEFORE_SURVEY) this.survey();
    if (!this.isBlocked(spot)) return false;
    const scale = this.rules.margin / (gap(threat, spot) || 1);
    const asideX = (threat.y - y) * scale;
    const asideY = (x - threat.x) * scale;
    return (
      this.isBlocked(placeAt(surface, x + asideX, y + asideY, z)) &&
      this.isBlocked(placeAt(surface, x - asideX, y - asideY, z))
    );
  }

  private isBlocked(spot: Place): boolean {
    const { rays, threat } = this;
    return this.rules.mode === "Hidden"
      ? !rays.canSee(spot, threat, threat.entity)
      : rays.trace(spot, threat, threat.entity) <= 1;
  }

  private survey(): void {
    const { from, threat, shadows } = this;
    if (gap(from, threat) > FURTHEST_SURVEYED_METRES) return;
    const reach = this.rules.maxDistance + SURVEY_SLACK_METRES;
    shadows.build(threat, [from.x - reach, from.y - reach, 2 * reach, 2 * reach]);
    this.isSurveyed = true;
    this.hasGivenUp = shadows.isEmpty && shadows.at(from) === Shadow.Clear;
  }
}

/** Whom the coordinates under a key stand for, if anyone. */
export function occupantOf({ blackboard }: Npc, key: Key): Entity {
  return blackboard.entity(key) || (slotOf(key) === Keys.LastKnownPosition ? blackboard.entity(Keys.Enemy) : NO_ENTITY);
}

export const findCover = defineOperator({
  name: "FindCoverOperator",
  summary:
    "Stores a spot that is hidden from the threat and clear of squadmates: a sidestep if one will do, or else the nearest tile that is no longer a walk for the NPC than for the threat. Invalid if there is none.",
  fields: {
    threatKey: field.key("coordinates", {
      default: "LastKnownPosition",
      summary: "With `OwnerCoordinates`, it hides from where it stands.",
    }),
    key: field.output("coordinates", { default: "Cover" }),
    minDistanceKey: field.key("number", {
      optional: true,
      summary: "The least metres from the threat. With this the spot need not be hidden, and no sidestep is tried.",
    }),
    minDistanceCap: field.number({ min: 0, default: 12.25, summary: "The most that `minDistanceKey` can ask for." }),
    ...coverRules.shape,
  },
  uses: { coverFinder: CoverFinder },
  plan(fields, npc) {
    const { blackboard } = npc;
    const { threatKey, minDistanceKey, minDistanceCap } = fields;
    const from = blackboard.point(threatKey);
    if (!from) return false;
    const wanted = minDistanceKey === undefined ? 0 : blackboard.number(minDistanceKey);
    const radius = wanted > 0 ? Math.min(wanted, minDistanceCap) : 0;
    const threat = {
      surface: from.surface,
      x: from.x,
      y: from.y,
      z: from.z,
      entity: occupantOf(npc, threatKey),
      radius,
    };
    const spot = fields.coverFinder.find(npc, threat, fields);
    if (spot) blackboard.set(fields.key, spot);
    else npc.dryRun?.remark(`there is no cover within a walk of ${fields.maxDistance} m`);
    return !!spot;
  },
});
