import { type Key, kindOfKey, type Tagged } from "@populace/content";
import {
  asUsage,
  Bodies,
  type Controls,
  Crossings,
  type DetailOf,
  type Entity,
  type EntityId,
  type EntityState,
  type EventDefinition,
  type EventDetail,
  Factions,
  type Fields,
  finite,
  type GamePoint,
  type GameValue,
  Hosted,
  NO_ENTITY,
  type Place,
  placeOf,
  SpatialIndex,
  Store,
  separation,
  Transforms,
  UsageError,
  Vitals,
  type World,
} from "@populace/core";
import {
  AgentProfiles,
  Nearness,
  type PathQuery,
  PathQueue,
  type PathResult,
  type PathTicket,
  Rays,
  Surfaces,
} from "@populace/navigation";
import { Steering } from "@populace/steering";
import { Blackboard } from "../blackboard/blackboard.js";
import { Blackboards } from "../blackboard/blackboards.js";
import { HostValues, valueToGame, valueToWorld } from "../blackboard/host-values.js";
import { Keys } from "../blackboard/keys.js";
import type { ScoreTable } from "../explaining/evidence.js";
import { Forecast } from "../formulas/forecast.js";
import { Hits } from "../hits.js";
import { Trails } from "../trails.js";
import { UnreachableTargets } from "../unreachable-targets.js";
import { HostileIndex } from "../utility/hostile-index.js";
import { type Callee, Scope } from "./callee.js";
import { NO_SECONDS } from "./countdowns.js";
import { emitFromGame } from "./game-events.js";
import { type OperatorRun, OperatorRuns } from "./operator-runs.js";
import type { Status, Verdict } from "./status.js";

const ARRIVAL_METRES = 0.5;

type Method = (...args: unknown[]) => unknown;

/** Collects the values that definitions read, while a plan is made only to explain it. */
export interface DryRunNotes {
  remark(text: string): void;
  /** Answers at once, and leaves the queue of searches alone. */
  findPath(query: PathQuery): PathResult;
  scored(sources: readonly Tagged[], table: ScoreTable): void;
}

/**
 * The NPC that a definition is being run for. A world has one, pointed at each NPC in turn, so a definition must not keep it.
 * `id`, `position`, `get`, `set`, `entity`, `moveTo`, `emit` and `simulation` are in the game's units and ids. The rest,
 * which costs no conversion, is in tiles and bitECS's ids.
 */
export class Npc<State = unknown> extends Store {
  eid: Entity = NO_ENTITY;
  /** The entity that a consideration is scoring. */
  candidate: Entity = NO_ENTITY;
  /** What the game can ask of the world. An operator may also change it, and those changes are made as the tick ends. */
  simulation!: Controls;
  /** Seconds since this NPC's task was last updated. */
  dt = 0;
  /** Why the running operator failed, as given to `fail`. */
  failure = "failed";
  mistake: string | undefined;
  /** The seconds that the running operator gave to `untilMoveEnds`, or 0. */
  rest = 0;
  /** The key that the running operator gave to `countDown`, if it did. */
  countdown: Key | undefined;
  /** The path that the plan step under way has asked for. The planner keeps it while it waits. */
  ticket: PathTicket | undefined;
  /** Set while a plan is being made only to explain it. Nothing may then be queued, reported or remembered. */
  dryRun: DryRunNotes | undefined;

  readonly blackboard: Blackboard;
  readonly forecast: Forecast = new Forecast();
  readonly transforms = this.reads(Transforms);
  readonly bodies = this.reads(Bodies);
  readonly vitals = this.reads(Vitals);
  readonly steering = this.writes(Steering);
  readonly agentProfiles = this.reads(AgentProfiles);
  readonly factions = this.reads(Factions);
  readonly index = this.reads(SpatialIndex);
  readonly hostiles = this.reads(HostileIndex);
  readonly unreachableTargets = this.writes(UnreachableTargets);
  readonly crossings = this.reads(Crossings);
  readonly trails = this.reads(Trails);
  readonly hits = this.reads(Hits);
  readonly hosted = this.reads(Hosted);
  readonly runs = this.writes(OperatorRuns);
  readonly blackboards = this.writes(Blackboards);
  private readonly values = this.reads(HostValues);
  private readonly nearness = this.reads(Nearness);
  private scope: Scope = Scope.None;
  /** The name of the operator that is acting. */
  private operator = "";
  /** How a move ended that `moveTo` has begun again in this call. An operator that repeats `moveTo` must still see it. */
  private lastOutcome: string | undefined;
  private readonly rays = this.reads(Rays);
  private readonly queue = this.writes(PathQueue);
  private readonly surfaces = this.reads(Surfaces);

