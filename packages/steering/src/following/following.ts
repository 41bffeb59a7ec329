import {
  Airborne,
  Bodies,
  Crossings,
  type Entity,
  length,
  NO_ENTITY,
  Store,
  Transforms,
  Vitals,
  zeroBytes,
} from "@populace/core";
import { GroundKinds, Navigation } from "@populace/navigation";
import { JamMemory } from "../jam-memory.js";
import { END_METRES, Need, Passed } from "../kernel/heading.js";
import { Pass } from "../kernel/kernel.js";
import { LinkQueues } from "../links/link-queues.js";
import { Motion } from "../motion.js";
import { Passes } from "../passes.js";
import { Goal, Stage, Steering } from "../steering.js";
import { Arrival, SIGHT_SECONDS } from "./arrival.js";
import { Detours } from "./detours.js";
import { Obstacles } from "./obstacles.js";
import { Routing } from "./routing.js";
import { ShortCuts } from "./short-cuts.js";
import { StuckDetector } from "./stuck-detector.js";

/**
 * Turns each move into this tick's desired velocity: a direction along the path, and a speed. A pass on the workers does
 * that for most. This takes the rest, which begin, end, turn a corner or need a path.
 */
export class Following extends Store {
  override readonly savedAs = "following";
  private readonly transforms = this.reads(Transforms);
  private readonly bodies = this.reads(Bodies);
  private readonly vitals = this.reads(Vitals);
  private readonly navigation = this.reads(Navigation);
  private readonly groundKinds = this.reads(GroundKinds);
  private readonly motion = this.writes(Motion);
  private readonly steering = this.writes(Steering);
  private readonly passes = this.writes(Passes);
  private readonly arrival = this.writes(Arrival);
  private readonly routing = this.writes(Routing);
  private readonly stuckDetector = this.writes(StuckDetector);
  private readonly obstacles = this.writes(Obstacles);
  private readonly detours = this.reads(Detours);
  private readonly shortCuts = this.reads(ShortCuts);
  private readonly jamMemory = this.writes(JamMemory);
  private readonly linkQueues = this.writes(LinkQueues);
  private readonly crossings = this.reads(Crossings);
  private readonly airborne = this.reads(Airborne);

  /** The revision of the graph against which every path has been confirmed. */
  private confirmed = 0;
  /** Those that do not cruise in this tick, in serial order. */
  private readonly busy = new Int32Array(this.world.capacity + 1);
  private busyCount = 0;

  run(): void {
    const { steering, passes, busy } = this;
    const { revision } = this.navigation.changes;
    // All stand, until their moves say otherwise.
    zeroBytes(this.motion.gait, this.world.highestEntity + 1);
    if (revision !== this.confirmed) {
      for (const entity of steering.members())
        if (steering.stage[entity] === Stage.Walking) this.routing.confirm(entity);
      this.confirmed = revision;
    }
    if (this.groundKinds.hasAny) this.routing.comeAshore();
    const { listed, marks } = passes.tables;
    const { count } = steering;
    passes.begin();
    listed.set(steering.members());
    // Each is `Need.Unknown`.
    zeroBytes(marks, count);
    passes.run(Pass.Head, count);
    let busyCount = 0;
    for (let i = 0; i < count; i++) {
      const need = marks[i];
      busy[busyCount] = listed[i];
      busyCount += +(need !== Need.Nothing);
      if (need === Need.Following) this.follow(listed[i]);
      else if (need === Need.Obstacles) this.obstacles.clearTheWay(listed[i]);
    }
    this.busyCount = busyCount;
  }

  /** After the bodies have moved: sees whether those that were followed in full are getting anywhere. */
  review(): void {
    this.stuckDetector.review(this.busy.subarray(0, this.busyCount));
  }

  override save(): { confirmed: number } {
    return { confirmed: this.confirmed };
  }

  override restore({ confirmed }: { confirmed: number }): void {
    this.confirmed = confirmed;
  }

