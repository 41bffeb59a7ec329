// Experience, armour, and the figures that the page shows.
import {
  defineComponent,
  defineDamageRule,
  defineEvent,
  defineListener,
  defineSystem,
  type EntityId,
  field,
  type GameControls,
} from "populace";

const XP_A_LEVEL = 100;

export const Experience = defineComponent({
  name: "Experience",
  fields: { xp: field.number({ default: 0 }), level: field.number({ default: 1 }) },
  replicate: { xp: "owner", level: "all" },
});
export const Prize = defineComponent({ name: "Prize", fields: { xp: field.number({ min: 0 }) } });
export const Armour = defineComponent({
  name: "Armour",
  fields: { melee: field.number({ min: 0, max: 1, summary: "The share of each blow that it stops." }) },
});
export const Sheet = defineComponent({
  name: "Sheet",
  fields: {
    maxHealth: field.number({ default: 1 }),
    coins: field.number({ default: 0 }),
    bag: field.list(field.text(), { default: [] }),
  },
  replicate: { maxHealth: "all", coins: "owner", bag: "owner" },
});

/** A line for one player's journal. */
export const told = defineEvent({ name: "told", fields: { text: field.text() }, players: "subject" });

export function itemOf(game: GameControls, owner: EntityId, proto: string): EntityId | undefined {
  return game.carried(owner).find((item) => game.entity(item)?.proto === proto);
}

export function award(game: GameControls, hero: EntityId, gain: number): void {
  const before = game.get(hero, Experience);
  if (!before) return;
  const xp = before.xp + gain;
  const level = 1 + Math.floor(xp / XP_A_LEVEL);
  game.set(hero, Experience, { xp, level });
  if (level > before.level) game.emit(told, hero, { text: `You have reached level ${level}.` });
}

export const prizes = defineListener({
  name: "prizes",
  event: "died",
  handle({ entity, by }, game) {
    if (by !== null) award(game, by, game.get(entity, Prize)?.xp ?? 0);
  },
});

export const armour = defineDamageRule({
  name: "armour",
  damage({ target, amount, kind }, game) {
    const shares = game.carried(target).map((item) => game.get(item, Armour)?.melee ?? 0);
    return kind === "melee" ? amount * (1 - Math.max(0, ...shares)) : amount;
  },
});

export const sheets = defineSystem({
  name: "sheets",
  update(game) {
    for (const id of game.query(Sheet)) {
      const { maxHealth, coins } = game.entity(id) ?? {};
      const bag = game.carried(id).map((item) => game.entity(item)?.proto ?? "");
      game.set(id, Sheet, { maxHealth: maxHealth ?? 1, coins, bag });
    }
  },
});
