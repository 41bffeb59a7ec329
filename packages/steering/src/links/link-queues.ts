import { Bodies, Component, Crossings, type Entity, gap, length, Transforms } from "@populace/core";
import {
  type Mouth,
  type Path,
  POINT_FIELDS,
  POINT_PORTAL,
  Portals,
  placeAlong,
  portalCost,
} from "@populace/navigation";
import { Jams } from "../following/jams.js";
import { Routing } from "../following/routing.js";

import { StuckDetector } from "../following/stuck-detector.js";
import { Gait, Motion, Stall } from "../motion.js";
import { Stage, Steering } from "../steering.js";
import { Carrying } from "./carrying.js";

/** Those who wait leave this many of their radii clear round the link's end, for whoever comes the other way. */
const CLEARING_RADII = 3.5;
/** Each waits further out than the one before, by this many radii times the root of its place, so that a crowd stays loose. */
const SPACING_RADII = 2;
/** A walker joins a queue this far behind the clearing, or behind the last in it. */
const JOINING_METRES = 1.5;
/** A walker whose brain plans afresh keeps its place for this long. */
const KEPT_SECONDS = 1.5;
/** One who leaves a free link unused for this long holds up the next no more. */
const TURN_SECONDS = 1.5;
const BRAKING_SECONDS = 0.15;
/** Those who wait give way to every other walker, as if their moves began this much later. */
const YIELDING_SECONDS = 600;
/** One with a wait of this long before it looks for another way as it joins, and again at these intervals. */
const LONG_WAIT_SECONDS = 1.5;
const LOOK_SECONDS = 6;

/** A body that is on its way to a link in this tick. */
interface Waiter {
  readonly entity: Entity;
  readonly mouth: Mouth;
  /** The walk that is left to the mouth. It is 0 for one who is there. */
  readonly metres: number;
  /** Whether it holds a direction, and follows no path. */
  readonly isDriven: boolean;
}

/**
 * The bodies that wait for their turn at a link. Both ends share one queue, in the order of coming, but for players. A link
 * carries bodies one way at a time, so those who meet at it cannot lock each other out.
 */
export class LinkQueues extends Component {
  readonly savedAs = "linkQueues";
  /** The link's serial, and the number of the end. */
  private readonly link = this.integers("link");
  private readonly side = this.bytes("side");
  /** The ticks in which it joined, and last made for the link. */
  private readonly since = this.integers("since");
  private readonly seenAt = this.integers("seenAt");
  /** For how many ticks it has been its turn. */
  private readonly turnTicks = this.integers("turnTicks");
  /** How many are to go before it, those on the link included. With none it does not wait. */
  readonly ahead: Int32Array = this.integers("ahead");

  private readonly transforms = this.reads(Transforms);
  private readonly bodies = this.reads(Bodies);
  private readonly crossings = this.reads(Crossings);
  private readonly portals = this.reads(Portals);
  private readonly motion = this.writes(Motion);
  private readonly steering = this.writes(Steering);
  private readonly routing = this.writes(Routing);
  private readonly stuckDetector = this.writes(StuckDetector);
  private readonly jams = this.writes(Jams);
  private readonly carrying = this.writes(Carrying);

  /** Those who are held back in this tick, and give way to all others. */
  readonly yielding = new Set<Entity>();
  /** Those who have come to a mouth in this tick. */
  private readonly present = new Map<Entity, Waiter>();

  /** Whether others kept it from a link in the last tick. */
  waits(entity: Entity): boolean {
    return this.ahead[entity] > 0 && this.seenAt[entity] === this.world.tick;
  }

  /** The mouth that it is making for, if it is in a queue. */
  mouthOf(entity: Entity): Mouth | undefined {
    return this.has[entity] ? this.portals.mouthsOfLink(this.link[entity])?.[this.side[entity]] : undefined;
  }

  /** The mouth of the next link on a walker's path. */
  mouthAhead(entity: Entity): Mouth | undefined {
    const [path, exit] = [this.steering.path[entity], this.steering.linkExit[entity]];
    const mouths = path && exit > 0 && this.portals.mouthsOfLink(path.points[exit * POINT_FIELDS + POINT_PORTAL]);
    if (!mouths) return undefined;
    const [from, to] = [placeAlong(path, exit - 1), placeAlong(path, exit)];
    const misfit = ({ near, far }: Mouth): number =>
      near.surface === from.surface ? gap(near, from) + gap(far, to) + Math.abs(near.z - from.z) : Infinity;
    return misfit(mouths[0]) <= misfit(mouths[1]) ? mouths[0] : mouths[1];
  }

