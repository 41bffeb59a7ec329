import { defineFinder, type Finder, Keys, type Npc, type Targets } from "@populace/behavior";
import { field, type Key } from "@populace/content";
import { type Given, Observers, separationOf } from "@populace/core";
import { type Room, Rooms } from "@populace/navigation";
import type { Fact } from "@populace/tactics";
import { MATE_METRES, ofTeam, SORTS, type Stores, uses } from "./valuation.js";

/** A searched room is offered again after this long. */
const SEARCHED_SECONDS = 60;
/** The search for rooms with loot widens through these radii, until it has found enough. */
const RINGS_METRES = [16, 40, 100, 1e6];

const sortFields = {
  which: field.choice([...SORTS, "Sought"], { default: "Loot", summary: "`Sought` is whatever `Seeking` names." }),
  opensKey: field.key("coordinates", { optional: true, summary: "Only keys to this door or container." }),
};

/** Gives the test of whether a fact is of the wanted sort. */
function sortFilter(
  { which, opensKey, valuation }: Given<typeof sortFields, typeof uses>,
  npc: Npc,
): (fact: Fact) => boolean {
  const sort = which === "Sought" ? (npc.blackboard.get(Keys.Seeking) ?? "Loot") : which;
  if (opensKey === undefined) return (fact) => valuation.isOfSort(npc, fact, sort);
  const lock = valuation.lockUnder(npc, opensKey);
  return (fact) => fact.lock === lock && valuation.isOfSort(npc, fact, "Key");
}

const scopeFields = {
  ...sortFields,
  within: field.number({ min: 0, default: 60 }),
  inKey: field.key("coordinates", { optional: true, summary: "Only in the room of this place." }),
};

function thingsInScope(
  { beliefs, within, inKey, opensKey }: Stores & { within: number; inKey?: Key; opensKey?: Key },
  npc: Npc,
): Fact[] {
  const team = beliefs.team(npc);
  if (inKey === undefined) return (opensKey === undefined ? team.things : team.keys).near(beliefs.here(npc), within);
  const room = beliefs.room(npc, inKey);
  return room ? beliefs.factsIn(room, team.things) : [];
}

/** Offers the facts that are worth something, and that the NPC may take. */
function offerFree({ valuation }: Stores, facts: readonly Fact[], npc: Npc, targets: Targets): void {
  for (const fact of facts) {
    // Of a heap in one place, the most valuable first.
    const rank = valuation.distanceTo(npc, fact) - fact.worth / 1e3;
    if (targets.wants(rank) && valuation.isFree(npc, fact) && valuation.worth(npc, fact) > 0)
      targets.offerFact(rank, fact);
  }
}

function offerLootedRooms({ beliefs, valuation, rooms }: Stores & { rooms: Rooms }, npc: Npc, targets: Targets): void {
  const { world } = npc;
  const [team, here] = [beliefs.team(npc), beliefs.here(npc)];
  const marked = team.markers.flatMap((marker) => (marker.enemy ? [] : (rooms.at(marker) ?? [])));
  const offered = new Set<Room>();
  const consider = (fact: Fact): void => {
    if (fact.holder || (fact.kind === "Container" && fact.opened && valuation.worth(npc, fact) === 0)) return;
    const room = rooms.at(fact);
    if (!room || offered.has(room)) return;
    const rank = marked.includes(room) ? 0 : separationOf(here, room);
    const searchedAt = team.rooms.get(room.key)?.searchedAt ?? 0;
    const isStale = !searchedAt || world.tick - searchedAt > world.ticks(SEARCHED_SECONDS);
    const isNews = isStale || (fact.tick > searchedAt && !fact.opened);
    if (!targets.wants(rank) || !isNews || !valuation.isFree(npc, fact)) return;
    offered.add(room);
    targets.offer(rank, room);
  };
  for (const room of marked) beliefs.factsIn(room, team.things).forEach(consider);
  for (const metres of RINGS_METRES) {
    const near = team.things.near(here, metres);
    near.forEach(consider);
    npc.forecast.work += near.length >> 5;
    const hasEnough = targets.isFull || (metres > RINGS_METRES[0] && targets.values.length > 0);
    if (hasEnough || near.length === team.things.size) return;
  }
}

