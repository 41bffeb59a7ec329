import { defineComponent, defineMigrationCodec, type Feature } from "@populace/content";
import {
  Attention,
  type Command,
  CommandError,
  Component,
  Detail,
  type Entity,
  Factions,
  HostHealth,
  Life,
  NO_ENTITY,
  NO_HANDLE,
  Vitals,
  type World,
} from "@populace/core";
import { Fixtures } from "@populace/navigation";
import { Senses } from "@populace/perception";
import { Scouting } from "@populace/tactics";
import { z } from "zod";
import { amountCodec } from "../amount-codec.js";
import { Noises } from "../combat/noises.js";
import { seconds } from "../durations.js";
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
import { Recoveries } from "./regeneration.js";

/** How long a sleeper stays awake after being hurt. */
const ROUSED_SECONDS = 10;

/** Makes a personal enemy of whoever hurts it, friends excepted. */
export class Retaliation extends Component {
  readonly savedAs = "retaliation";
  readonly memorySeconds: Float64Array = this.floats("memorySeconds");
}

/** Those whose maximum health a game has set. It outranks the prototype's, after a reload and in another world. */
class OwnMaxHealth extends Component {
  readonly savedAs = "ownMaxHealth";
}

function lifeAt(health: number, criticalHealth: number): Life {
  return health <= 0 ? Life.Dead : health <= criticalHealth ? Life.Critical : Life.Alive;
}

export function damage(world: World, target: Entity, amount: number, source: Entity): void {
  const hostHealth = world.use(HostHealth);
  if (!hostHealth.has[target]) wound(world, target, amount, source);
  else if (world.use(Vitals).life[target] !== Life.Dead) {
    hostHealth.hitBy[target] = world.handle(source);
    world.events.emit(hitEvent, target, { amount, by: world.serial[source] || null });
  }
}

/** Gives an entity a maximum of its own. Health above it is lost. */
export function setMaxHealth(world: World, entity: Entity, max: number): void {
  const vitals = world.use(Vitals);
  if (max === vitals.maxHealth[entity]) return;
  world.use(OwnMaxHealth).add(entity);
  vitals.maxHealth[entity] = max;
  if (vitals.health[entity] > max) setHealth(world, entity, max);
}

/** For a game, which may also bring the dead back. Health stops at the entity's maximum. */
export function setHealth(world: World, entity: Entity, wanted: number): void {
  const [vitals, { hitBy }] = [world.use(Vitals), world.use(HostHealth)];
  const health = Math.min(wanted, vitals.maxHealth[entity]);
  const before = vitals.health[entity];
  if (health < before) {
    const source = world.resolve(hitBy[entity]);
    hitBy[entity] = NO_HANDLE;
    wound(world, entity, before - health, source);
  } else if (health > before) {
    if (vitals.life[entity] === Life.Dead) vitals.life[entity] = Life.Critical;
    heal(world, entity, health - before, NO_ENTITY);
  }
  // Free of what the subtraction rounded.
  if (vitals.has[entity]) vitals.health[entity] = health;
}

/** Whoever keeps its health. The dead stay where they fell, and something anchored is destroyed instead. */
export function wound(world: World, target: Entity, amount: number, source: Entity): void {
  const vitals = world.use(Vitals);
  const before = vitals.life[target];
  if (before === Life.Invalid || before === Life.Dead) return;
  const health = Math.max(0, vitals.health[target] - amount);
  const life = lifeAt(health, vitals.criticalHealth[target]);
  const by = world.serial[source] || null;
  vitals.health[target] = health;
  vitals.life[target] = life;
  world.use(Attention).rouse(target, Detail.Full, world.ticks(ROUSED_SECONDS));
  world.events.emit(damagedEvent, target, { amount, health, by });
  world.use(Senses).hurt(target, amount, source);
  world.use(Scouting).hurt(target, amount, source);
  if (amount > 0) world.use(Recoveries).noteHurt(target);

  const retaliation = world.use(Retaliation);
  const factions = world.use(Factions);
  if (source && retaliation.has[target] && !factions.isFriendly(target, source)) {
    factions.holdGrudge(target, source, retaliation.memorySeconds[target]);
  }
  if (life === before) return;
  const isAnchored = world.use(Fixtures).has[target] === 1;
  world.events.emit(life === Life.Critical ? criticalEvent : isAnchored ? destroyedEvent : diedEvent, target, { by });
  if (life !== Life.Dead) return;
  world.use(Bounties).award(target, source);
  if (isAnchored) {
    world.use(Noises).clatter(target, world.use(Fixtures).loudness[target], source);
    world.destroy(target);
  } else {
    world.use(Noises).carcass(target);
  }
}

/** Gives back health, up to the most that it can have. The dead stay dead. Returns how much was given. */
export function heal(world: World, target: Entity, offered: number, source: Entity): number {
  const vitals = world.use(Vitals);
  const before = vitals.life[target];
  const amount = Math.min(offered, vitals.maxHealth[target] - vitals.health[target]);
  if (before === Life.Invalid || before === Life.Dead || !(amount > 0)) return 0;
  const health = Math.min(vitals.maxHealth[target], vitals.health[target] + offered);
  const by = world.serial[source] || null;
  vitals.health[target] = health;
  vitals.life[target] = lifeAt(health, vitals.criticalHealth[target]);
  world.events.emit(healedEvent, target, { amount, health, by });
  if (vitals.life[target] !== before) {
    world.use(Attention).rouse(target, Detail.Full, world.ticks(ROUSED_SECONDS));
    world.events.emit(revivedEvent, target, { by });
  }
  return amount;
}

