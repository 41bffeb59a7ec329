import { Bodies, type Entity, gap, type Place, type Point, SpatialIndex, Store, Transforms } from "@populace/core";
import { AgentProfiles, type BlockingBody, packBodies, Surfaces, unpackBodies } from "@populace/navigation";
import { Detour, JamMemory } from "../jam-memory.js";
import { BREAK_SECONDS, isStillWaiting } from "../kernel/progress.js";
import { Gait, Motion } from "../motion.js";
import { Steering } from "../steering.js";
import { findBottleneck } from "./bottleneck.js";
import { StandingRoom } from "./standing-room.js";

/** After a first look for another way, a walker looks ever less often. */
const LONGEST_LOOK_INTERVAL_SECONDS = 6;
/** A look, with the search that may follow, costs as much as steering a hundred bodies. So only so many are made. */
const BASE_LOOKS_PER_SECOND = 60;
const LOOKS_PER_MOVE_SECOND = 0.02;

/** A jam is at most this many bodies, the nearest to the bottleneck and within this distance of it. */
const JAM_BODIES = 12;
const JAM_METRES = 3;
/** Of the bodies of earlier jams, it remembers the latest so many. */
const MOST_REMEMBERED = 3 * JAM_BODIES;
/** A body this near the goal is what the walker is going to. */
const GOAL_METRES = 0.5;
/** Another way may be longer by this much for each body ahead, which is about what a walker covers while one gets through a door. */
const METRES_PER_BODY = 1;
/** Behind bodies that are not moving on, it may also be longer by this many times what it could have walked while it waited. */
const WAIT_WEIGHT = 2;
const LONGEST_EXTRA_METRES = 40;
/** A jam is remembered for twice the time that the other way should take, and this much more. */
const MEMORY_SECONDS = 10;
/** A search takes a link's mouth for a body of this radius. */
const MOUTH_METRES = 0.35;
/** Multiplying by this spreads serials evenly over the high bits. */
const GOLDEN_RATIO_32 = 0x9e3779b9;

/** Whether a point is far from a bottleneck, or on the other side of it from the walker. */
function isElsewhere(point: Point, bottleneck: Point, walker: Point): boolean {
  const along =
    (point.x - bottleneck.x) * (walker.x - bottleneck.x) + (point.y - bottleneck.y) * (walker.y - bottleneck.y);
  return along < 0 || gap(point, bottleneck) > JAM_METRES;
}

/** Finds the narrow place at which a walker waits behind others, and decides how far it will walk to go another way. */
export class Jams extends Store {
  private readonly transforms = this.reads(Transforms);
  private readonly bodies = this.reads(Bodies);
  private readonly room = this.reads(StandingRoom);
  private readonly index = this.reads(SpatialIndex);
  private readonly surfaces = this.reads(Surfaces);
  private readonly agentProfiles = this.reads(AgentProfiles);
  private readonly motion = this.reads(Motion);
  private readonly steering = this.reads(Steering);
  private readonly memory = this.writes(JamMemory);

  private readonly breakTicks = this.world.ticks(BREAK_SECONDS);

  /**
   * For those whose time has come to look for another way, as far as the budget goes; the rest come again in the next
   * tick. Returns those that should search for one.
   */
  look(due: readonly Entity[]): Entity[] {
    const { memory, world } = this;
    const budget = Math.ceil((BASE_LOOKS_PER_SECOND + LOOKS_PER_MOVE_SECOND * this.steering.count) * world.dt);
    // It starts somewhere else in each tick, so that no one is always last.
    const first = due.length > budget ? (Math.imul(world.tick, GOLDEN_RATIO_32) >>> 8) % due.length : 0;
    const served = Array.from({ length: Math.min(budget, due.length) }, (_, at) => due[(first + at) % due.length]);
    return served.filter((entity) => {
      const waited = world.tick - memory.waitingSince[entity];
      memory.looksAt[entity] = world.tick + Math.min(waited, world.ticks(LONGEST_LOOK_INTERVAL_SECONDS));
      return this.noteJam(entity, waited * world.dt);
    });
  }

  /**
   * For one who has a wait of so many seconds before it at a link's mouth, and whose path costs so many metres. Returns whether
   * it should search for another way.
   */
  lookPastQueue(entity: Entity, mouth: Place, seconds: number, cost: number): boolean {
    const goal = this.steering.goalOf(entity);
    const known = this.memory.known(entity, goal);
    if (!this.isAmongHalf(entity, known?.detours ?? 0)) return false;
    // Half of those ahead are leaving too.
    const extra = (this.bodies.speed[entity] * seconds) / 2;
    const earlier = unpackBodies(known?.bodies ?? []).filter(
      (body) => this.transforms.overlaps.distance(body, mouth) > 0,
    );
    const bodies = [...earlier.slice(-MOST_REMEMBERED), { ...mouth, radius: MOUTH_METRES }];
    this.remember(entity, bodies, goal, cost + Math.min(extra, LONGEST_EXTRA_METRES));
    return true;
  }

