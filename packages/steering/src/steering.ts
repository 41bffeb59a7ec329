import {
  asIs,
  Bodies,
  Component,
  Crossings,
  type Entity,
  NO_HANDLE,
  numberIn,
  Overlaps,
  type Place,
  type PointTuple,
  placeAt,
  SpatialIndex,
  Transforms,
} from "@populace/core";
import {
  AgentProfiles,
  type BlockingBody,
  Collider,
  metresAlong,
  PATHS,
  type Path,
  type PathQuery,
  PathQueue,
  type PathTicket,
  POINT_FIELDS,
  POINT_PORTAL,
  POINT_Z,
  Portals,
  Surfaces,
  TICKETS,
  unpackBodies,
} from "@populace/navigation";
import { arrivedEvent, crossedPortalEvent, moveFailedEvent } from "./events.js";
import { Shores } from "./following/shores.js";
import { Detour, JamMemory } from "./jam-memory.js";
import { Motion } from "./motion.js";

/** Saves hold indices into this list, so it may only grow at its end. */
const OUTCOMES = [
  "cancelled",
  "arrived",
  /** There was no way from the start. */
  "unreachable",
  /** There was a way, but it closed and stayed closed. */
  "blocked",
  "stuck",
  "targetGone",
  "immobile",
  "incapacitated",
] as const;

export type MoveOutcome = (typeof OUTCOMES)[number];

/** An order has the right of way of a move that began this much earlier. */
const ORDER_SENIORITY_SECONDS = 20;

/** A goal that comes after this long without a change of route restarts the stuck timers, as a new move does. */
const FRESH_START_SECONDS = 1;

/** Two bodies count as touching across this gap. */
const TOUCHING_METRES = 0.1;

const ENDED_FIELDS = 5;

const DETAILS = OUTCOMES.map((reason) => ({ reason }));

/** No range to a body is shorter than lets the two touch. `radius` is the column, which is 0 for what has no body. */
export function touchingRange(radius: Float64Array, entity: Entity, target: Entity): number {
  return radius[target] > 0 ? radius[entity] + radius[target] + TOUCHING_METRES : 0;
}

export const enum Stage {
  /** Needs a path. */
  Starting,
  Walking,
  /** Found no way, and will ask again at `resumeAt`. */
  Retrying,
  /** In range of a goal that it keeps near. */
  Holding,
  /** On a link of its path. The waypoint is the first beyond it. */
  Crossing,
}

/** Whether a move has been given another point to go to while under way. */
export const enum Goal {
  Original,
  /** Its path, or the answer that it is about to collect, is for an earlier point. */
  Moved,
  /** It has a path to the new point, or has asked for one. */
  Rerouted,
}

export interface MoveOptions {
  /** How near is near enough, from centre to centre and on foot. */
  readonly range: number;
  /** The range is a straight line, as a weapon's is, and so it may lie across a gap. */
  readonly straightRange?: boolean;
  /** The goal moves with this entity. */
  readonly target?: Entity;
  /** Stays near the goal until stopped, and does not end on arrival. */
  readonly keepNear?: boolean;
  /** Sight of the goal is as good as being in range. */
  readonly stopOnSight?: boolean;
  /** An order from outside: it goes right up to the point, and the entity's brain waits until it has ended. */
  readonly ordered?: boolean;
  /** A path already found, used if it is still good. */
  readonly path?: Path;
}

/**
 * A move under way. Adding the component starts one, to (`goalX`, `goalY`), and removing it stops it. It removes
 * itself when the move ends, with one `arrived` or one `moveFailed`.
 */
export class Steering extends Component {
  readonly savedAs = "steering";
  private readonly queue = this.writes(PathQueue);
  private readonly index = this.writes(SpatialIndex);
  private readonly motion = this.writes(Motion);
  private readonly transforms = this.reads(Transforms);
  private readonly crossings = this.reads(Crossings);
  private readonly portals = this.reads(Portals);
  private readonly bodies = this.reads(Bodies);
  private readonly jamMemory = this.reads(JamMemory);
  private readonly overlaps = this.reads(Overlaps);
  private readonly surfaces = this.reads(Surfaces);
  private readonly collider = this.writes(Collider);
  private readonly agentProfiles = this.reads(AgentProfiles);
  private readonly shores = this.reads(Shores);

