import { type Diagnostics, numberIn, type Placement, type Point } from "@populace/content";
import { turn } from "../outline.js";
import type { MapObject } from "./objects.js";
import type { Property } from "./properties.js";
import { type Frame, type Outline, placedOutlines, type Shape, shapeOf } from "./shapes.js";

/** A map's objects, which refer to each other, and where they are in the world. */
export class Scene {
  /** The objects that gave a spawn, door, portal or wall, or that one of those refers to. */
  readonly used = new Set<MapObject>();
  private readonly byId = new Map<number | undefined, MapObject>();

  constructor(
    readonly objects: readonly MapObject[],
    private readonly frame: Frame,
    readonly placement: Placement,
    readonly diagnostics: Diagnostics,
  ) {
    for (const object of objects) if (object.id) this.byId.set(object.id, object);
  }

  ofClass(name: string): MapObject[] {
    return this.objects.filter((object) => object.class === name);
  }

  target(reference: Property): MapObject | undefined {
    return this.byId.get(numberIn(reference.text));
  }

  shape(object: MapObject): Shape {
    this.used.add(object);
    return shapeOf(object, this.frame);
  }

  outlines(object: MapObject, collision: readonly Outline[]): Outline[] {
    this.used.add(object);
    return placedOutlines(object, collision, this.frame);
  }

  inWorld(point: Point): Point {
    const { origin, rotation } = this.placement;
    const [x, y] = turn(point, rotation);
    return [origin[0] + x, origin[1] + y];
  }
}
