import {
  Airborne,
  atan2,
  Bodies,
  clamp,
  cos,
  defineSystem,
  type Entity,
  Factions,
  gap,
  type Handle,
  Life,
  type Loading,
  length,
  NO_ENTITY,
  type Place,
  placeOf,
  SpatialIndex,
  Store,
  serialOf,
  sin,
  Transforms,
  Vitals,
} from "@populace/core";
import { Rays } from "@populace/navigation";
import { Scouting } from "@populace/tactics";
import { shotEvent } from "../events.js";
import { HealthRules } from "../health/health.js";
import { Noises } from "./noises.js";
import { Guns } from "./weapons.js";

/** A shot flies this far past where its target was. */
const OVERSHOOT_METRES = 5;
/** Added to searches, because the spatial index holds where bodies stood before this tick's movement. */
export const INDEX_SLACK_METRES = 0.5;

interface Projectile {
  /** Those of the shooter and of its aim. The shot meets nothing on a surface that overlaps either. */
  readonly surface: number;
  readonly aimSurface: number;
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
  readonly aim: Place;
  readonly target: Handle;
}

/** The fields' names are part of the save format. */
type StoredProjectile = Omit<Projectile, "shooter" | "target"> & { readonly shooter: number; readonly target: number };

/** Shots in flight. One hits the first wall, anchored thing or enemy on its line, and passes everyone else. */
export class Projectiles extends Store {
  override readonly savedAs = "projectiles";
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
  private readonly health = this.writes(HealthRules);

  private readonly flying: Projectile[] = [];
  /** Shots at a place, which wait for the next update. Empty between ticks. */
  private readonly blind: BlindShot[] = [];

  fire(shooter: Entity, target: Entity): void {
    const { world } = this;
    const gun = this.guns.wieldedBy(shooter);
    this.launch(shooter, gun, this.guns.aimAt(shooter, gun, target), this.transforms.placeOf(target), target);
    world.events.emit(shotEvent, shooter, { target: world.serial[target] });
  }

  /** Fires at a place when the rules next run, as an intent would. `target` is hit if it is in the way, enemy or not. */
  fireAt(shooter: Entity, aim: Place, target: Entity): void {
    this.blind.push({ shooter: this.world.handle(shooter), aim: placeOf(aim), target: this.world.handle(target) });
  }

  update(): void {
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
    if (!gun || !this.vitals.canAct(shooter)) return;
    const dx = shot.aim.x - transforms.x[shooter];
    const dy = shot.aim.y - transforms.y[shooter];
    this.launch(shooter, gun, atan2(dy, dx), shot.aim, world.resolve(shot.target));
    world.events.emit(shotEvent, shooter, { target: null });
  }

  private launch(shooter: Entity, gun: Entity, angle: number, aim: Place, target: Entity): void {
    const { world, transforms, guns } = this;
    const from = transforms.placeOf(shooter);
    const distance = gap(from, aim);
    const aimSurface = transforms.overlaps.aimedSurface(from.surface, aim);
    const spread = guns.spread[gun];
    for (let pellet = 0; pellet <= guns.extraPellets[gun]; pellet++) {
      const direction = spread > 0 ? angle + spread * (world.random.next(shooter) - 0.5) : angle;
      this.flying.push({
        surface: from.surface,
        aimSurface,
        x: from.x,
        y: from.y,
        metresLeft: distance + OVERSHOOT_METRES,
        directionX: cos(direction),
        directionY: sin(direction),
        speed: guns.projectileSpeed[gun],
        damage: guns.damage[gun],
        shooter: world.handle(shooter),
        target: world.handle(target),
      });
    }
    this.scouting.firedAt(shooter, {
      surface: aimSurface,
      x: from.x + cos(angle) * distance,
      y: from.y + sin(angle) * distance,
    });
    this.noises.gunfire(shooter, guns.loudness[gun]);
  }

  /** Returns whether it is still in flight. */
  private fly(shot: Projectile): boolean {
    const { world, rays, index, bodies, transforms } = this;
    const { x, y, surface } = transforms;
    const shooter = world.resolve(shot.shooter);
    const target = world.resolve(shot.target);
    const step = Math.min(shot.speed * world.dt, shot.metresLeft);
    const to = { surface: shot.aimSurface, x: shot.x + shot.directionX * step, y: shot.y + shot.directionY * step };
    const isHigh = this.aloft[shooter] || this.aloft[target];
    let stoppedAt = (isHigh ? rays.lob(shot, to) : rays.trace(shot, to)) * step;
    let victim = stoppedAt <= step ? rays.struck : NO_ENTITY;

    const reach = step / 2 + bodies.largestRadius + INDEX_SLACK_METRES;
    const middle = { surface: shot.surface, x: (shot.x + to.x) / 2, y: (shot.y + to.y) / 2 };
    for (let i = index.near(middle, reach) - 1; i >= 0; i--) {
      const other = index.entity[index.found[i]];
      const canHit =
        other === target || (this.factions.isHostile(shooter, other) && this.vitals.life[other] !== Life.Dead);
      if (!canHit || other === shooter || transforms.overlaps.separates(to.surface, surface[other])) continue;
      const along = clamp((x[other] - shot.x) * shot.directionX + (y[other] - shot.y) * shot.directionY, 0, step);
      const wide = length(shot.x + shot.directionX * along - x[other], shot.y + shot.directionY * along - y[other]);
      if (wide >= bodies.radius[other] || along >= stoppedAt) continue;
      const from = shooter
        ? transforms.placeOf(shooter)
        : { x: shot.x - shot.directionX * OVERSHOOT_METRES, y: shot.y - shot.directionY * OVERSHOOT_METRES };
      if (!isHigh && rays.isSheltered(other, transforms.placeOf(other), from)) continue;
      stoppedAt = along;
      victim = other;
    }
    if (victim) this.health.damage(victim, shot.damage, shooter);
    shot.x = to.x;
    shot.y = to.y;
    shot.metresLeft -= step;
    return stoppedAt > step && shot.metresLeft > 0;
  }
}

export const projectilesSystem = defineSystem({
  name: "projectiles",
  phase: "rules",
  writes: { projectiles: Projectiles },
  update: ({ projectiles }) => projectiles.update(),
});
