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
  const isSameDrive = a.dx === b.dx && a.dy === b.dy && a.vx === b.vx && a.vy === b.vy && a.speed === b.speed;
  return (
    isSameDrive &&
    a.id === b.id &&
    a.grid === b.grid &&
    a.climbing === b.climbing &&
    a.barred === b.barred &&
    a.steered === b.steered
  );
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
    for (const id of owned.keys()) this.amendEntity(id, before.get(id), delta, feed, amendment);
    for (const id of before.keys()) if (!owned.has(id)) this.amendEntity(id, before.get(id), delta, feed, amendment);
    return Object.keys(amendment).length > 0 ? Object.assign({}, delta, amendment) : delta;
  }

  /** For an entity that the client owns, or did. `before` is undefined if it held just what the feed sent. */
  private amendEntity(id: number, before: Components | undefined, delta: Delta, feed: Feed, into: Amendment): void {
    const entity = feed.worldView.world.withId(id);
    if (!feed.holds(entity)) return;
    if (delta.added?.some((added) => added.id === id)) {
      into.added = withComponents(delta.added, this.owned);
      return;
    }
    const shared = feed.worldView.componentsOf(entity, false);
    const sharedChange = delta.changed?.find((change) => change.id === id);
    const held = before && sharedChange ? patchComponents(before, sharedChange) : (before ?? shared);
    const change = diffComponents(held, this.owned.get(id) ?? shared);
    if (change) into.changed = [...(into.changed ?? delta.changed ?? []), { id, ...change }];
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
