import { type Entity, gap, type MeshData, NO_ENTITY, type Place, type Point3, placeAt } from "@populace/core";
import { sidesFacing } from "../grid/rectangle.js";
import { BODY_METRES, EYE_SHARE, type Occlusion, Ray, type ShadowCaster, STOREY_METRES } from "../surface.js";
import { castAtFixture, looksDownOn, stops } from "../uprights.js";
import { standsAt } from "./carving/pieces.js";
import type { MeshParts } from "./mesh-parts.js";
import { entryInto, inFrameOf } from "./obstacles.js";
import { standInLevel } from "./stand-in-level.js";
import { TriangleTree } from "./triangle-tree.js";

/** The eyes of one who crouches are at this share of its standing height. */
export const CROUCH_SHARE = 0.4;
/** A low fixture shelters those who are this near to it, and is taken to be this much wider on each side. */
const SHELTER_METRES = 1;
const SHELTER_MARGIN_METRES = 0.3;
/** A ceiling is looked for from this share of the mesh's headroom up, which is above sills and steps. */
const CEILING_SHARE = 0.9;

/** A rewind makes a new world from the same data, and finds its tree built. */
const trees = new WeakMap<MeshData, TriangleTree>();

/** Casts rays at the triangles of a mesh's level, and at its fixtures. */
export class MeshOcclusion implements Occlusion {
  private built: TriangleTree | undefined;
  private readonly probe = new Ray();

  constructor(private readonly surface: MeshParts) {}

  /** How tall a body on this mesh stands. */
  get bodyHeight(): number {
    return Math.min(BODY_METRES, this.surface.floors.height);
  }

  cast(ray: Ray): void {
    const along = this.tree.cast(ray);
    if (along < ray.stoppedAt) {
      ray.stoppedAt = along;
      ray.struck = NO_ENTITY;
    }
    if (this.surface.obstacles.count > 0) this.castAtFixtures(ray);
  }

  /** How far along the line between two points in the air it meets the level, fixtures aside; or Infinity. */
  castAtLevel(x: number, y: number, z: number, toX: number, toY: number, toZ: number): number {
    const { probe } = this;
    probe.fromX = x;
    probe.fromY = y;
    probe.fromZ = z;
    probe.toX = toX;
    probe.toY = toY;
    probe.toZ = toZ;
    return this.tree.cast(probe);
  }

  /** Over the mesh's own floor it gives the headroom that was baked for, which needs no ray. */
  headroomAt({ surface, x, y, z }: Place): number {
    const { height } = this.surface.floors;
    if (surface === this.surface.index) return height;
    const least = Math.min(STOREY_METRES, CEILING_SHARE * height);
    const along = this.castAtLevel(x, y, z + least, x, y, z + STOREY_METRES);
    return along > 1 ? Infinity : least + along * (STOREY_METRES - least);
  }

  castShadows(caster: ShadowCaster): void {
    caster.giveUp();
  }

  hasLowCover(point: Point3, towards: Point3): boolean {
    const { bodyHeight } = this;
    const [low, high] = [point.z + CROUCH_SHARE * bodyHeight, towards.z + EYE_SHARE * bodyHeight];
    if (this.castAtLevel(point.x, point.y, low, towards.x, towards.y, high) <= 1) return true;
    return !looksDownOn(towards, point) && this.hasLowFixture(point, towards);
  }

  seesFixture(fixture: Entity, eye: Point3, sees: (place: Place) => boolean): boolean {
    const obstacle = this.surface.obstacles.of(fixture);
    if (!obstacle) return false;
    const { x, y, z, cos, sin, box } = obstacle;
    const sides = sidesFacing(box, ...inFrameOf(obstacle, eye));
    if (sides.length === 0) return standsAt(this.surface.floors, z, eye.z);
    return sides.some(([u, v]) => sees(placeAt(this.surface.index, x + u * cos - v * sin, y + u * sin + v * cos, z)));
  }

  /** Builds the tree, which the first ray does otherwise. */
  prepare(): TriangleTree {
    const { data, floors } = this.surface;
    if (!trees.has(data)) {
      const { levelVertices, levelTriangles } = data.levelTriangles.length > 0 ? data : standInLevel(data, floors);
      trees.set(data, new TriangleTree(levelVertices, levelTriangles));
    }
    return trees.get(data) as TriangleTree;
  }

  private get tree(): TriangleTree {
    this.built ??= this.prepare();
    return this.built;
  }

  private castAtFixtures(ray: Ray): void {
    const { fixtures, obstacles } = this.surface;
    const { fromX, fromY } = ray;
    const dx = ray.toX - fromX;
    const dy = ray.toY - fromY;
    const toX = fromX + dx * Math.min(1, ray.stoppedAt);
    const toY = fromY + dy * Math.min(1, ray.stoppedAt);
    const [left, right] = [Math.min(fromX, toX), Math.max(fromX, toX)];
    const [top, bottom] = [Math.min(fromY, toY), Math.max(fromY, toY)];
    for (const { entity, x, y, z, cos, sin, box } of obstacles.within({ left, top, right, bottom })) {
      if (!stops(fixtures, entity, ray)) continue;
      const u = (fromX - x) * cos + (fromY - y) * sin;
      const v = (fromY - y) * cos - (fromX - x) * sin;
      castAtFixture(ray, fixtures, entity, box, z, u, v, dx * cos + dy * sin, dy * cos - dx * sin);
    }
  }

  private hasLowFixture(point: Point3, towards: Point3): boolean {
    const { fixtures, collision } = this.surface;
    const scale = SHELTER_METRES / (gap(point, towards) || 1);
    const ahead = { x: point.x + (towards.x - point.x) * scale, y: point.y + (towards.y - point.y) * scale };
    return collision
      .near(point, SHELTER_METRES + SHELTER_MARGIN_METRES)
      .some(
        (obstacle) =>
          fixtures.low[obstacle.entity] === 1 &&
          entryInto(obstacle, SHELTER_MARGIN_METRES, point, point) > 1 &&
          entryInto(obstacle, SHELTER_MARGIN_METRES, point, ahead) <= 1,
      );
  }
}