  /** At first, the surface that the body is on. */
  readonly goalSurface: Int32Array = this.integers("goalSurface");
  readonly goalX: Float64Array = this.floats("goalX");
  readonly goalY: Float64Array = this.floats("goalY");
  readonly goalZ: Float64Array = this.floats("goalZ");
  readonly target = this.handles("target");
  readonly range: Float64Array = this.floats("range");
  readonly straightRange: Uint8Array = this.bytes("straightRange");
  readonly keepNear: Uint8Array = this.bytes("keepNear");
  readonly stopOnSight: Uint8Array = this.bytes("stopOnSight");
  readonly ordered: Uint8Array = this.bytes("ordered");

  readonly goalState: Uint8Array = this.bytes("goalState");
  /** The last tick in which it changed its route for a goal that had moved. */
  readonly reroutedAt: Int32Array = this.integers("reroutedAt");

  /** The tick of the last call of `moveTo`. */
  readonly startedAt: Int32Array = this.integers("startedAt");
  readonly stage: Uint8Array = this.bytes("stage");
  /** 1 once `arrived` has been emitted. */
  readonly announced: Uint8Array = this.bytes("announced");
  readonly hadPath: Uint8Array = this.bytes("hadPath");
  readonly failedSearches: Uint8Array = this.bytes("failedSearches");
  readonly resumeAt: Int32Array = this.integers("resumeAt");
  /** The tick since which it has seen the goal without a break, or 0. */
  readonly seenSince: Int32Array = this.integers("seenSince");

  readonly path: (Path | undefined)[] = this.objects("path", numberIn(PATHS));
  readonly ticket: (PathTicket | undefined)[] = this.objects("request", numberIn(TICKETS));
  /** 1 while `ticket` holds one. */
  readonly asking: Uint8Array = this.bytes("asking");
  /** The number of the path's point that it heads for, and that point, copied here so that most ticks need no path. */
  readonly waypoint: Int32Array = this.integers("waypoint");
  readonly wayX: Float64Array = this.floats("wayX");
  readonly wayY: Float64Array = this.floats("wayY");
  readonly wayZ: Float64Array = this.floats("wayZ");
  /** The point after that one, and 1 if it is a portal's exit. They follow from the path, so they are not saved. */
  readonly nextX: Float64Array = this.world.arena.array(Float64Array, this.has.length);
  readonly nextY: Float64Array = this.world.arena.array(Float64Array, this.has.length);
  readonly nextZ: Float64Array = this.world.arena.array(Float64Array, this.has.length);
  readonly nextIsPortal: Uint8Array = this.world.arena.array(Uint8Array, this.has.length);
  /** If the next portal on its path is a link: the number of the point at its far end, or else 0; and the metres from the waypoint to its mouth. */
  readonly linkExit: Int32Array = this.integers("linkExit");
  readonly beforeLink: Float64Array = this.floats("beforeLink");
  /** Metres of path after the waypoint. */
  readonly beyond: Float64Array = this.floats("beyond");
  readonly onLastLeg: Uint8Array = this.bytes("onLastLeg");
  /** 1 while nothing lies between it and the entity that it is going to. */
  readonly straight: Uint8Array = this.bytes("straight");

  /** In pursuit: how far off the target was in a straight line as the way to it began, and the walk beyond which it has gained ground since. */
  readonly leadStraight: Float64Array = this.floats("leadStraight");
  readonly leadOnFoot: Float64Array = this.floats("leadOnFoot");

  /** Before this tick, and while further than this from the waypoint, there is nothing to do but keep heading for it. */
  readonly cruisesUntil: Int32Array = this.integers("cruisesUntil");
  readonly cruisesBeyond: Float64Array = this.floats("cruisesBeyond");

