import { Npc } from "@populace/behavior";
import {
  Arguments,
  type Command,
  CommandError,
  type CommandResult,
  type Entity,
  Transforms,
  table,
  type Visibility,
  type World,
} from "@populace/core";
import { Rays } from "@populace/navigation";
import { Ammunition } from "../ammunition/ammunition.js";
import { giftedEvent } from "../events.js";
import { Reaching } from "../interaction/reaching.js";
import { Carried, Items } from "../items/items.js";
import { ableBody, otherParty, withPartyInSight } from "../players/control-commands.js";
import { Economy } from "./economy.js";
import { Goods } from "./goods.js";
import { type Flows, Ledger } from "./ledger.js";
import { Bounties, Purses } from "./money.js";
import { canReceive, isLockedAgainst, isUpForTaking, objectionToTaking, receive, search, take } from "./transfers.js";

const GIFT_METRES = 3;

interface Gift {
  readonly label: string;
  /** A prototype, or null for coins. */
  readonly item: string | null;
  readonly amount: number;
}

export const coinsInWords = (amount: number): string => (amount === 1 ? "1 coin" : `${amount} coins`);

function giveCoins(world: World, giver: Entity, receiver: Entity, word: string): Gift {
  const purses = world.use(Purses);
  const amount = Number(word);
  if (!Number.isInteger(amount) || amount <= 0)
    throw new CommandError(`COINS must be a whole number above 0, not ${word}`);
  if (purses.coins[giver] < amount)
    throw new CommandError(
      `${world.label(giver)} has only ${purses.coins[giver]} coins; for an item's id, write #${amount}`,
    );
  if (!purses.has[receiver]) throw new CommandError(`${world.label(receiver)} has no Purse`);
  purses.pay(giver, receiver, amount);
  return { label: coinsInWords(amount), item: null, amount };
}

/** By name, id or prototype. */
export function findBelonging(world: World, owner: Entity, word: string): Entity | undefined {
  const belongings = world.use(Economy).belongingsOf(owner);
  const named = world.find(word);
  // The newest, so that a spare goes before the one in hand.
  return belongings.includes(named) ? named : belongings.findLast((each) => world.prototypes[each] === word);
}

export function belongingCalled(world: World, owner: Entity, word: string): Entity {
  const item = findBelonging(world, owner, word);
  if (!item) throw new CommandError(`${world.label(owner)} carries nothing called "${word}"`);
  return item;
}

function giveItem(world: World, giver: Entity, receiver: Entity, word: string): Gift {
  const item = belongingCalled(world, giver, word);
  const label = world.label(item);
  if (!canReceive(world, receiver, item)) throw new CommandError(`${world.label(receiver)} has no room for ${label}`);
  receive(world, receiver, item);
  return { label, item: world.prototypes[item], amount: 0 };
}

const giftCommand: Command = {
  name: "gift",
  parameters: "ENTITY RECEIVER ITEM|COINS",
  summary: `Hands coins, or a carried item by name, #id or prototype, to someone within ${GIFT_METRES} m`,
  changesWorld: true,
  role: "player",
  forPlayer: withPartyInSight,
  run(args, { world }) {
    const [giver, receiver] = [ableBody(world, args.entity(0)), ableBody(world, otherParty(args, world))];
    const [from, to, word] = [world.label(giver), world.label(receiver), args.words[2]];
    if (giver === receiver) throw new CommandError(`${from} cannot give to itself`);
    if (world.use(Transforms).distance(giver, receiver) > GIFT_METRES)
      throw new CommandError(`${to} is more than ${GIFT_METRES} m from ${from}`);
    if (!world.use(Rays).reaches(giver, receiver)) throw new CommandError(`something is between ${from} and ${to}`);
    const { label, item, amount } = (Arguments.isNumber(word) ? giveCoins : giveItem)(world, giver, receiver, word);
    const detail = { target: world.serial[receiver], item, amount };
    world.events.emit(giftedEvent, giver, detail);
    return { text: `${from} gave ${label} to ${to}`, data: { id: world.serial[giver], ...detail } };
  },
};

export function isAtHand(world: World, taker: Entity, thing: Entity): boolean {
  return world.use(Reaching).isInReach(world.use(Npc).focus(taker), world.use(Carried).bearerOf(thing));
}

/**
 * A prototype stands for the oldest of its kind within reach, and for one that can be had before one that cannot.
 * What is not `isKnown` is treated as if it did not exist.
 */
function thingCalled(world: World, taker: Entity, word: string, isKnown = (_: Entity): boolean => true): Entity {
  const named = world.find(word);
  if (named && isKnown(named)) return named;
  const atHand = Array.from(world.use(Items).members()).filter(
    (item) =>
      world.prototypes[item] === word && isUpForTaking(world, item) && isAtHand(world, taker, item) && isKnown(item),
  );
  if (atHand.length === 0) throw new CommandError(`nothing within ${world.label(taker)}'s reach is called "${word}"`);
  return atHand.find((item) => !objectionToTaking(world, taker, item)) ?? atHand[0];
}

