import { Hits } from "@populace/behavior";
import {
  Attention,
  Component,
  Detail,
  type Entity,
  Factions,
  HostHealth,
  Life,
  NO_ENTITY,
  NO_HANDLE,
  Store,
  Vitals,
} from "@populace/core";
import { Fixtures } from "@populace/navigation";
import { Senses } from "@populace/perception";
import { Scouting, Squads } from "@populace/tactics";
import { Noises } from "../combat/noises.js";
import { Bounties } from "../economy/money.js";
import {
  criticalEvent,
  damagedEvent,
  destroyedEvent,
  diedEvent,
  healedEvent,
  hitEvent,
  revivedEvent,
} from "../events.js";

/** How long a sleeper stays awake after being hurt. */
const ROUSED_SECONDS = 10;

/** Makes a personal enemy of whoever hurts it, friends excepted. */
export class Retaliation extends Component {
  readonly savedAs = "retaliation";
  readonly memorySeconds: Float64Array = this.floats("memorySeconds");
}

/** Marks a maximum health that the game has set. It overrides the prototype's, after a reload and in another world. */
export class OwnMaxHealth extends Component {
  readonly savedAs = "ownMaxHealth";
}

export class Recoveries extends Component {
  readonly savedAs = "recoveries";
  readonly perSecond: Float64Array = this.floats("perSecond");
  readonly after: Float64Array = this.floats("after");
  /** The tick at which it was last hurt, or else spawned. */
  readonly hurtAt: Float64Array = this.floats("hurtAt");

  protected override added(entity: Entity): void {
    this.hurtAt[entity] = this.world.tick;
  }
}

/** A game's say in how much a hit hurts. */
export class DamageRules {
  apply: ((target: Entity, amount: number, source: Entity, kind: string) => number) | undefined;
}

/** Changes health, and sees to all that follows: events, waking, grudges, bounties and death. */
export class HealthRules extends Store {
  private readonly fixtures = this.reads(Fixtures);
  private readonly rules = this.reads(DamageRules);
  private readonly retaliation = this.reads(Retaliation);
  private readonly vitals = this.writes(Vitals);
  private readonly hostHealth = this.writes(HostHealth);
  private readonly ownMax = this.writes(OwnMaxHealth);
  private readonly recoveries = this.writes(Recoveries);
  private readonly attention = this.writes(Attention);
  private readonly factions = this.writes(Factions);
  private readonly hits = this.writes(Hits);
  private readonly senses = this.writes(Senses);
  private readonly squads = this.writes(Squads);
  private readonly scouting = this.writes(Scouting);
  private readonly bounties = this.writes(Bounties);
  private readonly noises = this.writes(Noises);

  install(entity: Entity, max: number, current: number, critical: number): void {
    const { vitals } = this;
    vitals.add(entity);
    vitals.maxHealth[entity] = max;
    vitals.criticalHealth[entity] = critical;
    this.write(entity, current);
  }

  /** Wounds the target, unless the game owns its health: then it only emits a `hit` event. */
  damage(target: Entity, dealt: number, source: Entity, kind: string): void {
    const { world, hostHealth } = this;
    const amount = this.afterRules(target, dealt, source, kind);
    if (!hostHealth.has[target]) this.wound(target, amount, source);
    else if (this.vitals.life[target] !== Life.Dead) {
      hostHealth.hitBy[target] = world.handle(source);
      world.events.emit(hitEvent, target, { amount, by: world.serial[source] || null });
    }
  }

  /** What the game's damage rules leave of a hit. */
  afterRules(target: Entity, amount: number, source: Entity, kind: string): number {
    const life = this.vitals.life[target];
    return this.rules.apply && life !== Life.Invalid && life !== Life.Dead
      ? this.rules.apply(target, amount, source, kind)
      : amount;
  }

  /** Takes health away, even if the game owns it. The dead stay where they fell, but a fixture is destroyed. */
  wound(target: Entity, amount: number, source: Entity): void {
    const { world, vitals, retaliation, fixtures } = this;
    const before = vitals.life[target];
    if (before === Life.Invalid || before === Life.Dead) return;
    const life = this.write(target, vitals.health[target] - amount);
    const by = world.serial[source] || null;
    this.attention.rouse(target, Detail.Full, world.ticks(ROUSED_SECONDS));
    world.events.emit(damagedEvent, target, { amount, health: vitals.health[target], by });
    this.hits.record(target, source);
    this.senses.hurt(target, amount, source);
    this.scouting.hurt(target, amount, source);
    if (amount > 0 && this.recoveries.has[target]) this.recoveries.hurtAt[target] = world.tick;
    if (source && retaliation.has[target] && !this.factions.isFriendly(target, source))
      this.factions.holdGrudge(target, source, retaliation.memorySeconds[target]);
    if (life === before) return;
    if (source) this.squads.avenge(target, source);
    const isAnchored = fixtures.has[target] === 1;
    world.events.emit(life === Life.Critical ? criticalEvent : isAnchored ? destroyedEvent : diedEvent, target, { by });
    if (life !== Life.Dead) return;
    this.bounties.award(target, source);
    if (isAnchored) {
      this.noises.clatter(target, fixtures.loudness[target], source);
      world.destroy(target);
    } else this.noises.carcass(target);
  }

  /** Gives back health, up to the maximum. The dead stay dead. */
  heal(target: Entity, offered: number, source: Entity): void {
    const { world, vitals } = this;
    const before = vitals.life[target];
    const amount = Math.min(offered, vitals.maxHealth[target] - vitals.health[target]);
    if (before === Life.Invalid || before === Life.Dead || !(amount > 0)) return;
    const life = this.write(target, vitals.health[target] + offered);
    const by = world.serial[source] || null;
    world.events.emit(healedEvent, target, { amount, health: vitals.health[target], by });
    if (life === before) return;
    this.attention.rouse(target, Detail.Full, world.ticks(ROUSED_SECONDS));
    world.events.emit(revivedEvent, target, { by });
  }

  /** Overrides the prototype's maximum. Health above it is lost. */
  setMaxHealth(entity: Entity, max: number): void {
    const { vitals } = this;
    if (max === vitals.maxHealth[entity]) return;
    this.ownMax.add(entity);
    vitals.maxHealth[entity] = max;
    if (vitals.health[entity] > max) this.setHealth(entity, max);
  }

  /** For a game, which may also bring the dead back. Health stops at the entity's maximum. */
  setHealth(entity: Entity, wanted: number): void {
    const { vitals, hostHealth } = this;
    const health = Math.min(wanted, vitals.maxHealth[entity]);
    const before = vitals.health[entity];
    if (health < before) {
      const source = this.world.resolve(hostHealth.hitBy[entity]);
      hostHealth.hitBy[entity] = NO_HANDLE;
      this.wound(entity, before - health, source);
    } else if (health > before) {
      if (vitals.life[entity] === Life.Dead) vitals.life[entity] = Life.Critical;
      this.heal(entity, health - before, NO_ENTITY);
    }
    // The subtraction above may have rounded.
    if (vitals.has[entity]) vitals.health[entity] = health;
  }

  /** Stores the health, from 0 to the maximum, and the state of life that goes with it. */
  private write(entity: Entity, wanted: number): Life {
    const { health, maxHealth, criticalHealth, life } = this.vitals;
    health[entity] = Math.max(0, Math.min(wanted, maxHealth[entity]));
    life[entity] =
      health[entity] <= 0 ? Life.Dead : health[entity] <= criticalHealth[entity] ? Life.Critical : Life.Alive;
    return life[entity] as Life;
  }
}
