import {
  atan2,
  Bodies,
  type Crossing,
  Crossings,
  type Entity,
  gap,
  type Place,
  Store,
  Transforms,
  Vitals,
} from "@populace/core";
import { Collider, fallSeconds, Ground, type Mouth, Surfaces } from "@populace/navigation";
import { crossedLinkEvent, enteredLinkEvent, leftLinkEvent } from "../events.js";
import { StandingRoom } from "../following/standing-room.js";
import { Motion } from "../motion.js";
import { Stage, Steering } from "../steering.js";
import { pointAlong } from "./trajectory.js";

/** A body slides onto the link's line in the first of these times, and off it to a free spot in the last. */
const STEPPING_ON_SECONDS = 0.2;
const STEPPING_OFF_SECONDS = 0.4;
/** Ends that are nearer than this in the plane give no direction to face. */
const UPRIGHT_METRES = 0.05;
/** A point this near to a link's end is on its way still. */
const BESIDE_METRES = 2;

/** Takes bodies along links. Whatever becomes of a body, its move or the link, a crossing ends on a floor. */
export class Carrying extends Store {
  private readonly crossings = this.writes(Crossings);
  private readonly transforms = this.writes(Transforms);
  private readonly bodies = this.writes(Bodies);
  private readonly vitals = this.reads(Vitals);
  private readonly surfaces = this.reads(Surfaces);
  private readonly collider = this.writes(Collider);
  private readonly motion = this.writes(Motion);
  private readonly steering = this.writes(Steering);
  private readonly room = this.reads(StandingRoom);

  /** A large body goes between other points than the link's very ends, so those are given. */
  start(entity: Entity, { portal, side }: Mouth, from: Place, to: Place): void {
    const { crossings, transforms, world } = this;
    const { id: link, kind } = portal;
    const ticks = Math.max(1, world.ticks(portal.seconds));
    crossings.add(entity);
    crossings.crossing[entity] = { link, kind, side, from, to, startedAt: world.tick, ticks };
    crossings.setLanding(entity, to);
    crossings.asideX[entity] = transforms.x[entity] - from.x;
    crossings.asideY[entity] = transforms.y[entity] - from.y;
    this.motion.rest(entity);
    // It goes down a ladder backwards.
    const [back, front] = kind === "ladder" && to.z < from.z ? [to, from] : [from, to];
    if (gap(from, to) > UPRIGHT_METRES) transforms.face(entity, atan2(front.y - back.y, front.x - back.x));
    const ends = { fromX: from.x, fromY: from.y, fromZ: from.z, x: to.x, y: to.y, z: to.z };
    world.events.emit(enteredLinkEvent, entity, { link, kind, seconds: ticks * world.dt, ...ends });
  }

  /** After the crowd has moved. */
  run(): void {
    const { crossings } = this;
    if (crossings.count === 0) return;
    for (const entity of crossings.members().slice()) {
      if (!this.transforms.has[entity]) crossings.remove(entity);
      else if (this.keepsItsEnd(entity)) this.carry(entity);
    }
  }

  /** Whether a body is on a link, and a point of the plane is on or near its way. */
  isAlongLink(entity: Entity, x: number, y: number): boolean {
    const crossing = this.crossings.crossing[entity];
    if (!crossing) return false;
    const { from, to } = crossing;
    return gap(from, { x, y }) + gap(to, { x, y }) <= gap(from, to) + 2 * BESIDE_METRES;
  }

  /** Ends a crossing where the body now is, for whoever has just put it somewhere else. */
  cutShort(entity: Entity): void {
    if (this.crossings.has[entity]) this.finish(entity, false);
  }

  /** Follows ends whose grids have been laid afresh. With no floor left to go to, it puts the body back. */
  private keepsItsEnd(entity: Entity): boolean {
    const { crossings, surfaces } = this;
    const crossing = crossings.crossing[entity] as Crossing;
    if (surfaces.of(crossing.to) && surfaces.of(crossing.from)) return true;
    const [from, to] = [surfaces.resolve(crossing.from), surfaces.resolve(crossing.to)];
    if (surfaces.of(to)) {
      crossings.crossing[entity] = {
        ...crossing,
        from: surfaces.of(from) ? from : { ...from, surface: to.surface },
        to,
      };
      crossings.setLanding(entity, to);
      return true;
    }
    this.land(entity, surfaces.of(from) ? from : this.transforms.placeOf(entity), false);
    return false;
  }

