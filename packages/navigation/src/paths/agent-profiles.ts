import { asIs, Bodies, Component, Crossings, DEFAULT_RADIUS, type Entity, type Place } from "@populace/core";
import type { AgentProfile } from "../barrier.js";
import { Navigation } from "../graph/navigation.js";
import { Surfaces } from "../surfaces.js";
import { goalQuery, type PathQuery } from "./path.js";

const NO_ACCESS: readonly string[] = [];

/** What each entity can do about doors, windows and tables, and the path requests that follow from it. */
export class AgentProfiles extends Component {
  readonly savedAs = "travellers";
  private readonly crossings = this.reads(Crossings);
  private readonly bodies = this.reads(Bodies);
  private readonly surfaces = this.reads(Surfaces);
  private readonly navigation = this.reads(Navigation);

  /** `PathFlag` bits. */
  readonly flags: Uint8Array = this.bytes("flags");

  private readonly access = this.objects("access", asIs<readonly string[]>());
  private readonly cached: (AgentProfile | undefined)[] = [];
  private readonly cachedRadius = new Float64Array(this.has.length);

  setFlags(entity: Entity, flags: number): void {
    this.add(entity);
    this.flags[entity] = flags;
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
    const flags = this.flags[entity];
    const cached = this.cached[entity];
    const sameAccess =
      cached?.access === this.accessOf(entity) || cached?.access.join() === this.accessOf(entity).join();
    if (cached && sameAccess && cached.flags === flags && this.cachedRadius[entity] === radius) return cached;
    const agent = this.navigation.agentProfile(radius, flags, this.accessOf(entity));
    this.cached[entity] = agent;
    this.cachedRadius[entity] = radius;
    return agent;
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

  private radiusOf(entity: Entity): number {
    return this.bodies.radius[entity] || DEFAULT_RADIUS;
  }
}
