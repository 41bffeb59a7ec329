import {
  columnComponent,
  defineCommand,
  defineComponent,
  defineMigrationCodec,
  type Feature,
  field,
  inspecting,
} from "@populace/content";
import { CommandError, HostHealth, Life, NO_ENTITY, Vitals } from "@populace/core";
import { z } from "zod";
import { Noises } from "../combat/noises.js";
import { seconds } from "../fields.js";
import { amountCodec } from "../migration-codecs.js";
import { DamageRules, HealthRules, OwnMaxHealth, Retaliation } from "./health.js";

const uses = { rules: HealthRules, vitals: Vitals, ownMax: OwnMaxHealth };

const healthComponent = defineComponent({
  name: "Health",
  summary: "Can be hurt. At or under `critical` it stops acting, and at 0 it dies.",
  fields: {
    max: z.number().positive().default(100),
    current: z.number().min(0).optional().describe("What it starts with, if not `max`."),
    critical: z.number().min(0).default(0),
  },
  uses,
  add: (_, entity, { max, current = max, critical, rules }) => rules.install(entity, max, current, critical),
  update(_, entity, { max: usual, critical, rules, vitals: { health, maxHealth, life }, ownMax }) {
    const max = ownMax.has[entity] ? maxHealth[entity] : usual;
    // The entity keeps its share of health. The path costs of smashing a fixture are not updated.
    if (life[entity] !== Life.Dead) rules.install(entity, max, (health[entity] / maxHealth[entity]) * max, critical);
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
  uses,
  add(_, entity, { thresholds, rules }) {
    const [critical, dead] = ["Critical", "Dead"].map((state) =>
      Math.min(...Object.entries(thresholds).flatMap(([amount, from]) => (from === state ? Number(amount) : []))),
    );
    const max = Math.max(0, [dead, 2 * critical, 100].find(Number.isFinite) ?? 0);
    rules.install(entity, max || 1, max, Math.max(0, max - critical));
  },
});

const retaliationComponent = columnComponent(Retaliation, {
  name: "NPCRetaliation",
  summary: "Treats whoever hurts it as an enemy, for `attackMemoryLength` seconds or for ever.",
  fields: { attackMemoryLength: seconds.optional() },
  toColumns: ({ attackMemoryLength = Infinity }) => ({ memorySeconds: attackMemoryLength }),
});

const damageCommand = defineCommand({
  name: "damage",
  summary: "Hurts an entity",
  fields: { entity: field.eid(), amount: field.number() },
  uses: { ...uses, noises: Noises },
  run({ entity, amount, rules, vitals, noises }, { world }) {
    const [label, id] = [world.label(entity), world.serial[entity]];
    if (amount < 0) throw new CommandError(`AMOUNT must be 0 or more, not ${amount}`);
    if (!vitals.has[entity]) throw new CommandError(`${label} has no health to lose`);
    noises.prepareBetweenTicks();
    rules.damage(entity, amount, NO_ENTITY, "other");
    const health = vitals.health[entity];
    return { text: `${label} has ${health} health${health === 0 ? " and is dead" : ""}`, data: { id, health } };
  },
});

const healCommand = defineCommand({
  name: "heal",
  summary: "Gives back some of an entity's health, or all of it",
  fields: { entity: field.eid(), amount: field.number({ optional: true }) },
  uses,
  run({ entity, amount = Infinity, rules, vitals }, { world }) {
    const label = world.label(entity);
    if (amount < 0) throw new CommandError(`AMOUNT must be 0 or more, not ${amount}`);
    if (!vitals.has[entity]) throw new CommandError(`${label} has no health to regain`);
    if (vitals.life[entity] === Life.Dead) throw new CommandError(`${label} is dead, and past healing`);
    rules.heal(entity, amount, NO_ENTITY);
    const health = vitals.health[entity];
    return { text: `${label} has ${health} health`, data: { id: world.serial[entity], health } };
  },
});

/** It is listed before the other features, because a fixture must have its health before it is anchored. */
export const healthFeature: Feature = {
  name: "health",
  stores: [Retaliation, HostHealth, OwnMaxHealth, DamageRules],
  components: [thresholdsComponent, healthComponent, retaliationComponent],
  commands: [damageCommand, healCommand],
  inspect: inspecting(Vitals, ({ maxHealth }, entity) => ({ maxHealth: maxHealth[entity] })),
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
        world
          .use(HealthRules)
          .install(entity, Math.max(maxHealth[entity], health), Math.max(0, health), criticalHealth[entity]),
    ),
  ],
};