  /** Progress is made each time the distance to go falls a step below this. It rises again if the body is pushed back. */
  readonly milestone: Float64Array = this.floats("mark");
  readonly progressAt: Int32Array = this.integers("headwayAt");
  /** The last tick of progress by it or by the queue that it stands in. */
  readonly flowAt: Int32Array = this.integers("flowAt");
  /** The last tick in which it waited for another walker. */
  readonly queuedAt: Int32Array = this.integers("queuedAt");
  /** The least it has ever had to go, and when: this never rises, so every move ends. */
  readonly best: Float64Array = this.floats("best");
  readonly bestAt: Int32Array = this.integers("bestAt");

  /** Until this tick it goes sideways, to the right (1) or the left (-1), to get round a settled crowd. */
  readonly skirtsUntil: Int32Array = this.integers("skirtsUntil");
  readonly skirtSide: Int32Array = this.integers("skirtSide");
  readonly skirts: Uint8Array = this.bytes("skirts");

  /** Bodies that have held it up, and that its searches go round. */
  readonly blockingBodies = this.objects("blockingBodies", asIs<readonly BlockingBody[]>());
  readonly detour: Uint8Array = this.bytes("detour");

  /** By entity: the tick, outcome and goal of the last move to end. Only `lastMove` reads it, so it is not state. */
  private readonly ended = new Float64Array(this.has.length * ENDED_FIELDS);

  private readonly outcome = this.motion.outcome;

  /** Starts a move, in place of any other. One that is already going to a point is redirected, without a stop. */
  moveTo(entity: Entity, place: Place, options: MoveOptions): void {
    const given =
      options.target && this.crossings.has[options.target] ? this.crossings.footingOf(options.target) : place;
    const goal = this.overlaps.hasHeights ? this.surfaces.onFloor(given, this.crossings.footingOf(entity)) : given;
    if (this.canRedirect(entity, options)) {
      this.straightRange[entity] = options.straightRange ? 1 : 0;
      this.redirect(entity, goal, options.range);
      return;
    }
    this.remove(entity);
    this.add(entity);
    this.setGoal(entity, goal);
    this.target[entity] = options.target ? this.world.handle(options.target) : NO_HANDLE;
    this.range[entity] = options.range;
    this.straightRange[entity] = options.straightRange ? 1 : 0;
    this.keepNear[entity] = options.keepNear ? 1 : 0;
    this.stopOnSight[entity] = options.stopOnSight ? 1 : 0;
    this.ordered[entity] = options.ordered ? 1 : 0;
    this.path[entity] = options.path;
    if (!options.ordered) return;
    this.motion.seniority[entity] -= this.world.ticks(ORDER_SENIORITY_SECONDS);
    this.world.touch(entity);
  }

  goalOf(entity: Entity): Place {
    return placeAt(this.goalSurface[entity], this.goalX[entity], this.goalY[entity], this.goalZ[entity]);
  }

  /** Puts a body at the far end of a portal, at rest. */
  crossPortal(entity: Entity, exit: Place): void {
    const { x, y, z } = this.transforms;
    this.motion.halt(entity);
    this.collider.teleport(entity, exit);
    this.world.events.emit(crossedPortalEvent, entity, {
      x: x[entity],
      y: y[entity],
      ...this.overlaps.heightField(z[entity]),
    });
  }

  /** Stops a move that a brain started. An order goes on. */
  release(entity: Entity): void {
    if (this.ordered[entity] === 0) this.remove(entity);
  }

  /** Undefined while a move is under way. */
  outcomeOf(entity: Entity): MoveOutcome | undefined {
    return this.has[entity] ? undefined : OUTCOMES[this.outcome[entity]];
  }

  /** How the last move ended, even if another is under way. */
  lastMove(entity: Entity): { tick: number; outcome: MoveOutcome; goal: PointTuple } | undefined {
    const [tick, outcome, x, y, z] = this.ended.subarray(entity * ENDED_FIELDS);
    return outcome > 0 ? { tick, outcome: OUTCOMES[outcome - 1], goal: this.overlaps.tupleOf({ x, y, z }) } : undefined;
  }

  isHolding(entity: Entity): boolean {
    return this.stage[entity] === Stage.Holding;
  }

  end(entity: Entity, outcome: MoveOutcome): void {
    this.outcome[entity] = OUTCOMES.indexOf(outcome);
    this.remove(entity);
  }

