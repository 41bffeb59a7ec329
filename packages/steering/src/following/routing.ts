import {
  Bodies,
  Crossings,
  type Entity,
  length,
  Overlaps,
  type Place,
  Store,
  separationOf,
  Transforms,
} from "@populace/core";
import {
  AgentProfiles,
  Collider,
  LINE_RADIUS,
  metresAlong,
  Navigation,
  type Path,
  PathQueue,
  POINT_FIELDS,
  POINT_PORTAL,
  POINT_SURFACE,
  POINT_Z,
  placeAlong,
} from "@populace/navigation";
import { END_METRES, GRAZE_METRES } from "../kernel/heading.js";
import { Goal, Stage, Steering } from "../steering.js";
import { Detours } from "./detours.js";
import { isWayOut } from "./shores.js";
import { ShortCuts } from "./short-cuts.js";

/** A way that has closed is tried again this often, this many times, in case a door is about to open. */
const RETRY_SECONDS = 0.75;
const RETRIES = 4;
/** A path is searched again once its goal has moved this far, or a quarter of the way left if that is more. */
const GOAL_DRIFT_METRES = 1.5;
/** A path handed in is used only if it starts this near the body. */
const START_DRIFT_METRES = 2;
const STRAIGHT_CHASE_METRES = 30;
/** A move this short needs no search if nothing is in the way. A chase that keeps catching up is made of such moves. */
const SHORT_MOVE_METRES = 1;
/** A target has gained ground once the walk to it is this much longer than it has been. */
const GAINED_METRES = 5;
/** A point goal that keeps moving is searched for at most this often. */
const REROUTE_SECONDS = 0.25;
/** It needs no search while it is in a clear line from the path's end, and within this share of the way left. */
const REROUTE_DRIFT_SHARE = 0.1;

/** Gets each move a path, and a new one when the map, the goal or the crowd has outdated it. */
export class Routing extends Store {
  private readonly transforms = this.reads(Transforms);
  private readonly crossings = this.reads(Crossings);
  private readonly bodies = this.reads(Bodies);
  private readonly collider = this.reads(Collider);
  private readonly navigation = this.reads(Navigation);
  private readonly queue = this.writes(PathQueue);
  private readonly agentProfiles = this.reads(AgentProfiles);
  private readonly steering = this.writes(Steering);
  private readonly detours = this.writes(Detours);
  private readonly shortCuts = this.reads(ShortCuts);
  private readonly overlaps = this.reads(Overlaps);

  start(entity: Entity, target: Entity): void {
    const { steering } = this;
    const offered = steering.path[entity];
    steering.path[entity] = undefined;
    if (steering.asking[entity] || (target && this.goStraight(entity, target))) return;
    if (offered && this.suits(entity, offered)) this.take(entity, offered);
    else if (target || !this.isShort(entity) || !this.walkStraight(entity)) this.ask(entity);
  }

  /** Asks for a new path. The body keeps to the one it has meanwhile. */
  ask(entity: Entity): void {
    const { steering } = this;
    if (steering.asking[entity]) return;
    steering.ticket[entity] = this.queue.submit(steering.queryOf(entity));
    steering.noteRerouted(entity);
    steering.asking[entity] = 1;
    steering.cruisesUntil[entity] = 0;
  }

  /** Gives up the path, and stands until there is another. */
  restart(entity: Entity): void {
    this.steering.stage[entity] = Stage.Starting;
    this.steering.cruisesUntil[entity] = 0;
    this.steering.path[entity] = undefined;
    this.ask(entity);
  }

  /** Takes in the answer to `ask`, if it has come. This may end the move. */
  collect(entity: Entity): void {
    const { steering, world } = this;
    const ticket = steering.ticket[entity];
    const result = ticket?.result;
    if (!result) return;
    if (ticket.query.mostCost !== undefined) {
      this.detours.noteWayRoundJam(entity, "path" in result);
      if (!("path" in result)) {
        this.stayInQueue(entity);
        return;
      }
    }
    steering.dropRoute(entity);
    if ("path" in result) {
      if (steering.blockingBodies[entity]) this.detours.checkPath(entity, result.path);
      this.take(entity, result.path);
      return;
    }
    // That answer was for an earlier goal.
    if (steering.goalState[entity] === Goal.Moved && this.queue.isReachable(steering.queryOf(entity))) {
      this.restart(entity);
      return;
    }
    const failures = ++steering.failedSearches[entity];
    const { nextRebuild } = this.navigation;
    steering.stage[entity] = Stage.Retrying;
    if (steering.hadPath[entity]) {
      steering.resumeAt[entity] = world.tick + world.ticks(RETRY_SECONDS);
      if (failures > RETRIES) steering.end(entity, "blocked");
    } else if (failures === 1 && nextRebuild >= 0) {
      // The search saw an old map, and the way may just have been opened.
      steering.resumeAt[entity] = nextRebuild;
    } else {
      steering.end(entity, "unreachable");
    }
  }

