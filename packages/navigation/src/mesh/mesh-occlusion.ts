import { type Entity, NO_ENTITY, type Place, type Point3 } from "@populace/core";
import type { Occlusion, Ray, ShadowCaster } from "../surface.js";
import { ARRIVED } from "./cursor.js";
import type { MeshSurface } from "./mesh-surface.js";

/** Lines follow the floor: the mesh's edge stops them. */
export class MeshOcclusion implements Occlusion {
  constructor(private readonly surface: MeshSurface) {}

  cast(ray: Ray): void {
    const { collision } = this.surface;
    const { cursor } = collision;
    if (!collision.load({ x: ray.fromX, y: ray.fromY, z: ray.fromZ - 1.5 })) return;
    cursor.toX = ray.toX;
    cursor.toY = ray.toY;
    const isThere = cursor.advance() === ARRIVED;
    cursor.land();
    if (isThere && Math.abs(cursor.z + 1.5 - ray.toZ) < 1) return;
    const [dx, dy] = [ray.toX - ray.fromX, ray.toY - ray.fromY];
    const along = isThere ? 0 : ((cursor.x - ray.fromX) * dx + (cursor.y - ray.fromY) * dy) / (dx * dx + dy * dy);
    if (along >= ray.stoppedAt) return;
    ray.stoppedAt = along;
    ray.struck = NO_ENTITY;
  }

  castShadows(caster: ShadowCaster): void {
    const [left, top, width, height] = this.surface.bounds;
    caster.addBox(left + width / 2, top + height / 2, width, height, 1, 0, false);
  }

  headroomAt(): number {
    return Infinity;
  }

  hasLowCover(): boolean {
    return false;
  }

  seesFixture(fixture: Entity, _: Point3, sees: (place: Place) => boolean): boolean {
    const obstacle = this.surface.obstacles.of(fixture);
    return obstacle !== undefined && sees(this.surface.project(obstacle));
  }
}
