import {
  type BodyMotion,
  type Components,
  type Delta,
  diffComponents,
  NO_COMPONENTS,
  patchComponents,
  type SentEntity,
  type Snapshot,
} from "@populace/protocol";
import type { Feed } from "./feed.js";

type Amendment = { -readonly [Field in "motion" | "timeScale" | "added" | "changed"]?: Delta[Field] };

function isSameMotion(a: BodyMotion | null, b: BodyMotion | null): boolean {
  if (a === null || b === null) return a === b;
  for (const field in a) if (a[field as keyof BodyMotion] !== b[field as keyof BodyMotion]) return false;
  return true;
}

function withComponents(entities: readonly SentEntity[], owned: ReadonlyMap<number, Components>): SentEntity[] {
  return entities.map((entity) => (owned.has(entity.id) ? { ...entity, components: owned.get(entity.id) } : entity));
}

/**
 * What one client is told on top of its feed, which others may share: the fields that only an entity's owner gets, its
 * body's motion, and the clock's speed. Call it straight after the feed has advanced.
 */
export class PrivateState {
  /** By id: the components as the client holds them, where those are not as the feed sent them. */
  private owned: ReadonlyMap<number, Components> = new Map();
  private motion: BodyMotion | null = null;
  private timeScale = 1;

  constructor(
    private readonly body: () => number | null,
    private readonly currentTimeScale: () => number,
  ) {}

  /** Whether an owner's field has changed. The rest matters only once a tick runs, and so can wait for that delta. */
  hasNews(feed: Feed): boolean {
    const owned = this.ownedIn(feed);
    return owned.size !== this.owned.size || [...owned].some(([id, components]) => components !== this.owned.get(id));
  }

  amendSnapshot(snapshot: Snapshot, feed: Feed): Snapshot {
    this.owned = this.ownedIn(feed);
    this.motion = null;
    this.timeScale = 1;
    return { ...snapshot, ...this.takeMotionAndClock(feed), entities: withComponents(snapshot.entities, this.owned) };
  }

  /** Returns the delta itself if there is nothing to add, so that its encoding stays shared. */
  amendDelta(delta: Delta, feed: Feed): Delta {
    const amendment = this.takeMotionAndClock(feed);
    const [before, owned] = [this.owned, this.ownedIn(feed)];
    this.owned = owned;
    for (const id of new Set([...before.keys(), ...owned.keys()])) {
      const entity = feed.worldView.world.withId(id);
      if (!feed.holds(entity)) continue;
      if (delta.added?.some((added) => added.id === id)) {
        amendment.added = withComponents(delta.added, owned);
        continue;
      }
      const shared = feed.worldView.componentsOf(entity, false);
      const sharedChange = delta.changed?.find((change) => change.id === id) ?? {};
      const held = before.has(id) ? patchComponents(before.get(id) ?? NO_COMPONENTS, sharedChange) : shared;
      const change = diffComponents(held, owned.get(id) ?? shared);
      if (change) amendment.changed = [...(amendment.changed ?? delta.changed ?? []), { id, ...change }];
    }
    return Object.keys(amendment).length > 0 ? { ...delta, ...amendment } : delta;
  }

  private takeMotionAndClock({ worldView }: Feed): Amendment {
    const motion = worldView.movement.motionOf(worldView.world.withId(this.body() ?? 0));
    const timeScale = this.currentTimeScale();
    const amendment: Amendment = {};
    if (!isSameMotion(motion, this.motion)) amendment.motion = motion;
    if (timeScale !== this.timeScale) amendment.timeScale = timeScale;
    this.motion = motion;
    this.timeScale = timeScale;
    return amendment;
  }

  private ownedIn(feed: Feed): Map<number, Components> {
    const { worldView } = feed;
    const owned = new Map<number, Components>();
    for (const entity of worldView.ownedWith(this.body())) {
      const components = worldView.componentsOf(entity, true);
      if (components !== NO_COMPONENTS && feed.holds(entity)) owned.set(worldView.world.serial[entity], components);
    }
    return owned;
  }
}
