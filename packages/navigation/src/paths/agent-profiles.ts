import { asIs, Bodies, Component, DEFAULT_RADIUS, type Entity, Transforms } from "@populace/core";
import type { AgentProfile } from "../barrier.js";
import { Navigation } from "../graph/navigation.js";
import type { PathQuery } from "./path.js";

const NO_ACCESS: readonly string[] = [];

/** What each entity can do about doors, windows and tables, and the path requests that follow from it. */
export class AgentProfiles extends Component {
  readonly savedAs = "travellers";
  /** `PathFlag` bits. */
  readonly flags: Uint8Array = this.bytes("flags");

  private readonly access = this.objects("access", asIs<readonly string[]>());
  private readonly cached: (AgentProfile | undefined)[] = [];
  private readonly cachedRadius = new Float64Array(this.has.length);
  private readonly transforms = this.reads(Transforms);
  private readonly bodies = this.reads(Bodies);
  private readonly navigation = this.reads(Navigation);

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
    const agentProfile = this.navigation.agentProfile(radius, flags, this.accessOf(entity));
    this.cached[entity] = agentProfile;
    this.cachedRadius[entity] = radius;
    return agentProfile;
  }

  /** A request for a path from where the entity stands to within `range` of a point. */
  queryTo(entity: Entity, toX: number, toY: number, range: number, partial = false): PathQuery {
    return this.query("goal", entity, toX, toY, range, partial, 0);
  }

  /** A request for a path to a random spot within `range`. `roll` is from 0 to 1. */
  queryAround(entity: Entity, range: number, roll: number): PathQuery {
    return this.query("random", entity, this.transforms.x[entity], this.transforms.y[entity], range, false, roll);
  }

  private radiusOf(entity: Entity): number {
    return this.bodies.radius[entity] || DEFAULT_RADIUS;
  }

  private query(
    kind: PathQuery["kind"],
    entity: Entity,
    toX: number,
    toY: number,
    range: number,
    partial: boolean,
    roll: number,
  ): PathQuery {
    const { x, y, grid } = this.transforms;
    const agentProfile = this.of(entity);
    const radius = this.radiusOf(entity);
    return {
      kind,
      agentProfile,
      radius,
      grid: grid[entity],
      fromX: x[entity],
      fromY: y[entity],
      toX,
      toY,
      range,
      partial,
      roll,
    };
  }
}
