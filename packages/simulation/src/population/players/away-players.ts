import { Store } from "@populace/core";
import type { Migrant } from "../../migration/migrants.js";

/** Strangers can join and leave without end, so past this many the poorest is forgotten: of equals, the first to leave. */
export const MAX_AWAY_PLAYERS = 10_000;

/** The fields' names are part of the save format. */
interface KeptBody {
  /** As JSON. */
  readonly migrant: string;
  /** Its coins, and the worth of its goods. */
  readonly wealth: number;
  /** As a character's. */
  readonly isFresh?: boolean;
  readonly account?: string;
}

/** The bodies of players who left, or were removed, with something to lose, by the public id that each had. */
export class AwayPlayers extends Store {
  override readonly savedAs = "awayPlayers";
  /** A recording may take the hash in every tick. Each body counts in it until it leaves, and again once it is back. */
  override readonly unhashed = true;
  bodies = new Map<number, KeptBody>();

  keep(id: number, body: KeptBody): void {
    this.bodies.set(id, body);
    if (this.bodies.size <= MAX_AWAY_PLAYERS) return;
    let [poorest, least] = [0, Infinity];
    for (const [other, { wealth, account }] of this.bodies) {
      // These are about to be given a new body.
      const isNeeded = account !== undefined || (other === id && body.isFresh);
      if (wealth < least && !isNeeded) [poorest, least] = [other, wealth];
    }
    this.bodies.delete(poorest);
  }

  /** The prototypes of the bodies and of what they carry, each with the id of one body that needs it. */
  prototypes(): Map<string, number> {
    const needed = new Map<string, number>();
    for (const [id, kept] of this.bodies) {
      const migrant: Migrant = JSON.parse(kept.migrant);
      for (const { proto } of [migrant, ...migrant.load]) needed.set(proto, id);
    }
    return needed;
  }

  override save(): [number, KeptBody][] | undefined {
    return this.bodies.size > 0 ? [...this.bodies] : undefined;
  }

  override restore(bodies: readonly [number, KeptBody][]): void {
    this.bodies = new Map(bodies);
  }
}
