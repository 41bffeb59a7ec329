import type { WorldEvent } from "@populace/protocol";
import { type HeardSound, listenForSounds, type Simulation } from "@populace/simulation";
import { Traffic } from "../network/traffic.js";
import { Turns } from "../network/turns.js";
import { WIRE_LIMITS, type WireLimits } from "../network/wire-limits.js";
import { Feed, type Interest } from "./feed.js";
import { InterestIndex } from "./interest-index.js";
import type { Packet } from "./packet.js";
import { Scene } from "./scene.js";

export interface Subscriber {
  /** Called when its feed has caught up, with the delta if there is one. The feed is ready to give a snapshot. */
  update(feed: Feed, delta: Packet | undefined): void;
  /** All that it has been sent is void. */
  startOver(): void;
}

interface Channel {
  feed: Feed;
  readonly subscribers: Set<Subscriber>;
}

/** These come in floods, and the state and the overlays already tell of them. */
const UNSHOWN_EVENTS: ReadonlySet<string> = new Set([
  "task",
  "plan",
  "path",
  "spawned",
  "removed",
  "newEnemy",
  "stateChanged",
  "goal",
  "stack",
  "stackEnded",
  "link",
]);
/** With fewer areas than this, it is quicker for each to look at every entity than to sort them. */
const AREAS_WORTH_SORTING = 4;
/** While the clock is stopped: how long news waits for more, and how long a host that steps may rest between ticks. */
const GATHER_MS = 15;
const LULL_MS = 100;

/** A feed that goes by a body is no one else's. */
function keyOf({ view, follows, rate, perceiver, hidesPaths = false }: Interest): string | undefined {
  return follows || perceiver ? undefined : `${view} ${rate} ${hidesPaths}`;
}

const isLocal = ({ view, perceiver }: Interest): boolean => view !== null || perceiver !== undefined;

function deliver({ feed, subscribers }: Channel, delta: Packet | undefined): void {
  for (const subscriber of subscribers) subscriber.update(feed, delta);
}

/** Keeps the feeds of a server's clients, and shares out its time. With no subscriber, it costs the simulation nothing. */
export class Broadcast {
  readonly traffic: Traffic = new Traffic();
  readonly limits: Readonly<WireLimits>;
  /** Where clients wait to have their messages answered, and their overlays redrawn. */
  readonly answering: Turns = new Turns(1 / 2, () => this.paused);
  readonly drawing: Turns = new Turns(1 / 5, () => this.paused);

  private readonly observer = {
    commanded: () => this.beforeChange(),
    updated: () => this.beforeChange(),
    reloaded: () => this.beforeChange(),
    ticked: () => {
      this.scene.revision++;
      this.notePlaces();
      this.deliverSounds();
    },
    rewound: () => this.startOver(),
  };
  private readonly channels = new Set<Channel>();
  private readonly channelOf = new Map<Subscriber, Channel>();
  private scene: Scene;
  /** How many of the channels have a view, or a player's sight. */
  private areas = 0;
  /** Dropped whenever a feed comes, goes, advances or is given another interest. */
  private interestIndex: InterestIndex | undefined;
  private paused = true;
  private publishedTick = -1;
  private timer: NodeJS.Timeout | undefined;
  private stopListening: (() => void) | undefined;
  /** Those made since the world was last at rest. */
  private sounds: HeardSound[] = [];
  private stopHearing: () => void;