/** A player knows of what it perceives, and of what is in a container within reach that it can open. */
function isKnownTo(visibility: Visibility, thing: Entity): boolean {
  const { world, body } = visibility;
  if (visibility.perceives(thing)) return true;
  return (
    visibility.perceives(world.use(Carried).bearerOf(thing)) &&
    isUpForTaking(world, thing) &&
    isAtHand(world, body, thing) &&
    objectionToTaking(world, body, thing) !== "locked"
  );
}

function lockedOut(world: World, taker: Entity, container: Entity): CommandError {
  return new CommandError(`${world.label(container)} is locked, and ${world.label(taker)} has no key to it`);
}

function searchContainer(world: World, taker: Entity, container: Entity): CommandResult {
  if (isLockedAgainst(world, taker, container)) throw lockedOut(world, taker, container);
  const amount = search(world, taker, container);
  const contents = world.use(Economy).belongingsOf(container);
  const left = contents.map((item) => world.label(item)).join(", ") || "nothing";
  return {
    text: `${world.label(taker)} took ${coinsInWords(amount)} from ${world.label(container)}, which holds ${left}`,
    data: { id: world.serial[taker], amount, contents: contents.map((item) => world.serial[item]) },
  };
}

function takeItem(world: World, taker: Entity, item: Entity): CommandResult {
  const [who, what] = [world.label(taker), world.label(item)];
  const objection = objectionToTaking(world, taker, item);
  if (objection === "noUse") throw new CommandError(`${what} is no item that can be carried`);
  if (objection === "locked") throw lockedOut(world, taker, world.use(Carried).bearerOf(item));
  if (objection === "tooHeavy") throw new CommandError(`${who} has no room for ${what}`);
  take(world, taker, item);
  return { text: `${who} took ${what}`, data: { id: world.serial[taker], item: world.serial[item] } };
}

const takeCommand: Command = {
  name: "take",
  parameters: "ENTITY ITEM|CONTAINER",
  summary:
    "Takes an item within reach, by name, #id or prototype; or searches a container or corpse, and takes its coins",
  changesWorld: true,
  role: "player",
  forPlayer({ words }, visibility) {
    const { world, body } = visibility;
    const thing = thingCalled(world, ableBody(world, body), words[1], (each) => isKnownTo(visibility, each));
    return [words[0], `#${world.serial[thing]}`];
  },
  run(args, { world }) {
    const taker = ableBody(world, args.entity(0));
    const thing = thingCalled(world, taker, args.words[1]);
    const bearer = world.use(Carried).bearerOf(thing);
    if (thing !== taker && (bearer === taker || !isUpForTaking(world, thing)))
      throw new CommandError(`${world.label(bearer)} has ${world.label(thing)}`);
    if (!isAtHand(world, taker, thing))
      throw new CommandError(`${world.label(thing)} is out of ${world.label(taker)}'s reach`);
    const isToSearch = world.use(Economy).isContainer(thing) && !world.use(Items).isPortable(thing);
    return (isToSearch ? searchContainer : takeItem)(world, taker, thing);
  },
};

type Account = Flows & { readonly held: number };

/** What is held is counted afresh, so that it can be checked against the flows. */
function accountsOf(world: World) {
  const ledger = world.use(Ledger);
  const ammunition = world.use(Ammunition);
  const goods = world.use(Goods);
  const [purses, bounties] = [world.use(Purses).total(), world.use(Bounties).total()];
  const rounds = { inGuns: 0, loose: 0 };
  for (const holder of ammunition.members())
    rounds[goods.isLooseRounds(holder) ? "loose" : "inGuns"] += ammunition.finiteRounds(holder);
  const counts = new Map<string, number>();
  for (const item of goods.members()) counts.set(world.prototypes[item], (counts.get(world.prototypes[item]) ?? 0) + 1);
  const kinds = [...ledger.goods].sort(([a], [b]) => (a < b ? -1 : 1));
  return {
    money: { held: purses + bounties, purses, bounties, ...ledger.money },
    rounds: { held: rounds.inGuns + rounds.loose, ...rounds, ...ledger.rounds },
    goods: Object.fromEntries(kinds.map(([id, flows]) => [id, { held: counts.get(id) ?? 0, ...flows }])),
  };
}

const ledgerCommand: Command = {
  name: "ledger",
  parameters: "",
  summary: "Shows the money, rounds and goods that there are, and how many were brought in, used up and lost",
  changesWorld: false,
  role: "viewer",
  run(_, { world }) {
    if (!world.use(Ledger).isOpen) return { text: "this world has had no goods and no money", data: {} };
    const data = accountsOf(world);
    const { money, rounds } = data;
    const accounts: [string, Account][] = [["money", money], ["rounds", rounds], ...Object.entries(data.goods)];
    const rows = accounts.map(([name, { held, broughtIn, usedUp, lost }]) =>
      [name, held, broughtIn, usedUp, lost].map(String),
    );
    const lines = [
      table([["", "held", "brought in", "used up", "lost"], ...rows]),
      `money: ${money.purses} in purses, ${money.bounties} in unpaid bounties`,
      `rounds: ${rounds.inGuns} in guns, ${rounds.loose} loose`,
    ];
    return { text: lines.join("\n"), data };
  },
};

export const economyCommands: readonly Command[] = [giftCommand, takeCommand, ledgerCommand];
