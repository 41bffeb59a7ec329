import { Bodies, type Entity, NO_ENTITY, Store, Transforms, Vitals, type World } from "@populace/core";
import {
  AgentProfiles,
  type PathQuery,
  PathQueue,
  type PathResult,
  type PathTicket,
  Rays,
  Terrain,
} from "@populace/navigation";
import { Steering } from "@populace/steering";
import { Blackboard } from "./blackboard.js";
import type { DryRun } from "./explaining/dry-run.js";
import { Forecast } from "./formulas/forecast.js";
import { Keys } from "./keys.js";
import { Status, Verdict } from "./vocabulary.js";

/**
 * The NPC that an operator, condition or query is being run for. A world has one, turned to each NPC in turn, so a
 * definition must not keep it, or anything of its own, between calls.
 */
export class Npc extends Store {
  entity: Entity = NO_ENTITY;
  /** Seconds since this NPC's task was last updated. */
  dt = 0;
  /** Why the running operator failed, as given to `fail`. */
  failure = "failed";
  mistake: string | undefined;
  /** The seconds that the running operator gave to `untilMoveEnds`, or 0. */
  rest = 0;
  /** The path that the plan step under way has asked for. The planner keeps it while it waits. */
  ticket: PathTicket | undefined;
  /** Set while a plan is being made only to explain it. Nothing may then be queued, reported or remembered. */
  dryRun: DryRun | undefined;

  readonly blackboard: Blackboard;
  readonly forecast: Forecast = new Forecast();
  readonly transforms = this.reads(Transforms);
  readonly bodies = this.reads(Bodies);
  readonly vitals = this.reads(Vitals);
  readonly steering = this.reads(Steering);
  readonly agentProfiles = this.reads(AgentProfiles);
  private readonly rays = this.reads(Rays);
  private readonly queue = this.writes(PathQueue);
  private readonly terrain = this.reads(Terrain);

  constructor(world: World) {
    super(world);
    this.blackboard = new Blackboard(world);
  }

  focus(entity: Entity): this {
    this.entity = entity;
    this.blackboard.focus(entity);
    return this;
  }

  /** From 0 up to 1, from this NPC's own stream. */
  random(): number {
    return this.world.random.next(this.entity);
  }

  /** For `update` to return, so that the failure has a reason. `mistake` tells the author, once, what to mend. */
  fail(reason: string, mistake?: string): Status {
    this.mistake = mistake;
    this.failure = reason;
    return Status.Failed;
  }

  /** For `plan` to return, so that a brain which plans each task as its turn comes has a reason to fail with. */
  refuse(reason: string): Verdict {
    this.failure = reason;
    this.dryRun?.remark(`it would fail as ${reason}`);
    return Verdict.Invalid;
  }

  /** For `update` to return when it has nothing to do for so long, unless the NPC's move ends. A brain may skip its updates. */
  untilMoveEnds(seconds = Infinity): Status {
    this.rest = seconds;
    return Status.Running;
  }

  /** From where it really stands, also while planning. */
  canSee(target: Entity, range: number): boolean {
    const { x, y } = this.transforms;
    const { entity } = this;
    return (
      this.transforms.distance(entity, target) <= range &&
      this.rays.canSee(x[entity], y[entity], x[target], y[target], target, entity)
    );
  }

  /** As `canSee`. Unless `seesThroughGlass`, whatever would stop a shot blocks the line too. */
  hasLineOfSight(target: Entity, range: number, seesThroughGlass: boolean): boolean {
    const { x, y } = this.transforms;
    const { entity } = this;
    return (
      this.canSee(target, range) &&
      (seesThroughGlass || this.rays.trace(x[entity], y[entity], x[target], y[target], target, entity) > 1)
    );
  }

  /**
   * For `plan`: asks for a path from where the NPC will be by then. While this gives undefined, `plan` must return
   * `Verdict.Waiting`; it is then called afresh once the answer has come.
   */
  findPath(query: PathQuery): PathResult | undefined {
    if (this.dryRun) return this.dryRun.findPath(this.fromPredictedPlace(query));
    this.ticket ??= this.queue.submit(this.fromPredictedPlace(query));
    return this.ticket.result;
  }

  /** Whether there is a path, which is known with no search and so with no waiting. */
  canReach(x: number, y: number, range: number): boolean {
    return this.queue.isReachable(this.fromPredictedPlace(this.agentProfiles.queryTo(this.entity, x, y, range)));
  }

  /** Withdraws a request that `findPath` made. */
  cancelPath(ticket: PathTicket): void {
    this.queue.cancel(ticket);
  }

  private fromPredictedPlace(query: PathQuery): PathQuery {
    const from = this.blackboard.has(Keys.OwnerCoordinates) && this.blackboard.point(Keys.OwnerCoordinates);
    if (!from) return query;
    return {
      ...query,
      fromX: from.x,
      fromY: from.y,
      grid: this.terrain.gridAt(from.x, from.y)?.index ?? -1,
    };
  }
}
