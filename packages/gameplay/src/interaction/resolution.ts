import { Hits } from "@populace/behavior";
import {
  Airborne,
  Bodies,
  Component,
  defineSystem,
  type Entity,
  Intent,
  Intents,
  SpatialIndex,
  type StoresOf,
  Transforms,
  Vitals,
  type World,
} from "@populace/core";
import { Collider, Fixtures } from "@populace/navigation";
import { Motion, Steering } from "@populace/steering";
import { Noises } from "../combat/noises.js";
import { Projectiles } from "../combat/projectiles.js";
import { MeleeWeapons } from "../combat/weapons.js";
import { Doors } from "../doors/doors.js";
import { climbedEvent, priedEvent } from "../events.js";
import { HealthRules } from "../health/health.js";

/** The damage, and the seconds between blows, of smashing without a weapon. */
const BARE_DAMAGE = 10;
const BARE_SECONDS = 1;
/** Work that is interrupted for longer than this starts again. A shove in a crowd does not undo it. */
const BREAK_SECONDS = 0.5;

/** How far NPCs have got with prying, climbing or smashing by hand. */
export class WorkProgress extends Component {
  readonly savedAs = "resolution";
  private readonly subject = this.handles("subject");
  private readonly workedTicks = this.integers("workedTicks");
  private readonly workedAt = this.integers("workedAt");

  /** Adds a tick of work, and returns whether that finishes it. */
  work(actor: Entity, target: Entity, seconds: number): boolean {
    const { world } = this;
    const handle = world.handle(target);
    const isResumed = this.subject[actor] === handle && world.tick - this.workedAt[actor] <= world.ticks(BREAK_SECONDS);
    this.add(actor);
    this.subject[actor] = handle;
    this.workedAt[actor] = world.tick;
    this.workedTicks[actor] = isResumed ? this.workedTicks[actor] + 1 : 1;
    if (this.workedTicks[actor] < world.ticks(seconds)) return false;
    this.remove(actor);
    return true;
  }
}

const reads = { airborne: Airborne };
const writes = {
  vitals: Vitals,
  fixtures: Fixtures,
  transforms: Transforms,
  intents: Intents,
  progress: WorkProgress,
  weapons: MeleeWeapons,
  health: HealthRules,
  hits: Hits,
  projectiles: Projectiles,
  doors: Doors,
  noises: Noises,
  bodies: Bodies,
  index: SpatialIndex,
  collider: Collider,
  steering: Steering,
  motion: Motion,
};
type Stores = StoresOf<typeof reads & typeof writes>;

/** Carries out what lower packages and operators have only stated as intents. */
export const intentsSystem = defineSystem({
  name: "intents",
  phase: "rules",
  reads,
  writes,
  update: (stores, world) =>
    stores.intents.drain((intent, actor, target) => resolve(stores, world, intent, actor, target)),
});

function resolve(stores: Stores, world: World, intent: Intent, actor: Entity, target: Entity): void {
  const { vitals, fixtures, progress, doors } = stores;
  if (!vitals.canAct(actor)) return;
  if (intent === Intent.Strike) strike(stores, world, actor, target);
  else if (intent === Intent.Shoot) stores.projectiles.fire(actor, target);
  else if (intent === Intent.Open) doors.open(target, actor);
  else if (intent === Intent.Smash) smash(stores, actor, target);
  else if (intent === Intent.Pry) {
    if (!fixtures.isSolid(target) || !progress.work(actor, target, fixtures.barrier[target].pryTime)) return;
    world.events.emit(priedEvent, actor, { target: world.serial[target] });
    stores.noises.clatter(target, fixtures.loudness[target], actor);
    doors.open(target, actor);
  } else if (intent === Intent.Climb && progress.work(actor, target, fixtures.barrier[target].climbTime)) {
    world.events.emit(climbedEvent, actor, { target: world.serial[target] });
    stores.bodies.climbing[actor] = 1;
  }
}

function strike(stores: Stores, world: World, actor: Entity, target: Entity): void {
  const { weapons, airborne, transforms } = stores;
  if (airborne.has[actor] || airborne.has[target]) return;
  const weapon = weapons.wieldedBy(actor);
  stores.hits.answer(actor);
  stores.health.damage(target, weapons.damage[weapon], actor, "melee");
  // One that can strike back from where it stands has no need of cover.
  if (transforms.distance(actor, target) <= weapons.range[target]) stores.hits.answer(target);
  const shove = weapons.shove[weapon];
  const distance = shove > 0 && stores.bodies.speed[target] > 0 ? transforms.distance(actor, target) : 0;
  if (distance === 0) return;
  const { x, y } = transforms;
  stores.index.wake(target);
  stores.collider.slide(
    target,
    ((x[target] - x[actor]) * shove) / distance,
    ((y[target] - y[actor]) * shove) / distance,
  );
  // The straight that the target was walking is no longer known to be clear.
  stores.steering.cruisesUntil[target] = 0;
  stores.motion.pushedAt[target] = world.tick;
}

function smash({ weapons, progress, health }: Stores, actor: Entity, target: Entity): void {
  const weapon = weapons.wieldedBy(actor);
  const force = weapons.damage[weapon] + weapons.structural[weapon];
  const isDue = force === 0 ? progress.work(actor, target, BARE_SECONDS) : weapons.tryUse(weapon);
  if (isDue) health.damage(target, force || BARE_DAMAGE, actor, "melee");
}
