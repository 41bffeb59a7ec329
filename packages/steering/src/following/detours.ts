import {
  Bodies,
  clamp,
  type Entity,
  length,
  Overlaps,
  type Place,
  type Point3,
  SpatialIndex,
  Store,
  Transforms,
} from "@populace/core";
import {
  BODY_FIELDS,
  FLOOR_REACH_METRES,
  type Path,
  POINT_FIELDS,
  POINT_PORTAL,
  packBodies,
  placeAlong,
} from "@populace/navigation";
import { Detour, JamMemory } from "../jam-memory.js";
import { Motion } from "../motion.js";
import { Steering } from "../steering.js";
import { Squeezing } from "./squeezing.js";
import { StandingRoom } from "./standing-room.js";

/** It looks this far beyond its own edge, so that a row of bodies across a corridor is noted at once. */
const LOOK_METRES = 2.5;
/** For one move. Each new one restarts its stuck timers, so without a limit the move might never end. */
const MAX_BLOCKING = 32;
/** A line that comes within this share of the walker's radius of a blocking body runs into it. */
const BLOCKED_SHARE = 0.6;

/** Notes the bodies that hold a walker up and will not make room, so that its searches look for another way. It keeps the walker to that way, and to one round a jam. */
export class Detours extends Store {
  private readonly transforms = this.reads(Transforms);
  private readonly bodies = this.reads(Bodies);
  private readonly index = this.reads(SpatialIndex);
  private readonly overlaps = this.reads(Overlaps);
  private readonly motion = this.reads(Motion);
  private readonly steering = this.writes(Steering);
  private readonly jamMemory = this.writes(JamMemory);
  private readonly squeezing = this.reads(Squeezing);
  private readonly room = this.reads(StandingRoom);

  /** Returns whether it found any that it did not know of. */
  noteBlockingBodies(entity: Entity): boolean {
    const { steering, transforms, overlaps } = this;
    const known = steering.blockingBodies[entity] ?? [];
    const fresh = this.blockingNear(entity)
      .map((other) => ({ ...transforms.placeOf(other), radius: this.bodies.radius[other] }))
      .filter((body) => known.every((other) => overlaps.distance(body, other) > 0))
      .slice(0, MAX_BLOCKING - known.length);
    if (fresh.length === 0) return false;
    steering.blockingBodies[entity] = [...known, ...fresh];
    steering.detour[entity] = Detour.Sought;
    return true;
  }

  /** Sees whether a new path gets round the blocking bodies. For the first that does, progress is counted afresh. */
  checkPath(entity: Entity, path: Path): void {
    const { steering } = this;
    const { points } = path;
    const blocking = packBodies(steering.blockingBodies[entity] ?? []);
    let isClear = true;
    for (let to = POINT_FIELDS; isClear && to < points.length; to += POINT_FIELDS) {
      if (points[to + POINT_PORTAL]) continue;
      isClear = !this.isBlocked(
        entity,
        blocking,
        placeAlong(path, to / POINT_FIELDS - 1),
        placeAlong(path, to / POINT_FIELDS),
      );
    }
    if (isClear && steering.detour[entity] === Detour.Sought) this.restartProgress(entity);
    steering.detour[entity] = isClear ? Detour.Taken : Detour.None;
  }

  /** Takes in whether a search found a way round a jam. */
  noteWayRoundJam(entity: Entity, isFound: boolean): void {
    const { jam, detour } = this.jamMemory;
    if (!jam[entity]) return;
    const { fallback, ...sought } = jam[entity];
    if (isFound && detour[entity] === Detour.Sought) {
      jam[entity] = { ...sought, detours: sought.detours + 1 };
      this.restartProgress(entity);
    } else if (fallback) {
      jam[entity] = fallback;
    }
    detour[entity] = isFound || fallback ? Detour.Taken : Detour.None;
  }

  /** The bodies of the jam that it is going round, if it is. */
  jamAvoidedBy(entity: Entity): readonly number[] | undefined {
    const { jamMemory } = this;
    return jamMemory.has[entity] ? jamMemory.avoided(entity, this.steering.goalOf(entity))?.bodies : undefined;
  }

  /** Whether a short cut to that point would lead it back to what it is going round. */
  forbids(entity: Entity, toX: number, toY: number, toZ: number): boolean {
    const { steering } = this;
    const blocking = steering.detour[entity] === Detour.None ? undefined : steering.blockingBodies[entity];
    const jammed = this.jamAvoidedBy(entity);
    if (!blocking && !jammed) return false;
    const [from, to] = [this.transforms.placeOf(entity), { x: toX, y: toY, z: toZ }];
    return (
      this.isBlocked(entity, blocking && packBodies(blocking), from, to) || this.isBlocked(entity, jammed, from, to)
    );
  }

  private restartProgress(entity: Entity): void {
    this.steering.milestone[entity] = Infinity;
    this.steering.best[entity] = Infinity;
  }

  /** A line that leads away from a body is not blocked by it, however near it starts. */
  private isBlocked(entity: Entity, bodies: readonly number[] | undefined, from: Place, to: Point3): boolean {
    if (!bodies) return false;
    const margin = this.bodies.radius[entity] * BLOCKED_SHARE;
    const dx = to.x - from.x;
    const dy = to.y - from.y;
    for (let at = 0; at < bodies.length; at += BODY_FIELDS) {
      const x = bodies[at + 1] - from.x;
      const y = bodies[at + 2] - from.y;
      const along = clamp((x * dx + y * dy) / (dx * dx + dy * dy || 1), 0, 1);
      const isLevel = Math.abs(from.z + along * (to.z - from.z) - bodies[at + 4]) < FLOOR_REACH_METRES;
      if (
        along > 0 &&
        bodies[at] === from.surface &&
        isLevel &&
        length(x - along * dx, y - along * dy) < bodies[at + 3] + margin
      )
        return true;
    }
    return false;
  }

  /** In serial order. */
  private blockingNear(entity: Entity): Entity[] {
    const { index, bodies, transforms } = this;
    const { serial } = this.world;
    const reach = bodies.radius[entity] + LOOK_METRES;
    const blocking: Entity[] = [];
    for (let i = index.around(entity, reach + bodies.largestRadius) - 1; i >= 0; i--) {
      const other = index.entity[index.found[i]];
      if (other === this.motion.chaseTarget[entity] || !this.room.stays(other, entity)) continue;
      const isNear = transforms.distance(entity, other) <= reach + bodies.radius[other];
      if (
        isNear &&
        !this.squeezing.makesRoom(other, entity) &&
        this.room.sharesFloor(other, transforms.placeOf(entity))
      )
        blocking.push(other);
    }
    return blocking.sort((a, b) => serial[a] - serial[b]);
  }
}
