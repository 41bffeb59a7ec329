import type { Store } from "@populace/core";
import type { Migrant } from "../migration/migrants.js";

/** Strangers can join and leave without end, so past this many, the one who left first is forgotten. */
export const MOST_AWAY_PLAYERS = 10_000;

/** The bodies of players who left with coins or goods. Each is a migrant as JSON, by the public id that it had. */
export class AwayPlayers implements Store {
  readonly savedAs = "awayPlayers";
  /** A recording may take the hash in every tick. Each body counts in it until it leaves, and again once it is back. */
  readonly unhashed = true;
  bodies = new Map<number, string>();

  keep(id: number, migrant: string): void {
    this.bodies.set(id, migrant);
    const [oldest] = this.bodies.keys();
    if (this.bodies.size > MOST_AWAY_PLAYERS) this.bodies.delete(oldest);
  }

  /** The prototypes of the bodies and of what they carry, each with the id of one body that needs it. */
  prototypes(): Map<string, number> {
    const needed = new Map<string, number>();
    for (const [id, text] of this.bodies) {
      const migrant: Migrant = JSON.parse(text);
      for (const { proto } of [migrant, ...migrant.load]) needed.set(proto, id);
    }
    return needed;
  }

  save(): [number, string][] | undefined {
    return this.bodies.size > 0 ? [...this.bodies] : undefined;
  }

  restore(bodies: readonly [number, string][]): void {
    this.bodies = new Map(bodies);
  }
}
