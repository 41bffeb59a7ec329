import { defineFinder, type Finder, Keys, type Npc, type Targets } from "@populace/behavior";
import { field, type Key } from "@populace/content";
import { gap, Observers } from "@populace/core";
import { type Room, Rooms } from "@populace/navigation";
import { Beliefs, type Fact } from "@populace/tactics";
import { Economy } from "../economy/economy.js";
import { Kit } from "./kit.js";
import { lockUnder } from "./measures.js";
import { MATE_METRES, SORTS, Valuation } from "./valuation.js";

/** What was passed over in a room is worth another look after this. */
const SEARCHED_SECONDS = 60;
/** The search for looted rooms widens by these, until it has enough. */
const RINGS_METRES = [16, 40, 100, 1e6];

const sortFields = {
  which: field.choice([...SORTS, "Sought"], { default: "Loot", summary: "`Sought` is whatever `Seeking` names." }),
  opensKey: field.key("coordinates", { optional: true, summary: "Only keys to this door or container." }),
};

interface Sorting {
  readonly which: string;
  readonly opensKey?: Key;
}

function sorter({ which, opensKey }: Sorting, npc: Npc): (fact: Fact) => boolean {
  const valuation = npc.world.use(Valuation);
  const sort = which === "Sought" ? (npc.blackboard.get(Keys.Seeking) ?? "Loot") : which;
  const lock = opensKey === undefined ? undefined : lockUnder(npc, opensKey);
  return opensKey === undefined
    ? (fact) => valuation.isOfSort(npc, fact, sort)
    : (fact) => fact.lock === lock && valuation.isOfSort(npc, fact, "Key");
}

const scopeFields = {
  ...sortFields,
  within: field.number({ min: 0, default: 60 }),
  inKey: field.key("coordinates", { optional: true, summary: "Only in the room of this place." }),
};

function thingsInScope(fields: Sorting & { within: number; inKey?: Key }, npc: Npc): Fact[] {
  const beliefs = npc.world.use(Beliefs);
  const team = beliefs.team(npc);
  const room = fields.inKey === undefined ? undefined : beliefs.room(npc, fields.inKey);
  if (fields.inKey !== undefined) return room ? beliefs.factsIn(room, team.things) : [];
  return (fields.opensKey === undefined ? team.things : team.keys).near(beliefs.here(npc), fields.within);
}

function offerFree(facts: readonly Fact[], npc: Npc, targets: Targets): void {
  const valuation = npc.world.use(Valuation);
  for (const fact of facts) {
    // Of a heap in one place, the most valuable first.
    const rank = valuation.distanceTo(npc, fact) - fact.worth / 1e3;
    if (targets.wants(rank) && valuation.isFree(npc, fact) && valuation.worth(npc, fact) > 0)
      targets.offerFact(rank, fact);
  }
}

function offerLootedRooms(npc: Npc, targets: Targets): void {
  const { world } = npc;
  const [beliefs, valuation, rooms] = [world.use(Beliefs), world.use(Valuation), world.use(Rooms)];
  const [team, here] = [beliefs.team(npc), beliefs.here(npc)];
  const marked = team.markers.flatMap((marker) => (marker.enemy ? [] : (rooms.at(marker) ?? [])));
  const offered = new Set<Room>();
  const consider = (fact: Fact): void => {
    const room =
      fact.holder || (fact.kind === "Container" && fact.opened && valuation.worth(npc, fact) === 0)
        ? undefined
        : rooms.at(fact);
    if (!room || offered.has(room)) return;
    const rank = marked.includes(room) ? 0 : gap(here, room);
    const searchedAt = team.rooms.get(room.key)?.searchedAt ?? 0;
    const isNews =
      !searchedAt ||
      (fact.tick > searchedAt && !fact.opened) ||
      world.tick - searchedAt > world.ticks(SEARCHED_SECONDS);
    if (!targets.wants(rank) || !isNews || !valuation.isFree(npc, fact)) return;
    offered.add(room);
    targets.offer(rank, room);
  };
  for (const room of marked) beliefs.factsIn(room, team.things).forEach(consider);
  for (const metres of RINGS_METRES) {
    const near = team.things.near(here, metres);
    near.forEach(consider);
    npc.forecast.work += near.length >> 5;
    if (
      targets.isFull ||
      near.length === team.things.all.length ||
      (metres > RINGS_METRES[0] && targets.values.length > 0)
    )
      return;
  }
}

