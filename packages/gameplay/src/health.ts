import { defineComponent } from "@populace/content";
import {
  Attention,
  type Command,
  CommandError,
  Component,
  Detail,
  type Entity,
  Factions,
  Life,
  NO_ENTITY,
  Vitals,
  type World,
} from "@populace/core";
import { Fixtures } from "@populace/navigation";
import { z } from "zod";

/** How long a sleeper stays awake after being hurt. */
const ROUSED_SECONDS = 10;

/** Makes a personal enemy of whoever hurts it, friends excepted. */
export class Retaliation extends Component {
  readonly memorySeconds: Float64Array = this.floats();
}

function lifeAt(health: number, criticalHealth: number): Life {
  return health <= 0 ? Life.Dead : health <= criticalHealth ? Life.Critical : Life.Alive;
}

/** The dead stay where they fell. Something anchored is destroyed instead. */
export function damage(world: World, target: Entity, amount: number, source: Entity): void {
  const vitals = world.use(Vitals);
  const before = vitals.life[target];
  if (before === Life.Invalid || before === Life.Dead) return;
  const health = Math.max(0, vitals.health[target] - amount);
  const life = lifeAt(health, vitals.criticalHealth[target]);
  const by = world.serial[source] || null;
  vitals.health[target] = health;
  vitals.life[target] = life;
  world.use(Attention).rouse(target, Detail.Full, world.ticks(ROUSED_SECONDS));
  world.events.emit("damaged", target, { amount, health, by });

  const retaliation = world.use(Retaliation);
  const factions = world.use(Factions);
  if (source && retaliation.has[target] && !factions.isFriendly(target, source)) {
    factions.holdGrudge(target, source, retaliation.memorySeconds[target]);
  }
  if (life === before) return;
  const isAnchored = world.use(Fixtures).has[target] === 1;
  world.events.emit(life === Life.Critical ? "critical" : isAnchored ? "destroyed" : "died", target, { by });
  if (life === Life.Dead && isAnchored) world.destroy(target);
}

export const healthComponent = defineComponent({
  name: "Health",
  summary: "Can be hurt. At or under `critical` it stops acting, and at 0 it dies.",
  fields: {
    max: z.number().positive().default(100),
    current: z.number().min(0).optional(),
    critical: z.number().min(0).default(0),
  },
  add(world, entity, { max, current = max, critical }) {
    const vitals = world.use(Vitals);
    vitals.add(entity);
    vitals.maxHealth[entity] = max;
    vitals.health[entity] = Math.min(current, max);
    vitals.criticalHealth[entity] = critical;
    vitals.life[entity] = lifeAt(vitals.health[entity], critical);
  },
});

export const retaliationComponent = defineComponent({
  name: "NPCRetaliation",
  summary: "Treats whoever hurts it as an enemy, for `attackMemoryLength` seconds or for ever.",
  fields: { attackMemoryLength: z.number().positive().optional() },
  add(world, entity, { attackMemoryLength = Infinity }) {
    const retaliation = world.use(Retaliation);
    retaliation.add(entity);
    retaliation.memorySeconds[entity] = attackMemoryLength;
  },
});

export const damageCommand: Command = {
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
    damage(world, entity, amount, NO_ENTITY);
    const health = vitals.health[entity];
    return { text: `${label} has ${health} health${health === 0 ? " and is dead" : ""}`, data: { id, health } };
  },
};
