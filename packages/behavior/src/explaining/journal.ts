import { type Entity, Store, type World } from "@populace/core";

const ENTRIES = 8;
const FIELDS = 4;

export interface JournalEntry {
  readonly tick: number;
  readonly what: string;
  readonly subject: string;
  readonly reason: string | null;
}

/**
 * Each NPC's last few decisions. A note stores only strings that already exist, so it allocates nothing. No tick reads
 * it, so it is no part of the run's state.
 */
export class Journal extends Store {
  /** By entity: the number of notes so far, and then a ring of them. */
  private readonly rings: ((number | string | null)[] | undefined)[];

  constructor(world: World) {
    super(world);
    this.rings = new Array(world.capacity + 1).fill(undefined);
  }

  note(entity: Entity, what: string, subject: string, reason: string | null = null): void {
    this.rings[entity] ??= new Array(1 + ENTRIES * FIELDS).fill(0);
    const ring = this.rings[entity];
    const count = ring[0] as number;
    const at = 1 + (count % ENTRIES) * FIELDS;
    ring[0] = count + 1;
    ring[at] = this.world.tick;
    ring[at + 1] = what;
    ring[at + 2] = subject;
    ring[at + 3] = reason;
  }

  /** Oldest first. */
  of(entity: Entity): JournalEntry[] {
    const ring = this.rings[entity] ?? [0];
    const count = ring[0] as number;
    const entries: JournalEntry[] = [];
    for (let index = Math.max(0, count - ENTRIES); index < count; index++) {
      const [tick, what, subject, reason] = ring.slice(1 + (index % ENTRIES) * FIELDS);
      entries.push({ tick, what, subject, reason } as JournalEntry);
    }
    return entries;
  }

  override forget(entity: Entity): void {
    this.rings[entity] = undefined;
  }
}
