import {
  asIs,
  Bodies,
  Component,
  Crossings,
  DEFAULT_RADIUS,
  type Entity,
  type Place,
  sharedArray,
  Transforms,
  type World,
} from "@populace/core";
import type { AgentProfile } from "../barrier.js";
import { Navigation } from "../graph/navigation.js";
import { avoidedBy, type Footing } from "../grounds/footing.js";
import { avoidedKinds, type GroundCosts, hasKind, NO_GROUND_COSTS } from "../grounds/ground-kind.js";
import { GroundKinds } from "../grounds/ground-kinds.js";
import { PathFlag } from "../path-flags.js";
import { Surfaces } from "../surfaces.js";
import { goalQuery, type PathQuery } from "./path.js";

const NO_ACCESS: readonly string[] = [];

/** What each entity can do about doors, windows, tables and ground, and the path requests that follow from it. */
export class AgentProfiles extends Component {
  readonly savedAs = "travellers";
  private readonly transforms = this.reads(Transforms);
  private readonly crossings = this.reads(Crossings);
  private readonly bodies = this.reads(Bodies);
  private readonly surfaces = this.writes(Surfaces);
  private readonly kinds = this.reads(GroundKinds);
  private readonly navigation = this.reads(Navigation);

  /** `PathFlag` bits. */
  readonly flags: Uint8Array = this.bytes("flags");

  private readonly access = this.objects("access", asIs<readonly string[]>());
  private readonly groundCosts = this.objects("groundCosts", asIs<GroundCosts>());
  private readonly cached: (AgentProfile | undefined)[] = [];
  private readonly cachedRadius = new Float64Array(this.has.length);

  readonly footing: Footing = {
    ...this.kinds.tables,
    flags: this.flags,
    differences: sharedArray(Int32Array, this.has.length),
  };

  constructor(world: World) {
    super(world);
    this.kinds.onChange(() => this.restored());
  }

  setFlags(entity: Entity, flags: number): void {
    this.add(entity);
    const hasLanded = (this.flags[entity] & ~flags & PathFlag.Fly) !== 0;
    this.flags[entity] = flags;
    this.noteAvoided(entity);
    if (!hasLanded || !this.bodies.has[entity]) return;
    // One that stops flying over the void is put on the nearest floor, as if its tile had been taken away.
    const place = this.transforms.placeOf(entity);
    const collision = this.surfaces.of(place)?.collision;
    if (collision?.isClear(place, place.x, place.y, place.z, this.bodies.radius[entity], true) === false)
      this.surfaces.noteSolid(place);
  }

  setGroundCosts(entity: Entity, costs: GroundCosts): void {
    this.add(entity);
    // In the order of their ids, so that equal costs share a profile.
    this.groundCosts[entity] = Object.fromEntries(Object.entries(costs).sort(([a], [b]) => (a < b ? -1 : 1)));
    this.cached[entity] = undefined;
    this.noteAvoided(entity);
  }

  groundCostsOf(entity: Entity): GroundCosts {
    return this.groundCosts[entity] ?? NO_GROUND_COSTS;
  }

  /** The kinds of ground that it neither steps nor is pushed onto; or `FLIES`. */
  avoidedBy(entity: Entity): number {
    return avoidedBy(this.footing, entity);
  }

  /** The index of the kind of ground that bears on the entity: 0 on plain floor, on a link, and for a flier. */
  groundUnder(entity: Entity): number {
    if (!this.kinds.hasAny || this.flags[entity] & PathFlag.Fly || this.crossings.has[entity]) return 0;
    const { surface, x, y, z } = this.transforms;
    return this.surfaces.all[surface[entity]]?.collision.groundKindAt(x[entity], y[entity], z[entity]) ?? 0;
  }

  /** Whether it stands on ground that it keeps off. Its paths may then cross such ground, to get out. */
  isStranded(entity: Entity): boolean {
    return this.kinds.hasAny && hasKind(this.avoidedBy(entity), this.groundUnder(entity));
  }

  setAccess(entity: Entity, tags: readonly string[]): void {
    this.add(entity);
    this.access[entity] = tags;
  }

  accessOf(entity: Entity): readonly string[] {
    return this.access[entity] ?? NO_ACCESS;
  }

  of(entity: Entity): AgentProfile {
    const radius = this.radiusOf(entity);
    const flags = this.flags[entity] | (this.isStranded(entity) ? PathFlag.Stranded : 0);
    const cached = this.cached[entity];
    const sameAccess =
      cached?.access === this.accessOf(entity) || cached?.access.join() === this.accessOf(entity).join();
    if (cached && sameAccess && cached.flags === flags && this.cachedRadius[entity] === radius) return cached;
    const agent = this.withFlags(entity, flags);
    this.cached[entity] = agent;
    this.cachedRadius[entity] = radius;
    return agent;
  }

  /** Its profile once it is off any ground that it keeps off. */
  ashore(entity: Entity): AgentProfile {
    return this.withFlags(entity, this.flags[entity]);
  }

  /** A request for a path from where the entity stands to within `range` of a place. */
  queryTo(entity: Entity, goal: Place, range: number): PathQuery {
    const from = this.crossings.footingOf(entity);
    const to = this.surfaces.onFloor(goal, from);
    return goalQuery(this.of(entity), this.radiusOf(entity), from, to, range);
  }

  /** A request for a path to a random spot within `range`. `roll` is from 0 to 1. */
  queryAround(entity: Entity, range: number, roll: number): PathQuery {
    const from = this.crossings.footingOf(entity);
    const [agent, radius] = [this.of(entity), this.radiusOf(entity)];
    return { kind: "random", agent, radius, from, to: from, range, partial: false, roll };
  }

  override restored(): void {
    for (const entity of this.members()) this.noteAvoided(entity);
  }

  protected override removed(entity: Entity): void {
    this.cached[entity] = undefined;
    this.footing.differences[entity] = 0;
  }

  private withFlags(entity: Entity, flags: number): AgentProfile {
    return this.navigation.agentProfile(
      this.radiusOf(entity),
      flags,
      this.accessOf(entity),
      this.groundCostsOf(entity),
    );
  }

  private noteAvoided(entity: Entity): void {
    const { all, avoidedByWalkers } = this.kinds;
    this.footing.differences[entity] =
      avoidedByWalkers ^ avoidedKinds(all, this.flags[entity], this.groundCostsOf(entity));
  }

  private radiusOf(entity: Entity): number {
    return this.bodies.radius[entity] || DEFAULT_RADIUS;
  }
}
