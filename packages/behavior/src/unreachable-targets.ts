import { type Codec, Component, type Entity, type Handle, serialOf } from "@populace/core";

const SHUN_SECONDS = 5;
const MAX_SHUNNED = 8;

/** `Doubted` ranks a target below all others; `Avoided` rules it out. */
export const Shun = { None: 0, Doubted: 1, Avoided: 2 } as const;
export type Shun = (typeof Shun)[keyof typeof Shun];

interface Entry {
  readonly target: Handle;
  readonly level: Shun;
  readonly until: number;
}

const ENTRIES: Codec<readonly Entry[], (Omit<Entry, "target"> & { target: number })[]> = {
  save: (entries) => entries.map((entry) => ({ ...entry, target: serialOf(entry.target) })),
  load: (stored, loading) => stored.map((entry) => ({ ...entry, target: loading.handle(entry.target) })),
};

/** The targets that each NPC lately could not get to, so that it turns to others and does not try one for ever. */
export class UnreachableTargets extends Component {
  readonly savedAs = "shunning";
  /** While this is set, as in a dry run, nothing is recorded. */
  frozen = false;
  private readonly entries = this.objects("targets", ENTRIES);

  shun(entity: Entity, target: Entity, level: Shun): void {
    if (this.frozen) return;
    const { world } = this;
    const handle = world.handle(target);
    const others = (this.entries[entity] ?? []).filter((entry) => entry.target !== handle).slice(1 - MAX_SHUNNED);
    this.add(entity);
    this.entries[entity] = [...others, { target: handle, level, until: world.tick + world.ticks(SHUN_SECONDS) }];
  }

  levelOf(entity: Entity, target: Entity): Shun {
    if (this.has[entity] === 0) return Shun.None;
    const handle = this.world.handle(target);
    const entry = this.entries[entity]?.find((other) => other.target === handle);
    return entry && entry.until > this.world.tick ? entry.level : Shun.None;
  }
}