  /** Comes to rest at the goal, and ends the move unless it is to keep near. */
  arrive(entity: Entity): void {
    this.motion.halt(entity);
    if (this.announced[entity] === 0 && this.motion.returning[entity] === 0)
      this.world.events.emit(arrivedEvent, entity);
    this.announced[entity] = 1;
    this.stage[entity] = Stage.Holding;
    this.blockingBodies[entity] = undefined;
    this.detour[entity] = Detour.None;
    this.dropRoute(entity);
    if (this.keepNear[entity] === 0) this.end(entity, "arrived");
  }

  /** For one on a way round to this target, which may lead away from it: how far off it was as the way began, unless it has gained ground. Or else Infinity. */
  leadOf(entity: Entity, target: Entity): number {
    const isUnderWay = this.stage[entity] === Stage.Walking || this.stage[entity] === Stage.Crossing;
    const goesRound = isUnderWay && this.target[entity] === this.world.handle(target);
    return goesRound && this.motion.remaining[entity] <= this.leadOnFoot[entity] ? this.leadStraight[entity] : Infinity;
  }

  leastRange(entity: Entity, target: Entity): number {
    return touchingRange(this.bodies.radius, entity, target);
  }

  /** To be called when the waypoint has changed. */
  notePointAfter(entity: Entity): void {
    const points = this.path[entity]?.points;
    const at = (this.waypoint[entity] + 1) * POINT_FIELDS;
    if (!points || at >= points.length) return;
    this.nextX[entity] = points[at];
    this.nextY[entity] = points[at + 1];
    this.nextZ[entity] = points[at + POINT_Z];
    this.nextIsPortal[entity] = +(points[at + POINT_PORTAL] !== 0);
  }

  /** To be called when the waypoint has changed. */
  noteLinkAhead(entity: Entity): void {
    this.linkExit[entity] = 0;
    this.beforeLink[entity] = 0;
    if (!this.portals.hasLinks) return;
    const { points } = this.path[entity] as Path;
    let exit = this.waypoint[entity] + 1;
    while (points[exit * POINT_FIELDS + POINT_PORTAL] === 0) exit++;
    if (exit * POINT_FIELDS >= points.length || !this.portals.mouthsOfLink(points[exit * POINT_FIELDS + POINT_PORTAL]))
      return;
    this.linkExit[entity] = exit;
    this.beforeLink[entity] = metresAlong(points, this.waypoint[entity], exit);
  }

  queryOf(entity: Entity): PathQuery {
    const blockingBodies = this.blockingBodies[entity];
    const range = Math.max(this.range[entity], this.leastRange(entity, this.world.resolve(this.target[entity])));
    const goal = this.goalOf(entity);
    const query = this.agentProfiles.queryTo(entity, goal, range);
    if (this.agentProfiles.isStranded(entity)) {
      const wayOut = this.shores.wayOut(entity, query);
      return blockingBodies ? { ...wayOut, blockingBodies } : wayOut;
    }
    const jam = this.jamMemory.avoided(entity, goal);
    if (jam)
      return {
        ...query,
        blockingBodies: [...(blockingBodies ?? []), ...unpackBodies(jam.bodies)],
        mostCost: jam.mostCost,
      };
    return blockingBodies ? { ...query, blockingBodies } : query;
  }

  dropRoute(entity: Entity): void {
    const ticket = this.ticket[entity];
    if (ticket) this.queue.cancel(ticket);
    this.ticket[entity] = undefined;
    this.asking[entity] = 0;
    this.cruisesUntil[entity] = 0;
    this.path[entity] = undefined;
  }

  /** The route, or the search that has been asked for, is now for the present goal. */
  noteRerouted(entity: Entity): void {
    if (this.goalState[entity] !== Goal.Moved) return;
    this.goalState[entity] = Goal.Rerouted;
    this.reroutedAt[entity] = this.world.tick;
    // If this goal has no path, it is unreachable: no way to it has closed.
    if (this.stage[entity] === Stage.Walking) this.hadPath[entity] = 0;
  }

