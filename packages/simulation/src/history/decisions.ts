import type { WorldEvent } from "@populace/core";
import type { Simulation } from "../simulation.js";

const TYPES: readonly string[] = [
  ...["plan", "planFailed", "task", "taskFailed", "stateChanged", "goal", "stack", "stackEnded", "newEnemy"],
  ...["flagged", "error", "damaged", "critical", "died", "revived", "slept", "woke", "said", "removed"],
];
const MAX_EACH = 2000;
/** The total number of events kept, split among the entities. Those that were recently queried get the most. */
const MAX_IN_ALL = 100_000;
const MAX_FOLLOWED = 16;
/** Events are always kept in a world this small. In a larger one, only for a while after each query. */
const SMALL_WORLD = 500;
const HEEDED_SECONDS = 300;

/** Each entity's recent decisions and events, for a timeline. It is no part of the run's state. */
export class Decisions {
  /** Goes up whenever a rewind has invalidated kept events. */
  revision = 0;

  /** By public id. */
  private readonly kept = new Map<number, WorldEvent[]>();
  private readonly followed = new Set<number>();
  private removed: number[] = [];
  /** Ticks up to this one are already in the log, and are only being replayed. */
  private heardUntil = -1;
  private ticksLeft = 0;
  private stopListening: (() => void) | undefined;

  constructor(private readonly simulation: Simulation) {
    this.ticked();
  }

  /** Oldest first, with those of a future that is still kept. */
  of(id: number): readonly WorldEvent[] {
    this.heed();
    this.followed.delete(id);
    this.followed.add(id);
    if (this.followed.size > MAX_FOLLOWED) this.followed.delete([...this.followed][0]);
    return this.kept.get(id) ?? [];
  }

  heed(): void {
    const { world } = this.simulation;
    this.ticksLeft = world.ticks(HEEDED_SECONDS);
    this.stopListening ??= world.events.listen((event) => this.hear(event), TYPES);
  }

  ticked(): void {
    if (this.simulation.world.population <= SMALL_WORLD) this.heed();
    else if (--this.ticksLeft === 0) this.close();
  }

  keepUntil(tick: number): void {
    this.heardUntil = Math.max(this.heardUntil, tick);
  }

  forgetAfter(tick: number): void {
    for (const [id, events] of this.kept) {
      events.length = events.findLastIndex((event) => event.tick <= tick) + 1;
      if (events.length === 0) this.kept.delete(id);
    }
    this.removed = this.removed.filter((id) => this.kept.get(id)?.some(({ type }) => type === "removed"));
    this.heardUntil = -1;
    this.revision++;
  }

  close(): void {
    this.stopListening?.();
    this.stopListening = undefined;
    this.forgetAfter(-1);
  }

  private hear(event: WorldEvent): void {
    const { entity: id, tick, type } = event;
    if (id === null || tick <= this.heardUntil) return;
    const events = this.kept.get(id) ?? [];
    if (events.length === 0 && type === "removed") return;
    if (events.push(event) === 1) this.kept.set(id, events);
    const most = this.followed.has(id) ? MAX_EACH : Math.min(MAX_EACH, Math.ceil(MAX_IN_ALL / this.kept.size));
    if (events.length > most) events.splice(0, events.length - Math.ceil(0.75 * most));
    if (type === "removed" && this.removed.push(id) > SMALL_WORLD) this.kept.delete(this.removed.shift() as number);
  }
}
