import type { Feature } from "@populace/content";
import { defineSystem, type Entity, NO_ENTITY, type World } from "@populace/core";
import { amountCodec } from "../amount-codec.js";
import { doorOperator } from "../doors/door-operator.js";
import { keyCommands } from "../doors/key-commands.js";
import { heal } from "../health/health.js";
import { Recoveries, recoveryComponent } from "../health/regeneration.js";
import { TimedActions } from "../interaction/timed-actions.js";
import { Inventories } from "../items/inventory.js";
import { economyCommands } from "./commands.js";
import { Containers, cofferComponent, DoorKeys, doorKeyComponent } from "./containers.js";
import { Economy } from "./economy.js";
import { Goods, goodsComponent } from "./goods.js";
import { Ledger } from "./ledger.js";
import { Bounties, bountyComponent, Purses, purseComponent } from "./money.js";
import { goodsOperators } from "./operators.js";
import { Reloading } from "./reloading.js";
import { Bombs, bombComponent, Decoys, decoyComponent } from "./toss.js";
import { tossCommand } from "./toss-command.js";
import { tradeCommands } from "./trade-commands.js";
import { Vendors, vendorComponent } from "./vendors.js";

function revive(world: World, entity: Entity, amount: number): void {
  heal(world, entity, amount, NO_ENTITY);
}

function inspect(world: World, entity: Entity): Record<string, unknown> {
  const economy = world.use(Economy);
  const hasInventory = world.use(Inventories).has[entity] === 1;
  const hasPurse = world.use(Purses).has[entity] === 1;
  const [maxLoad, lock] = [economy.maxLoadOf(entity), economy.lockOf(entity)];
  return {
    ...(hasPurse && { money: economy.moneyOf(entity) }),
    ...(hasInventory && { load: economy.loadOf(entity) }),
    ...(maxLoad < Infinity && { maxLoad }),
    ...((hasPurse || hasInventory) && { wealth: economy.wealthOf(entity) }),
    ...(economy.isGoods(entity) && { worth: economy.worthOf(entity), weight: economy.weightOf(entity) }),
    ...(economy.bountyOf(entity) > 0 && { bounty: economy.bountyOf(entity) }),
    ...(lock !== undefined && { lock }),
  };
}

export const economyFeature: Feature = {
  name: "economy",
  stores: [
    Ledger,
    Goods,
    Purses,
    Bounties,
    Vendors,
    Containers,
    DoorKeys,
    Bombs,
    Decoys,
    Recoveries,
    TimedActions,
    Reloading,
    Economy,
  ],
  migrationCodecs: Object.entries({ purse: Purses, bounty: Bounties }).map(([name, money]) =>
    amountCodec<Purses | Bounties>(
      name,
      money,
      ({ coins }, entity) => coins[entity],
      (store, entity, coins) => store.mint(entity, Math.max(0, Math.round(coins)) - store.coins[entity]),
    ),
  ),
  components: [
    goodsComponent,
    purseComponent,
    bountyComponent,
    vendorComponent,
    cofferComponent,
    doorKeyComponent,
    bombComponent,
    decoyComponent,
    recoveryComponent,
  ],
  tags: [...goodsOperators, doorOperator],
  systems: [
    defineSystem({
      name: "recovery",
      phase: "rules",
      writes: { recoveries: Recoveries },
      update: ({ recoveries }) => recoveries.run(revive),
    }),
  ],
  commands: [...economyCommands, ...tradeCommands, tossCommand, ...keyCommands],
  setUp: (world) => world.use(Economy).forgetCalibres(),
  inspect,
};
