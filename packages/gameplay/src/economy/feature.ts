import { defineCommand, type Feature } from "@populace/content";
import type { Entity, World } from "@populace/core";
import { table } from "@populace/core";
import { Ammunition } from "../ammunition/ammunition.js";
import { doorOperator, keyCommands } from "../doors/door-operator.js";
import { Bombs, bombComponent, Decoys, decoyComponent } from "../grenades/bombs.js";
import { TimedActions } from "../interaction/timed-actions.js";
import { Inventories } from "../items/inventory.js";
import { amountCodec } from "../migration-codecs.js";
import { goodsCommands } from "./commands.js";
import { Containers, cofferComponent, DoorKeys, doorKeyComponent } from "./containers.js";
import { Economy } from "./economy.js";
import { Goods, goodsComponent } from "./goods.js";
import { Ledger } from "./ledger.js";
import { Bounties, bountyComponent, Purses, purseComponent, Vendors, vendorComponent } from "./money.js";
import { goodsOperators, Reloading } from "./operators.js";
import { Transfers } from "./transfers.js";

const ledgerCommand = defineCommand({
  name: "ledger",
  summary: "Shows the money, rounds and goods that there are, and how many were brought in, used up and lost",
  readOnly: true,
  uses: { ledger: Ledger, ammunition: Ammunition, goods: Goods, purses: Purses, bounties: Bounties },
  run({ ledger, ammunition, goods, purses, bounties }, { world }) {
    if (!ledger.isOpen) return { text: "this world has had no goods and no money", data: {} };
    // What is held is counted afresh, so that it can be checked against the flows.
    const [inPurses, unpaid] = [purses.total(), bounties.total()];
    const money = { held: inPurses + unpaid, purses: inPurses, bounties: unpaid, ...ledger.money };
    const rounds = { held: 0, inGuns: 0, loose: 0, ...ledger.rounds };
    for (const holder of ammunition.members())
      rounds[goods.isLooseRounds(holder) ? "loose" : "inGuns"] += ammunition.finiteRounds(holder);
    rounds.held = rounds.inGuns + rounds.loose;
    const sorted = [...ledger.goods].sort(([a], [b]) => (a < b ? -1 : 1));
    const kinds = new Map(sorted.map(([id, flows]) => [id, { held: 0, ...flows }]));
    for (const item of goods.members()) (kinds.get(world.prototypes[item]) as { held: number }).held++;
    const rows = [["money", money] as const, ["rounds", rounds] as const, ...kinds].map(
      ([name, { held, broughtIn, usedUp, lost }]) => [name, held, broughtIn, usedUp, lost].map(String),
    );
    const lines = [
      table([["", "held", "brought in", "used up", "lost"], ...rows]),
      `money: ${money.purses} in purses, ${money.bounties} in unpaid bounties`,
      `rounds: ${rounds.inGuns} in guns, ${rounds.loose} loose`,
    ];
    return { text: lines.join("\n"), data: { money, rounds, goods: Object.fromEntries(kinds) } };
  },
});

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
    TimedActions,
    Reloading,
    Economy,
    Transfers,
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
  ],
  tags: [...goodsOperators, doorOperator],
  commands: [...goodsCommands, ledgerCommand, ...keyCommands],
  setUp: (world) => world.use(Economy).calibres.clear(),
  inspect,
};
