import { Npc } from "@populace/behavior";
import {
  asUsage,
  Bodies,
  type Entity,
  type EntityId,
  type EntityState,
  Factions,
  type GamePath,
  type GamePoint,
  type GameValue,
  Hosted,
  type PathOptions,
  type Point3,
  placeBetween,
  type Space,
  SpatialIndex,
  Store,
  Transforms,
  UsageError,
  Vitals,
} from "@populace/core";
import { Carried, Controlled, Purses } from "@populace/gameplay";
import { findGamePath, Navigation, PathQueue, Rays, Surfaces } from "@populace/navigation";
import { AccountBodies } from "../population/players/characters.js";
import type { MotionReport } from "./notices.js";

const LIVES = [null, "alive", "critical", "dead"] as const;

/** Answers a game's questions about the world, in its units and ids. It changes nothing, so it serves inside a tick too. */
export class Lookups extends Store {
  readonly hosted = this.reads(Hosted);
  private readonly transforms = this.reads(Transforms);
  private readonly bodies = this.reads(Bodies);
  private readonly vitals = this.reads(Vitals);
  private readonly factions = this.reads(Factions);
  private readonly index = this.reads(SpatialIndex);
  private readonly npc = this.reads(Npc);
  private readonly surfaces = this.reads(Surfaces);
  private readonly navigation = this.reads(Navigation);
  private readonly queue = this.reads(PathQueue);
  private readonly rays = this.reads(Rays);
  private readonly accountBodies = this.reads(AccountBodies);
  private readonly purses = this.reads(Purses);
  private readonly carried = this.reads(Carried);
  private readonly controlled = this.reads(Controlled);
  /** Its own, since a game's rule may ask in the middle of one of our searches. */
  private readonly found = new Int32Array(this.index.found.length);

  /** In tiles. The velocity is the desired one if the host moves the entity, and otherwise the actual one. */
  motionOf(entity: Entity): MotionReport {
    const { hosted } = this;
    const { x, y, z, facing } = this.transforms;
    const isMovedByHost = hosted.isMovedByHost(entity) && !hosted.isMirror[entity];
    const [vx, vy] = isMovedByHost ? [hosted.desiredX, hosted.desiredY] : [this.bodies.vx, this.bodies.vy];
    const motion = [hosted.idOf(entity), x[entity], y[entity], facing[entity], vx[entity], vy[entity]] as const;
    return this.surfaces.overlaps.hasHeights ? [...motion, z[entity]] : motion;
  }

  stateOf(given: EntityId, space: Space): EntityState | undefined {
    const entity = this.hosted.find(given);
    if (!entity) return undefined;
    const [id, x, y, facing, vx, vy] = this.motionOf(entity);
    const { has, health, maxHealth, life } = this.vitals;
    return {
      id,
      proto: this.world.prototypes[entity],
      ...(space.toGame(x, y, this.transforms.z[entity]) as Point3),
      facing: space.angle(facing),
      velocity: space.velocity(vx, vy),
      health: has[entity] ? health[entity] : null,
      maxHealth: has[entity] ? maxHealth[entity] : null,
      life: LIVES[life[entity]],
      factions: [...this.factions.of(entity)],
      coins: this.purses.coins[entity],
    };
  }

  read(id: EntityId, key: string): GameValue | undefined {
    const { npc } = this;
    const inFocus = npc.eid;
    const value = npc.focus(this.need(id)).get(key);
    npc.focus(inFocus);
    return value;
  }

  near(id: EntityId, metres: number): EntityId[] {
    const { index, transforms, world } = this;
    const entity = this.need(id);
    if (!transforms.has[entity]) return [];
    if (!world.isTicking && index.needsRebuild) index.rebuild();
    const count = index.allAround(entity, metres, this.found);
    const found = Array.from(this.found.subarray(0, count), (slot) => index.entity[slot]);
    const displaced = [...index.displaced].filter((other) => transforms.distance(entity, other) <= metres);
    return [...found.filter((other) => !index.displaced.has(other)), ...displaced]
      .filter((other) => other !== entity && transforms.has[other])
      .sort(
        (a, b) => transforms.distance(entity, a) - transforms.distance(entity, b) || world.serial[a] - world.serial[b],
      )
      .map((other) => this.hosted.idOf(other));
  }

  canSee(id: EntityId, otherId: EntityId): boolean {
    const { npc, transforms } = this;
    const [inFocus, entity, other] = [npc.eid, this.need(id), this.need(otherId)];
    const isSeen =
      transforms.has[entity] === 1 && transforms.has[other] === 1 && npc.focus(entity).canSee(other, Infinity);
    npc.focus(inFocus);
    return isSeen;
  }

  players(): EntityId[] {
    const { controlled, hosted } = this;
    return Array.from(controlled.members()).flatMap((body) => (controlled.isPlayer[body] ? hosted.idOf(body) : []));
  }

  accountOf(id: EntityId): string | undefined {
    return this.accountBodies.account[this.hosted.find(id)];
  }

  carriedBy(id: EntityId): EntityId[] {
    return Array.from(this.carried.loadOf(this.need(id)), (item) => this.hosted.idOf(item));
  }

  raycast(space: Space, from: GamePoint, to: GamePoint): GamePoint | undefined {
    const [start, end] = [space.toWorld(from, "from"), space.toWorld(to, "to")];
    const { surfaces } = this;
    const origin = asUsage(space, () => surfaces.locate(start.x, start.y, start.z));
    const target = asUsage(space, () => surfaces.locate(end.x, end.y, end.z, origin.surface));
    const part = this.rays.trace(origin, target);
    if (part > 1) return undefined;
    const { x, y, z } = placeBetween({ ...origin, ...start }, { ...target, ...end }, part);
    return space.toGame(x, y, surfaces.overlaps.hasHeights || (start.z ?? end.z) !== undefined ? z : undefined);
  }

  findPath(space: Space, from: GamePoint, to: GamePoint, options?: PathOptions): GamePath | undefined {
    const { surfaces, navigation, queue } = this;
    return findGamePath({ surfaces, navigation, queue }, space, from, to, options);
  }

  need(id: EntityId): Entity {
    const entity = this.hosted.find(id);
    if (!entity) throw new UsageError(`no entity has the id ${JSON.stringify(id)}`);
    return entity;
  }
}
