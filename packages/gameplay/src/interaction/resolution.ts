import {
  Airborne,
  Bodies,
  Component,
  type Entity,
  Intent,
  Intents,
  SpatialIndex,
  Transforms,
  Vitals,
} from "@populace/core";
import { Collider, Fixtures } from "@populace/navigation";
import { Motion, Steering } from "@populace/steering";
import { Noises } from "../combat/noises.js";
import { Projectiles } from "../combat/projectiles.js";
import { MeleeWeapons } from "../combat/weapons.js";
import { Doors } from "../doors/doors.js";
import { climbedEvent, priedEvent } from "../events.js";
import { damage } from "../health/health.js";

/** What smashes without a weapon. */
const BARE_DAMAGE = 10;
const BARE_SECONDS = 1;
/** Work broken off for longer than this starts again. A shove in a crowd does not undo it. */
const BREAK_SECONDS = 0.5;

/** Decides what comes of each intent. Its members are those at work on something that takes time. */
export class Resolution extends Component {
  readonly savedAs = "resolution";
  private readonly subject = this.handles("subject");
  private readonly workedTicks = this.integers("workedTicks");
  private readonly workedAt = this.integers("workedAt");

  private readonly vitals = this.reads(Vitals);
  private readonly fixtures = this.reads(Fixtures);
  private readonly airborne = this.reads(Airborne);
  private readonly weapons = this.writes(MeleeWeapons);
  private readonly intents = this.writes(Intents);
  private readonly projectiles = this.writes(Projectiles);
  private readonly doors = this.writes(Doors);
  private readonly noises = this.writes(Noises);
  private readonly bodies = this.writes(Bodies);
  private readonly transforms = this.reads(Transforms);
  private readonly spatialIndex = this.writes(SpatialIndex);
  private readonly collider = this.writes(Collider);
  private readonly steering = this.writes(Steering);
  private readonly motion = this.writes(Motion);

  run(): void {
    this.intents.drain(this.resolve);
  }

  private readonly resolve = (intent: Intent, actor: Entity, target: Entity): void => {
    const { world, fixtures } = this;
    if (!this.vitals.canAct(actor)) return;
    if (intent === Intent.Strike) {
      this.strike(actor, target);
    } else if (intent === Intent.Shoot) {
      this.projectiles.fire(actor, target);
    } else if (intent === Intent.Open) {
      this.doors.open(target, actor);
    } else if (intent === Intent.Smash) {
      this.smash(actor, target);
    } else if (
      intent === Intent.Pry &&
      fixtures.isSolid(target) &&
      this.work(actor, target, fixtures.barrier[target].pryTime)
    ) {
      world.events.emit(priedEvent, actor, { target: world.serial[target] });
      this.noises.clatter(target, fixtures.loudness[target], actor);
      this.doors.open(target, actor);
    } else if (intent === Intent.Climb && this.work(actor, target, fixtures.barrier[target].climbTime)) {
      world.events.emit(climbedEvent, actor, { target: world.serial[target] });
      this.bodies.climbing[actor] = 1;
    }
  };

  private strike(actor: Entity, target: Entity): void {
    const { weapons, airborne } = this;
    if (airborne.has[actor] || airborne.has[target]) return;
    const weapon = weapons.wieldedBy(actor);
    damage(this.world, target, weapons.damage[weapon], actor);
    if (weapons.shove[weapon] > 0) this.shove(actor, target, weapons.shove[weapon]);
  }

  private shove(actor: Entity, target: Entity, metres: number): void {
    const { world } = this;
    const { x, y } = this.transforms;
    const distance = this.transforms.distance(actor, target);
    if (this.bodies.speed[target] === 0 || distance === 0) return;
    this.spatialIndex.wake(target);
    this.collider.slide(
      target,
      ((x[target] - x[actor]) * metres) / distance,
      ((y[target] - y[actor]) * metres) / distance,
    );
    // The straight that it was walking is no longer known to be clear.
    this.steering.cruisesUntil[target] = 0;
    this.motion.pushedAt[target] = world.tick;
  }

  private smash(actor: Entity, target: Entity): void {
    const { weapons } = this;
    const weapon = weapons.wieldedBy(actor);
    const force = weapons.damage[weapon] + weapons.structural[weapon];
    if (force === 0) {
      if (this.work(actor, target, BARE_SECONDS)) damage(this.world, target, BARE_DAMAGE, actor);
    } else if (weapons.isReady(weapon)) {
      weapons.use(weapon);
      damage(this.world, target, force, actor);
    }
  }

  /** Adds a tick of work, and returns whether that finishes it. */
  private work(actor: Entity, target: Entity, seconds: number): boolean {
    const { world } = this;
    const handle = world.handle(target);
    const resumed = this.subject[actor] === handle && world.tick - this.workedAt[actor] <= world.ticks(BREAK_SECONDS);
    this.add(actor);
    this.subject[actor] = handle;
    this.workedAt[actor] = world.tick;
    this.workedTicks[actor] = resumed ? this.workedTicks[actor] + 1 : 1;
    if (this.workedTicks[actor] < world.ticks(seconds)) return false;
    this.remove(actor);
    return true;
  }
}
