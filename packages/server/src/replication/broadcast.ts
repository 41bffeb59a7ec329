import type { WorldEvent } from "@populace/protocol";
import { type HeardSound, joinedEvent, listenForSounds, type Simulation } from "@populace/simulation";
import { RoundRobin } from "../network/round-robin.js";
import { Traffic } from "../network/traffic.js";
import { limitsWith, type WireLimits } from "../network/wire-limits.js";
import { Feed, type Interest } from "./feed.js";
import { InterestIndex } from "./interest-index.js";
import type { Packet } from "./packet.js";
import { WorldView } from "./world-view.js";

export interface Subscriber {
  /** Called when its feed has caught up, with the delta if there is one. The feed is ready to give a snapshot. */
  update(feed: Feed, delta: Packet | undefined): void;
  /** Whether it has something of its own to add to a delta, and so needs one even if its feed has not changed. */
  hasNews?(feed: Feed): boolean;
  /** Called when the world was replaced, so all that the subscriber has been sent is out of date. */
  startOver(): void;
}

interface Channel {
  feed: Feed;
  readonly subscribers: Set<Subscriber>;
}

/** With fewer views than this, it is quicker for each to scan every entity than to sort the entities by cell. */
const AREAS_WORTH_SORTING = 4;
/** While paused: how long a change waits for more, and how long a stepping host may idle before slow feeds are sent. */
const DEBOUNCE_MS = 15;
const STEP_GAP_MS = 100;

/** Feeds with equal keys can be shared. One that depends on a client's body has no key. */
function keyOf({ view, follows, rate, perceiver, hidesPaths = false, ownsAll = false }: Interest): string | undefined {
  return follows || perceiver ? undefined : `${view} ${rate} ${hidesPaths} ${ownsAll}`;
}

const isLocal = ({ view, perceiver }: Interest): boolean => view !== null || perceiver !== undefined;

function advance({ feed, subscribers }: Channel, paused: boolean): Packet | undefined {
  return feed.advance(paused, () => [...subscribers].some((subscriber) => subscriber.hasNews?.(feed)));
}

function deliver({ feed, subscribers }: Channel, delta: Packet | undefined): void {
  for (const subscriber of subscribers) subscriber.update(feed, delta);
}

/** Keeps the feeds of a server's clients, and shares out its time. With no subscriber, it costs the simulation nothing. */
export class Broadcast {
  readonly traffic: Traffic = new Traffic();
  /** The queues in which clients wait to have their messages answered, and their overlays redrawn. */
  readonly answering: RoundRobin = new RoundRobin(1 / 2, () => this.paused);
  readonly drawing: RoundRobin = new RoundRobin(1 / 5, () => this.paused);

  private readonly observer = {
    commanded: () => this.beforeChange(),
    updated: () => this.beforeChange(),
    reloaded: () => this.beforeChange(),
    ticked: () => {
      this.worldView.revision++;
      this.recordPositions();
      this.deliverSounds();
    },
    rewound: () => this.startOver(),
  };
  private readonly channels = new Set<Channel>();
  private readonly channelOf = new Map<Subscriber, Channel>();
  private worldView: WorldView;
  /** How many of the channels have a view, or a player's sight. */
  private areas = 0;
  /** Dropped whenever a feed comes, goes, advances or is given another interest. */
  private interestIndex: InterestIndex | undefined;
  private paused = true;
  private publishedTick = -1;
  private timer: NodeJS.Timeout | undefined;
  private stopListening: (() => void) | undefined;
  /** The sounds made during the current tick or command. */
  private sounds: HeardSound[] = [];
  private stopHearing: () => void;

  constructor(
    private readonly simulation: Simulation,
    readonly limits: WireLimits = limitsWith(),
  ) {
    this.worldView = new WorldView(simulation);
    this.stopHearing = this.startHearing();
    simulation.observers.add(this.observer);
  }

  /** Lets go of the simulation, and stops all that runs on a timer. */
  close(): void {
    this.simulation.observers.delete(this.observer);
    this.stopHearing();
    for (const subscriber of this.channelOf.keys()) this.unsubscribe(subscriber);
    this.answering.close();
    this.drawing.close();
  }

  /** A new subscriber shares the feed of others with its interest. An old one carries on from its last delta. */
  subscribe(subscriber: Subscriber, interest: Interest): void {
    this.interestIndex = undefined;
    const key = keyOf(interest);
    const held = this.channelOf.get(subscriber);
    if (held) {
      if (key !== undefined && key === keyOf(held.feed.interest)) return;
      const { feed } = this.unshare(subscriber, held);
      this.areas += Number(isLocal(interest)) - Number(isLocal(feed.interest));
      feed.interest = interest;
      return;
    }
    const shared = key === undefined ? undefined : [...this.channels].find(({ feed }) => keyOf(feed.interest) === key);
    this.join(subscriber, shared ?? this.open(new Feed(this.simulation, interest, this.worldView)));
    this.stopListening ??= this.simulation.world.events.listen(
      (event) => this.onEvent(event),
      (type) => !this.simulation.world.events.types.get(type)?.frequent,
    );
  }

