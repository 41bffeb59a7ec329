import { asIs, Component, type Entity, Overlaps, type Place } from "@populace/core";

/** A jam says nothing about the way to a goal this far from the one that it held up. */
const SAME_GOAL_METRES = 4;

/** The bodies that have filled one narrow place or more on a walker's way. The fields' names are part of the save format. */
export interface Jam {
  /** As `packBodies` gives them. Thousands of walkers may each remember dozens, and as objects those take four times the memory. */
  readonly bodies: readonly number[];
  /** How many other ways it has taken so far. */
  readonly detours: number;
  /** Where it was going, and the most that it will walk to get there by another way, in metres. */
  readonly goal: Place;
  readonly mostCost: number;
  /** The tick at which it is forgotten. */
  readonly until: number;
  /** While it searches: the jam that it was going round already, and will go on round if it finds no third way. */
  readonly fallback?: Jam;
}

export const enum Detour {
  /** It knows of no blocking body, or of no way round. */
  None,
  /** It has noted one, and waits for a path. */
  Sought,
  Taken,
}

/** How long each walker has waited behind others, and the jam that it goes round. Both outlast a move, since a chase is made of many. */
export class JamMemory extends Component {
  readonly savedAs = "jamMemory";
  private readonly overlaps = this.reads(Overlaps);

  /** Where and when it began to wait, and the last tick in which it did, or 0. */
  readonly waitX: Float64Array = this.floats("waitX");
  readonly waitY: Float64Array = this.floats("waitY");
  readonly waitingSince: Int32Array = this.integers("waitingSince");
  readonly waitedAt: Int32Array = this.integers("waitedAt");
  /** The tick at which it next looks for another way. */
  readonly looksAt: Int32Array = this.integers("looksAt");

  readonly jam: (Jam | undefined)[] = this.objects("jam", asIs<Jam>());
  /** The `Detour` round that jam. */
  readonly detour: Uint8Array = this.bytes("detour");

  /** For a walker that has got there. It still knows of the jam, in case it is crowded out again. */
  endWait(entity: Entity): void {
    if (!this.has[entity]) return;
    this.waitedAt[entity] = 0;
    this.detour[entity] = Detour.None;
  }

  /** The jam that it remembers on the way to a goal. */
  known(entity: Entity, goal: Place): Jam | undefined {
    const jam = this.jam[entity];
    const applies = jam && jam.until > this.world.tick && this.overlaps.distance(jam.goal, goal) <= SAME_GOAL_METRES;
    return applies ? jam : undefined;
  }

  /** The same, unless it has found no way round. */
  avoided(entity: Entity, goal: Place): Jam | undefined {
    return this.detour[entity] === Detour.None ? undefined : this.known(entity, goal);
  }
}
