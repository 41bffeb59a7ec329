// The soak's game, which the server loads as a plugin.
import { defineAccounts, defineCommand, defineComponent, defineSystem, field } from "populace";

const FULL = 100;
const COST = 20;
const GAIN_A_SECOND = 5;

export const accounts = defineAccounts({ authenticate: async ({ token }) => ({ account: token }) });

export const Mana = defineComponent({
  name: "Mana",
  fields: { current: field.number({ default: 0 }), spells: field.number({ default: 0 }) },
  replicate: { current: "owner", spells: "all" },
});

export const regainMana = defineSystem({
  name: "regainMana",
  update(game) {
    const mana = game.use(Mana);
    const { current, spells } = mana.arrays;
    for (const eid of mana.members()) {
      current[eid] = Math.min(FULL, current[eid] + GAIN_A_SECOND * game.dt);
      spells[eid] = Math.floor(current[eid] / COST);
    }
  },
});

export const zap = defineCommand({
  name: "zap",
  role: "player",
  fields: { target: field.entity() },
  run({ target }, game, { entity }) {
    const { current } = game.get(entity, Mana);
    if (current < COST) throw new Error("not enough mana");
    game.set(entity, Mana, { current: current - COST });
    game.damage(target, 30, entity);
  },
});
