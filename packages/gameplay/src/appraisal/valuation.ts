import { defineMeasure, type Measure, type Npc } from "@populace/behavior";
import type { Key } from "@populace/content";
import {
  type Entity,
  Observers,
  type Place,
  SpatialIndex,
  Store,
  type StoresOf,
  separationOf,
  Transforms,
} from "@populace/core";
import { Beliefs, Claims, type Fact, Reports, TeamMembers } from "@populace/tactics";
import { askingPrice, Economy, offerPrice } from "../economy/economy.js";
import { Inventories } from "../items/inventory.js";
import { Carried } from "../items/items.js";
import { Kit } from "./kit.js";

/** What an action may be after. `Loot` is anything. */
export const SORTS = ["Loot", "Ammo", "Gear", "Key", "Bomb", "Decoy"] as const;
/** Rounds this near to a team-mate who is short of them are left for that one. */
const LEFT_METRES = 4;
/** An NPC trades with, and helps, the team-mates within this. */
export const MATE_METRES = 20;
/** A key is worth nothing to a vendor, and this to one who lacks it. */
const KEY_WORTH = 8;

export const load: Measure = defineMeasure({
  name: "load",
  summary: "From 0 to 1: how full its inventory is, by slots or by weight.",
  uses: { kit: Kit, inventories: Inventories },
  measure: ({ kit, inventories }, { eid }) => kit.fullnessOf(eid, inventories.capacity[eid]),
});

/** Judges what a team's facts are worth to one NPC. An NPC always knows its own belongings, and its team-mates'. */
export class Valuation extends Store {
  private readonly beliefs = this.reads(Beliefs);
  private readonly economy = this.reads(Economy);
  private readonly kit = this.reads(Kit);
  private readonly carried = this.reads(Carried);
  private readonly teamMembers = this.reads(TeamMembers);
  private readonly reports = this.reads(Reports);
  private readonly spatialIndex = this.reads(SpatialIndex);
  private readonly claims = this.reads(Claims);
  private readonly transforms = this.reads(Transforms);
  private readonly observers = this.reads(Observers);

  about(npc: Npc, key: Key): Fact | undefined {
    const item = npc.blackboard.entity(key);
    const carrier = this.carried.carrierOf(item);
    // An NPC with no team has no beliefs, and so reads the true state.
    const isKnown = carrier && (this.isOnTeam(npc, carrier) || !this.teamMembers.has[npc.eid]);
    return isKnown ? this.carriedBy(carrier, item) : this.beliefs.about(npc, key);
  }

  carriedBy(carrier: Entity, item: Entity): Fact {
    return Object.assign(this.reports.draft(item, "Item", carrier), this.transforms.placeOf(carrier), {
      holder: this.world.serial[carrier],
    });
  }

  isOnTeam({ eid, vitals }: Npc, other: Entity): boolean {
    return this.teamMembers.has[other] === 1 && vitals.canAct(other) && this.beliefs.areMates(eid, other);
  }

  matesNear(npc: Npc, place: Place, metres: number): Entity[] {
    const mates: Entity[] = [];
    for (let i = 0, count = this.spatialIndex.near(place, metres); i < count; i++) {
      const other = this.spatialIndex.entity[this.spatialIndex.found[i]];
      if (other !== npc.eid && this.isOnTeam(npc, other)) mates.push(other);
    }
    return mates.sort((a, b) => this.world.serial[a] - this.world.serial[b]);
  }

  needyMates(npc: Npc): Entity[] {
    const { things } = this.beliefs.team(npc);
    return this.matesNear(npc, this.beliefs.here(npc), MATE_METRES).filter((mate) => {
      const place = this.transforms.placeOf(mate);
      return this.wantsRounds(mate) && !things.near(place, LEFT_METRES).some((fact) => this.roundsIn(npc, fact) > 0);
    });
  }

  roundsIn({ eid }: Npc, { rounds, firepower, proto }: Fact): number {
    return rounds > 0 && firepower === 0 && this.economy.calibreFits(this.kit.gunOf(eid), proto) ? rounds : 0;
  }

  upgrade({ eid }: Npc, { firepower, rounds }: Fact): number {
    const { kit, economy } = this;
    const gun = kit.gunOf(eid);
    // A gun of its own body is not in a hand, and cannot be swapped.
    if (firepower === 0 || gun === eid || (gun && rounds === 0)) return 0;
    return Math.max(0, firepower - (gun ? economy.firepowerOf(gun) : kit.meleePowerOf(eid)));
  }

