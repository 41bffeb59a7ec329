import {
  atan2,
  cos,
  defineSystem,
  type Entity,
  gap,
  type Handle,
  Life,
  NO_ENTITY,
  type Place,
  placeAt,
  placeBetween,
  placeOf,
  sin,
} from "@populace/core";
import { Scouting } from "@populace/tactics";
import { shotEvent } from "../events.js";
import { ahead, type Flight, Flights, straightMetres } from "./flights.js";
import { Leading } from "./leading.js";
import { Noises } from "./noises.js";
import { Guns } from "./weapons.js";

/** A shot flies this far past where it was aimed. */
const OVERSHOOT_METRES = 5;

interface Projectile extends Flight {
  readonly damage: number;
  readonly shooter: Handle;
  readonly target: Handle;
}

interface BlindShot {
  readonly shooter: Handle;
  readonly aim: Place;
  readonly target: Handle;
}

/** Shots in flight. One hits the first wall, anchored thing or enemy on its line, and passes everyone else. */
export class Projectiles extends Flights<Projectile> {
  override readonly savedAs = "projectiles";
  private readonly guns = this.reads(Guns);
  private readonly leading = this.writes(Leading);
  private readonly noises = this.writes(Noises);
  private readonly scouting = this.writes(Scouting);

  protected readonly handleFields = ["shooter", "target"] as const;
  /** Shots at a place, which wait for the next update. Empty between ticks. */
  private readonly blind: BlindShot[] = [];

  fire(shooter: Entity, target: Entity): void {
    const { world } = this;
    const gun = this.guns.wieldedBy(shooter);
    this.launch(shooter, gun, this.leading.aim(shooter, target, this.guns.projectileSpeed[gun]), target);
    world.events.emit(shotEvent, shooter, { target: world.serial[target] });
  }

  /** Fires at a place when the rules next run, as an intent would. `target` is hit if it is in the way, enemy or not. */
  fireAt(shooter: Entity, aim: Place, target: Entity): void {
    this.blind.push({ shooter: this.world.handle(shooter), aim: placeOf(aim), target: this.world.handle(target) });
  }

  override update(): void {
    for (const shot of this.blind) this.fireBlind(shot);
    this.blind.length = 0;
    super.update();
  }

  private fireBlind(shot: BlindShot): void {
    const { world } = this;
    const shooter = world.resolve(shot.shooter);
    const gun = this.guns.wieldedBy(shooter);
    if (!gun || !this.vitals.canAct(shooter)) return;
    this.launch(shooter, gun, shot.aim, world.resolve(shot.target));
    world.events.emit(shotEvent, shooter, { target: null });
  }

  private launch(shooter: Entity, gun: Entity, aim: Place, target: Entity): void {
    const { world, transforms, guns } = this;
    const from = transforms.placeOf(shooter);
    const distance = gap(from, aim);
    const metres = straightMetres(from, aim);
    const level = from.z === aim.z ? 1 : distance / metres;
    const angle = atan2(aim.y - from.y, aim.x - from.x);
    const height = this.rays.eyeHeight(from, aim);
    const aimSurface = transforms.overlaps.aimedSurface(from.surface, aim);
    const spread = guns.spread[gun];
    for (let pellet = 0; pellet <= guns.extraPellets[gun]; pellet++) {
      const direction = spread > 0 ? angle + spread * (world.random.next(shooter) - 0.5) : angle;
      this.flights.push({
        surface: from.surface,
        aimSurface,
        x: from.x,
        y: from.y,
        z: from.z,
        height,
        metresLeft: metres + OVERSHOOT_METRES,
        directionX: cos(direction) * level,
        directionY: sin(direction) * level,
        directionZ: (aim.z - from.z) / (metres || 1),
        speed: guns.projectileSpeed[gun],
        damage: guns.damage[gun],
        shooter: world.handle(shooter),
        target: world.handle(target),
      });
    }
    this.scouting.firedAt(
      shooter,
      placeAt(aimSurface, from.x + cos(angle) * distance, from.y + sin(angle) * distance, aim.z),
    );
    this.hits.answer(shooter);
    this.noises.gunfire(shooter, guns.loudness[gun]);
  }

  protected advance(shot: Projectile): boolean {
    const { world, rays, index, transforms } = this;
    const shooter = world.resolve(shot.shooter);
    const target = world.resolve(shot.target);
    const step = Math.min(shot.speed * world.dt, shot.metresLeft);
    const to = ahead(shot, step);
    const isHigh = (this.airborne.has[shooter] | this.airborne.has[target]) === 1;
    let stoppedAt = rays.fly(shot, to, shot.height, isHigh) * step;
    let victim = stoppedAt <= step ? rays.struck : NO_ENTITY;

    const reach = this.reachFor(step / 2);
    const middle = placeBetween(shot, to, 0.5);
    for (let i = index.allNear(middle, reach) - 1; i >= 0; i--) {
      const other = index.entity[index.found[i]];
      const canHit =
        other === target || (this.factions.isHostile(shooter, other) && this.vitals.life[other] !== Life.Dead);
      if (!canHit || other === shooter || transforms.overlaps.separates(to.surface, transforms.surface[other]))
        continue;
      const along = this.hitDistance(shot, step, other);
      if (along >= stoppedAt) continue;
      const from = shooter ? transforms.placeOf(shooter) : ahead(shot, -OVERSHOOT_METRES);
      if (!isHigh && rays.isSheltered(other, transforms.placeOf(other), from)) continue;
      stoppedAt = along;
      victim = other;
    }
    if (victim) this.health.damage(victim, shot.damage, shooter, "shot");
    shot.x = to.x;
    shot.y = to.y;
    shot.z = to.z;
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