  constructor(world: World) {
    super(world);
    this.blackboard = new Blackboard(world);
  }

  focus(entity: Entity): this {
    this.eid = entity;
    this.blackboard.focus(entity);
    return this;
  }

  /** Calls a function of a definition that only looks or predicts, with the stores that it uses. */
  ask(scope: Scope, { definition, uses }: Callee, method: CallableFunction, fields: object, third?: unknown): unknown {
    const outer = this.scope;
    this.scope = scope;
    try {
      return (method as Method).call(definition, this.world.stores.bind(fields, uses), this, third);
    } finally {
      this.scope = outer;
    }
  }

  /** As `ask`, for an operator's `start`, `update` or `stop`. */
  act(callee: Callee, method: CallableFunction, fields: object, third?: unknown): unknown {
    const outer = this.operator;
    this.operator = callee.name;
    this.lastOutcome = undefined;
    try {
      return this.ask(Scope.Acts, callee, method, fields, third);
    } finally {
      this.operator = outer;
      this.lastOutcome = undefined;
    }
  }

  get id(): EntityId {
    return this.hosted.idOf(this.eid);
  }

  /** Where it is or, in a plan, will be by then. */
  get position(): GamePoint {
    return this.toGame(this.blackboard.point(Keys.OwnerCoordinates) as Place);
  }

  /** Seconds since the world began. */
  get time(): number {
    return this.world.time;
  }

  /** This run's own. It is saved, and shown by `why` and `inspect`. */
  get state(): State {
    return this.runs.of(this.eid, this.acting("state"))?.state as State;
  }

  /** `moving`, `arrived` or why its last move failed. */
  get move(): string {
    return this.lastOutcome ?? this.steering.outcomeOf(this.eid) ?? "moving";
  }

  get<T>(key: Key<T>): T | undefined;
  get(name: string): GameValue | undefined;
  get(given: Key | string): unknown {
    const { blackboard, hosted } = this;
    const key = typeof given === "string" ? this.blackboards.keys.find(given) : checkKey(given);
    if (key === undefined) return undefined;
    const kind = kindOfKey(key);
    if (kind === "entity") return blackboard.entity(key) ? hosted.idOf(blackboard.entity(key)) : undefined;
    const point = kind === "coordinates" ? blackboard.point(key) : undefined;
    if (point) return this.toGame(point);
    const value = blackboard.get(key);
    if (kind === "any") return valueToGame(hosted.space, this.values.toHost(value));
    return typeof value === (kind === "text" ? "string" : kind) ? value : undefined;
  }

  /** In `plan`, what is set is a prediction. */
  set<T>(key: Key<T>, value: NoInfer<T> | undefined): void;
  set(name: string, value: GameValue | undefined): void;
  set(key: Key | string, value: unknown): void {
    const { keys } = this.blackboards;
    if (this.scope === Scope.Looks) throw new UsageError("only an operator may set a key");
    const name = typeof key === "string" ? key : keys.name(checkKey(key));
    const isEntity = typeof key !== "string" && kindOfKey(key) === "entity" && value !== undefined;
    const given = valueToWorld(
      this.hosted.space,
      name,
      isEntity ? { entity: value as EntityId } : (value as GameValue),
    );
    this.blackboard.set(keys.slot(name), this.values.fromHost(name, given));
  }

  entity(id: EntityId): EntityState | undefined {
    return this.simulation.entity(id);
  }

  /** Adds a remark to what `why` says of this condition or task. */
  explain(text: string): void {
    if (this.scope === Scope.Acts) this.currentRun("explain").remark = String(text);
    else this.dryRun?.remark(String(text));
  }

  /** The move ends with the operator. It may be called in every update, as in a chase. */
  moveTo(point: GamePoint, within?: number): void {
    const { steering, eid, hosted } = this;
    const { x, y, z } = hosted.space.toWorld(point, "the goal of moveTo");
    const range = within === undefined ? ARRIVAL_METRES : finite(within, "within") / hosted.space.scale;
    if (range < 0) throw new UsageError("within must be 0 or more");
    const run = this.currentRun("moveTo");
    const outcome = run.goal && steering.outcomeOf(eid);
    const goal = asUsage(hosted.space, () => this.surfaces.locate(x, y, z, this.transforms.surface[eid]));
    const shift = run.goal ? separation(x - run.goal[0], y - run.goal[1], goal.z - (run.goal[2] ?? goal.z)) : Infinity;
    run.hasMoved = true;
    run.goal = this.surfaces.overlaps.tupleOf(goal);
    this.lastOutcome = undefined;
    if (outcome === "arrived" && this.isAt(goal, range)) return;
    // A move can arrive out of range when a crowd blocks the goal. That outcome holds only for the very same goal.
    if (outcome !== "cancelled" && shift <= (outcome === "arrived" ? 0 : ARRIVAL_METRES)) this.lastOutcome = outcome;
    steering.moveTo(eid, goal, { range });
  }