  unsubscribe(subscriber: Subscriber): void {
    const channel = this.channelOf.get(subscriber);
    if (!channel) return;
    this.channelOf.delete(subscriber);
    channel.subscribers.delete(subscriber);
    if (channel.subscribers.size > 0) return;
    this.channels.delete(channel);
    this.interestIndex = undefined;
    if (isLocal(channel.feed.interest)) this.areas--;
    if (this.channels.size > 0) return;
    this.cancelTimer();
    this.stopListening?.();
    this.stopListening = undefined;
  }

  /** Sends a delta to every feed whose rate allows one. Rates count ticks, so they do not apply while paused. */
  publish(paused: boolean): void {
    const { worldView } = this;
    const isStill = paused && worldView.world.tick === this.publishedTick;
    this.paused = paused;
    this.publishedTick = worldView.world.tick;
    this.cancelTimer();
    this.deliverSounds();
    const due = [...this.channels].filter(({ feed }) => isStill || feed.isDue(paused));
    // All feeds are read before any is sent, as the system calls of sending would evict the world from the CPU's cache.
    const read = (): (Packet | undefined)[] => due.map((channel) => advance(channel, paused));
    const deltas = Math.min(this.areas, due.length) >= AREAS_WORTH_SORTING ? worldView.sorted(read) : read();
    this.interestIndex = undefined;
    for (const [index, channel] of due.entries()) deliver(channel, deltas[index]);
    if (paused && due.length < this.channels.size) this.publishIn(STEP_GAP_MS);
  }

  /** Brings one subscriber up to date at once, whatever its rate. The others follow with the next publish. */
  flush(subscriber: Subscriber, paused: boolean): void {
    this.paused = paused;
    const channel = this.channelOf.get(subscriber);
    if (!channel) return;
    this.deliverSounds();
    const own = channel.feed.interest.rate === undefined ? channel : this.unshare(subscriber, channel);
    this.interestIndex = undefined;
    deliver(own, advance(own, paused));
    this.recordPositions();
  }

  /** Call it after a change between ticks. While the clock is stopped, no tick would publish that change. */
  publishSoon(paused: boolean): void {
    this.paused = paused;
    if (paused && this.channels.size > 0) this.publishIn(DEBOUNCE_MS);
  }

  private recordPositions(): void {
    if (this.areas > 0) this.worldView.recordPositions();
  }

  private beforeChange(): void {
    this.deliverSounds();
    this.worldView.revision++;
  }

  private startHearing(): () => void {
    return listenForSounds(this.worldView.world, (sound) => {
      if (this.areas > 0) this.sounds.push(sound);
    });
  }

  private deliverSounds(): void {
    if (this.sounds.length === 0) return;
    const sounds = this.sounds.splice(0);
    for (const { feed } of this.channels) feed.hearSounds(sounds);
  }

  private onEvent(event: WorldEvent): void {
    if (this.worldView.world.events.types.get(event.type)?.players === "all") {
      for (const { feed } of this.channels) feed.tell(event, true);
      return;
    }
    // A new body may be far from the view that is about to follow it.
    if (event.type === joinedEvent.name) {
      for (const { feed } of this.channels) feed.follow();
      this.interestIndex = undefined;
    }
    const positions = this.areas > 0 && event.entity !== null ? this.worldView.positionsOf(event.entity) : [];
    this.interestIndex ??= new InterestIndex(Array.from(this.channels, ({ feed }) => feed));
    this.interestIndex.dispatch(event, positions);
  }

  private open(feed: Feed): Channel {
    const channel = { feed, subscribers: new Set<Subscriber>() };
    this.channels.add(channel);
    if (isLocal(feed.interest)) this.areas++;
    return channel;
  }

  private join(subscriber: Subscriber, channel: Channel): Channel {
    channel.subscribers.add(subscriber);
    this.channelOf.set(subscriber, channel);
    return channel;
  }

  /** A channel that the subscriber has to itself. */
  private unshare(subscriber: Subscriber, channel: Channel): Channel {
    if (channel.subscribers.size === 1) return channel;
    channel.subscribers.delete(subscriber);
    return this.join(subscriber, this.open(channel.feed.fork()));
  }

  /** The world was replaced, so every feed starts again from a snapshot. */
  private startOver(): void {
    this.stopHearing();
    this.sounds = [];
    this.worldView = new WorldView(this.simulation, this.worldView.level);
    this.stopHearing = this.startHearing();
    this.interestIndex = undefined;
    for (const channel of this.channels) {
      channel.feed = new Feed(this.simulation, channel.feed.interest, this.worldView);
      for (const subscriber of channel.subscribers) subscriber.startOver();
    }
  }

  private publishIn(ms: number): void {
    this.timer ??= setTimeout(() => this.publish(this.paused), ms);
  }

  private cancelTimer(): void {
    clearTimeout(this.timer);
    this.timer = undefined;
  }
}
