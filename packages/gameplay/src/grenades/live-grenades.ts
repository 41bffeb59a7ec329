import type { Point } from "@populace/behavior";
import {
  Airborne,
  atan2,
  Bodies,
  clamp,
  type Entity,
  Factions,
  type Handle,
  type Loading,
  length,
  NO_HANDLE,
  SpatialIndex,
  type Store,
  serialOf,
  Transforms,
  Vitals,
  type World,
} from "@populace/core";
import { Rays, Terrain } from "@populace/navigation";
import { Sound, Sounds } from "@populace/perception";
import { INDEX_SLACK_METRES } from "../combat/projectiles.js";
import { Litter } from "../items/litter.js";
import { findPrototype } from "../prototypes.js";
import { type Blast, blast } from "./blast.js";
import { Grenades } from "./grenades.js";

const PROTOTYPE = "LiveGrenade";
/** It falls this far short of whatever stops it, so that the blast is on this side. */
const REBOUND_METRES = 0.1;
const ECHO_SECONDS = 3;

interface LiveGrenade extends Blast {
  x: number;
  y: number;
  metresLeft: number;
  burstsAt: number;
  /** The tick from which it warns of itself, or 0 once it has. */
  warnsAt: number;
  /** What clients see of it. There is none if the world was full. */
  body: Handle;
  /** Until the rules have first run. */
  isNew: boolean;
  readonly directionX: number;
  readonly directionY: number;
  readonly speed: number;
  readonly onContact: boolean;
  readonly dangerRadius: number;
  readonly loudness: number;
  readonly thrower: Handle;
}

/** The fields' names are part of the save format. */
type StoredGrenade = Omit<LiveGrenade, "thrower" | "body"> & { readonly thrower: number; readonly body: number };

/** What kind of grenade is thrown. */
type Charge = Pick<LiveGrenade, "speed" | "onContact" | "damage" | "radius" | "dangerRadius" | "loudness"> & {
  readonly fuse: number;
  readonly dangerSeconds: number;
};

/** The metres that something thrown can fly from one point towards another. */
export function clearRun(rays: Rays, x: number, y: number, toX: number, toY: number): number {
  const distance = length(toX - x, toY - y);
  const share = rays.lob(x, y, toX, toY);
  return share > 1 ? distance : Math.max(0, share * distance - REBOUND_METRES);
}

/** Grenades between the throw and the burst. One flies straight and high, and lies where it lands. */
export class LiveGrenades implements Store {
  readonly savedAs = "liveGrenades";
  private readonly live: LiveGrenade[] = [];
  private readonly transforms: Transforms;
  private readonly rays: Rays;

  constructor(private readonly world: World) {
    this.transforms = world.use(Transforms);
    this.rays = world.use(Rays);
  }

  /** Spends one of the thrower's. Nothing else in the world changes until the rules run. */
  release(thrower: Entity, aim: Point, fuse: number, onContact: boolean): void {
    const { world } = this;
    const grenades = world.use(Grenades);
    grenades.spend(thrower);
    this.launch(thrower, aim, {
      fuse,
      onContact,
      speed: grenades.speed[thrower],
      damage: grenades.damage[thrower],
      radius: grenades.radius[thrower],
      dangerRadius: grenades.dangerRadius[thrower],
      dangerSeconds: grenades.dangerSeconds[thrower],
      loudness: grenades.loudness[thrower],
    });
    world.events.emit("threw", thrower, { x: aim.x, y: aim.y });
  }

  launch(thrower: Entity, aim: Point, { fuse, dangerSeconds, ...charge }: Charge): void {
    const { world } = this;
    const { speed, onContact } = charge;
    const [x, y] = [this.transforms.x[thrower], this.transforms.y[thrower]];
    const distance = length(aim.x - x, aim.y - y);
    const metresLeft = Math.min(clearRun(this.rays, x, y, aim.x, aim.y), speed * fuse);
    const burstsAt = world.tick + world.ticks(onContact ? metresLeft / speed : fuse);
    this.live.push({
      x,
      y,
      metresLeft,
      burstsAt,
      warnsAt: Math.max(1, burstsAt - world.ticks(dangerSeconds)),
      body: NO_HANDLE,
      isNew: true,
      directionX: (aim.x - x) / (distance || 1),
      directionY: (aim.y - y) / (distance || 1),
      speed,
      onContact,
      damage: charge.damage,
      radius: charge.radius,
      dangerRadius: charge.dangerRadius,
      loudness: charge.loudness,
      thrower: world.handle(thrower),
    });
  }

  run(): void {
    const { live } = this;
    for (const grenade of live) if (grenade.isNew) this.embody(grenade);
    let kept = 0;
    for (const grenade of live) if (this.advance(grenade)) live[kept++] = grenade;
    live.length = kept;
  }

