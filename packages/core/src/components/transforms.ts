import { Component } from "../ecs/component.js";
import type { Entity } from "../ecs/handle.js";
import { Overlaps, type Place, placeAt, separation } from "../space/place.js";

/** Where an entity is: a surface, and coordinates in that surface's frame. Only `move` changes them. */
export class Transforms extends Component {
  readonly savedAs = "transforms";
  readonly overlaps = this.reads(Overlaps);

  readonly x: Readonly<Float64Array> = this.floats("x");
  readonly y: Readonly<Float64Array> = this.floats("y");
  /** The height of the floor under it. */
  readonly z: Readonly<Float64Array> = this.floats("z");
  /** The index of the surface that it is on, or `NO_SURFACE`. */
  readonly surface: Readonly<Int32Array> = this.integers("grid");
  /** Radians from +x towards +y: clockwise on a screen. */
  readonly facing: Float64Array = this.floats("facing");
  /** The spatial index, which must hear of a move before it happens in case the entity is dormant. */
  index: { wake(entity: Entity): void; isAwake(entity: Entity): boolean } | undefined;

  /** Puts an entity at a point, whatever is there. `Collider` has the moves that respect walls. */
  move(entity: Entity, x: number, y: number, z: number, surface: number = this.surface[entity]): void {
    this.index?.wake(entity);
    (this.x as Float64Array)[entity] = x;
    (this.y as Float64Array)[entity] = y;
    (this.z as Float64Array)[entity] = z;
    (this.surface as Int32Array)[entity] = surface;
  }

  /** Turns an entity that may be at rest, whose facing watchers do not read unless they are told to. */
  face(entity: Entity, radians: number): void {
    this.facing[entity] = radians;
    if (!this.index?.isAwake(entity)) this.world.touch(entity);
  }

  placeOf(entity: Entity): Place {
    return placeAt(this.surface[entity], this.x[entity], this.y[entity], this.z[entity]);
  }

  /** Whether the two are on surfaces that overlap, and so are out of each other's reach however near in the plane. */
  areSeparated(one: Entity, other: Entity): boolean {
    return this.overlaps.separates(this.surface[one], this.surface[other]);
  }

  /** Their `separation`, or Infinity if they are separated. */
  distance(from: Entity, to: Entity): number {
    const { x, y, z } = this;
    return this.areSeparated(from, to) ? Infinity : separation(x[to] - x[from], y[to] - y[from], z[to] - z[from]);
  }

  distanceTo(from: Entity, { surface, x, y, z }: Place): number {
    return this.overlaps.separates(this.surface[from], surface)
      ? Infinity
      : separation(x - this.x[from], y - this.y[from], z - this.z[from]);
  }
}
