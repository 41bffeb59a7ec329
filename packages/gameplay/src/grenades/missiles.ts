import {
  atan2,
  defineSystem,
  type Entity,
  gap,
  type Handle,
  length,
  NO_HANDLE,
  type Place,
  placeAt,
  placeOf,
  Transforms,
} from "@populace/core";
import { Fixtures, Ground, Surfaces } from "@populace/navigation";
import { Sound, Sounds } from "@populace/perception";
import { ahead, type Flight, Flights, INDEX_SLACK_METRES, straightMetres } from "../combat/flights.js";
import { explodedEvent, landedEvent, spawnedEvent, threwEvent } from "../events.js";
import { Litter } from "../items/litter.js";
import { Traits } from "../traits.js";
import { Grenades, HAND_SPEED } from "./grenades.js";

const PROTOTYPE = "LiveGrenade";
/** A missile falls this far short of whatever stops it, so that the blast is on the near side. */
const REBOUND_METRES = 0.1;
const ECHO_SECONDS = 3;
/** The step by which a throw is shortened, until it ends where the item can lie. */
const SHORTENING_METRES = 0.25;
const LONGEST_ROLL_METRES = 4;

interface Missile extends Flight {
  /** The thrown item, or what clients see of a grenade. A grenade has none if the world was full. */
  body: Handle;
  /** Metres that the sound of an item's landing, or of a grenade's burst, carries. */
  readonly loudness: number;
  readonly thrower: Handle;
  /** After so many metres its arc has fallen below the line straight ahead by this times their square. */
  readonly droop: number;
}

interface LiveGrenade extends Missile {
  burstsAt: number;
  /** The tick at which its `Danger` sound starts, or 0 once that has. */
  warnsAt: number;
  /** The tick at which that sound did start. */
  warnedAt?: number;
  /** True until its first update, which spawns its body. */
  isNew: boolean;
  readonly onContact: boolean;
  readonly damage: number;
  readonly radius: number;
  readonly dangerRadius: number;
}

type GrenadeKind = Pick<LiveGrenade, "speed" | "onContact" | "damage" | "radius" | "dangerRadius" | "loudness"> & {
  readonly fuse: number;
  readonly dangerSeconds: number;
};

/** A blast to come. */
export interface Blast {
  readonly centre: Place;
  readonly radius: number;
  readonly burstsAt: number;
  readonly thrower: Entity;
  /** The tick at which its `Danger` sound begins, or began. */
  readonly warnsAt: number;
  /** Whether anyone near could know of it, and not only the thrower's side: it has landed, or its `Danger` sound has begun. */
  readonly isPlain: boolean;
}

/** The point so many metres further along a missile's arc. */
function onArc(missile: Missile, metres: number): Place {
  const { surface, x, y, z } = ahead(missile, metres);
  return placeAt(surface, x, y, z - missile.droop * metres * metres);
}

function isGrenade(missile: Missile): missile is LiveGrenade {
  return "burstsAt" in missile;
}

/** All that has been thrown: an item until it lands, and a grenade until it bursts. Each flies high, and straight unless it needs an arc. */
export class Missiles extends Flights<Missile> {
  override readonly savedAs = "missiles";
  private readonly surfaces = this.reads(Surfaces);
  private readonly fixtures = this.reads(Fixtures);
  private readonly traits = this.reads(Traits);
  protected override readonly transforms = this.writes(Transforms);
  private readonly grenades = this.writes(Grenades);
  private readonly litter = this.writes(Litter);
  private readonly sounds = this.writes(Sounds);

  protected readonly handleFields = ["thrower", "body"] as const;

  /** Throws one of the thrower's `Grenades`, unless it has none left or is airborne. */
  release(thrower: Entity, aim: Place, fuse: number, onContact: boolean): void {
    const { world, grenades } = this;
    if (!grenades.hasOne(thrower) || this.airborne.has[thrower]) return;
    grenades.spend(thrower);
    this.throwGrenade(thrower, aim, {
      fuse,
      onContact,
      speed: grenades.speed[thrower],
      damage: grenades.damage[thrower],
      radius: grenades.radius[thrower],
      dangerRadius: grenades.dangerRadius[thrower],
      dangerSeconds: grenades.dangerSeconds[thrower],
      loudness: grenades.loudness[thrower],
    });
    world.events.emit(threwEvent, thrower, { x: aim.x, y: aim.y, ...this.surfaces.overlaps.heightField(aim.z) });
  }