  private follow(entity: Entity): void {
    const { steering, routing, world } = this;
    const handle = steering.target[entity];
    const target = handle ? world.resolve(handle) : NO_ENTITY;
    if (!this.vitals.canAct(entity)) {
      steering.end(entity, "incapacitated");
      return;
    }
    // What has been picked up is off the map, and so as good as gone.
    if (handle && !this.transforms.has[target]) {
      steering.end(entity, "targetGone");
      return;
    }
    if (this.crossings.has[entity]) return;
    if (steering.stage[entity] === Stage.Crossing) this.walkOn(entity);
    const { heading } = this.passes.kernel;
    if (target) heading.moveGoal(entity, target);
    const rechecks = heading.rechecks(entity);

    if (this.arrival.isThere(entity, target, rechecks)) {
      this.jamMemory.endWait(entity);
      if (!steering.isHolding(entity)) steering.arrive(entity);
      return;
    }
    if (steering.stage[entity] !== Stage.Walking) {
      if (this.bodies.speed[entity] === 0 || this.airborne.has[entity]) {
        steering.end(entity, "immobile");
        return;
      }
      if (world.tick < steering.resumeAt[entity]) return;
      this.stuckDetector.reset(entity);
      if (steering.asking[entity] === 0) {
        steering.stage[entity] = Stage.Starting;
        routing.start(entity, target);
      }
    } else if (target && rechecks) {
      routing.track(entity, target);
    } else if (steering.goalState[entity] === Goal.Moved) {
      routing.reroute(entity);
    }
    if (steering.asking[entity]) routing.collect(entity);
    if (steering.stage[entity] === Stage.Walking) this.walk(entity, target);
  }

  /** After a link. The map may have changed meanwhile. */
  private walkOn(entity: Entity): void {
    this.steering.stage[entity] = Stage.Walking;
    this.stuckDetector.reset(entity);
    this.routing.confirm(entity);
  }

  private walk(entity: Entity, target: Entity): void {
    const { steering, transforms } = this;
    const { heading } = this.passes.kernel;
    while (!steering.onLastLeg[entity] && this.hasPassed(entity)) {
      const isAtLink = steering.linkExit[entity] === steering.waypoint[entity] + 1;
      const mouth = isAtLink ? this.linkQueues.mouthAhead(entity) : undefined;
      if (mouth) {
        this.linkQueues.standAt(entity, mouth, false);
        return;
      }
      if (!this.routing.advance(entity)) {
        this.routing.restart(entity);
        return;
      }
    }
    const distance = length(steering.wayX[entity] - transforms.x[entity], steering.wayY[entity] - transforms.y[entity]);
    if (steering.onLastLeg[entity] && distance <= END_METRES && this.finish(entity, target, distance)) return;
    if (heading.isOffPath(entity)) this.routing.ask(entity);
    if (heading.head(entity, target) === Need.Obstacles) this.obstacles.clearTheWay(entity);
  }

  private hasPassed(entity: Entity): boolean {
    const { nextX, nextY, nextZ } = this.steering;
    const { heading } = this.passes.kernel;
    const passed = heading.hasPassed(entity);
    return passed === Passed.ShortCut
      ? !this.detours.forbids(entity, nextX[entity], nextY[entity], nextZ[entity]) &&
          this.shortCuts.paysToSkip(entity, heading.isSlowed(entity))
      : passed === Passed.Yes;
  }

  /** At the end of the path. Returns false if the last few centimetres are still needed to be in range. */
  private finish(entity: Entity, target: Entity, distance: number): boolean {
    const { steering, world } = this;
    const exactly = distance < 1e-4;
    if (this.arrival.isThereAtEnd(entity, target, exactly ? 1e-3 : 0)) {
      steering.arrive(entity);
      // It may be in range only through a window; it should not search again in every tick.
      if (steering.isHolding(entity)) steering.resumeAt[entity] = world.tick + world.ticks(SIGHT_SECONDS);
    } else if (exactly) {
      this.routing.restart(entity);
    } else {
      return false;
    }
    return true;
  }
}
