import { type Command, CommandError, type Entity, type World } from "@populace/core";
import { ableBody, otherParty } from "../control-commands.js";
import { belongingCalled, coinsInWords, isAtHand } from "./commands.js";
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

function tradeCommand(name: "buy" | "sell", summary: string): Command {
  return {
    name,
    parameters: "ENTITY PARTNER ITEM",
    summary,
    changesWorld: true,
    role: "player",
    run(args, { world }) {
      const [trader, partner] = [ableBody(world, args.entity(0)), otherParty(args, world)];
      const [who, whom] = [world.label(trader), world.label(partner)];
      if (!world.use(Purses).has[trader]) throw new CommandError(`${who} has no Purse`);
      if (!isAtHand(world, trader, partner)) throw new CommandError(`${whom} is out of ${who}'s reach`);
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