  /** For a body that has come to a link's mouth. It stands there until its turn. */
  standAt(entity: Entity, mouth: Mouth, isDriven: boolean): void {
    this.present.set(entity, { entity, mouth, metres: 0, isDriven });
    this.motion.gait[entity] = Gait.Walking;
  }

  /** Called when every walker has its desired velocity. */
  run(): void {
    if (this.yielding.size > 0) this.yielding.clear();
    if (this.count === 0 && !this.portals.hasLinks) return;
    const { crossings, world } = this;
    const queues = new Map<string, Waiter[]>();
    for (const waiter of this.gather()) {
      this.enrol(waiter);
      append(queues, waiter.mouth.portal.id, waiter);
    }
    this.present.clear();
    for (const entity of this.members().slice())
      if (world.tick - this.seenAt[entity] > world.ticks(KEPT_SECONDS)) this.remove(entity);
    const riders = new Map<string, Entity[]>();
    for (const entity of crossings.members()) append(riders, crossings.crossing[entity]?.link as string, entity);
    for (const [link, waiters] of queues) this.serve(waiters, riders.get(link) ?? []);
  }

  protected override removed(entity: Entity): void {
    const { seniority } = this.motion;
    seniority[entity] = Math.min(seniority[entity], this.since[entity]);
  }

  private gather(): Waiter[] {
    const { steering, transforms, present } = this;
    const waiters = [...present.values()];
    const nearing: Waiter[] = [];
    for (const entity of steering.members()) {
      if (steering.linkExit[entity] === 0 || steering.stage[entity] !== Stage.Walking || present.has(entity)) continue;
      const [dx, dy] = [steering.wayX[entity] - transforms.x[entity], steering.wayY[entity] - transforms.y[entity]];
      const metres = length(dx, dy) + steering.beforeLink[entity];
      // No queue is longer than all who wait anywhere, in single file.
      if (metres > this.clearingOf(entity) + JOINING_METRES * (1 + this.count) && !this.has[entity]) continue;
      const mouth = this.mouthAhead(entity);
      if (mouth) (this.mouthOf(entity) === mouth ? waiters : nearing).push({ entity, mouth, metres, isDriven: false });
    }
    const tails = new Map<Mouth, number>();
    for (const { mouth, metres } of waiters) tails.set(mouth, Math.max(tails.get(mouth) ?? 0, metres));
    const joins = ({ entity, mouth, metres }: Waiter): boolean =>
      metres <= Math.max(this.clearingOf(entity), tails.get(mouth) ?? 0) + JOINING_METRES;
    return [...waiters, ...nearing.filter(joins)];
  }

  private enrol({ entity, mouth }: Waiter): void {
    if (this.mouthOf(entity) !== mouth) {
      this.add(entity);
      this.link[entity] = mouth.portal.serial;
      this.side[entity] = mouth.side;
      this.since[entity] = this.world.tick;
      this.turnTicks[entity] = 0;
    }
    this.seenAt[entity] = this.world.tick;
  }

  /** Lets the first go to the link, and onto it when it is free, and holds the others back. */
  private serve(waiters: Waiter[], riders: Entity[]): void {
    const { world } = this;
    this.sort(waiters, riders);
    const places = [0, 0];
    let isTurnTaken = false;
    let boarded = 0;
    for (const [position, waiter] of waiters.entries()) {
      const { entity, mouth, metres } = waiter;
      const isOpposed = riders.length > 0 && this.crossings.crossing[riders[0]]?.side !== mouth.side;
      const isFree = !isTurnTaken && !isOpposed && this.hasRoom(waiter, riders);
      if (isFree && metres === 0) {
        this.board(waiter);
        riders.push(entity);
        boarded++;
        continue;
      }
      this.ahead[entity] = isFree ? 0 : position - boarded + riders.length;
      this.steering.cruisesUntil[entity] = 0;
      if (isTurnTaken || isOpposed) {
        const spacing = SPACING_RADII * this.bodies.radius[entity] * Math.sqrt(places[mouth.side]++);
        this.hold(waiter, this.clearingOf(entity) + spacing, true);
        this.lookElsewhere(waiter);
      } else if (metres === 0) this.hold(waiter, 0, false);
      else this.motion.seniority[entity] = Math.min(this.motion.seniority[entity], this.since[entity]);
      // One that is still far off, or cannot get to the link, keeps its place but holds no one up.
      const isNear = metres <= this.clearingOf(entity) + JOINING_METRES;
      if (isFree && isNear) this.turnTicks[entity]++;
      isTurnTaken ||= isNear && (metres === 0 || this.turnTicks[entity] <= world.ticks(TURN_SECONDS));
    }
  }