  /** After a change to the graph: drops the path if the change lies on what is left of it. */
  confirm(entity: Entity): void {
    const path = this.steering.path[entity];
    if (path && !this.navigation.changes.confirm(path, this.steering.waypoint[entity], this.transforms.placeOf(entity)))
      this.restart(entity);
  }

  /** Those that have got off ground which they keep off now look for their way from there. */
  comeAshore(): void {
    const { steering } = this;
    for (const entity of steering.members()) {
      const isWading = steering.stage[entity] === Stage.Walking && isWayOut(steering.path[entity]);
      if (isWading && !this.agentProfiles.isStranded(entity)) this.restart(entity);
    }
  }

  /** Keeps up with a goal that moves. */
  track(entity: Entity, target: Entity): void {
    const { steering } = this;
    steering.leadOnFoot[entity] = Math.min(steering.leadOnFoot[entity], this.wayLeft(entity) + GAINED_METRES);
    if (this.goStraight(entity, target)) return;
    const wasStraight = steering.straight[entity] === 1;
    steering.straight[entity] = 0;
    if (wasStraight || !this.endsNearGoal(entity, steering.path[entity] as Path)) this.ask(entity);
  }

  /** Keeps up with a point goal that has been moved. The body walks on along its path until there is a better one. */
  reroute(entity: Entity): void {
    const { steering, world } = this;
    if (this.walkStraight(entity) || world.tick - steering.reroutedAt[entity] < world.ticks(REROUTE_SECONDS)) return;
    if (!this.leadsTowardsGoal(entity, steering.path[entity] as Path)) this.ask(entity);
  }

  /** Heads for the path's next point. Returns false if that took a portal which is no longer there. */
  advance(entity: Entity): boolean {
    const { steering } = this;
    const path = steering.path[entity] as Path;
    const next = steering.waypoint[entity] + 1;
    const portal = path.points[next * POINT_FIELDS + POINT_PORTAL];
    if (portal) {
      if (!this.navigation.changes.isDocked(portal)) return false;
      steering.crossPortal(entity, placeAlong(path, next));
    }
    this.passWaypoint(entity);
    return true;
  }

  /** For a walker that has just set off along the link after its waypoint. */
  passLink(entity: Entity): void {
    const { steering } = this;
    const path = steering.path[entity];
    // A search that it is waiting for starts on the wrong side.
    if (steering.asking[entity] && steering.goalState[entity] === Goal.Rerouted)
      steering.goalState[entity] = Goal.Moved;
    steering.dropRoute(entity);
    steering.path[entity] = path;
    this.passWaypoint(entity);
    steering.stage[entity] = Stage.Crossing;
  }

  private passWaypoint(entity: Entity): void {
    const { steering } = this;
    const { points } = steering.path[entity] as Path;
    let next = steering.waypoint[entity] + 1;
    const at = next * POINT_FIELDS;
    // It need not walk to where it comes out.
    if (points[at + POINT_PORTAL] && points[at + POINT_FIELDS + POINT_PORTAL] === 0) next++;
    this.headFor(entity, points, next, steering.beyond[entity] - metresAlong(points, steering.waypoint[entity], next));
  }

  /** With no way round a jam, it keeps the path that it has, if that still leads to the goal. */
  private stayInQueue(entity: Entity): void {
    const { steering } = this;
    const path = steering.path[entity];
    steering.dropRoute(entity);
    steering.path[entity] = path;
    if (!path || !this.endsNearGoal(entity, path)) this.ask(entity);
  }

  private take(entity: Entity, path: Path): void {
    const { steering, transforms } = this;
    const { points } = path;
    const walksFirst = points.length > POINT_FIELDS && !points[POINT_FIELDS + POINT_PORTAL];
    const isRedirected = steering.goalState[entity] !== Goal.Original && steering.stage[entity] === Stage.Walking;
    const before = isRedirected ? this.wayLeft(entity) : 0;
    steering.path[entity] = path;
    steering.stage[entity] = Stage.Walking;
    if (!isWayOut(path)) steering.hadPath[entity] = 1;
    steering.failedSearches[entity] = 0;
    steering.straight[entity] = 0;
    // It must not brake for a shore as for its goal.
    const inland = isWayOut(path) ? separationOf(placeAlong(path, -1), steering.goalOf(entity)) : 0;
    const beyond = metresAlong(points, +walksFirst, points.length / POINT_FIELDS - 1) + inland;
    this.headFor(entity, points, +walksFirst, beyond);
    if (isRedirected) {
      // What the goal does is neither progress nor setback.
      const added = this.wayLeft(entity) - before;
      steering.milestone[entity] += added;
      steering.best[entity] += added;
    }
    if (steering.target[entity]) this.noteLead(entity);
    // It went through a portal while the search was waiting.
    if (points[POINT_SURFACE] !== transforms.surface[entity]) this.restart(entity);
  }