  private carry(entity: Entity): void {
    const { crossings, transforms, bodies, world } = this;
    const { asideX, asideY } = crossings;
    if (!this.vitals.canAct(entity)) this.letGo(entity);
    const crossing = crossings.crossing[entity] as Crossing;
    const { to, startedAt, ticks, isFall } = crossing;
    const done = world.tick - startedAt + 1;
    const left = ticks - done;
    const isSteppingOff = left < Math.min(ticks / 2, world.ticks(STEPPING_OFF_SECONDS));
    if (isSteppingOff) this.findRoom(entity, to);
    const landing = crossings.footingOf(entity);
    if (left <= 0) {
      this.land(entity, landing, !isFall);
      return;
    }
    const steps = isSteppingOff ? left + 1 : Math.max(1, world.ticks(STEPPING_ON_SECONDS) - done + 1);
    asideX[entity] += (landing.x - to.x - asideX[entity]) / steps;
    asideY[entity] += (landing.y - to.y - asideY[entity]) / steps;
    const point = pointAlong(crossing, done / ticks);
    const [x, y] = [point.x + asideX[entity], point.y + asideY[entity]];
    bodies.vx[entity] = (x - transforms.x[entity]) * world.tickRate;
    bodies.vy[entity] = (y - transforms.y[entity]) * world.tickRate;
    transforms.move(entity, x, y, point.z, point.surface);
  }

  /** One who is struck down on a ladder falls to its foot. Any other link carries it on. */
  private letGo(entity: Entity): void {
    const { crossings, world } = this;
    const crossing = crossings.crossing[entity] as Crossing;
    if (crossing.kind !== "ladder" || crossing.isFall) return;
    const from = this.transforms.placeOf(entity);
    const to = crossing.to.z > crossing.from.z ? crossing.from : crossing.to;
    const ticks = Math.max(1, world.ticks(fallSeconds(from.z - to.z)));
    crossings.crossing[entity] = { ...crossing, from, to, startedAt: world.tick, ticks, isFall: true };
    crossings.setLanding(entity, to);
    crossings.asideX[entity] = 0;
    crossings.asideY[entity] = 0;
  }

  private findRoom(entity: Entity, end: Place): void {
    const { crossings, room } = this;
    if (this.vitals.canAct(entity) && room.isTaken(entity, crossings.footingOf(entity)))
      crossings.setLanding(entity, room.freeSpotNear(entity, end) ?? end);
  }

  private land(entity: Entity, place: Place, isAcross: boolean): void {
    const { crossings, collider, transforms, surfaces } = this;
    const crossing = crossings.crossing[entity] as Crossing;
    crossings.remove(entity);
    collider.teleport(entity, place);
    const here = transforms.placeOf(entity);
    // All the floor round the far end may have been taken away.
    const isStranded = surfaces.of(here)?.groundAt(here) !== Ground.Floor && surfaces.of(crossing.from) !== undefined;
    if (isStranded) collider.teleport(entity, crossing.from);
    this.finish(entity, isAcross && !isStranded, crossing);
  }

  private finish(entity: Entity, isAcross: boolean, crossing = this.crossings.crossing[entity] as Crossing): void {
    const { x, y, z } = this.transforms.placeOf(entity);
    const { link, kind } = crossing;
    this.crossings.remove(entity);
    this.bodies.vx[entity] = 0;
    this.bodies.vy[entity] = 0;
    // Its path went on from the far end.
    if (!isAcross && this.steering.stage[entity] === Stage.Crossing) {
      this.steering.dropRoute(entity);
      this.steering.stage[entity] = Stage.Starting;
    }
    // Even a sleeper then looks to see whether it overlaps anyone.
    this.motion.pushedAt[entity] = this.world.tick;
    this.world.events.emit(isAcross ? crossedLinkEvent : leftLinkEvent, entity, { link, kind, x, y, z });
  }
}