  emit<F extends Fields>(event: EventDefinition<string, F>, detail?: NoInfer<DetailOf<F>>): void;
  emit(type: string, detail?: EventDetail): void;
  emit(event: EventDefinition | string, detail: object = {}): void {
    this.acting("emit");
    emitFromGame(this.hosted, event, this.eid, detail as EventDetail);
  }

  /** Throws outside an operator's `start`, `update` and `stop`. Returns that operator's name. */
  acting(what: string): string {
    if (this.scope === Scope.Acts) return this.operator;
    throw new UsageError(`${what} is only for an operator's start, update and stop`);
  }

  /** From 0 up to 1, from this NPC's own stream. */
  random(): number {
    if (this.scope === Scope.Looks) throw new UsageError("only an operator may draw a random number");
    return this.world.random.next(this.eid);
  }

  /** For `update` to return, so that the failure has a reason. `mistake` tells the author, once, what to mend. */
  fail(reason: string, mistake?: string): "failed" {
    this.mistake = mistake;
    this.failure = String(reason);
    return "failed";
  }

  /** For `plan` to return, so that a brain which plans each task as its turn comes has a reason to fail with. */
  refuse(reason: string): Verdict {
    this.failure = reason;
    this.dryRun?.remark(`it would fail as ${reason}`);
    return false;
  }

  /** For `update` to return when it has nothing to do for so long, unless the NPC's move ends. A brain may skip its updates. */
  untilMoveEnds(seconds = Infinity): Status {
    this.rest = seconds;
    return "running";
  }

  /**
   * All of an `update` that only waits: takes `dt` off the seconds under a key, and is done when none are left. A brain
   * may leave the counting to `Countdowns`, and skip the updates until then.
   */
  countDown(key: Key): Status {
    const left = this.blackboard.number(key) - this.dt;
    if (!(left > NO_SECONDS)) return "done";
    this.blackboard.set(key, left);
    this.countdown = key;
    return "running";
  }

  /** From where it really stands, also while planning. */
  canSee(target: Entity, range: number): boolean {
    const { eid } = this;
    return this.transforms.distance(eid, target) <= range && this.rays.sees(eid, target);
  }

  /** As `canSee`. Unless `seesThroughGlass`, whatever would stop a shot blocks the line too. */
  hasLineOfSight(target: Entity, range: number, seesThroughGlass: boolean): boolean {
    const { eid } = this;
    return this.canSee(target, range) && (seesThroughGlass || this.rays.reaches(eid, target));
  }

  /**
   * For `plan`: asks for a path from where the NPC will be by then. While this gives undefined, `plan` must return
   * `"waiting"`; it is then called afresh once the answer has come.
   */
  findPath(query: PathQuery): PathResult | undefined {
    if (this.dryRun) return this.dryRun.findPath(this.fromPredictedPlace(query));
    this.ticket ??= this.queue.submit(this.fromPredictedPlace(query));
    return this.ticket.result;
  }

  /** Whether there is a path, which is known with no search and so with no waiting. */
  canReach(goal: Place, range: number): boolean {
    return this.queue.isReachable(this.fromPredictedPlace(this.agentProfiles.queryTo(this.eid, goal, range)));
  }

  /** Withdraws a request that `findPath` made. */
  cancelPath(ticket: PathTicket): void {
    this.queue.cancel(ticket);
  }

  private toGame({ x, y, z }: Place): GamePoint {
    return this.hosted.space.toGame(x, y, this.surfaces.overlaps.hasHeights ? z : undefined);
  }

  private currentRun(what: string): OperatorRun {
    const operator = this.acting(what);
    return this.runs.of(this.eid, operator) ?? this.runs.begin(this.eid, operator);
  }

  private isAt(goal: Place, range: number): boolean {
    const here = this.transforms.placeOf(this.eid);
    return this.nearness.isNear(this.eid, here, goal, range, NO_ENTITY) && this.rays.trace(here, goal) > 1;
  }

  private fromPredictedPlace(query: PathQuery): PathQuery {
    const from = this.blackboard.has(Keys.OwnerCoordinates) && this.blackboard.point(Keys.OwnerCoordinates);
    return from ? { ...query, from: placeOf(from) } : query;
  }
}

function checkKey(key: Key): Key {
  if (typeof key === "number") return key;
  throw new UsageError("a key is a name, or a field that was declared with field.key or field.output");
}