  constructor(
    private readonly simulation: Simulation,
    limits: Partial<WireLimits> = {},
  ) {
    this.limits = { ...WIRE_LIMITS, ...limits };
    this.scene = new Scene(simulation);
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

  /** A newcomer shares the feed of others who want the same. One that has a feed carries on from its last delta. */
  subscribe(subscriber: Subscriber, interest: Interest): void {
    this.interestIndex = undefined;
    const key = keyOf(interest);
    const held = this.channelOf.get(subscriber);
    if (held) {
      if (key !== undefined && key === keyOf(held.feed.interest)) return;
      const { feed } = this.alone(subscriber, held);
      this.areas += Number(isLocal(interest)) - Number(isLocal(feed.interest));
      feed.interest = interest;
      return;
    }
    const shared = key === undefined ? undefined : [...this.channels].find(({ feed }) => keyOf(feed.interest) === key);
    this.join(subscriber, shared ?? this.open(new Feed(this.simulation, interest, this.scene)));
    this.stopListening ??= this.simulation.world.events.listen(
      (event) => this.hear(event),
      (type) => !UNSHOWN_EVENTS.has(type),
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

  /** Sends what is new to all whose rate allows. Rates go by ticks, so they do not bind once ticks have stopped. */
  publish(paused: boolean): void {
    const { scene } = this;
    const isStill = paused && scene.world.tick === this.publishedTick;
    this.paused = paused;
    this.publishedTick = scene.world.tick;
    this.cancelTimer();
    this.deliverSounds();
    const due = [...this.channels].filter(({ feed }) => isStill || feed.isDue(paused));
    // All the reading comes before any sending, whose system calls would push the world out of the cache.
    const advance = (): (Packet | undefined)[] => due.map(({ feed }) => feed.advance(paused));
    const deltas = Math.min(this.areas, due.length) >= AREAS_WORTH_SORTING ? scene.sorted(advance) : advance();
    this.interestIndex = undefined;
    for (const [index, channel] of due.entries()) deliver(channel, deltas[index]);
    if (paused && due.length < this.channels.size) this.publishIn(LULL_MS);
  }

  /** Brings one subscriber up to date at once, whatever its rate. The others hear with the next tick, or soon. */
  flush(subscriber: Subscriber, paused: boolean): void {
    this.paused = paused;
    const channel = this.channelOf.get(subscriber);
    if (!channel) return;
    this.deliverSounds();
    const own = channel.feed.interest.rate === undefined ? channel : this.alone(subscriber, channel);
    this.interestIndex = undefined;
    deliver(own, own.feed.advance(paused));
    this.notePlaces();
  }

  /** Says that something may have changed between ticks. With the clock stopped, no tick will tell of it. */
  stir(paused: boolean): void {
    this.paused = paused;
    if (paused && this.channels.size > 0) this.publishIn(GATHER_MS);
  }

  private notePlaces(): void {
    if (this.areas > 0) this.scene.notePlaces();
  }

  private beforeChange(): void {
    this.deliverSounds();
    this.scene.revision++;
  }

  private startHearing(): () => void {
    return listenForSounds(this.scene.world, (sound) => {
      if (this.areas > 0) this.sounds.push(sound);
    });
  }

  private deliverSounds(): void {
    if (this.sounds.length === 0) return;
    const sounds = this.sounds.splice(0);
    for (const { feed } of this.channels)
      if (feed.interest.perceiver) for (const sound of sounds) feed.hearSound(sound);
  }

  private hear(event: WorldEvent): void {
    const places = this.areas > 0 && event.entity !== null ? this.scene.placesOf(event.entity) : [];
    this.interestIndex ??= new InterestIndex(Array.from(this.channels, ({ feed }) => feed));
    this.interestIndex.tell(event, places);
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
  private alone(subscriber: Subscriber, channel: Channel): Channel {
    if (channel.subscribers.size === 1) return channel;
    channel.subscribers.delete(subscriber);
    return this.join(subscriber, this.open(channel.feed.fork()));
  }

  /** Each feed watched a world that is no more. */
  private startOver(): void {
    this.stopHearing();
    this.sounds = [];
    this.scene = new Scene(this.simulation, this.scene.level);
    this.stopHearing = this.startHearing();
    this.interestIndex = undefined;
    for (const channel of this.channels) {
      channel.feed = new Feed(this.simulation, channel.feed.interest, this.scene);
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