  throwGrenade(thrower: Entity, aim: Place, { fuse, dangerSeconds, speed, loudness, ...charge }: GrenadeKind): void {
    const { world } = this;
    const missile = this.launch(thrower, aim, speed, loudness);
    missile.metresLeft = Math.min(missile.metresLeft, speed * fuse);
    const burstsAt = world.tick + world.ticks(charge.onContact ? missile.metresLeft / speed : fuse);
    const warnsAt = Math.max(1, burstsAt - world.ticks(dangerSeconds));
    const grenade: LiveGrenade = { ...missile, ...charge, burstsAt, warnsAt, isNew: true };
    this.flights.push(grenade);
    this.hits.answer(thrower);
  }

  /** The item must be on the map, where the thrower stands. It lands at the furthest place towards `aim` where it can lie. */
  throwItem(thrower: Entity, item: Entity, aim: Place, loudness: number): void {
    const longest = this.launch(thrower, aim, HAND_SPEED, loudness);
    let metres = longest.metresLeft;
    while (metres > 0 && !this.canLieAt(this.landing(longest, metres))) metres -= SHORTENING_METRES;
    const landing = metres > 0 ? this.landing(longest, metres) : placeOf(longest);
    // It may fall from the end of its flight to where no throw could be aimed.
    const isLevel = longest.directionZ === 0 && landing.z === longest.z;
    const missile = isLevel
      ? this.launch(thrower, landing, HAND_SPEED, loudness)
      : { ...longest, metresLeft: Math.max(0, metres) };
    this.stop(item);
    this.flights.push({ ...missile, body: this.world.handle(item) });
  }

  /** Where the live grenades will burst, unless something stops them on the way. */
  blasts(): Blast[] {
    const harmful = this.flights.filter(isGrenade).filter(({ damage }) => damage > 0);
    return harmful.map((grenade) => ({
      centre: this.landing(grenade, grenade.metresLeft),
      radius: grenade.radius,
      burstsAt: grenade.burstsAt,
      thrower: this.world.resolve(grenade.thrower),
      warnsAt: grenade.warnedAt ?? grenade.warnsAt,
      isPlain: grenade.dangerRadius > 0 && (grenade.metresLeft <= 0 || grenade.warnsAt === 0),
    }));
  }

  /** Ends the item's flight, if it is in the air. */
  stop(item: Entity): void {
    const handle = this.world.handle(item);
    for (const missile of this.flights) if (!isGrenade(missile) && missile.body === handle) missile.body = NO_HANDLE;
  }

  override update(): void {
    for (const missile of this.flights) if (isGrenade(missile) && missile.isNew) this.spawnBody(missile);
    super.update();
  }

  protected advance(missile: Missile): boolean {
    return isGrenade(missile) ? this.advanceGrenade(missile) : this.advanceItem(missile);
  }

  private launch(thrower: Entity, aim: Place, speed: number, loudness: number): Missile {
    const from = this.transforms.placeOf(thrower);
    const { surface, x, y, z } = from;
    const aimSurface = this.transforms.overlaps.aimedSurface(surface, aim);
    const to = placeAt(aimSurface, aim.x, aim.y, aim.z);
    const distance = straightMetres(from, aim) || 1;
    const height = this.rays.eyeHeight(from, to);
    const rise = this.rays.arcBetween(from, to);
    return {
      surface,
      aimSurface,
      x,
      y,
      z,
      height,
      metresLeft: rise > 0 ? distance : this.clearRun(from, to, height, straightMetres(from, to)),
      body: NO_HANDLE,
      directionX: (aim.x - x) / distance,
      directionY: (aim.y - y) / distance,
      directionZ: (aim.z - z + 4 * rise) / distance,
      droop: (4 * rise) / (distance * distance),
      speed,
      loudness,
      thrower: this.world.handle(thrower),
    };
  }