export const goodsFinders: readonly Finder[] = [
  defineFinder({
    name: "LootedRooms",
    summary:
      "The nearest rooms with known loot that the NPC may take, unless they were searched in the last 60 s and nothing has turned up since. Any that the leader has marked come first.",
    needs: ["TeamMember"],
    uses: { ...uses, rooms: Rooms },
    find: offerLootedRooms,
  }),
  defineFinder({
    name: "KnownItems",
    summary: "The nearest known items that it may take, loose or in opened containers.",
    ...ofTeam,
    fields: {
      ...scopeFields,
      holderKey: field.key("coordinates", { optional: true, summary: "Only those in this container." }),
      loose: field.boolean({ default: false, summary: "Only those on the floor." }),
    },
    find(fields, npc, targets) {
      const { beliefs, holderKey, loose } = fields;
      const holder = holderKey === undefined ? undefined : beliefs.about(npc, holderKey);
      if (holderKey !== undefined && !holder) return;
      const facts = holder ? beliefs.team(npc).contentsOf(holder) : thingsInScope(fields, npc);
      const isWanted = sortFilter(fields, npc);
      const items = facts.filter((fact) => fact.kind === "Item" && !(loose && fact.holder) && isWanted(fact));
      offerFree(fields, items, npc, targets);
    },
  }),
  defineFinder({
    name: "KnownContainers",
    summary:
      "The nearest containers and corpses that are not known to be empty or, given a sort, that are known to hold such a thing.",
    ...ofTeam,
    fields: scopeFields,
    find(fields, npc, targets) {
      const team = fields.beliefs.team(npc);
      const facts = thingsInScope(fields, npc);
      const isAny = fields.which === "Loot" && fields.opensKey === undefined;
      const holders = isAny
        ? facts
        : facts.filter(sortFilter(fields, npc)).flatMap(({ holder }) => team.about(holder) ?? []);
      const containers = holders.filter(({ kind }) => kind === "Container");
      offerFree(fields, containers, npc, targets);
    },
  }),
  defineFinder({
    name: "KnownVendors",
    summary: "The nearest vendors that the team knows of.",
    ...ofTeam,
    find({ beliefs, valuation }, npc, targets) {
      for (const fact of beliefs.team(npc).vendors.all) targets.offerFact(valuation.distanceTo(npc, fact), fact);
    },
  }),
  defineFinder({
    name: "Wares",
    summary:
      "The nearest items that can be bought: one of each prototype from each known vendor, and the spares of team-mates within 20 m who are not players.",
    needs: ["TeamMember"],
    fields: { ...sortFields, within: field.number({ min: 0, default: 150 }) },
    uses: { ...uses, observers: Observers },
    find(fields, npc, targets) {
      const { beliefs, valuation } = fields;
      const here = beliefs.here(npc);
      const mates = valuation.matesNear(npc, here, MATE_METRES).filter((mate) => !fields.observers.has[mate]);
      const spares = mates.flatMap((mate) => fields.kit.sparesOf(mate).map((item) => valuation.carriedBy(mate, item)));
      const seen = new Set<string>();
      const wares = [...beliefs.team(npc).wares.near(here, fields.within), ...spares];
      for (const fact of wares.filter(sortFilter(fields, npc))) {
        if (seen.has(`${fact.holder} ${fact.proto}`)) continue;
        if (targets.offerFact(separationOf(here, fact), fact)) seen.add(`${fact.holder} ${fact.proto}`);
      }
    },
  }),
  defineFinder({
    name: "Spares",
    summary: "The NPC's goods that it could do without, the most valuable first.",
    uses,
    detects: ["Inventory"],
    find({ kit, economy }, { world, eid, transforms }, targets) {
      const here = transforms.placeOf(eid);
      for (const item of kit.sparesOf(eid)) targets.offer(-economy.worthOf(item), here, world.handle(item));
    },
  }),
  defineFinder({
    name: "Supplies",
    summary: "The NPC's own items of a sort, the newest first; and then the nearest such that it knows of.",
    detects: ["Inventory"],
    fields: { ...sortFields, within: field.number({ min: 0, default: 8 }) },
    uses,
    find(fields, npc, targets) {
      const { eid } = npc;
      const isWanted = sortFilter(fields, npc);
      const own = fields.economy.belongingsOf(eid).map((item) => fields.valuation.carriedBy(eid, item));
      for (const fact of own.filter(isWanted)) targets.offerFact(-fact.id, fact);
      if (targets.values.length > 0) return;
      const items = thingsInScope(fields, npc).filter((fact) => fact.kind === "Item" && isWanted(fact));
      offerFree(fields, items, npc, targets);
    },
  }),
  defineFinder({
    name: "Counterpart",
    summary: "Whoever has the item or, if the NPC has, whoever is under `partnerKey`.",
    ...ofTeam,
    fields: {
      itemKey: field.key("coordinates", { default: "Item" }),
      partnerKey: field.key("coordinates", { default: "Partner" }),
    },
    find({ itemKey, partnerKey, beliefs, valuation }, npc, targets) {
      const { world, eid } = npc;
      const holder = valuation.about(npc, itemKey)?.holder ?? 0;
      const fact = holder === world.serial[eid] ? beliefs.about(npc, partnerKey) : beliefs.team(npc).about(holder);
      const mate = world.withId(holder);
      if (fact) targets.offerFact(0, fact);
      else if (mate && mate !== eid) targets.offerEntity(0, world.handle(mate));
    },
  }),
  defineFinder({
    name: "NeedyMates",
    summary:
      "Team-mates within 20 m who have under a magazine in reserve, are not players, and have no rounds lying near them.",
    ...ofTeam,
    find({ valuation }, npc, targets) {
      for (const mate of valuation.needyMates(npc))
        targets.offerEntity(valuation.distanceTo(npc, npc.transforms.placeOf(mate)), npc.world.handle(mate));
    },
  }),
];
