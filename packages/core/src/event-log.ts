import type { DetailOf, EventDefinition } from "./definitions/define-event.js";
import type { Fields } from "./definitions/definition.js";
import type { Entity } from "./ecs/handle.js";

export type EventDetail = Readonly<Record<string, string | number | boolean | null>>;

/** Something that happened. `entity` (a public id) and `name` are whom it happened to, or null for the world. */
export interface WorldEvent {
  readonly tick: number;
  readonly type: string;
  readonly entity: number | null;
  readonly name: string | null;
  readonly [detail: string]: string | number | boolean | null;
}

/** The part of a world that its log needs. */
interface World {
  events: EventLog;
  readonly tick: number;
  readonly serial: Float64Array;
  readonly names: readonly (string | undefined)[];
  touch(entity: Entity): void;
}

type Listener = (event: WorldEvent) => void;

interface Subscription {
  readonly listener: Listener;
  readonly wants: (type: string) => boolean;
}

interface Channel {
  count: number;
  readonly isQueued: boolean;
  listeners: readonly Listener[];
}

/** The one log behind traces, tests and clients. An event that no one listens for costs one count. */
export class EventLog {
  /** The declared types of event, by name. A game may emit others. */
  readonly types = new Map<string, EventDefinition>();
  /** The types that a game's listeners handle. While there is a `queue`, such events are also put there. */
  queuedTypes: ReadonlySet<string> = new Set();
  queue: WorldEvent[] | undefined;

  private readonly channels = new Map<string, Channel>();
  private readonly subscriptions = new Set<Subscription>();
  private pending: WorldEvent[] = [];
  private delivering = false;

  constructor(private world: World) {}

  /** Moves this log to the world that replaces its own, as in a rewind, so that listeners stay subscribed. */
  moveTo(world: World): void {
    this.world = world;
    world.events = this;
  }

  /** Whether anyone listens for this type. If not, the caller can skip building the event's fields. */
  hears({ name }: EventDefinition): boolean {
    const channel = this.channel(name);
    return channel.listeners.length > 0 || channel.isQueued;
  }

  emit<F extends Fields>(event: EventDefinition<string, F>, entity: Entity, detail?: NoInfer<DetailOf<F>>): void {
    this.emitByName(event.name, entity, detail as EventDetail);
  }

  emitByName(type: string, entity: Entity, detail?: EventDetail): void {
    const channel = this.channel(type);
    channel.count++;
    this.world.touch(entity);
    if (channel.listeners.length === 0 && !channel.isQueued) return;
    const { tick, serial, names } = this.world;
    const event = { tick, type, entity: serial[entity] || null, name: names[entity] ?? null, ...detail };
    if (channel.listeners.length > 0) this.pending.push(event);
    if (channel.isQueued) this.queue?.push(event);
  }

  /** The fields of such an event that hold an entity's id. */
  entityFieldsOf(type: string): readonly string[] {
    return this.types.get(type)?.entityFields ?? ["by", "target"];
  }

  /** Listens for all types, for those listed, or for those that pass a test. Returns the function that stops it. */
  listen(listener: Listener, types: readonly string[] | Subscription["wants"] = () => true): () => void {
    const subscription = {
      listener,
      wants: typeof types === "function" ? types : (type: string) => types.includes(type),
    };
    this.subscriptions.add(subscription);
    this.resubscribe();
    return () => {
      this.subscriptions.delete(subscription);
      this.resubscribe();
    };
  }

  /** Called between ticks only, so a listener sees a whole world and may command it. Events stay in order if it does. */
  deliver(): void {
    if (this.delivering) return;
    this.delivering = true;
    try {
      for (const event of this.pending) for (const listener of this.channel(event.type).listeners) listener(event);
    } finally {
      this.delivering = false;
      if (this.pending.length > 0) this.pending = [];
    }
  }

  /** Does some work, and leaves its events for the next `deliver`. */
  hold<T>(work: () => T): T {
    const { delivering } = this;
    this.delivering = true;
    try {
      return work();
    } finally {
      this.delivering = delivering;
    }
  }

  /** How many events of each type there have been. */
  counts(): Record<string, number> {
    return Object.fromEntries([...this.channels].flatMap(([type, { count }]) => (count > 0 ? [[type, count]] : [])));
  }

  private channel(type: string): Channel {
    let channel = this.channels.get(type);
    if (!channel) {
      channel = { count: 0, isQueued: this.queuedTypes.has(type), listeners: this.listenersOf(type) };
      this.channels.set(type, channel);
    }
    return channel;
  }

  private resubscribe(): void {
    for (const [type, channel] of this.channels) channel.listeners = this.listenersOf(type);
  }

  private listenersOf(type: string): Listener[] {
    return [...this.subscriptions].filter(({ wants }) => wants(type)).map(({ listener }) => listener);
  }
}
