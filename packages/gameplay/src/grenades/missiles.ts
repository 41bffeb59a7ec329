import {
  Airborne,
  atan2,
  Bodies,
  clamp,
  defineSystem,
  type Entity,
  Factions,
  gap,
  type Handle,
  type Loading,
  length,
  NO_HANDLE,
  type Place,
  placeOf,
  SpatialIndex,
  Store,
  serialOf,
  Transforms,
  Vitals,
} from "@populace/core";
import { Fixtures, Ground, Rays, Surfaces } from "@populace/navigation";
import { Sound, Sounds } from "@populace/perception";
import { INDEX_SLACK_METRES } from "../combat/projectiles.js";
import { explodedEvent, landedEvent, spawnedEvent, threwEvent } from "../events.js";
import { HealthRules } from "../health/health.js";
import { Litter } from "../items/litter.js";
import { Traits } from "../traits.js";
import { Grenades, HAND_SPEED } from "./grenades.js";

const PROTOTYPE = "LiveGrenade";
/** A missile falls this far short of whatever stops it, so that the blast is on the near side. */
const REBOUND_METRES = 0.1;
const ECHO_SECONDS = 3;
/** The step by which a throw is shortened, until it ends where the item can lie. */
const SHORTENING_METRES = 0.25;

/** The fields' names, here and in `LiveGrenade`, are part of the save format. */
interface Missile {
  /** Those of the thrower and of its aim. It passes over, and lands on, no surface that overlaps either. */
  readonly surface: number;
  readonly aimSurface: number;
  x: number;
  y: number;
  metresLeft: number;
  /** The thrown item, or what clients see of a grenade. A grenade has none if the world was full. */
  body: Handle;
  readonly directionX: number;
  readonly directionY: number;
  readonly speed: number;
  /** Metres that the sound of an item's landing, or of a grenade's burst, carries. */
  readonly loudness: number;
  readonly thrower: Handle;
}

interface LiveGrenade extends Missile {
  burstsAt: number;
  /** The tick at which its `Danger` sound starts, or 0 once that has. */
  warnsAt: number;
  /** True until its first update, which spawns its body. */
  isNew: boolean;
  readonly onContact: boolean;
  readonly damage: number;
  readonly radius: number;
  readonly dangerRadius: number;
}

type StoredMissile = Omit<Missile, "thrower" | "body"> & { readonly thrower: number; readonly body: number };

type GrenadeKind = Pick<LiveGrenade, "speed" | "onContact" | "damage" | "radius" | "dangerRadius" | "loudness"> & {
  readonly fuse: number;
  readonly dangerSeconds: number;
};

function isGrenade(missile: Missile): missile is LiveGrenade {
  return "burstsAt" in missile;
}

/** All that has been thrown: an item until it lands, and a grenade until it bursts. Each flies straight and high. */
export class Missiles extends Store {
  override readonly savedAs = "missiles";
  private readonly transforms = this.writes(Transforms);
  private readonly rays = this.reads(Rays);
  private readonly grenades = this.writes(Grenades);
  private readonly litter = this.writes(Litter);
  private readonly surfaces = this.reads(Surfaces);
  private readonly fixtures = this.reads(Fixtures);
  private readonly spatialIndex = this.writes(SpatialIndex);
  private readonly bodies = this.reads(Bodies);
  private readonly vitals = this.reads(Vitals);
  private readonly airborne = this.reads(Airborne);
  private readonly factions = this.reads(Factions);
  private readonly traits = this.reads(Traits);
  private readonly sounds = this.writes(Sounds);
  private readonly health = this.writes(HealthRules);

