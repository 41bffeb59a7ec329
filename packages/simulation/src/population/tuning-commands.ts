import { factionKind } from "@populace/behavior";
import { defineCommand, field } from "@populace/content";
import { type Command, CommandError, Factions, Vitals } from "@populace/core";
import { Guns, HealthRules, MeleeWeapons } from "@populace/gameplay";
import { Spawner } from "./spawner.js";

// These change, for one entity, what its prototype gave it.

const faction = defineCommand({
  name: "faction",
  summary: "Puts an entity in these factions, in place of its own. With none, it belongs to no faction",
  fields: { entity: field.eid(), faction: field.words({ optional: true }) },
  uses: { factions: Factions, spawner: Spawner },
  completions: (world) => ({
    FACTION: world
      .use(Spawner)
      .content.all(factionKind)
      .map(({ id }) => id),
  }),
  run({ entity, faction: ids = [], factions, spawner }, { world }) {
    for (const id of ids) CommandError.need("faction", id, spawner.content.all(factionKind));
    factions.join(entity, ids);
    world.touch(entity);
    return {
      text: `${world.label(entity)} now belongs to ${ids.join(", ") || "no faction"}`,
      data: { id: world.serial[entity], factions: ids },
    };
  },
});

const maxHealth = defineCommand({
  name: "maxhealth",
  summary: "Sets the maximum health of a living entity, and fills it",
  fields: { entity: field.eid(), amount: field.number() },
  uses: { vitals: Vitals, rules: HealthRules },
  run({ entity, amount, vitals, rules }, { world }) {
    const label = world.label(entity);
    if (!vitals.has[entity]) throw new CommandError(`${label} has no health`);
    if (!vitals.canAct(entity)) throw new CommandError(`${label} is not on its feet`);
    const least = vitals.criticalHealth[entity];
    if (amount <= least) throw new CommandError(`the maximum health of ${label} must be above ${least}`);
    rules.setMaxHealth(entity, amount);
    rules.setHealth(entity, amount);
    return { text: `${label} has ${amount} health`, data: { id: world.serial[entity], maxHealth: amount } };
  },
});

const weapon = defineCommand({
  name: "weapon",
  summary: "Sets the damage, and the attacks a second, of the gun and the melee weapon that an entity wields",
  fields: { entity: field.eid(), damage: field.number({ min: 0 }), rate: field.number({ min: 0.01, max: 1000 }) },
  uses: { guns: Guns, melee: MeleeWeapons },
  run({ entity, damage, rate, guns, melee }, { world }) {
    const label = world.label(entity);
    const wielded = [guns, melee].filter((weapons) => weapons.wieldedBy(entity));
    if (wielded.length === 0) throw new CommandError(`${label} has no weapon`);
    for (const weapons of wielded) {
      weapons.damage[weapons.wieldedBy(entity)] = damage;
      weapons.cooldown[weapons.wieldedBy(entity)] = 1 / rate;
    }
    return {
      text: `${label} now does ${damage} damage, ${rate} times a second`,
      data: { id: world.serial[entity], damage, rate },
    };
  },
});

export const tuningCommands: readonly Command[] = [faction, maxHealth, weapon];
