import type { Entity } from "./handle.js";
import type { World } from "./world.js";

export type EventDetail = Readonly<Record<string, string | number | boolean | null>>;

/** Something that happened. `entity` (a public id) and `name` are whom it happened to, or null for the world. */
export interface WorldEvent {
  readonly tick: number;
  readonly type: string;
  readonly entity: number | null;
  readonly name: string | null;
  readonly [detail: string]: string | number | boolean | null;
}

/** The one log behind traces, tests and clients. With no listener, an event costs one count. */
export class EventLog {
  private readonly totals = new Map<string, { count: number }>();
  private listeners: readonly ((event: WorldEvent) => void)[] = [];
  private pending: WorldEvent[] = [];

  constructor(private readonly world: World) {}

  /** False when an event's detail would be built for no one. */
  get isHeard(): boolean {
    return this.listeners.length > 0;
  }

  emit(type: string, entity: Entity, detail?: EventDetail): void {
    const total = this.totals.get(type);
    if (total) total.count++;
    else this.totals.set(type, { count: 1 });
    this.world.touch(entity);
    if (this.listeners.length === 0) return;
    const { tick, serial, names } = this.world;
    this.pending.push({ tick, type, entity: serial[entity] || null, name: names[entity] ?? null, ...detail });
  }

  /** Returns the function that stops listening. */
  listen(listener: (event: WorldEvent) => void): () => void {
    this.listeners = [...this.listeners, listener];
    return () => {
      this.listeners = this.listeners.filter((other) => other !== listener);
    };
  }

  /** Called between ticks only, so a listener sees a whole world and may command it. */
  deliver(): void {
    if (this.pending.length === 0) return;
    const events = this.pending;
    this.pending = [];
    for (const event of events) for (const listener of this.listeners) listener(event);
  }

  /** How many events of each type there have been. */
  counts(): Record<string, number> {
    return Object.fromEntries([...this.totals].map(([type, total]) => [type, total.count]));
  }
}