  save(): StoredGrenade[] | undefined {
    if (this.live.length === 0) return undefined;
    return this.live.map((each) => ({ ...each, thrower: serialOf(each.thrower), body: serialOf(each.body) }));
  }

  restore(grenades: readonly StoredGrenade[], loading: Loading): void {
    for (const each of grenades)
      this.live.push({ ...each, thrower: loading.handle(each.thrower), body: loading.handle(each.body) });
  }

  private embody(grenade: LiveGrenade): void {
    const { world, transforms } = this;
    grenade.isNew = false;
    const prototype = findPrototype(world, PROTOTYPE);
    if (!prototype || !world.use(Litter).makeRoom(1)) return;
    const body = world.create(PROTOTYPE);
    grenade.body = world.handle(body);
    transforms.add(body);
    transforms.facing[body] = atan2(grenade.directionY, grenade.directionX);
    this.place(grenade, body);
    for (const { definition, fields } of prototype.components) definition.add(world, body, fields);
    world.events.emit("spawned", body, { proto: PROTOTYPE });
  }

  private place({ x, y }: LiveGrenade, body: Entity): void {
    const { transforms } = this;
    transforms.x[body] = x;
    transforms.y[body] = y;
    transforms.grid[body] = this.world.use(Terrain).gridAt(x, y)?.index ?? -1;
  }

  /** Returns whether it is still live. One whose entity has been removed is not. */
  private advance(grenade: LiveGrenade): boolean {
    const { world } = this;
    const body = world.resolve(grenade.body);
    if (grenade.body && !body) return false;
    if (grenade.metresLeft > 0) {
      this.fly(grenade);
      if (body) this.place(grenade, body);
    }
    if (world.tick >= grenade.burstsAt) {
      this.burst(grenade, body);
      return false;
    }
    if (grenade.warnsAt > 0 && world.tick >= grenade.warnsAt) this.warn(grenade);
    return true;
  }

  private fly(grenade: LiveGrenade): void {
    const { x, y, directionX, directionY } = grenade;
    const step = Math.min(grenade.speed * this.world.dt, grenade.metresLeft);
    // A door may have shut since the throw.
    const clear = clearRun(this.rays, x, y, x + directionX * step, y + directionY * step);
    const flown = Math.min(clear, grenade.onContact ? this.contact(grenade, step) : step);
    const isStopped = flown < step - 1e-9;
    grenade.x += directionX * flown;
    grenade.y += directionY * flown;
    grenade.metresLeft = isStopped ? 0 : grenade.metresLeft - step;
    if (grenade.onContact && grenade.metresLeft === 0) grenade.burstsAt = this.world.tick;
  }

  /** The metres, `step` at most, to the first of the thrower's enemies in its way. Like a shot, it passes all others. */
  private contact({ x, y, directionX, directionY, thrower: handle }: LiveGrenade, step: number): number {
    const { world, transforms } = this;
    const index = world.use(SpatialIndex);
    const { radius, largestRadius } = world.use(Bodies);
    const thrower = world.resolve(handle);
    let first = step;
    for (let i = index.near(x, y, step + largestRadius + INDEX_SLACK_METRES) - 1; i >= 0; i--) {
      const other = index.entity[index.found[i]];
      const [dx, dy] = [transforms.x[other] - x, transforms.y[other] - y];
      const along = clamp(dx * directionX + dy * directionY, 0, step);
      if (along >= first || length(directionX * along - dx, directionY * along - dy) >= radius[other]) continue;
      const stands = other !== thrower && world.use(Vitals).canAct(other) && !world.use(Airborne).has[other];
      if (stands && world.use(Factions).isHostile(thrower, other)) first = along;
    }
    return first;
  }

  /** The sound has no source, so that the thrower runs from it too. */
  private warn(grenade: LiveGrenade): void {
    const { world } = this;
    const { x, y, directionX, directionY, metresLeft, dangerRadius } = grenade;
    const seconds = (grenade.burstsAt - world.tick) * world.dt;
    grenade.warnsAt = 0;
    if (dangerRadius === 0) return;
    world
      .use(Sounds)
      .make(Sound.Danger, x + directionX * metresLeft, y + directionY * metresLeft, dangerRadius, seconds);
  }

  private burst(grenade: LiveGrenade, body: Entity): void {
    const { world } = this;
    const { x, y, radius, loudness } = grenade;
    const thrower = world.resolve(grenade.thrower);
    world.events.emit("exploded", body, { x, y, radius, by: world.serial[thrower] || null });
    blast(world, grenade, thrower);
    if (loudness > 0) world.use(Sounds).make(Sound.Combat, x, y, loudness, ECHO_SECONDS);
    if (body) world.destroy(body);
  }
}
