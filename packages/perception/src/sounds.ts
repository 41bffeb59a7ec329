import {
  Attention,
  Detail,
  type Entity,
  higher,
  NO_ENTITY,
  Overlaps,
  type Place,
  PointSet,
  SpatialIndex,
  Store,
  Transforms,
} from "@populace/core";
import { Portals } from "@populace/navigation";
import { SENSE_SECONDS, Senses } from "./senses.js";
import { SCENTS, SOUND_KINDS, Sound } from "./sound-kinds.js";

export const LOUDEST_METRES = 500;
const WOKEN_SECONDS = 5;

/** The fields' names are part of the save format. */
export interface Noise extends Place {
  /** One bit of `Sound`. */
  readonly kind: number;
  readonly radius: number;
  /** The last tick in which it can be heard. */
  readonly until: number;
  /** A public id, or 0. No one notices their own. */
  readonly source: number;
}

export interface Heard extends Noise {
  /** If it comes through a portal or along a link: the mouth that it comes out of. */
  readonly entry?: Place;
}

/** The sounds of one kind, sorted by place when someone listens for them. */
class Channel {
  noises: Noise[] = [];
  loudest = 0;
  isSorted = true;
  readonly points = new PointSet();

  sort(): void {
    const { noises } = this;
    this.points.fillWith(noises);
    this.loudest = noises.reduce((most, { radius }) => Math.max(most, radius), 0);
    this.isSorted = true;
  }
}

/** The sounds and scents in the air. They pass through walls, floors and open portals, but not straight to a surface that overlaps their own. */
export class Sounds extends Store {
  override readonly savedAs = "sounds";
  /** Hear of each sound and scent as it is made. They are no part of the run, and must change nothing. */
  readonly listeners = new Set<(sound: Omit<Noise, "until">) => void>();
  /** By the number of each kind's bit. */
  private readonly channels = SOUND_KINDS.map(() => new Channel());
  private readonly transforms = this.reads(Transforms);
  private readonly overlaps = this.reads(Overlaps);
  private readonly portals = this.reads(Portals);
  private readonly senses = this.reads(Senses);
  private readonly attention = this.writes(Attention);
  private readonly spatialIndex = this.reads(SpatialIndex);
  /** Scratch: the distance to the best sound so far. */
  private readonly nearest = new Float64Array(1);

  /** A sound wakes the sleepers within its radius. In a world where no one has senses, that is all that it does. */
  make(kind: number, at: Place, radius: number, seconds: number, source: Entity = NO_ENTITY): void {
    const { world } = this;
    const { surface, x, y, z } = at;
    this.announce(kind, at, radius, source);
    if (this.attention.count > 0 && (kind & SCENTS) === 0) {
      this.wake(at, radius);
      for (const { place, metres } of this.portals.outletsFrom(at, radius)) this.wake(place, radius - metres);
    }
    if (this.senses.count === 0) return;
    const until = world.tick + Math.min(2 ** 30, world.ticks(Math.max(seconds, SENSE_SECONDS)));
    this.keep({
      kind,
      surface,
      x,
      y,
      z,
      radius: Math.min(radius, LOUDEST_METRES),
      until,
      source: world.serial[source],
    });
  }

  /** Tells the `listeners` alone. */
  announce(kind: number, { surface, x, y, z }: Place, radius: number, source: Entity): void {
    if (this.listeners.size === 0) return;
    const sound = {
      kind,
      surface,
      x,
      y,
      z,
      radius: Math.min(radius, LOUDEST_METRES),
      source: this.world.serial[source],
    };
    for (const listener of this.listeners) listener(sound);
  }

  /** The nearest of those kinds that a listener hears, but danger before all others. */
  best(kinds: number, listener: Entity): Heard | undefined {
    if (kinds & Sound.Danger && kinds !== Sound.Danger)
      return this.best(Sound.Danger, listener) ?? this.best(kinds & ~Sound.Danger, listener);
    const { nearest } = this;
    let best: Heard | undefined;
    nearest[0] = Infinity;
    for (let bit = 0; kinds >> bit; bit++) {
      const channel = this.channels[bit];
      if (((kinds >> bit) & 1) === 0 || channel.noises.length === 0) continue;
      if (!channel.isSorted) channel.sort();
      const here = this.transforms.placeOf(listener);
      best = this.nearerIn(channel, listener, here, 0) ?? best;
      // What is dangerous beyond a portal is not so here.
      if (kinds === Sound.Danger) continue;
      for (const { place, metres, entry } of this.portals.outletsFrom(
        here,
        channel.loudest * this.senses.sensitivity[listener],
      )) {
        const noise = this.nearerIn(channel, listener, place, metres);
        if (noise) best = { ...noise, entry };
      }
    }
    return best;
  }

  /** The nearest that is heard from a place, which is `beyond` metres from the listener, if it is nearer than `nearest`. */
  private nearerIn(
    { points, noises, loudest }: Channel,
    listener: Entity,
    from: Place,
    beyond: number,
  ): Noise | undefined {
    const { nearest } = this;
    const { x, y, z, surface } = from;
    const sensitivity = this.senses.sensitivity[listener];
    const own = this.world.serial[listener];
    let best: Noise | undefined;
    for (let i = 0, count = points.near(x, y, loudest * sensitivity - beyond); i < count; i++) {
      const noise = noises[points.hash.item[points.found[i]]];
      const across = (noise.x - x) * (noise.x - x) + (noise.y - y) * (noise.y - y);
      const metres = beyond + Math.sqrt(higher(across, (noise.z - z) * (noise.z - z)));
      if (metres >= nearest[0] || metres > noise.radius * sensitivity || (noise.source === own && own > 0)) continue;
      if (this.overlaps.separates(noise.surface, surface)) continue;
      nearest[0] = metres;
      best = noise;
    }
    return best;
  }

  all(): Noise[] {
    return this.channels.flatMap(({ noises }) => noises);
  }

  fade(): void {
    const { tick } = this.world;
    for (const channel of this.channels) {
      if (!channel.noises.some(({ until }) => until < tick)) continue;
      channel.noises = channel.noises.filter(({ until }) => until >= tick);
      channel.isSorted = false;
    }
  }

  override save(): Noise[] | undefined {
    const noises = this.all();
    return noises.length > 0 ? noises : undefined;
  }

  override restore(noises: readonly Noise[]): void {
    for (const noise of noises) this.keep(noise);
  }

  private keep(noise: Noise): void {
    const channel = this.channels[31 - Math.clz32(noise.kind)];
    channel.noises.push(noise);
    channel.isSorted = false;
  }

  private wake(at: Place, radius: number): void {
    const ticks = this.world.ticks(WOKEN_SECONDS);
    for (let i = this.spatialIndex.near(at, radius) - 1; i >= 0; i--)
      this.attention.rouse(this.spatialIndex.entity[this.spatialIndex.found[i]], Detail.Full, ticks);
  }
}
