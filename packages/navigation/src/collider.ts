import {
  Bodies,
  Crossings,
  defineSystem,
  type Entity,
  NO_ENTITY,
  type Place,
  placeOf,
  SpatialIndex,
  Store,
  Transforms,
} from "@populace/core";
import { AgentProfiles } from "./paths/agent-profiles.js";
import { type Collision, Mover } from "./surface.js";
import { SOLID_METRES, Surfaces } from "./surfaces.js";

/** A climber is down again once it is this far from everything climbable. */
export const CLIMB_OFF_METRES = 0.3;
/** A body rests against what is this near. */
export const RESTING_METRES = 0.02;
export const LINE_RADIUS = 0.01;
/** In place of the height at which a straight walk must end. */
export const ANY_FLOOR = Number.NaN;

interface StoredCollider {
  /** Where; or true for anywhere. */
  readonly mustMakeRoom: true | readonly Place[];
}

/** Moves single bodies against their surfaces, and keeps them out of walls, void and the ground that they keep off. */
export class Collider extends Store {
  override readonly savedAs = "collider";
  private readonly transforms = this.writes(Transforms);
  private readonly bodies = this.writes(Bodies);
  private readonly isCrossing = this.reads(Crossings).has;
  private readonly index = this.writes(SpatialIndex);
  private readonly surfaces = this.writes(Surfaces);
  private readonly agentProfiles = this.reads(AgentProfiles);

  private readonly body = new Mover();
  private restoredSolids: Surfaces["newSolids"] = [];

  /** Moves a body by a step, sliding along whatever it meets. */
  slide(entity: Entity, dx: number, dy: number): void {
    const { body } = this;
    const collision = this.load(entity);
    if (!collision) return;
    collision.slide(body, dx, dy);
    this.transforms.move(entity, body.x, body.y, body.z);
    if (body.climbing && !collision.isByClimbable(body, body.radius + CLIMB_OFF_METRES))
      this.bodies.climbing[entity] = 0;
  }

  /** Puts a body down at a place, or as near to it as it fits. */
  teleport(entity: Entity, place: Place): void {
    const { surface, x, y, z } = this.surfaces.of(place)?.snap(place) ?? place;
    this.transforms.move(entity, x, y, z, surface);
    this.settle(entity);
    this.index.invalidate();
  }

  /** Moves a body that has just been placed or resized out of anything solid. One on something climbable stays up on it. */
  settle(entity: Entity): void {
    if (this.load(entity)?.isByClimbable(this.body, 0)) this.bodies.climbing[entity] = 1;
    this.depenetrate(entity);
  }

  /** Pushes aside everyone who stands where something solid has just appeared. The spatial index must be up to date. */
  makeRoom(): void {
    const { index, bodies, surfaces } = this;
    const { newSolids } = surfaces;
    if (newSolids.length === 0) return;
    surfaces.newSolids = [];
    const near = (place: Place): Entity[] =>
      Array.from(
        index.found.subarray(0, index.near(place, SOLID_METRES + bodies.largestRadius)),
        (slot) => index.entity[slot],
      );
    let hasMoved = false;
    for (const entity of newSolids === "anywhere" ? bodies.members() : new Set(newSolids.flatMap(near)))
      if (bodies.has[entity] && this.depenetrate(entity)) hasMoved = true;
    if (hasMoved) index.rebuild();
  }

  /** Whether a disc of `radius` could go straight from the body to a point without touching anything solid. `toZ` may be `ANY_FLOOR`. */
  canWalk(entity: Entity, toX: number, toY: number, toZ: number, radius = LINE_RADIUS): boolean {
    return this.load(entity)?.isClear(this.body, toX, toY, toZ, radius, false, this.body.barred) === true;
  }

  /** Whether wall, void or ground that it keeps off lies on the straight line from the body to a point. */
  isWalledOff(entity: Entity, toX: number, toY: number, toZ: number): boolean {
    return !this.load(entity)?.isClear(this.body, toX, toY, toZ, LINE_RADIUS, true, this.body.barred);
  }

  /** As `canWalk`, from any place. With no walker, it is for one that has no abilities. */
  isClearFrom(from: Place, toX: number, toY: number, toZ: number, radius = LINE_RADIUS, walker = NO_ENTITY): boolean {
    const avoided = this.agentProfiles.avoidedBy(walker);
    return this.surfaces.of(from)?.collision.isClear(from, toX, toY, toZ, radius, false, avoided) === true;
  }

  /** The first anchored entity squarely in the way of a short step. */
  fixtureAhead(entity: Entity, dx: number, dy: number): Entity {
    return this.load(entity)?.fixtureAhead(this.body, dx, dy) ?? NO_ENTITY;
  }

  /** An anchored entity that the body rests against. */
  fixtureTouched(entity: Entity): Entity {
    const collision = this.load(entity);
    this.body.radius += RESTING_METRES;
    return collision?.fixtureTouched(this.body) ?? NO_ENTITY;
  }

  /** From a body's edge to an anchored entity's shape. Negative if they overlap, and Infinity on another surface. */
  gapTo(entity: Entity, fixture: Entity): number {
    const { surface } = this.transforms;
    const collision = surface[entity] === surface[fixture] ? this.load(entity) : undefined;
    return collision ? collision.distanceTo(fixture, this.body) - this.body.radius : Infinity;
  }

  override save(): StoredCollider | undefined {
    const { newSolids } = this.surfaces;
    if (newSolids === "anywhere") return { mustMakeRoom: true };
    return newSolids.length > 0 ? { mustMakeRoom: [...newSolids] } : undefined;
  }

  override restore({ mustMakeRoom }: StoredCollider): void {
    this.restoredSolids = mustMakeRoom === true ? "anywhere" : mustMakeRoom.map(placeOf);
  }

  /** Restoring the fixtures has noted each of them as new. */
  override restored(): void {
    this.surfaces.newSolids = this.restoredSolids;
  }

  /** Returns whether the body had to move. */
  private depenetrate(entity: Entity): boolean {
    const { body, transforms } = this;
    this.load(entity)?.depenetrate(body);
    if (body.x === transforms.x[entity] && body.y === transforms.y[entity]) return false;
    transforms.move(entity, body.x, body.y, body.z);
    return true;
  }

  /** Fills `body` from the entity, and returns what it collides with. On a link that is nothing, and nothing here moves it. */
  private load(entity: Entity): Collision | undefined {
    const { body, transforms, bodies } = this;
    body.x = transforms.x[entity];
    body.y = transforms.y[entity];
    body.z = transforms.z[entity];
    body.radius = bodies.radius[entity];
    body.climbing = bodies.climbing[entity] === 1;
    body.barred = this.agentProfiles.avoidedBy(entity);
    return this.isCrossing[entity] ? undefined : this.surfaces.all[transforms.surface[entity]]?.collision;
  }
}

export const makeRoomSystem = defineSystem({
  name: "makeRoom",
  phase: "senses",
  writes: { collider: Collider },
  update: ({ collider }) => collider.makeRoom(),
});
