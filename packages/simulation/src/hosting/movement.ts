import {
  Bodies,
  CommandError,
  Crossings,
  type Entity,
  Hosted,
  length,
  Store,
  Transforms,
  wrapAngle,
} from "@populace/core";
import { Collider, Fixtures, Surfaces } from "@populace/navigation";
import { Carrying, Motion, Steering } from "@populace/steering";

/** A body that is put this near to where it meant to go is still on its course. */
const ON_COURSE_METRES = 0.02;
/** A mirror that has not been moved for this long is standing; and one that jumps faster than this has not run there. */
const STANDING_SECONDS = 0.25;
const FASTEST_RUN = 50;
/** Any other body that is put no further than it could walk in this time has walked there. */
const STRIDE_SECONDS = 0.15;

/**
 * For the bodies that a host moves. Each is steered and moved as usual, and then put back: the step that it took is the
 * velocity that it would like.
 */
export class HostMovement extends Store {
  private readonly hosted = this.writes(Hosted);
  private readonly transforms = this.writes(Transforms);
  private readonly bodies = this.writes(Bodies);
  private readonly surfaces = this.reads(Surfaces);
  private readonly fixtures = this.reads(Fixtures);
  private readonly steering = this.writes(Steering);
  private readonly motion = this.writes(Motion);
  private readonly collider = this.writes(Collider);
  private readonly crossings = this.reads(Crossings);
  private readonly carrying = this.writes(Carrying);
  private readonly held: number[] = [];

  hold(): void {
    const { hosted, held } = this;
    const { x, y, z } = this.transforms;
    for (const entity of hosted.members())
      if (this.crossings.has[entity]) {
        // The link moves it, so it has no velocity to ask for.
        hosted.desiredX[entity] = 0;
        hosted.desiredY[entity] = 0;
      } else if (hosted.isMovedByHost(entity)) held.push(entity, x[entity], y[entity], z[entity]);
  }

  putBack(): void {
    const { hosted, held, world, bodies } = this;
    const { x, y } = this.transforms;
    for (let at = 0; at < held.length; at += 4) {
      const entity = held[at];
      hosted.desiredX[entity] = (x[entity] - held[at + 1]) * world.tickRate;
      hosted.desiredY[entity] = (y[entity] - held[at + 2]) * world.tickRate;
      // Moving a sleeper would wake it.
      if (x[entity] !== held[at + 1] || y[entity] !== held[at + 2])
        this.transforms.move(entity, held[at + 1], held[at + 2], held[at + 3]);
      if (!hosted.isMirror[entity] || world.tick - hosted.placedAt[entity] <= world.ticks(STANDING_SECONDS)) continue;
      bodies.vx[entity] = 0;
      bodies.vy[entity] = 0;
    }
    held.length = 0;
  }

  /** Puts an entity where the host says: without a height, on the floor that its own leads to. One that we move is kept out of walls. */
  move(entity: Entity, x: number, y: number, z: number | undefined, facing: number | undefined): void {
    if (!this.transforms.has[entity] || this.fixtures.has[entity])
      throw new CommandError(`${this.world.label(entity)} is carried or anchored, and cannot be moved`);
    // While a link has a body, what its host says of it is the host's own animation, unless that is somewhere else altogether.
    const isAnimated = this.hosted.isMovedByHost(entity) && this.carrying.isAlongLink(entity, x, y);
    if (!isAnimated) this.place(entity, x, y, z);
    if (facing !== undefined) this.transforms.face(entity, wrapAngle(facing));
  }

  private place(entity: Entity, toX: number, toY: number, toZ: number | undefined): void {
    const { hosted, world, bodies } = this;
    const { x, y, z, surface } = this.transforms;
    const dx = toX - x[entity];
    const dy = toY - y[entity];
    const seconds = Math.min(STANDING_SECONDS, Math.max(1, world.tick - hosted.placedAt[entity]) * world.dt);
    if (hosted.isMirror[entity] && bodies.has[entity]) {
      const hasRun = length(dx, dy) < FASTEST_RUN * seconds;
      bodies.vx[entity] = hasRun ? dx / seconds : 0;
      bodies.vy[entity] = hasRun ? dy / seconds : 0;
    } else if (
      bodies.has[entity] &&
      length(dx - hosted.desiredX[entity] * world.dt, dy - hosted.desiredY[entity] * world.dt) > ON_COURSE_METRES
    ) {
      // It has no velocity of its own, but whoever chases it in this tick must know that it moves.
      if (!this.steering.has[entity] && length(dx, dy) < STRIDE_SECONDS * bodies.speed[entity]) {
        bodies.vx[entity] = dx / world.dt;
        bodies.vy[entity] = dy / world.dt;
      }
      // The straight segment that it was walking may no longer be clear.
      this.steering.cruisesUntil[entity] = 0;
      this.motion.pushedAt[entity] = world.tick;
    }
    if (hosted.has[entity]) hosted.placedAt[entity] = world.tick;
    if (dx === 0 && dy === 0 && (toZ ?? z[entity]) === z[entity]) return;
    const { surfaces } = this;
    const isLevel = toZ !== undefined || !surfaces.overlaps.hasHeights;
    const height = isLevel ? (toZ ?? z[entity]) : surfaces.beside(this.transforms.placeOf(entity), toX, toY).z;
    const to = surfaces.beneath(toX, toY, height, surface[entity]);
    if (dx === 0 && dy === 0 && to.z === z[entity]) return;
    this.transforms.move(entity, toX, toY, to.z, to.surface);
    this.carrying.cutShort(entity);
    if (bodies.has[entity] && !hosted.isMovedByHost(entity)) this.collider.settle(entity);
  }
}