  isOfSort(npc: Npc, fact: Fact, sort: unknown): boolean {
    if (sort === "Ammo") return this.roundsIn(npc, fact) > 0;
    if (sort === "Gear") return this.upgrade(npc, fact) > 0;
    if (sort === "Key") return fact.kind !== "Container" && fact.lock !== "";
    return sort === "Bomb" ? fact.blast > 0 : sort === "Decoy" ? fact.noisy === 1 : sort === "Loot";
  }

  fits(npc: Npc, fact: Fact): boolean {
    const { economy } = this;
    const { eid } = npc;
    const expected = npc.forecast.expected(load, 0);
    if (this.upgrade(npc, fact) > 0) return true;
    if (expected !== undefined) return expected < 1;
    return economy.freeSlots(eid) > 0 && economy.loadOf(eid) + fact.weight <= economy.maxLoadOf(eid);
  }

  /** Coins. A container's is that of what it is known to hold, or else the guess. */
  worth(npc: Npc, fact: Fact): number {
    if (fact.kind !== "Container") {
      const isNewKey = fact.kind === "Item" && fact.lock !== "" && !this.economy.holdsKey(npc.eid, fact.lock);
      return fact.worth + (isNewKey ? KEY_WORTH : 0);
    }
    if (!fact.opened) return fact.worth;
    return this.beliefs
      .team(npc)
      .contentsOf(fact)
      .reduce((sum, held) => sum + (this.isFree(npc, held) ? this.worth(npc, held) : 0), fact.money);
  }

  /** Whether it may take the thing: it has room, no team-mate has a claim or a greater need, and any lock has a known key. */
  isFree(npc: Npc, fact: Fact): boolean {
    const { eid } = npc;
    if (this.claims.isTakenFrom(eid, fact.id)) return false;
    if (fact.kind === "Container")
      return fact.lock === "" || this.economy.holdsKey(eid, fact.lock) || this.knowsKeyTo(npc, fact.lock);
    if (!this.fits(npc, fact)) return false;
    if (this.roundsIn(npc, fact) === 0 || this.kit.isShortOfRounds(eid)) return true;
    return !this.matesNear(npc, fact, LEFT_METRES).some((mate) => this.wantsRounds(mate));
  }

  /** The lock of a door or container, as the team knows it or else as anyone beside it can see. */
  lockUnder(npc: Npc, key: Key): string | undefined {
    return this.beliefs.about(npc, key)?.lock || this.economy.lockOf(npc.blackboard.entity(key));
  }

  /** The loose items and the containers that the NPC may take, in the room of the place under the key. */
  lootIn(npc: Npc, placeKey: Key): Fact[] {
    const room = this.beliefs.room(npc, placeKey);
    if (!room) return [];
    return this.beliefs
      .factsIn(room, this.beliefs.team(npc).things)
      .filter((fact) => !fact.holder && this.isFree(npc, fact));
  }

  /** The facts, with each container replaced by what it is known to hold. */
  withContents(npc: Npc, facts: readonly Fact[]): readonly Fact[] {
    return facts.flatMap((fact) => (fact.kind === "Container" ? this.beliefs.team(npc).contentsOf(fact) : fact));
  }

  /** Whole coins, as a `TradeOperator` would reckon them. */
  price(npc: Npc, item: Fact, partner: Fact | undefined): number {
    if (partner?.kind !== "Vendor") return Math.round(item.worth);
    const isOwn = item.holder === this.world.serial[npc.eid];
    return isOwn ? offerPrice(item.worth, partner.buysAt) : askingPrice(item.worth, partner.sellsAt);
  }

  distanceTo(npc: Npc, place: Place): number {
    return separationOf(this.beliefs.here(npc), place);
  }

  private wantsRounds(mate: Entity): boolean {
    return this.kit.isShortOfRounds(mate) && !this.observers.has[mate];
  }

  private knowsKeyTo(npc: Npc, lock: string): boolean {
    return this.beliefs.team(npc).keys.all.some((fact) => fact.lock === lock);
  }
}

/** The stores of the measures and finders of goods. */
export const uses = { valuation: Valuation, beliefs: Beliefs, economy: Economy, kit: Kit };
export type Stores = StoresOf<typeof uses>;
/** For those that work from what the team knows. */
export const ofTeam = { needs: ["TeamMember"], uses };