  override restored(): void {
    for (const entity of this.members()) this.notePointAfter(entity);
  }

  override forget(entity: Entity): void {
    super.forget(entity);
    this.ended[entity * ENDED_FIELDS + 1] = 0;
  }

  protected override added(entity: Entity): void {
    this.motion.add(entity);
    this.outcome[entity] = 0;
    this.index.wake(entity);
    this.goalSurface[entity] = this.transforms.surface[entity];
    this.goalZ[entity] = this.transforms.z[entity];
    this.startedAt[entity] = this.world.tick;
    this.motion.seniority[entity] = this.world.tick;
    this.motion.displaced[entity] = 0;
  }

  protected override removed(entity: Entity): void {
    const outcome = OUTCOMES[this.outcome[entity]];
    // A brain reports its own cancelled moves, but a cancelled order needs an event.
    const failed = outcome === "cancelled" ? this.ordered[entity] === 1 : outcome !== "arrived";
    if (failed && !this.motion.returning[entity])
      this.world.events.emit(moveFailedEvent, entity, DETAILS[this.outcome[entity]]);
    if (!this.motion.returning[entity]) this.noteEnd(entity);
    this.motion.returning[entity] = 0;
    this.dropRoute(entity);
  }

  private setGoal(entity: Entity, { surface, x, y, z }: Place): void {
    this.goalSurface[entity] = surface;
    this.goalX[entity] = x;
    this.goalY[entity] = y;
    this.goalZ[entity] = z;
  }

  private canRedirect(entity: Entity, { target, keepNear, stopOnSight, path, ordered = false }: MoveOptions): boolean {
    if (!this.has[entity] || this.ordered[entity] !== +ordered || target || keepNear || stopOnSight || path)
      return false;
    return !(this.target[entity] || this.keepNear[entity] || this.stopOnSight[entity] || this.motion.returning[entity]);
  }

  /** Keeps the path, the turn in the search queue and the stuck timers. `Routing.reroute` then updates the path. */
  private redirect(entity: Entity, goal: Place, range: number): void {
    const shift = this.overlaps.distance(goal, this.goalOf(entity));
    this.startedAt[entity] = this.world.tick;
    if (shift === 0 && range === this.range[entity]) return;
    if (shift > range) this.abandonGoal(entity);
    this.setGoal(entity, goal);
    this.range[entity] = range;
    this.goalState[entity] = Goal.Moved;
    this.cruisesUntil[entity] = 0;
    const ticket = this.ticket[entity];
    if (!ticket || ticket.result) return;
    this.queue.amend(ticket, this.queryOf(entity));
    this.noteRerouted(entity);
  }

  /** For a new goal that is in another place altogether. To whoever watches, one move ends and another begins. */
  private abandonGoal(entity: Entity): void {
    const { world } = this;
    if (this.ordered[entity]) world.events.emit(moveFailedEvent, entity, DETAILS[OUTCOMES.indexOf("cancelled")]);
    this.noteEnd(entity);
    this.resumeAt[entity] = 0;
    this.failedSearches[entity] = 0;
    this.hadPath[entity] = 0;
    // A goal that jumps in every tick must not keep a blocked walker from ever noticing that it is blocked.
    const hasJustMoved = world.tick - this.reroutedAt[entity] < world.ticks(FRESH_START_SECONDS);
    if (this.goalState[entity] !== Goal.Original && hasJustMoved) return;
    this.milestone[entity] = Infinity;
    this.best[entity] = Infinity;
    this.blockingBodies[entity] = undefined;
    this.detour[entity] = Detour.None;
    this.skirts[entity] = 0;
    this.skirtsUntil[entity] = 0;
  }

  private noteEnd(entity: Entity): void {
    const at = entity * ENDED_FIELDS;
    const hadArrived = this.outcome[entity] === 0 && this.isHolding(entity);
    this.ended[at] = this.world.tick;
    this.ended[at + 1] = 1 + this.outcome[entity] + +hadArrived;
    this.ended[at + 2] = this.goalX[entity];
    this.ended[at + 3] = this.goalY[entity];
    this.ended[at + 4] = this.goalZ[entity];
  }
}
