import type { Entity, World, WorldEvent } from "@populace/core";
import { type Detector, LOOK_SECONDS } from "./detector.js";
import { attackRate } from "./detectors/attack-rate.js";
import { blast } from "./detectors/blast.js";
import { blocking } from "./detectors/blocking.js";
import { following } from "./detectors/following.js";
import { illegalTarget } from "./detectors/illegal-target.js";
import { inReach } from "./detectors/in-reach.js";
import { missedBlows, missedShots } from "./detectors/misses.js";
import { jitter, stuck } from "./detectors/movement.js";
import { planFlapping } from "./detectors/plan-flapping.js";
import { queueing } from "./detectors/queueing.js";
import { targetFlapping } from "./detectors/target-flapping.js";
import { underFire } from "./detectors/under-fire.js";
import { Histories, OBSERVED_EVENTS } from "./histories.js";
import type { History } from "./history.js";
import type { Fault } from "./kinds.js";
import { Scene } from "./scene.js";

const DETECTORS: readonly Detector[] = [
  underFire,
  inReach,
  attackRate,
  missedBlows,
  missedShots,
  illegalTarget,
  targetFlapping,
  blast,
  blocking,
  following,
  queueing,
  stuck,
  jitter,
  planFlapping,
];

export interface SeenFault extends Fault {
  readonly entity: Entity;
}

/** Watches a world for faults in its NPCs' behaviour. Watching does not change the run. */
export class FaultMonitor {
  readonly scene: Scene;
  private readonly histories: Histories;
  /** For each body, the function that each of `DETECTORS` gave for it. */
  private readonly checks = new WeakMap<History, (() => Fault | undefined)[]>();
  private readonly events: WorldEvent[] = [];

  constructor(private readonly world: World) {
    this.scene = new Scene(world);
    this.histories = new Histories(this.scene);
    world.events.listen((event) => this.events.push(event), OBSERVED_EVENTS);
  }

  /** Call it after every tick. A fault that goes on is given again and again. */
  update(): SeenFault[] {
    const { world, histories } = this;
    histories.update(this.events);
    this.events.length = 0;
    const isLook = world.tick % world.ticks(LOOK_SECONDS) === 0;
    if (isLook) for (const history of histories.all()) history.addPose();
    const faults: SeenFault[] = [];
    for (const history of histories.all()) {
      const hasNews = history.newEvents.length + history.newAttacks.length > 0 || history.newBlast !== undefined;
      if (!isLook && !hasNews) continue;
      for (const [index, check] of this.checksOf(history).entries()) {
        const fault = (DETECTORS[index].runs === "onLook" ? isLook : hasNews) ? check() : undefined;
        if (fault) faults.push({ ...fault, entity: history.entity });
      }
    }
    return faults;
  }

  private checksOf(history: History): (() => Fault | undefined)[] {
    const checks =
      this.checks.get(history) ?? DETECTORS.map((detector) => detector.watch(history, this.scene, this.histories));
    this.checks.set(history, checks);
    return checks;
  }
}
