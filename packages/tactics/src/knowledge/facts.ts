import { type Entity, type Handle, NO_HANDLE } from "@populace/core";

/** Saves hold these names. A `Ware` is an item in a vendor's stock, and a `Door` one that was found locked. */
const FACT_KINDS = ["Enemy", "Item", "Container", "Vendor", "Ware", "Door"] as const;
export type FactKind = (typeof FACT_KINDS)[number];

/** What a team last learnt of one entity. It stays as it is, right or wrong, until someone looks again. The fields' names are part of the save format. */
export class Fact {
  /** Its public id. */
  id = 0;
  subject: Handle = NO_HANDLE;
  kind: FactKind = "Item";
  proto = "";
  surface = 0;
  x = 0;
  y = 0;
  z = 0;
  tick = 0;
  /** A public id. */
  reporter = 0;
  /** 1 for what was seen, and less for what was only heard. */
  certainty = 0;
  /** The public id of the container or the vendor that has it, or 0. */
  holder = 0;
  /** 1 for a container that has been looked into. */
  opened = 0;
  /** Of an item; a guess at what a container holds; or an enemy's bounty and likely drops. */
  worth = 0;
  weight = 0;
  rounds = 0;
  /** Damage a second, and how far it reaches. */
  firepower = 0;
  range = 0;
  /** A bomb's damage. */
  blast = 0;
  /** 1 for what makes a noise when thrown. */
  noisy = 0;
  health = 0;
  speed = 0;
  moving = 0;
  reloading = 0;
  money = 0;
  buysAt = 0;
  sellsAt = 0;
  /** The lock that it has or, for a key, opens. */
  lock = "";
}

/** Tells what things are. The rules of the game provide it, since items and weapons are theirs. */
export interface Appraiser {
  /** For an item, a container or a vendor. */
  kindOf(entity: Entity): FactKind | undefined;
  /** Fills in what the fact's kind calls for. */
  describe(entity: Entity, fact: Fact): void;
  /** Undefined if it is locked against the viewer. */
  contentsOf(holder: Entity, viewer: Entity): readonly Entity[] | undefined;
  coinsIn(container: Entity): number;
  firepowerOf(creature: Entity): number;
}