  private noteLead(entity: Entity): void {
    const { leadStraight, leadOnFoot } = this.steering;
    const straight = this.transforms.distanceTo(entity, this.steering.goalOf(entity));
    const onFoot = this.wayLeft(entity);
    if (straight > leadStraight[entity] && onFoot < leadOnFoot[entity]) return;
    leadStraight[entity] = straight;
    leadOnFoot[entity] = onFoot + END_METRES;
  }

  private headFor(entity: Entity, points: readonly number[], waypoint: number, beyond: number): void {
    const { steering } = this;
    const first = waypoint * POINT_FIELDS;
    const isLast = first + POINT_FIELDS === points.length;
    steering.waypoint[entity] = waypoint;
    steering.wayX[entity] = points[first];
    steering.wayY[entity] = points[first + 1];
    steering.wayZ[entity] = points[first + POINT_Z];
    steering.beyond[entity] = isLast && !isWayOut(steering.path[entity]) ? 0 : Math.max(0, beyond);
    steering.onLastLeg[entity] = +isLast;
    steering.notePointAfter(entity);
    steering.noteLinkAhead(entity);
  }

  /** An entity in the open needs no search. */
  private goStraight(entity: Entity, target: Entity): boolean {
    const { steering, transforms } = this;
    const place = this.crossings.footingOf(target);
    if (transforms.surface[entity] !== place.surface || !this.isInTheOpen(entity, place)) return false;
    if (steering.straight[entity] && steering.path[entity]) return true;
    this.takeLine(entity, place);
    steering.straight[entity] = 1;
    return true;
  }

  /** A point in the open needs no search either. */
  private walkStraight(entity: Entity): boolean {
    const goal = this.steering.goalOf(entity);
    if (this.overlaps.separates(this.transforms.surface[entity], goal.surface)) return false;
    if (!this.isInTheOpen(entity, goal)) return false;
    this.steering.noteRerouted(entity);
    this.takeLine(entity, goal);
    return true;
  }

  private isShort(entity: Entity): boolean {
    const { goalX, goalY, range } = this.steering;
    return this.distanceTo(entity, goalX[entity], goalY[entity]) <= range[entity] + SHORT_MOVE_METRES;
  }

  private isInTheOpen(entity: Entity, place: Place): boolean {
    const { x, y, z } = place;
    return (
      this.distanceTo(entity, x, y) <= STRAIGHT_CHASE_METRES &&
      this.collider.canWalk(entity, x, y, z, this.bodies.radius[entity] - GRAZE_METRES) &&
      !this.detours.forbids(entity, x, y, z) &&
      this.shortCuts.isCheapLine(entity, place)
    );
  }

  private takeLine(entity: Entity, to: Place): void {
    const { x, y, z, surface } = this.transforms;
    this.steering.dropRoute(entity);
    this.take(entity, {
      points: [x[entity], y[entity], surface[entity], 0, z[entity], to.x, to.y, surface[entity], 0, to.z],
      length: this.distanceTo(entity, to.x, to.y),
      agent: this.agentProfiles.of(entity),
      revision: this.navigation.changes.revision,
    });
  }

  private distanceTo(entity: Entity, x: number, y: number): number {
    return length(x - this.transforms.x[entity], y - this.transforms.y[entity]);
  }

  private wayLeft(entity: Entity): number {
    const { wayX, wayY, beyond } = this.steering;
    return this.distanceTo(entity, wayX[entity], wayY[entity]) + beyond[entity];
  }

  /** Whether a path to an earlier goal is still nearly as good as a new one. */
  private leadsTowardsGoal(entity: Entity, path: Path): boolean {
    const [end, goal] = [placeAlong(path, -1), this.steering.goalOf(entity)];
    const isNear = this.overlaps.distance(end, goal) <= REROUTE_DRIFT_SHARE * this.wayLeft(entity);
    return isNear && this.collider.isClearFrom(end, goal.x, goal.y, goal.z, LINE_RADIUS, entity);
  }

  private suits(entity: Entity, path: Path): boolean {
    return (
      this.transforms.distanceTo(entity, placeAlong(path, 0)) <= START_DRIFT_METRES &&
      !this.detours.jamAvoidedBy(entity) &&
      !isWayOut(path) &&
      path.agent === this.agentProfiles.of(entity) &&
      this.endsNearGoal(entity, path) &&
      this.navigation.changes.confirm(path, 0, this.transforms.placeOf(entity))
    );
  }

  private endsNearGoal(entity: Entity, path: Path): boolean {
    const { steering } = this;
    const drift = this.overlaps.distance(placeAlong(path, -1), steering.goalOf(entity));
    return drift <= Math.max(GOAL_DRIFT_METRES, steering.range[entity], steering.beyond[entity] / 4);
  }
}