  private sort(waiters: Waiter[], riders: readonly Entity[]): void {
    const { serial } = this.world;
    const going = riders.length > 0 ? this.crossings.crossing[riders[0]] : undefined;
    // A link for several is filled before it turns round, from those who came within the time that this takes.
    const lead = going ? (waiters[0].mouth.portal.capacity - 1) * going.ticks : 0;
    const came = ({ entity, mouth }: Waiter): number => this.since[entity] - (mouth.side === going?.side ? lead : 0);
    waiters.sort(
      (a, b) =>
        +b.isDriven - +a.isDriven || came(a) - came(b) || a.metres - b.metres || serial[a.entity] - serial[b.entity],
    );
  }

  /** Those who share a link follow a body's width apart, or closer if it could not otherwise be filled. */
  private hasRoom({ entity, mouth }: Waiter, riders: readonly Entity[]): boolean {
    const { capacity } = mouth.portal;
    const { near, far } = mouth;
    const share = Math.min(1 / capacity, (2 * this.bodies.radius[entity]) / length(gap(near, far), far.z - near.z));
    return (
      riders.length < capacity &&
      riders.every((rider) => {
        const crossing = this.crossings.crossing[rider];
        return !crossing || this.world.tick - crossing.startedAt >= Math.floor(share * crossing.ticks);
      })
    );
  }

  private board({ entity, mouth, isDriven }: Waiter): void {
    this.remove(entity);
    if (isDriven) {
      this.carrying.start(entity, mouth, mouth.near, mouth.far);
      return;
    }
    const [path, exit] = [this.steering.path[entity] as Path, this.steering.linkExit[entity]];
    this.carrying.start(entity, mouth, placeAlong(path, exit - 1), placeAlong(path, exit));
    this.routing.passLink(entity);
  }

  /** It comes no nearer than so many metres. It counts as a walker still, so that those behind keep their distance. */
  private hold({ entity, metres, isDriven }: Waiter, least: number, yields: boolean): void {
    const { motion } = this;
    motion.desiredSpeed[entity] = Math.min(motion.desiredSpeed[entity], Math.max(0, metres - least) / BRAKING_SECONDS);
    motion.stalled[entity] = Stall.None;
    if (isDriven) return;
    this.stuckDetector.reset(entity);
    if (!yields) return;
    motion.seniority[entity] = this.since[entity] + this.world.ticks(YIELDING_SECONDS);
    this.yielding.add(entity);
  }

  private lookElsewhere({ entity, mouth, isDriven }: Waiter): void {
    const { steering, world } = this;
    const seconds = (this.ahead[entity] * mouth.portal.seconds) / mouth.portal.capacity;
    const isDue = (world.tick - this.since[entity]) % world.ticks(LOOK_SECONDS) === 0;
    if (!isDue || seconds < LONG_WAIT_SECONDS || isDriven || steering.asking[entity]) return;
    const { points } = steering.path[entity] as Path;
    let cost = this.motion.remaining[entity];
    for (let at = steering.linkExit[entity] * POINT_FIELDS; at < points.length; at += POINT_FIELDS) {
      const link = this.portals.mouthsOfLink(points[at + POINT_PORTAL])?.[0].portal;
      if (link) cost += portalCost(link);
    }
    if (this.jams.lookPastQueue(entity, mouth.near, seconds, cost)) this.routing.ask(entity);
  }

  private clearingOf(entity: Entity): number {
    return CLEARING_RADII * this.bodies.radius[entity];
  }
}

function append<T>(lists: Map<string, T[]>, key: string, item: T): void {
  const list = lists.get(key);
  if (list) list.push(item);
  else lists.set(key, [item]);
}