function giveHealth(world: World, entity: Entity, max: number, current: number, critical: number): void {
  const vitals = world.use(Vitals);
  vitals.add(entity);
  vitals.maxHealth[entity] = max;
  vitals.health[entity] = Math.min(current, max);
  vitals.criticalHealth[entity] = critical;
  vitals.life[entity] = lifeAt(vitals.health[entity], critical);
}

const healthComponent = defineComponent({
  name: "Health",
  summary: "Can be hurt. At or under `critical` it stops acting, and at 0 it dies.",
  fields: {
    max: z.number().positive().default(100),
    current: z.number().min(0).optional().describe("What it starts with, if not `max`."),
    critical: z.number().min(0).default(0),
  },
  add: (world, entity, { max, current = max, critical }) => giveHealth(world, entity, max, current, critical),
  update(world, entity, { max: usual, critical }) {
    const { health, maxHealth, life } = world.use(Vitals);
    const max = world.use(OwnMaxHealth).has[entity] ? maxHealth[entity] : usual;
    // It keeps its share of health. What can be smashed has its health in the map's costs, which are left as they are.
    if (life[entity] !== Life.Dead)
      giveHealth(world, entity, max, (health[entity] / maxHealth[entity]) * max, critical);
  },
});

const thresholdsComponent = defineComponent({
  name: "MobThresholds",
  summary: "Space Station 14's way to give health, which a `Health` component overrides.",
  fields: {
    thresholds: z
      .record(z.string(), z.enum(["Invalid", "Alive", "Critical", "Dead"]))
      .refine((states) => Object.keys(states).every((amount) => Number.isFinite(Number(amount))), {
        message: "each threshold is an amount of damage, as in `100: Critical`",
      })
      .default({})
      .describe("The damage at which each state begins. Without `Dead`, it dies at twice `Critical`, or else at 100."),
  },
  add(world, entity, { thresholds }) {
    const [critical, dead] = ["Critical", "Dead"].map((state) =>
      Math.min(...Object.entries(thresholds).flatMap(([amount, from]) => (from === state ? Number(amount) : []))),
    );
    const max = Math.max(0, [dead, 2 * critical, 100].find(Number.isFinite) ?? 0);
    giveHealth(world, entity, max || 1, max, Math.max(0, max - critical));
  },
});

const retaliationComponent = defineComponent({
  name: "NPCRetaliation",
  summary: "Treats whoever hurts it as an enemy, for `attackMemoryLength` seconds or for ever.",
  fields: { attackMemoryLength: seconds.optional() },
  add(world, entity, { attackMemoryLength = Infinity }) {
    const retaliation = world.use(Retaliation);
    retaliation.add(entity);
    retaliation.memorySeconds[entity] = attackMemoryLength;
  },
  update(world, entity, { attackMemoryLength = Infinity }) {
    world.use(Retaliation).memorySeconds[entity] = attackMemoryLength;
  },
});

const damageCommand: Command = {
  name: "damage",
  parameters: "ENTITY AMOUNT",
  summary: "Hurts an entity",
  changesWorld: true,
  run(args, { world }) {
    const [entity, amount] = [args.entity(0), args.number(1)];
    const vitals = world.use(Vitals);
    const label = world.label(entity);
    const id = world.serial[entity];
    if (amount < 0) throw new CommandError(`AMOUNT must be 0 or more, not ${amount}`);
    if (!vitals.has[entity]) throw new CommandError(`${label} has no health to lose`);
    world.use(Noises).prepareBetweenTicks();
    damage(world, entity, amount, NO_ENTITY);
    const health = vitals.health[entity];
    return { text: `${label} has ${health} health${health === 0 ? " and is dead" : ""}`, data: { id, health } };
  },
};

const healCommand: Command = {
  name: "heal",
  parameters: "ENTITY [AMOUNT]",
  summary: "Gives back some of an entity's health, or all of it",
  changesWorld: true,
  run(args, { world }) {
    const [entity, amount] = [args.entity(0), args.words.length > 1 ? args.number(1) : Infinity];
    const vitals = world.use(Vitals);
    const label = world.label(entity);
    if (amount < 0) throw new CommandError(`AMOUNT must be 0 or more, not ${amount}`);
    if (!vitals.has[entity]) throw new CommandError(`${label} has no health to regain`);
    if (vitals.life[entity] === Life.Dead) throw new CommandError(`${label} is dead, and past healing`);
    heal(world, entity, amount, NO_ENTITY);
    const health = vitals.health[entity];
    return { text: `${label} has ${health} health`, data: { id: world.serial[entity], health } };
  },
};

/** Apart from the rest, because a fixture must have its health before it is anchored. */
export const healthFeature: Feature = {
  name: "health",
  stores: [Retaliation, HostHealth, OwnMaxHealth],
  components: [thresholdsComponent, healthComponent, retaliationComponent],
  commands: [damageCommand, healCommand],
  inspect(world, entity) {
    const { has, maxHealth } = world.use(Vitals);
    return has[entity] ? { maxHealth: maxHealth[entity] } : undefined;
  },
  migrationCodecs: [
    defineMigrationCodec({
      name: "maxHealth",
      component: OwnMaxHealth,
      schema: z.number().positive(),
      pack: (world, entity) => world.use(Vitals).maxHealth[entity],
      unpack(world, entity, max) {
        const { has, maxHealth } = world.use(Vitals);
        if (!has[entity]) return;
        world.use(OwnMaxHealth).add(entity);
        maxHealth[entity] = max;
      },
    }),
    amountCodec(
      "health",
      Vitals,
      ({ health }, entity) => health[entity],
      ({ world, maxHealth, criticalHealth }, entity, health) =>
        giveHealth(world, entity, Math.max(maxHealth[entity], health), Math.max(0, health), criticalHealth[entity]),
    ),
  ],
};
