// A spell that hides a hero from beasts and from other players, until it runs out or the hero draws blood.
import { defineCommand, defineComponent, defineListener, defineSightRule, defineSystem, field } from "populace";
import { spend } from "./magic.js";

const VANISH = { mana: 50, seconds: 8 };

export const Hidden = defineComponent({
  name: "Hidden",
  fields: { secondsLeft: field.number() },
  replicate: { secondsLeft: "owner" },
  lostOnDeath: true,
});

export const vanish = defineCommand({
  name: "vanish",
  summary: "Hides you for a while",
  role: "player",
  run(_, game, { entity: hero }) {
    spend(game, hero, VANISH.mana);
    game.set(hero, Hidden, { secondsLeft: VANISH.seconds });
    return "No one can see you.";
  },
});

export const unseen = defineSightRule({ name: "unseen", component: Hidden, sees: () => false });

export const fading = defineSystem({
  name: "fading",
  update(game) {
    for (const hero of game.query(Hidden)) {
      const secondsLeft = (game.get(hero, Hidden)?.secondsLeft ?? 0) - game.dt;
      if (secondsLeft > 0) game.set(hero, Hidden, { secondsLeft });
      else game.unset(hero, Hidden);
    }
  },
});

export const revealed = defineListener({
  name: "revealed",
  event: "damaged",
  handle({ by }, game) {
    if (by !== null && game.get(by, Hidden)) game.unset(by, Hidden);
  },
});