  private readonly live: Missile[] = [];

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
    world.events.emit(threwEvent, thrower, { x: aim.x, y: aim.y });
  }

  throwGrenade(thrower: Entity, aim: Place, { fuse, dangerSeconds, speed, loudness, ...charge }: GrenadeKind): void {
    const { world } = this;
    const missile = this.launch(thrower, aim, speed, loudness);
    missile.metresLeft = Math.min(missile.metresLeft, speed * fuse);
    const burstsAt = world.tick + world.ticks(charge.onContact ? missile.metresLeft / speed : fuse);
    const warnsAt = Math.max(1, burstsAt - world.ticks(dangerSeconds));
    const grenade: LiveGrenade = { ...missile, ...charge, burstsAt, warnsAt, isNew: true };
    this.live.push(grenade);
  }

  /** The item must be on the map, where the thrower stands. It stays on the map as it flies. */
  throwItem(thrower: Entity, item: Entity, aim: Place, loudness: number): void {
    this.stop(item);
    this.live.push({ ...this.launch(thrower, aim, HAND_SPEED, loudness), body: this.world.handle(item) });
  }

  /** The furthest place towards `aim` that a throw can reach, and at which an item can lie. */
  landingPlace(thrower: Entity, aim: Place): Place {
    const missile = this.launch(thrower, aim, HAND_SPEED, 0);
    for (let metres = missile.metresLeft; metres > 0; metres -= SHORTENING_METRES) {
      const place = this.placeAhead(missile, metres);
      if (this.canLieAt(place)) return place;
    }
    return placeOf(missile);
  }

  /** Ends the item's flight, if it is in the air. */
  stop(item: Entity): void {
    const handle = this.world.handle(item);
    for (const missile of this.live) if (!isGrenade(missile) && missile.body === handle) missile.body = NO_HANDLE;
  }

  update(): void {
    const { live } = this;
    for (const missile of live) if (isGrenade(missile) && missile.isNew) this.spawnBody(missile);
    let kept = 0;
    for (const missile of live)
      if (isGrenade(missile) ? this.advanceGrenade(missile) : this.advanceItem(missile)) live[kept++] = missile;
    live.length = kept;
  }

  override save(): StoredMissile[] | undefined {
    if (this.live.length === 0) return undefined;
    return this.live.map((each) => ({ ...each, thrower: serialOf(each.thrower), body: serialOf(each.body) }));
  }

  override restore(missiles: readonly StoredMissile[], loading: Loading): void {
    for (const each of missiles)
      this.live.push({ ...each, thrower: loading.handle(each.thrower), body: loading.handle(each.body) });
  }

  private launch(thrower: Entity, aim: Place, speed: number, loudness: number): Missile {
    const from = this.transforms.placeOf(thrower);
    const { surface, x, y } = from;
    const aimSurface = this.transforms.overlaps.aimedSurface(surface, aim);
    const distance = gap(from, aim) || 1;
    return {
      surface,
      aimSurface,
      x,
      y,
      metresLeft: this.clearRun(from, { surface: aimSurface, x: aim.x, y: aim.y }),
      body: NO_HANDLE,
      directionX: (aim.x - x) / distance,
      directionY: (aim.y - y) / distance,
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
    const { surface, x, y } = this.placeAhead(missile, 0);
    this.transforms.move(body, x, y, surface);
  }

  /** What it will be over after so many more metres. */
  private placeAhead(missile: Missile, metres: number): Place {
    const { x, y, directionX, directionY, aimSurface } = missile;
    return this.surfaces.beside(missile, x + directionX * metres, y + directionY * metres, aimSurface);
  }

  /** The metres that something thrown can fly from one place towards another. */
  private clearRun(from: Place, to: Place): number {
    const share = this.rays.lob(from, to);
    return share > 1 ? gap(from, to) : Math.max(0, share * gap(from, to) - REBOUND_METRES);
  }

  /** On the floor or a table. No one could get it back from the void, or from inside a partition. */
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
    if (grenade.warnsAt > 0 && world.tick >= grenade.warnsAt) this.warn(grenade);
    return true;
  }

  private fly(missile: Missile, body: Entity): void {
    const { x, y, directionX, directionY } = missile;
    const step = Math.min(missile.speed * this.world.dt, missile.metresLeft);
    // A door may have shut since the throw.
    const clear = this.clearRun(missile, {
      surface: missile.aimSurface,
      x: x + directionX * step,
      y: y + directionY * step,
    });
    const flown = Math.min(clear, isGrenade(missile) && missile.onContact ? this.contact(missile, step) : step);
    const isStopped = flown < step - 1e-9;
    missile.x += directionX * flown;
    missile.y += directionY * flown;
    missile.metresLeft = isStopped ? 0 : missile.metresLeft - step;
    if (body) this.place(missile, body);
  }

  /** The metres, `step` at most, to the first of the thrower's enemies in its way. Like a shot, it passes all others. */
  private contact(grenade: LiveGrenade, step: number): number {
    const { x, y, directionX, directionY, thrower: handle } = grenade;
    const { world, transforms } = this;
    const { radius, largestRadius } = this.bodies;
    const thrower = world.resolve(handle);
    let first = step;
    const reach = step + largestRadius + INDEX_SLACK_METRES;
    for (let i = this.spatialIndex.near(this.placeAhead(grenade, 0), reach) - 1; i >= 0; i--) {
      const other = this.spatialIndex.entity[this.spatialIndex.found[i]];
      const [dx, dy] = [transforms.x[other] - x, transforms.y[other] - y];
      const along = clamp(dx * directionX + dy * directionY, 0, step);
      if (along >= first || length(directionX * along - dx, directionY * along - dy) >= radius[other]) continue;
      const stands = other !== thrower && this.vitals.canAct(other) && !this.airborne.has[other];
      if (stands && this.factions.isHostile(thrower, other)) first = along;
    }
    return first;
  }

  /** The sound has no source, so that the thrower runs from it too. */
  private warn(grenade: LiveGrenade): void {
    const { world } = this;
    const { metresLeft, dangerRadius } = grenade;
    const seconds = (grenade.burstsAt - world.tick) * world.dt;
    grenade.warnsAt = 0;
    if (dangerRadius === 0) return;
    this.sounds.make(Sound.Danger, this.placeAhead(grenade, metresLeft), dangerRadius, seconds);
  }

  private burst(grenade: LiveGrenade, body: Entity): void {
    const { world } = this;
    const { x, y, radius } = grenade;
    const thrower = world.resolve(grenade.thrower);
    world.events.emit(explodedEvent, body, { x, y, radius, by: world.serial[thrower] || null });
    this.blast(grenade, thrower);
    this.makeNoise(grenade);
    if (body) world.destroy(body);
  }

  /** Hurts all that a shot from the centre would reach. What the blast breaks still shields those behind it. */
  private blast(grenade: LiveGrenade, thrower: Entity): void {
    const { world, transforms, spatialIndex: index } = this;
    const centre = this.placeAhead(grenade, 0);
    const hits: [victim: Entity, amount: number][] = [];
    for (let i = index.near(centre, grenade.radius + INDEX_SLACK_METRES) - 1; i >= 0; i--) {
      const victim = index.entity[index.found[i]];
      if (!this.vitals.has[victim]) continue;
      const distance = length(transforms.distanceTo(victim, centre), this.airborne.altitude[victim]);
      const amount = grenade.damage * (1 - distance / grenade.radius);
      if (amount > 0 && this.rays.trace(centre, transforms.placeOf(victim), victim) > 1) hits.push([victim, amount]);
    }
    hits.sort(([a], [b]) => world.serial[a] - world.serial[b]);
    for (const [victim, amount] of hits) this.health.damage(victim, amount, thrower);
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
