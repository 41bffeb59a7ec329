import { createHash } from "node:crypto";
import { defineAccounts, defineCommand, defineComponent, defineSystem, field } from "populace";

// Each browser makes up a secret, and is known by its hash. Check a token from your own login service here instead.
export const accounts = defineAccounts({
  authenticate: ({ token }) =>
    token ? { account: createHash("sha256").update(token).digest("hex"), proto: "Hero" } : undefined,
});

export const Mana = defineComponent({
  name: "Mana",
  fields: { current: field.number({ default: 0, min: 0 }), max: field.number({ default: 100 }) },
  replicate: { current: "owner" },
});

export const regeneration = defineSystem({
  name: "regeneration",
  update(game) {
    const { current, max } = game.use(Mana).arrays;
    for (const eid of game.use(Mana).members()) current[eid] = Math.min(max[eid], current[eid] + 5 * game.dt);
  },
});

export const zap = defineCommand({
  name: "zap",
  role: "player",
  fields: { target: field.entity() },
  run({ target }, game, caller) {
    const mana = game.get(caller.entity, Mana)?.current ?? 0;
    if (mana < 20) throw new Error("You have too little mana.");
    game.set(caller.entity, Mana, { current: mana - 20 });
    game.damage(target, 50, caller.entity);
    return "Zap!";
  },
});
