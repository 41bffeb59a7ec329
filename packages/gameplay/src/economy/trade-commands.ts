import { type Command, CommandError, type Entity, type World } from "@populace/core";
import { ableBody, otherParty } from "../players/control-commands.js";
import { belongingCalled, coinsInWords, findBelonging, isAtHand } from "./commands.js";
import { Purses } from "./money.js";
import { dealOver, objectionToTrade, trade } from "./transfers.js";

function refuseUnlessAgreed(world: World, trader: Entity, partner: Entity, item: Entity): void {
  const objection = objectionToTrade(world, trader, partner, item);
  if (objection === undefined) return;
  const { buyer, price } = dealOver(world, trader, partner, item);
  const [payer, what] = [world.label(buyer), world.label(item)];
  if (objection === "cannotPay") throw new CommandError(`${payer} cannot pay ${coinsInWords(price)} for ${what}`);
  if (objection === "tooHeavy") throw new CommandError(`${payer} has no room for ${what}`);
  throw new CommandError(`${world.label(partner)} will not trade ${what} with ${world.label(trader)}`);
}

function partnerInReach(world: World, trader: Entity, partner: Entity): Entity {
  const who = world.label(trader);
  if (!world.use(Purses).has[trader]) throw new CommandError(`${who} has no Purse`);
  if (!isAtHand(world, trader, partner)) throw new CommandError(`${world.label(partner)} is out of ${who}'s reach`);
  return partner;
}

/** One answer for what it lacks and for what it keeps, so that asking does not show what it carries. */
function refuseUnlessForSale(world: World, buyer: Entity, seller: Entity, word: string): void {
  const item = findBelonging(world, seller, word);
  if (!item || objectionToTrade(world, buyer, seller, item) === "unwilling")
    throw new CommandError(`${world.label(seller)} has nothing called "${word}" to sell to ${world.label(buyer)}`);
}

function tradeCommand(name: "buy" | "sell", summary: string): Command {
  return {
    name,
    parameters: "ENTITY PARTNER ITEM",
    summary,
    changesWorld: true,
    role: "player",
    forPlayer({ words }, visibility) {
      const { world, body } = visibility;
      const partner = partnerInReach(world, ableBody(world, body), visibility.find(words[1]));
      if (name === "buy") refuseUnlessForSale(world, body, partner, words[2]);
      return words;
    },
    run(args, { world }) {
      const trader = ableBody(world, args.entity(0));
      const partner = partnerInReach(world, trader, otherParty(args, world));
      const [who, whom] = [world.label(trader), world.label(partner)];
      const item = belongingCalled(world, name === "buy" ? partner : trader, args.words[2]);
      refuseUnlessAgreed(world, trader, partner, item);
      const { price } = dealOver(world, trader, partner, item);
      const what = world.label(item);
      trade(world, trader, partner, item);
      const deed = name === "buy" ? `bought ${what} from` : `sold ${what} to`;
      return {
        text: `${who} ${deed} ${whom} for ${coinsInWords(price)}`,
        data: { id: world.serial[trader], target: world.serial[partner], item: world.serial[item], price },
      };
    },
  };
}

export const tradeCommands: readonly Command[] = [
  tradeCommand("buy", "Buys an item, by name, #id or prototype, from someone within reach"),
  tradeCommand("sell", "Sells a carried item, by name, #id or prototype, to someone within reach"),
];
