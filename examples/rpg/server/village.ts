// The elder's quest, and the shop. Buying and selling are Populace's own `buy` and `sell`.
import { defineCommand, defineComponent, defineListener, defineSystem, field } from "populace";
import { award, itemOf, told } from "./heroes.js";

const TALKING_METRES = 3;

export const QuestGiver = defineComponent({
  name: "QuestGiver",
  fields: { quarry: field.text(), count: field.number({ min: 1 }), coins: field.number(), xp: field.number() },
});
export const Quest = defineComponent({
  name: "Quest",
  fields: { quarry: field.text(), left: field.number({ min: 0 }) },
  replicate: { quarry: "owner", left: "owner" },
});
export const Shop = defineComponent({
  name: "Shop",
  fields: { wares: field.list(field.text()) },
  replicate: { wares: "all" },
});

export const talk = defineCommand({
  name: "talk",
  summary: "Asks someone for a quest, or for its reward",
  role: "player",
  fields: { to: field.entity() },
  run({ to }, game, { entity: hero }) {
    const [offer, quest] = [game.get(to, QuestGiver), game.get(hero, Quest)];
    if (!offer) throw new Error("They have nothing to say.");
    if (!game.near(hero, TALKING_METRES).includes(to)) throw new Error("You are too far away.");
    if (!quest) {
      game.set(hero, Quest, { quarry: offer.quarry, left: offer.count });
      return `Slay ${offer.count} of the beasts east of the gate, and I will pay you ${offer.coins} coins.`;
    }
    if (quest.left > 0) return `${quest.left} more, and then come back.`;
    game.unset(hero, Quest);
    game.change(hero, { coins: (game.entity(hero)?.coins ?? 0) + offer.coins });
    award(game, hero, offer.xp);
    return "Well done. Here is your pay.";
  },
});

export const quests = defineListener({
  name: "quests",
  event: "died",
  handle({ entity, by }, game) {
    const quest = by === null ? undefined : game.get(by, Quest);
    if (by === null || !quest?.left || game.entity(entity)?.proto !== quest.quarry) return;
    game.set(by, Quest, { left: quest.left - 1 });
    if (quest.left === 1) game.emit(told, by, { text: "Go back to the elder." });
  },
});

export const restocking = defineSystem({
  name: "restocking",
  update(game) {
    for (const shop of game.query(Shop))
      for (const ware of game.get(shop, Shop)?.wares ?? []) if (!itemOf(game, shop, ware)) game.run("give", shop, ware);
  },
});

export const drink = defineCommand({
  name: "drink",
  summary: "Drinks a potion",
  role: "player",
  run(_, game, { entity: hero }) {
    const potion = itemOf(game, hero, "Potion");
    if (potion === undefined) throw new Error("You have no potion.");
    game.remove(potion);
    game.heal(hero, 50);
    return "You feel better.";
  },
});