  private spawnBody(grenade: LiveGrenade): void {
    const { world, transforms } = this;
    grenade.isNew = false;
    const prototype = this.traits.prototype(PROTOTYPE);
    if (!prototype || !this.litter.makeRoom(1)) return;
    const body = world.create(PROTOTYPE);
    grenade.body = world.handle(body);
    transforms.add(body);
    transforms.facing[body] = atan2(grenade.directionY, grenade.directionX);
    this.place(grenade, body);
    for (const { definition, fields } of prototype.components) definition.add(world, body, fields);
    world.events.emit(spawnedEvent, body, { proto: PROTOTYPE });
  }

  private place(missile: Missile, body: Entity): void {
    const { surface, x, y, z } = this.placeAhead(missile, 0);
    this.transforms.move(body, x, y, z, surface);
  }

  /** As `onArc`, but on the surface that lies under that point. */
  private placeAhead(missile: Missile, metres: number): Place {
    const { x, y, z } = onArc(missile, metres);
    const { surface } = this.surfaces.beside(placeAt(missile.surface, x, y, z), x, y, missile.aimSurface);
    return placeAt(surface, x, y, z);
  }

  /**
   * Where it lies if its flight ends so many metres further on. With no floor under that point it stays in a grid's void, but
   * rolls back from the edge of a mesh, which keeps clear of walls and crates.
   */
  private landing(missile: Missile, metres: number): Place {
    if (!this.transforms.overlaps.hasHeights || missile.metresLeft <= 0) return this.placeAhead(missile, metres);
    const end = onArc(missile, metres);
    const rolls = [missile, end].some(
      (place) => this.surfaces.of(place) && this.surfaces.of(place)?.level === undefined,
    );
    for (let back = 0; back <= (rolls ? LONGEST_ROLL_METRES : 0); back += SHORTENING_METRES) {
      const point = onArc(missile, metres - back);
      if (back > 0 && this.rays.fly(end, point, missile.height, true) <= 1) break;
      const floor = this.floorUnder(missile, point);
      if (floor) return floor;
    }
    return this.placeAhead(missile, metres);
  }

  /** The highest floor that it would fall onto from a point of its flight. */
  private floorUnder({ surface, aimSurface, height }: Missile, point: Place): Place | undefined {
    const floor = this.surfaces.floorUnder(placeAt(aimSurface, point.x, point.y, point.z + height), surface);
    // What it falls on first may be too steep or too narrow to count as floor.
    return floor && floor.z < point.z && this.rays.fly(point, floor, height, true) <= 1 ? undefined : floor;
  }

  /** Of the metres from one place to another, those that something thrown can fly. */
  private clearRun(from: Place, to: Place, height: number, metres: number): number {
    const share = this.rays.fly(from, to, height, true);
    return share > 1 ? metres : Math.max(0, share * metres - REBOUND_METRES);
  }

  /** Whether the place is floor or a table. No one could get an item back from the void, or from inside a partition. */
  private canLieAt(place: Place): boolean {
    const surface = this.surfaces.of(place);
    const encloses = (fixture: Entity): boolean =>
      this.fixtures.openTop[fixture] === 1 && this.fixtures.isSolid(fixture);
    return surface?.groundAt(place) === Ground.Floor && !surface.fixturesAt(place).some(encloses);
  }

  /** Returns whether it is still in the air. One that has been picked up or removed is not. */
  private advanceItem(missile: Missile): boolean {
    const { world, transforms } = this;
    const item = world.resolve(missile.body);
    if (!transforms.has[item]) return false;
    // A command may have moved it.
    missile.x = transforms.x[item];
    missile.y = transforms.y[item];
    missile.z = transforms.z[item];
    this.fly(missile, item);
    if (missile.metresLeft > 0) return true;
    world.events.emit(landedEvent, item);
    this.makeNoise(missile);
    return false;
  }

  /** Returns whether it is still live. One whose entity has been removed is not. */
  private advanceGrenade(grenade: LiveGrenade): boolean {
    const { world } = this;
    const body = world.resolve(grenade.body);
    if (grenade.body && !body) return false;
    if (grenade.metresLeft > 0) this.fly(grenade, body);
    if (world.tick >= grenade.burstsAt || (grenade.onContact && grenade.metresLeft === 0)) {
      this.burst(grenade, body);
      return false;
    }
    if (grenade.warnsAt === 0 || world.tick < grenade.warnsAt) return true;
    grenade.warnsAt = 0;
    grenade.warnedAt = world.tick;
    const { metresLeft, dangerRadius, burstsAt } = grenade;
    const seconds = (burstsAt - world.tick) * world.dt;
    // The sound has no source, so that the thrower runs from it too.
    if (dangerRadius > 0) this.sounds.make(Sound.Danger, this.landing(grenade, metresLeft), dangerRadius, seconds);
    return true;
  }

