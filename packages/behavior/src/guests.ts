import type { Account } from "@populace/content";
import { type Codec, Component, type Entity, type Loading, type Saving } from "@populace/core";
import { Npc } from "./npc.js";
import type { Status, StopReason } from "./vocabulary.js";

const NO_GUESTS: readonly Guest[] = [];

/** A running brain that another brain's task holds. */
export interface Guest {
  /** Its name in saves, as given to `Guests.register`. */
  readonly brain: string;
  /** Called from its host's update, at the host's rate, so it must go by world ticks. It may be stopped meanwhile. */
  update(npc: Npc): Status;
  /** Called exactly once, however it ends, and after the guests below it have been stopped. */
  stop(npc: Npc, reason: StopReason): void;
  /** One line for the chain, as in `compound Patrol > MoveToOperator`. */
  label(): string;
  /** The running operator, schedule or action. */
  task(): string | undefined;
  /** Must leave the run as it was. */
  why(): Account;
  /** Plain data. */
  save(saving: Saving): unknown;
  /** After a reload. False if what it runs has changed: it is then stopped, and its task begins another. */
  rebind(): boolean;
}

/** Runs before any brain's own store is restored, so it may use the content and nothing that they save. */
export type GuestLoader<Stored = never> = (stored: Stored, loading: Loading, entity: Entity) => Guest;

interface StoredGuest {
  readonly brain: string;
  readonly state: unknown;
}

const CHAIN: Codec<readonly Guest[], readonly StoredGuest[]> = {
  save: (chain, saving) => chain.map((guest): StoredGuest => ({ brain: guest.brain, state: guest.save(saving) })),
  load: (stored, loading, entity) =>
    stored.map(({ brain, state }) => loading.world.use(Guests).loaderOf(brain)(state as never, loading, entity)),
};

/** Each NPC's chain of guests. Its own brain holds the first, each holds the next, and the last has the body. */
export class Guests extends Component {
  readonly savedAs = "guests";
  private readonly chain = this.objects("chain", CHAIN);
  /** By entity: whose tasks are being called just now. 0 is its own brain, and n its nth guest. */
  private readonly level = new Uint8Array(this.has.length);
  private readonly loaders = new Map<string, GuestLoader>();
  private readonly stopping = new Set<Guest>();
  private readonly npc = this.reads(Npc);

  /** For the constructor of a brain's store. */
  register<Stored>(brain: string, load: GuestLoader<Stored>): void {
    this.loaders.set(brain, load);
  }

  loaderOf(brain: string): GuestLoader {
    const load = this.loaders.get(brain);
    if (!load) throw new RangeError(`nothing here runs a guest of the kind "${brain}"`);
    return load;
  }

  /** Outermost first. The list is never changed in place. */
  of(entity: Entity): readonly Guest[] {
    return this.chain[entity] ?? NO_GUESTS;
  }

  /** The number of guests from the outermost down to the one whose tasks are being called. */
  levelOf(entity: Entity): number {
    return this.level[entity];
  }

  /**
   * Does work on behalf of a guest, or with undefined of the NPC's own brain, with the NPC in focus. A brain must stop
   * its tasks this way from anywhere but a guest's `update` and `stop`, since it may be called from any depth.
   */
  within<T>(entity: Entity, guest: Guest | undefined, work: () => T): T {
    const { level, npc } = this;
    const [before, inFocus] = [level[entity], npc.eid];
    level[entity] = guest ? this.of(entity).indexOf(guest) + 1 : 0;
    npc.focus(entity);
    try {
      return work();
    } finally {
      level[entity] = before;
      npc.focus(inFocus);
    }
  }

  push(entity: Entity, guest: Guest): void {
    this.add(entity);
    this.chain[entity] = [...this.of(entity), guest];
    this.world.touch(entity);
  }

  /** Stops all but the first `kept` guests, innermost first. */
  unwind(entity: Entity, kept: number, reason: StopReason): void {
    for (const guest of this.of(entity).slice(kept).reverse()) {
      // A task's stop may itself unwind the chain, as by removing its NPC.
      if (this.stopping.has(guest) || !this.of(entity).includes(guest)) continue;
      this.stopping.add(guest);
      try {
        this.within(entity, guest, () => guest.stop(this.npc, reason));
      } finally {
        this.stopping.delete(guest);
        this.drop(entity, guest);
      }
    }
  }

  /** For when every brain has taken in new content. */
  rebind(): void {
    for (const entity of this.members().slice()) {
      const changed = this.of(entity).findIndex((guest) => !guest.rebind());
      if (changed >= 0) this.unwind(entity, changed, "interrupted");
    }
  }

  /** What the innermost guest that runs anything is running. */
  task(entity: Entity): string | undefined {
    return this.of(entity)
      .findLast((guest) => guest.task() !== undefined)
      ?.task();
  }

  protected override removed(entity: Entity): void {
    this.unwind(entity, 0, "interrupted");
  }

  private drop(entity: Entity, guest: Guest): void {
    const at = this.of(entity).indexOf(guest);
    if (at < 0) return;
    this.chain[entity] = this.of(entity).slice(0, at);
    if (at === 0) this.remove(entity);
    this.world.touch(entity);
  }
}
