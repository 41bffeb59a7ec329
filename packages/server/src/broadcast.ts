import type { Area, WorldEvent } from "@populace/protocol";
import type { Simulation } from "@populace/simulation";
import { Feed } from "./feed.js";
import type { Packet } from "./packet.js";
import { Traffic } from "./traffic.js";

export interface Subscriber {
  /** Called at every publication, with the delta if there is one. The feed is ready to give a snapshot. */
  update(feed: Feed, delta: Packet | undefined): void;
  /** All that it has been sent is void. */
  startOver(): void;
}

/** These come in floods, and the state and the overlays already tell of them. */
const UNSHOWN_EVENTS: ReadonlySet<string> = new Set(["task", "plan", "path", "spawned", "removed"]);

/** Keeps one feed for each distinct view. With no subscriber, it costs the simulation nothing. */
export class Broadcast {
  readonly traffic: Traffic = new Traffic();

  private readonly observer = { rewound: () => this.startOver() };
  private readonly channels = new Map<string, { feed: Feed; subscribers: Set<Subscriber> }>();
  private events: WorldEvent[] = [];
  private stopListening: (() => void) | undefined;

  constructor(private readonly simulation: Simulation) {
    simulation.observers.add(this.observer);
  }

  /** Lets go of the simulation, and stops all that runs on a timer. */
  close(): void {
    this.simulation.observers.delete(this.observer);
    this.channels.clear();
    this.stopListening?.();
    this.stopListening = undefined;
  }

  /** Takes the place of any earlier subscription. */
  subscribe(subscriber: Subscriber, view: Area | null): void {
    const key = String(view);
    const channel = this.channels.get(key) ?? { feed: new Feed(this.simulation, view), subscribers: new Set() };
    this.unsubscribe(subscriber);
    channel.subscribers.add(subscriber);
    this.channels.set(key, channel);
    this.stopListening ??= this.simulation.world.events.listen(
      (event) => this.events.push(event),
      (type) => !UNSHOWN_EVENTS.has(type),
    );
  }

  unsubscribe(subscriber: Subscriber): void {
    for (const [key, { subscribers }] of this.channels) {
      if (subscribers.delete(subscriber) && subscribers.size === 0) this.channels.delete(key);
    }
    if (this.channels.size > 0) return;
    this.stopListening?.();
    this.stopListening = undefined;
    this.events = [];
  }

  /** Each feed watched a world that is no more. */
  private startOver(): void {
    this.events = [];
    for (const channel of this.channels.values()) {
      channel.feed = new Feed(this.simulation, channel.feed.view);
      for (const subscriber of channel.subscribers) subscriber.startOver();
    }
  }

  publish(paused: boolean): void {
    const { events } = this;
    this.events = [];
    for (const { feed, subscribers } of this.channels.values()) {
      const delta = feed.advance(paused, events);
      for (const subscriber of subscribers) subscriber.update(feed, delta);
    }
  }
}
