import {
  Bodies,
  defineSystem,
  type Entity,
  NO_ENTITY,
  type Place,
  SpatialIndex,
  Store,
  Transforms,
} from "@populace/core";
import { type Collision, Mover } from "./surface.js";
import { Surfaces } from "./surfaces.js";

/** A climber is down again once it is this far from everything climbable. */
const CLIMB_OFF_METRES = 0.3;
const TOUCH_METRES = 0.02;
const LINE_RADIUS = 0.01;

/** Moves bodies against their surfaces. This is the only code that keeps them out of walls and void. */
export class Collider extends Store {
  override readonly savedAs = "collider";
  private readonly transforms = this.writes(Transforms);
  private readonly bodies = this.writes(Bodies);
  private readonly index = this.writes(SpatialIndex);
  private readonly surfaces = this.reads(Surfaces);

  private readonly body = new Mover();
  private solidsSeen = 0;

  /** Moves a body by a step, sliding along whatever it meets. */
  slide(entity: Entity, dx: number, dy: number): void {
    const { body } = this;
    const collision = this.load(entity);
    if (!collision) return;
    collision.slide(body, dx, dy);
    this.transforms.move(entity, body.x, body.y);
    if (body.climbing && !collision.isByClimbable(body, body.radius + CLIMB_OFF_METRES))
      this.bodies.climbing[entity] = 0;
  }

  /** Puts a body down at a place, or as near to it as it fits. */
  teleport(entity: Entity, { surface, x, y }: Place): void {
    this.transforms.move(entity, x, y, surface);
    this.settle(entity);
    this.index.invalidate();
  }

  /** Moves a body that has just been placed or resized out of anything solid. One on something climbable stays up on it. */
  settle(entity: Entity): void {
    if (this.load(entity)?.isByClimbable(this.body, 0)) this.bodies.climbing[entity] = 1;
    this.depenetrate(entity);
  }

  /** Pushes aside everyone who stands where something solid has just appeared. */
  makeRoom(): void {
    if (this.solidsSeen === this.surfaces.solidRevision) return;
    this.solidsSeen = this.surfaces.solidRevision;
    this.index.invalidate();
    const members = this.bodies.members();
    for (let i = 0; i < members.length; i++) this.depenetrate(members[i]);
  }

  /** Whether a disc of `radius` could go straight from the body to a point without touching anything solid. */
  canWalk(entity: Entity, toX: number, toY: number, radius = LINE_RADIUS): boolean {
    return this.load(entity)?.isClear(this.body, toX, toY, radius) === true;
  }

  /** Whether wall or void lies on the straight line from the body to a point. */
  isWalledOff(entity: Entity, toX: number, toY: number): boolean {
    return !this.load(entity)?.isClear(this.body, toX, toY, LINE_RADIUS, true);
  }

  /** As `canWalk`, from any place. */
  isClearFrom(from: Place, toX: number, toY: number, radius = LINE_RADIUS): boolean {
    return this.surfaces.of(from)?.collision.isClear(from, toX, toY, radius) === true;
  }

  /** The first anchored entity squarely in the way of a short step. */
  fixtureAhead(entity: Entity, dx: number, dy: number): Entity {
    return this.load(entity)?.fixtureAhead(this.body, dx, dy) ?? NO_ENTITY;
  }

  /** An anchored entity that the body rests against. */
  fixtureTouched(entity: Entity): Entity {
    const collision = this.load(entity);
    this.body.radius += TOUCH_METRES;
    return collision?.fixtureTouched(this.body) ?? NO_ENTITY;
  }

  /** From a body's edge to an anchored entity's shape. Negative if they overlap, and Infinity on another surface. */
  gapTo(entity: Entity, fixture: Entity): number {
    const { surface } = this.transforms;
    const collision = surface[entity] === surface[fixture] ? this.load(entity) : undefined;
    return collision ? collision.distanceTo(fixture, this.body) - this.body.radius : Infinity;
  }

  override save(): { mustMakeRoom: true } | undefined {
    return this.solidsSeen === this.surfaces.solidRevision ? undefined : { mustMakeRoom: true };
  }

  override restore(): void {
    this.solidsSeen = -1;
  }

  override restored(): void {
    if (this.solidsSeen >= 0) this.solidsSeen = this.surfaces.solidRevision;
  }

  private depenetrate(entity: Entity): void {
    const { body, transforms } = this;
    this.load(entity)?.depenetrate(body);
    if (body.x !== transforms.x[entity] || body.y !== transforms.y[entity]) transforms.move(entity, body.x, body.y);
  }

  /** Fills `body` from the entity, and returns what it collides with. */
  private load(entity: Entity): Collision | undefined {
    const { body, transforms, bodies } = this;
    body.x = transforms.x[entity];
    body.y = transforms.y[entity];
    body.radius = bodies.radius[entity];
    body.climbing = bodies.climbing[entity] === 1;
    return this.surfaces.all[transforms.surface[entity]]?.collision;
  }
}

export const makeRoomSystem = defineSystem({
  name: "makeRoom",
  phase: "navigation",
  writes: { collider: Collider },
  update: ({ collider }) => collider.makeRoom(),
});