export const goodsFinders: readonly Finder[] = [
  defineFinder({
    name: "LootedRooms",
    summary:
      "The nearest rooms with known loot that the NPC may take, unless they were searched in the last 60 s and nothing has turned up since. Any that the leader has marked come first.",
    needs: ["TeamMember"],
    find: (_, npc, targets) => offerLootedRooms(npc, targets),
  }),
  defineFinder({
    name: "KnownItems",
    summary: "The nearest known items that it may take, loose or in opened containers.",
    needs: ["TeamMember"],
    fields: {
      ...scopeFields,
      holderKey: field.key("coordinates", { optional: true, summary: "Only those in this container." }),
      loose: field.boolean({ default: false, summary: "Only those on the floor." }),
    },
    uses: { beliefs: Beliefs },
    find(fields, npc, targets) {
      const beliefs = fields.beliefs;
      const holder = fields.holderKey === undefined ? undefined : beliefs.about(npc, fields.holderKey);
      const facts =
        fields.holderKey === undefined
          ? thingsInScope(fields, npc)
          : holder
            ? beliefs.team(npc).contentsOf(holder)
            : [];
      const isWanted = sorter(fields, npc);
      offerFree(
        facts.filter((fact) => fact.kind === "Item" && !(fields.loose && fact.holder) && isWanted(fact)),
        npc,
        targets,
      );
    },
  }),
  defineFinder({
    name: "KnownContainers",
    summary:
      "The nearest containers and corpses that are not known to be empty or, given a sort, that are known to hold such a thing.",
    needs: ["TeamMember"],
    fields: scopeFields,
    uses: { beliefs: Beliefs },
    find(fields, npc, targets) {
      const team = fields.beliefs.team(npc);
      const facts = thingsInScope(fields, npc);
      const isAny = fields.which === "Loot" && fields.opensKey === undefined;
      const holders = isAny
        ? facts
        : facts.filter(sorter(fields, npc)).flatMap(({ holder }) => team.about(holder) ?? []);
      offerFree(
        holders.filter(({ kind }) => kind === "Container"),
        npc,
        targets,
      );
    },
  }),
  defineFinder({
    name: "KnownVendors",
    summary: "The nearest vendors that the team knows of.",
    uses: { beliefs: Beliefs, valuation: Valuation },
    needs: ["TeamMember"],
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
    uses: { beliefsStore: Beliefs, valuationStore: Valuation, observers: Observers, kit: Kit },
    find(fields, npc, targets) {
      const [beliefs, valuation] = [fields.beliefsStore, fields.valuationStore];
      const here = beliefs.here(npc);
      const mates = valuation.matesNear(npc, here, MATE_METRES).filter((mate) => !fields.observers.has[mate]);
      const spares = mates.flatMap((mate) => fields.kit.sparesOf(mate).map((item) => valuation.carriedBy(mate, item)));
      const seen = new Set<string>();
      for (const fact of [...beliefs.team(npc).wares.near(here, fields.within), ...spares].filter(
        sorter(fields, npc),
      )) {
        if (seen.has(`${fact.holder} ${fact.proto}`)) continue;
        if (targets.offerFact(gap(here, fact), fact)) seen.add(`${fact.holder} ${fact.proto}`);
      }
    },
  }),
  defineFinder({
    name: "Spares",
    summary: "The NPC's goods that it could do without, the most valuable first.",
    uses: { kit: Kit, economy: Economy },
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
    uses: { economy: Economy, valuation: Valuation },
    find(fields, npc, targets) {
      const { eid } = npc;
      const isWanted = sorter(fields, npc);
      const own = fields.economy.belongingsOf(eid).map((item) => fields.valuation.carriedBy(eid, item));
      for (const fact of own.filter(isWanted)) targets.offerFact(-fact.id, fact);
      if (targets.values.length === 0)
        offerFree(
          thingsInScope(fields, npc).filter((fact) => fact.kind === "Item" && isWanted(fact)),
          npc,
          targets,
        );
    },
  }),
  defineFinder({
    name: "Counterpart",
    summary: "Whoever has the item or, if the NPC has, whoever is under `partnerKey`.",
    needs: ["TeamMember"],
    fields: {
      itemKey: field.key("coordinates", { default: "Item" }),
      partnerKey: field.key("coordinates", { default: "Partner" }),
    },
    uses: { beliefs: Beliefs, valuation: Valuation },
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
    uses: { valuation: Valuation },
    needs: ["TeamMember"],
    find({ valuation }, npc, targets) {
      for (const mate of valuation.needyMates(npc))
        targets.offerEntity(valuation.distanceTo(npc, npc.transforms.placeOf(mate)), npc.world.handle(mate));
    },
  }),
];