  private noteJam(entity: Entity, waitedSeconds: number): boolean {
    const { steering, memory, transforms } = this;
    const here = transforms.placeOf(entity);
    const surface = this.surfaces.of(here);
    const path = steering.path[entity];
    const avoided = this.agentProfiles.avoidedBy(entity);
    const bottleneck = surface && path && findBottleneck(surface, here, path, steering.waypoint[entity], avoided);
    if (!bottleneck) return false;
    const goal = steering.goalOf(entity);
    const ahead = this.bodiesAhead(entity, bottleneck, goal);
    const jammed = ahead.slice(0, JAM_BODIES).filter((other) => transforms.distanceTo(other, bottleneck) <= JAM_METRES);
    if (jammed.length === 0) return false;

    const known = memory.known(entity, goal);
    const detours = known?.detours ?? 0;
    const standsStill = this.staysPut(jammed[0], waitedSeconds);
    // If everyone left a queue that moves, they would only jam the other way instead.
    if (!standsStill && !this.isAmongHalf(entity, detours)) return false;
    const speed = this.bodies.speed[entity];
    const extra = ahead.length * METRES_PER_BODY + (standsStill ? WAIT_WEIGHT * speed * waitedSeconds : 0);
    const mostCost = this.motion.remaining[entity] + Math.min(extra, LONGEST_EXTRA_METRES);
    // It does not turn back to a way that it has left while that is still jammed.
    const earlier = unpackBodies(known?.bodies ?? [])
      .slice(-MOST_REMEMBERED)
      .filter((body) => isElsewhere(body, bottleneck, here) && this.isTaken(body, entity));
    const fresh = jammed.map((other) => ({ ...transforms.placeOf(other), radius: this.bodies.radius[other] }));
    this.remember(entity, [...earlier, ...fresh], goal, mostCost);
    return true;
  }

  private remember(entity: Entity, bodies: readonly BlockingBody[], goal: Place, mostCost: number): void {
    const { memory, world } = this;
    const known = memory.known(entity, goal);
    memory.add(entity);
    memory.jam[entity] = {
      bodies: packBodies(bodies),
      detours: known?.detours ?? 0,
      goal,
      mostCost,
      until: world.tick + world.ticks(MEMORY_SECONDS + (2 * mostCost) / this.bodies.speed[entity]),
      ...(known && memory.detour[entity] === Detour.Taken && { fallback: known }),
    };
    memory.detour[entity] = Detour.Sought;
  }

  /** Those that are nearer to the bottleneck than the walker, the nearest first. */
  private bodiesAhead(entity: Entity, bottleneck: Place, goal: Place): Entity[] {
    const { index, transforms } = this;
    const { serial } = this.world;
    const ahead: Entity[] = [];
    for (let i = index.near(bottleneck, transforms.distanceTo(entity, bottleneck)) - 1; i >= 0; i--) {
      const other = index.entity[index.found[i]];
      const isInTheWay = this.isSolid(other, entity) && transforms.distanceTo(other, goal) > GOAL_METRES;
      if (isInTheWay && this.room.sharesFloor(other, bottleneck)) ahead.push(other);
    }
    const distance = (other: Entity): number => transforms.distanceTo(other, bottleneck);
    return ahead.sort((a, b) => distance(a) - distance(b) || serial[a] - serial[b]);
  }

  /** Whether the head of a queue is fighting, standing, or has itself waited for half as long. */
  private staysPut(head: Entity, waitedSeconds: number): boolean {
    const { memory, world } = this;
    if (this.motion.gait[head] !== Gait.Walking) return true;
    return (
      isStillWaiting(memory.waitedAt[head], world.tick, this.breakTicks) &&
      2 * (world.tick - memory.waitingSince[head]) * world.dt >= Math.max(waitedSeconds, 2 * BREAK_SECONDS)
    );
  }

  /** True of half of all walkers, and of another half for each count. It does not change while a walker waits. */
  private isAmongHalf(entity: Entity, count: number): boolean {
    return Math.imul(this.world.serial[entity], GOLDEN_RATIO_32) << count < 0;
  }

  private isTaken(spot: BlockingBody, asker: Entity): boolean {
    const { index } = this;
    for (let i = index.near(spot, 2 * spot.radius) - 1; i >= 0; i--)
      if (this.isSolid(index.entity[index.found[i]], asker)) return true;
    return false;
  }

  private isSolid(other: Entity, asker: Entity): boolean {
    return other !== asker && this.room.isSolid(other);
  }
}
