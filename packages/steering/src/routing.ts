import { Bodies, type Entity, length, Transforms, type World } from "@populace/core";
import {
  Collider,
  Navigation,
  type Path,
  type PathQuery,
  PathQueue,
  POINT_FIELDS,
  POINT_GRID,
  POINT_PORTAL,
  Travellers,
} from "@populace/navigation";
import { crossPortal } from "./crossing.js";
import { Detours } from "./detours.js";
import { Stage, Steering } from "./steering.js";

/** A way that has closed is tried again this often, this many times, in case a door is about to open. */
const RETRY_SECONDS = 0.75;
const RETRIES = 4;
/** A path is searched again once its goal has moved this far, or a quarter of the way left if that is more. */
const GOAL_DRIFT_METRES = 1.5;
/** A path handed in is used only if it starts this near the body. */
const START_DRIFT_METRES = 2;
const STRAIGHT_CHASE_METRES = 30;
/** Lets a body that rests against a wall count as clear of it. */
export const GRAZE_METRES = 0.01;

/** Gets each move a path, and a new one when the map, the goal or the crowd has outdated it. */
export class Routing {
  private readonly transforms: Transforms;
  private readonly bodies: Bodies;
  private readonly collider: Collider;
  private readonly navigation: Navigation;
  private readonly queue: PathQueue;
  private readonly travellers: Travellers;
  private readonly steering: Steering;
  private readonly detours: Detours;

  constructor(private readonly world: World) {
    this.transforms = world.use(Transforms);
    this.bodies = world.use(Bodies);
    this.collider = world.use(Collider);
    this.navigation = world.use(Navigation);
    this.queue = world.use(PathQueue);
    this.travellers = world.use(Travellers);
    this.steering = world.use(Steering);
    this.detours = world.use(Detours);
  }

  start(entity: Entity, target: Entity): void {
    const { steering } = this;
    const offered = steering.path[entity];
    steering.path[entity] = undefined;
    if (steering.asking[entity] || (target && this.goStraight(entity, target))) return;
    if (offered && this.suits(entity, offered)) this.take(entity, offered);
    else this.ask(entity);
  }

  /** Asks for a new path. The body keeps to the one it has meanwhile. */
  ask(entity: Entity): void {
    const { steering } = this;
    if (steering.asking[entity]) return;
    steering.ticket[entity] = this.queue.submit(this.queryOf(entity));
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

  queryOf(entity: Entity): PathQuery {
    const { goalX, goalY, range, plugs } = this.steering;
    const query = this.travellers.queryTo(entity, goalX[entity], goalY[entity], range[entity]);
    return plugs[entity] ? { ...query, plugs: plugs[entity] } : query;
  }

  /** Takes in the answer to `ask`, if it has come. This may end the move. */
  collect(entity: Entity): void {
    const { steering, world } = this;
    const result = steering.ticket[entity]?.result;
    if (!result) return;
    steering.dropRoute(entity);
    if ("path" in result) {
      if (steering.plugs[entity]) this.detours.judge(entity, result.path);
      this.take(entity, result.path);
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
    const { x, y } = this.transforms;
    if (path && !this.navigation.changes.confirm(path, this.steering.waypoint[entity], x[entity], y[entity]))
      this.restart(entity);
  }

  /** Keeps up with a goal that moves. */
  track(entity: Entity, target: Entity): void {
    const { steering } = this;
    if (this.goStraight(entity, target)) return;
    const wasStraight = steering.straight[entity] === 1;
    steering.straight[entity] = 0;
    if (wasStraight || !this.endsNearGoal(entity, steering.path[entity] as Path)) this.ask(entity);
  }

  /** Heads for the path's next point. Returns false if that took a portal which is no longer there. */
  advance(entity: Entity): boolean {
    const { steering } = this;
    const { points } = steering.path[entity] as Path;
    let next = steering.waypoint[entity] + 1;
    const at = next * POINT_FIELDS;
    if (points[at + POINT_PORTAL]) {
      if (!this.navigation.changes.isDocked(points[at + POINT_PORTAL])) return false;
      crossPortal(this.world, entity, points[at], points[at + 1], points[at + POINT_GRID]);
      if (at + POINT_FIELDS < points.length && !points[at + POINT_FIELDS + POINT_PORTAL]) next++;
    }
    this.headFor(entity, points, next);
    return true;
  }

  private take(entity: Entity, path: Path): void {
    const { steering, transforms } = this;
    const { points } = path;
    const walksFirst = points.length > POINT_FIELDS && !points[POINT_FIELDS + POINT_PORTAL];
    steering.path[entity] = path;
    steering.stage[entity] = Stage.Walking;
    steering.hadPath[entity] = 1;
    steering.failedSearches[entity] = 0;
    steering.straight[entity] = 0;
    this.headFor(entity, points, walksFirst ? 1 : 0);
    // It went through a portal while the search was waiting.
    if (points[POINT_GRID] !== transforms.grid[entity]) this.restart(entity);
  }

  private headFor(entity: Entity, points: readonly number[], waypoint: number): void {
    const { steering } = this;
    const first = waypoint * POINT_FIELDS;
    let beyond = 0;
    for (let at = first + POINT_FIELDS; at < points.length; at += POINT_FIELDS) {
      if (points[at + POINT_PORTAL]) continue;
      beyond += length(points[at] - points[at - POINT_FIELDS], points[at + 1] - points[at + 1 - POINT_FIELDS]);
    }
    steering.waypoint[entity] = waypoint;
    steering.wayX[entity] = points[first];
    steering.wayY[entity] = points[first + 1];
    steering.beyond[entity] = beyond;
    steering.onLastLeg[entity] = +(first + POINT_FIELDS === points.length);
  }

  /** An entity in the open needs no search. */
  private goStraight(entity: Entity, target: Entity): boolean {
    const { steering, transforms } = this;
    const { x, y, grid } = transforms;
    if (grid[entity] !== grid[target] || transforms.distance(entity, target) > STRAIGHT_CHASE_METRES) return false;
    if (!this.collider.canWalk(entity, x[target], y[target], this.bodies.radius[entity] - GRAZE_METRES)) return false;
    if (this.detours.forbids(entity, x[target], y[target])) return false;
    if (steering.straight[entity] && steering.path[entity]) return true;
    steering.dropRoute(entity);
    this.take(entity, {
      points: [x[entity], y[entity], grid[entity], 0, x[target], y[target], grid[entity], 0],
      length: transforms.distance(entity, target),
      traveller: this.travellers.of(entity),
      revision: this.navigation.changes.revision,
    });
    steering.straight[entity] = 1;
    return true;
  }

  private suits(entity: Entity, path: Path): boolean {
    const { x, y } = this.transforms;
    return (
      length(path.points[0] - x[entity], path.points[1] - y[entity]) <= START_DRIFT_METRES &&
      path.traveller === this.travellers.of(entity) &&
      this.endsNearGoal(entity, path) &&
      this.navigation.changes.confirm(path, 0, x[entity], y[entity])
    );
  }

  private endsNearGoal(entity: Entity, { points }: Path): boolean {
    const { goalX, goalY, range, beyond } = this.steering;
    const last = points.length - POINT_FIELDS;
    const drift = length(points[last] - goalX[entity], points[last + 1] - goalY[entity]);
    return drift <= Math.max(GOAL_DRIFT_METRES, range[entity], beyond[entity] / 4);
  }
}
