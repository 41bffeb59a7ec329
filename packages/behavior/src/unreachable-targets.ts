import {
  Bodies,
  type Codec,
  Component,
  Crossings,
  type Entity,
  type Handle,
  serialOf,
  Transforms,
} from "@populace/core";
import { AgentProfiles, PathQueue, Rays } from "@populace/navigation";

const SHUN_SECONDS = 5;
const MAX_SHUNNED = 8;
/** There is a way to a target if a path ends this far from its edge. */
const REACH_METRES = 0.3;

/** `Doubted` ranks a target below all others; `Avoided` rules it out. */
export const Shun = { None: 0, Doubted: 1, Avoided: 2 } as const;
export type Shun = (typeof Shun)[keyof typeof Shun];

interface Entry {
  readonly target: Handle;
  readonly level: Shun;
  readonly until: number;
  /** Set if it was shunned for being behind something that stops shots. */
  readonly isShielded?: boolean;
  /** Set if there was no way to it at all. */
  readonly isCutOff?: boolean;
}

const ENTRIES: Codec<readonly Entry[], (Omit<Entry, "target"> & { target: number })[]> = {
  save: (entries) => entries.map((entry) => ({ ...entry, target: serialOf(entry.target) })),
  load: (stored, loading) => stored.map((entry) => ({ ...entry, target: loading.handle(entry.target) })),
};

/**
 * The targets that each NPC lately could not get at, so that it turns to others and does not try one for ever. Once its
 * time is up, a target stays shunned for as long as it is still shielded, or there is still no way to it.
 */
export class UnreachableTargets extends Component {
  readonly savedAs = "shunning";
  /** While this is set, as in a dry run, nothing is recorded. */
  frozen = false;
  private readonly entries = this.objects("targets", ENTRIES);
  private readonly transforms = this.reads(Transforms);
  private readonly crossings = this.reads(Crossings);
  private readonly bodies = this.reads(Bodies);
  private readonly rays = this.reads(Rays);
  private readonly queue = this.reads(PathQueue);
  private readonly agentProfiles = this.reads(AgentProfiles);

  shun(entity: Entity, target: Entity, level: Shun, seconds = SHUN_SECONDS): void {
    const { world } = this;
    const isCutOff = this.transforms.has[target] === 1 && !this.hasWayTo(entity, target);
    this.keepEntry(entity, { target: world.handle(target), level, until: world.tick + world.ticks(seconds), isCutOff });
  }

  /** Rules a target out until a shot could reach it. */
  shunShielded(entity: Entity, target: Entity): void {
    this.keepEntry(entity, { target: this.world.handle(target), level: Shun.Avoided, until: 0, isShielded: true });
  }

  /** Whether it could walk up to the target, or to within `range` of it. */
  hasWayTo(entity: Entity, target: Entity, range = REACH_METRES): boolean {
    const { radius } = this.bodies;
    const goal = this.crossings.footingOf(target);
    return this.queue.isReachable(this.agentProfiles.queryTo(entity, goal, range + radius[entity] + radius[target]));
  }

  levelOf(entity: Entity, target: Entity): Shun {
    if (this.has[entity] === 0) return Shun.None;
    const handle = this.world.handle(target);
    const entry = this.entries[entity]?.find((other) => other.target === handle);
    if (!entry) return Shun.None;
    if (entry.until > this.world.tick) return entry.level;
    if (!this.transforms.has[target]) return Shun.None;
    if (entry.isShielded) return this.rays.isShielded(entity, target) ? Shun.Avoided : Shun.None;
    return entry.isCutOff && !this.hasWayTo(entity, target) ? Shun.Doubted : Shun.None;
  }

  private keepEntry(entity: Entity, entry: Entry): void {
    if (this.frozen) return;
    const others = (this.entries[entity] ?? []).filter(({ target }) => target !== entry.target).slice(1 - MAX_SHUNNED);
    this.add(entity);
    this.entries[entity] = [...others, entry];
  }
}
