import {
  Airborne,
  atan2,
  Bodies,
  clamp,
  cos,
  type Entity,
  Factions,
  type Handle,
  Life,
  type Loading,
  length,
  NO_ENTITY,
  SpatialIndex,
  Store,
  serialOf,
  sin,
  Transforms,
  Vitals,
  type World,
} from "@populace/core";
import { Rays } from "@populace/navigation";
import { Scouting } from "@populace/tactics";
import { shotEvent } from "../events.js";
import { damage } from "../health/health.js";
import { Noises } from "./noises.js";
import { Guns } from "./weapons.js";

/** A shot flies this far past where its target was. */
const OVERSHOOT_METRES = 5;
/** The index holds where bodies stood before this tick's movement. */
export const INDEX_SLACK_METRES = 0.5;

interface Projectile {
  x: number;
  y: number;
  metresLeft: number;
  readonly directionX: number;
  readonly directionY: number;
  readonly speed: number;
  readonly damage: number;
  readonly shooter: Handle;
  readonly target: Handle;
}

interface BlindShot {
  readonly shooter: Handle;
  readonly x: number;
  readonly y: number;
  readonly target: Handle;
}

const AT_NO_ONE = { target: null };

/** The fields' names are part of the save format. */
type StoredProjectile = Omit<Projectile, "shooter" | "target"> & { readonly shooter: number; readonly target: number };

/** The direction in which a shot would meet the target, if it keeps going as it is. */
export function aimAt(world: World, shooter: Entity, gun: Entity, target: Entity): number {
  const transforms = world.use(Transforms);
  const { vx, vy } = world.use(Bodies);
  const { x, y } = transforms;
  const flight = transforms.distance(shooter, target) / world.use(Guns).projectileSpeed[gun];
  return atan2(y[target] + vy[target] * flight - y[shooter], x[target] + vx[target] * flight - x[shooter]);
}

/** Shots in flight. One hits the first wall, anchored thing or enemy on its line, and passes everyone else. */
export class Projectiles extends Store {
  override readonly savedAs = "projectiles";
  private readonly flying: Projectile[] = [];
  /** Empty between ticks. */
  private readonly blind: BlindShot[] = [];
  private readonly guns = this.reads(Guns);
  private readonly noises = this.writes(Noises);
  private readonly aloft = this.reads(Airborne).has;
  private readonly transforms = this.reads(Transforms);
  private readonly bodies = this.reads(Bodies);
  private readonly vitals = this.reads(Vitals);
  private readonly factions = this.reads(Factions);
  private readonly index = this.reads(SpatialIndex);
  private readonly rays = this.reads(Rays);
  private readonly scouting = this.writes(Scouting);

  fire(shooter: Entity, target: Entity): void {
    const { world } = this;
    const gun = this.guns.wieldedBy(shooter);
    this.launch(shooter, gun, aimAt(world, shooter, gun, target), this.transforms.distance(shooter, target), target);
    world.events.emit(shotEvent, shooter, { target: world.serial[target] });
  }

  /** Fires at a place when the rules next run, as an intent would. `target` is hit if it is in the way, enemy or not. */
  fireAt(shooter: Entity, x: number, y: number, target: Entity): void {
    this.blind.push({ shooter: this.world.handle(shooter), x, y, target: this.world.handle(target) });
  }

  run(): void {
    for (const shot of this.blind) this.fireBlind(shot);
    this.blind.length = 0;
    let kept = 0;
    for (const projectile of this.flying) if (this.fly(projectile)) this.flying[kept++] = projectile;
    this.flying.length = kept;
  }

  override save(): StoredProjectile[] | undefined {
    if (this.flying.length === 0) return undefined;
    return this.flying.map((shot) => ({ ...shot, shooter: serialOf(shot.shooter), target: serialOf(shot.target) }));
  }

  override restore(shots: readonly StoredProjectile[], loading: Loading): void {
    for (const shot of shots)
      this.flying.push({ ...shot, shooter: loading.handle(shot.shooter), target: loading.handle(shot.target) });
  }

  private fireBlind(shot: BlindShot): void {
    const { world, transforms } = this;
    const shooter = world.resolve(shot.shooter);
    const gun = this.guns.wieldedBy(shooter);
    if (!this.guns.has[gun] || !this.vitals.canAct(shooter)) return;
    const dx = shot.x - transforms.x[shooter];
    const dy = shot.y - transforms.y[shooter];
    this.launch(shooter, gun, atan2(dy, dx), length(dx, dy), world.resolve(shot.target));
    world.events.emit(shotEvent, shooter, AT_NO_ONE);
  }

  private launch(shooter: Entity, gun: Entity, aim: number, distance: number, target: Entity): void {
    const { world, transforms, guns } = this;
    const spread = guns.spread[gun];
    for (let pellet = 0; pellet <= guns.extraPellets[gun]; pellet++) {
      const direction = spread > 0 ? aim + spread * (world.random.next(shooter) - 0.5) : aim;
      this.flying.push({
        x: transforms.x[shooter],
        y: transforms.y[shooter],
        metresLeft: distance + OVERSHOOT_METRES,
        directionX: cos(direction),
        directionY: sin(direction),
        speed: guns.projectileSpeed[gun],
        damage: guns.damage[gun],
        shooter: world.handle(shooter),
        target: world.handle(target),
      });
    }
    this.scouting.firedAt(
      shooter,
      transforms.x[shooter] + cos(aim) * distance,
      transforms.y[shooter] + sin(aim) * distance,
    );
    this.noises.gunfire(shooter, guns.loudness[gun]);
  }

  /** Returns whether it is still in flight. */
  private fly(shot: Projectile): boolean {
    const { world, rays, index, bodies } = this;
    const { x, y } = this.transforms;
    const shooter = world.resolve(shot.shooter);
    const target = world.resolve(shot.target);
    const step = Math.min(shot.speed * world.dt, shot.metresLeft);
    const toX = shot.x + shot.directionX * step;
    const toY = shot.y + shot.directionY * step;
    const isHigh = this.aloft[shooter] || this.aloft[target];
    let stoppedAt = (isHigh ? rays.lob(shot.x, shot.y, toX, toY) : rays.trace(shot.x, shot.y, toX, toY)) * step;
    let victim = stoppedAt <= step ? rays.struck : NO_ENTITY;

    const reach = step / 2 + bodies.largestRadius + INDEX_SLACK_METRES;
    for (let i = index.near((shot.x + toX) / 2, (shot.y + toY) / 2, reach) - 1; i >= 0; i--) {
      const other = index.entity[index.found[i]];
      const isFair =
        other === target || (this.factions.isHostile(shooter, other) && this.vitals.life[other] !== Life.Dead);
      if (!isFair || other === shooter) continue;
      const along = clamp((x[other] - shot.x) * shot.directionX + (y[other] - shot.y) * shot.directionY, 0, step);
      const wide = length(shot.x + shot.directionX * along - x[other], shot.y + shot.directionY * along - y[other]);
      if (wide >= bodies.radius[other] || along >= stoppedAt) continue;
      const [fromX, fromY] = shooter
        ? [x[shooter], y[shooter]]
        : [shot.x - shot.directionX * OVERSHOOT_METRES, shot.y - shot.directionY * OVERSHOOT_METRES];
      if (!isHigh && rays.isSheltered(other, x[other], y[other], fromX, fromY)) continue;
      stoppedAt = along;
      victim = other;
    }
    if (victim) damage(world, victim, shot.damage, shooter);
    shot.x = toX;
    shot.y = toY;
    shot.metresLeft -= step;
    return stoppedAt > step && shot.metresLeft > 0;
  }
}
