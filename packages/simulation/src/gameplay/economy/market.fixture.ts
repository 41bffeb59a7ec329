import { entity, failures } from "../../authoring.fixture.js";
import { doing } from "../acts.fixture.js";

export const PROPS = [
  entity("Hoard", "Chest", "Inventory, items: [Jewel, Goblet]", "Purse, money: 25"),
  entity("Strongbox", "Hoard", "Coffer, lock: brass, guess: 70"),
  entity("Porter", "Walker", "Hands", "Inventory, capacity: 3, maxWeight: 4", "Purse, money: 50"),
  entity("Outlaw", "Dummy", "Health, max: 10", "Bounty, amount: 35", "Purse, money: 7", "Inventory, items: [Trinket]"),
  entity("DryCarbine", "Carbine", "BallisticAmmoProvider, count: 0"),
  entity("DryHeavyCarbine", "HeavyCarbine", "BallisticAmmoProvider, count: 0"),
].join("");

/** N does the tasks once. It has hands, a pack and a purse, and its `keys` name markers. */
export function errand(
  picture,
  tasks,
  { holding = "", pack = "", money = 0, more = [], keys, yaml = "", ...options } = {},
) {
  const components = [`Hands, holding: [${holding}]`, `Inventory, ${pack}`, `Purse, money: ${money}`, ...more];
  return doing(picture, tasks, components, { ...options, blackboard: keys, yaml: PROPS + yaml });
}

/** Runs until the tasks are `done`, or gives the reason why one failed. */
export function outcome(story) {
  story.until(() => story.calls.length + failures(story).length > 0);
  return failures(story)[0] ?? story.calls[0].slice(1);
}

const kindOf = (story, label) => label && (story.id(label) ? story.entity(label).proto : label.split(" ")[0]);

/** By prototype. */
export const packOf = (story, name = "N") => story.inspect(name).inventory.map((label) => kindOf(story, label));
export const inHand = (story, name = "N") => kindOf(story, story.inspect(name).hands.holding[0]);

/** The id of the first item of that prototype that someone carries. */
export function carriedBy(story, name, proto) {
  const { id } = story.entity(name);
  return story.simulation
    .summary()
    .find((item) => item.proto === proto && story.inspect(`#${item.id}`).carriedBy === id).id;
}