  private fly(missile: Missile, body: Entity): void {
    const step = Math.min(missile.speed * this.world.dt, missile.metresLeft);
    // A door may have shut since the throw.
    const to = onArc(missile, step);
    const clear = this.clearRun(
      missile,
      to,
      missile.height,
      missile.z === to.z && missile.droop === 0 ? gap(missile, to) : step,
    );
    const flown = Math.min(clear, isGrenade(missile) && missile.onContact ? this.contact(missile, step) : step);
    const isStopped = flown < step - 1e-9;
    const metresLeft = isStopped ? 0 : missile.metresLeft - step;
    const { surface, x, y, z } = metresLeft > 0 ? onArc(missile, flown) : this.landing(missile, flown);
    // It may have fallen short of the storey that it was thrown at, or past it.
    if (metresLeft <= 0 && this.surfaces.of(to) && this.surfaces.of(to)?.level !== z) missile.aimSurface = surface;
    missile.metresLeft = metresLeft;
    missile.x = x;
    missile.y = y;
    missile.z = z;
    missile.directionZ -= 2 * missile.droop * flown;
    if (body) this.place(missile, body);
  }

  /** The metres, `step` at most, to the first of the thrower's enemies in its way. Like a shot, it passes all others. */
  private contact(grenade: LiveGrenade, step: number): number {
    const { index } = this;
    const thrower = this.world.resolve(grenade.thrower);
    const reach = this.reachFor(step);
    let first = step;
    for (let i = index.near(this.placeAhead(grenade, 0), reach) - 1; i >= 0; i--) {
      const other = index.entity[index.found[i]];
      const stands = other !== thrower && this.vitals.canAct(other) && !this.airborne.has[other];
      if (stands && this.factions.isHostile(thrower, other))
        first = Math.min(first, this.hitDistance(grenade, step, other));
    }
    return first;
  }

  private burst(grenade: LiveGrenade, body: Entity): void {
    const { world } = this;
    const { x, y, z, radius } = grenade;
    const thrower = world.resolve(grenade.thrower);
    const height = this.surfaces.overlaps.heightField(z);
    world.events.emit(explodedEvent, body, { x, y, ...height, radius, by: world.serial[thrower] || null });
    this.blast(grenade, thrower);
    this.makeNoise(grenade);
    if (body) world.destroy(body);
  }

  /** Hurts all that a shot from the centre would reach. What the blast breaks still shields those behind it. */
  private blast(grenade: LiveGrenade, thrower: Entity): void {
    const { world, transforms, index } = this;
    const centre = this.placeAhead(grenade, 0);
    const hits: [victim: Entity, amount: number][] = [];
    for (let i = index.allNear(centre, grenade.radius + INDEX_SLACK_METRES) - 1; i >= 0; i--) {
      const victim = index.entity[index.found[i]];
      if (!this.vitals.has[victim]) continue;
      const distance = length(transforms.distanceTo(victim, centre), this.airborne.altitude[victim]);
      const amount = grenade.damage * (1 - distance / grenade.radius);
      if (amount > 0 && this.rays.trace(centre, transforms.placeOf(victim), victim) > 1) hits.push([victim, amount]);
    }
    hits.sort(([a], [b]) => world.serial[a] - world.serial[b]);
    for (const [victim, amount] of hits) this.health.damage(victim, amount, thrower, "blast");
  }

  private makeNoise(missile: Missile): void {
    const { loudness } = missile;
    if (loudness > 0) this.sounds.make(Sound.Combat, this.placeAhead(missile, 0), loudness, ECHO_SECONDS);
  }
}

export const missilesSystem = defineSystem({
  name: "missiles",
  phase: "rules",
  writes: { missiles: Missiles },
  update: ({ missiles }) => missiles.update(),
});
