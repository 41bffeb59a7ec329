import { type Area, type Entity, type MeshData, type Place, type Point, type Point3, placeAt } from "@populace/core";
import type { AgentProfile } from "../barrier.js";
import type { Fixtures } from "../grid/fixtures.js";
import type { Rectangle } from "../grid/rectangle.js";
import { Ground } from "../ground.js";
import { FLOOR_REACH_METRES, LEVEL_METRES, type SpotWalk, type Surface } from "../surface.js";
import { ALL_BLOCKS } from "./body-cursor.js";
import { type Carvings, MeshLayer } from "./carving/layer.js";
import { boundsOf, overlap } from "./carving/outline.js";
import { carved, floorPiece, type Shape } from "./carving/pieces.js";
import { ARRIVED } from "./cursor.js";
import { type Floors, floorsIn, floorsOf, heightOn } from "./floors.js";
import { MeshCollision } from "./mesh-collision.js";
import { MeshOcclusion } from "./mesh-occlusion.js";
import { footprintOf, type Obstacle, Obstacles, squareAround } from "./obstacles.js";
import { Blocks, type SharedMesh } from "./polygon-table.js";
import type { Region } from "./regions.js";
import { BAKING_ERROR_METRES, layerRadius } from "./shared-collision.js";
import { MeshSpots } from "./spots/mesh-spots.js";
import { MeshWalk } from "./spots/mesh-walk.js";

/** One of a mesh's polygons as it is now, for drawing. */
export interface MeshPolygon {
  readonly corners: readonly Place[];
  /** Whether another polygon lies across the edge from each corner to the next. */
  readonly isOpen: readonly boolean[];
  readonly fixtures: readonly Entity[];
  readonly ground: number;
}

/** A navigation mesh as a surface. Its polygons are those that were baked, with fixtures and regions of ground carved in. */
export class MeshSurface implements Surface, Carvings {
  readonly level = undefined;
  readonly bounds: Area;
  readonly size: number;
  readonly floors: Floors;
  readonly obstacles: Obstacles = new Obstacles();
  readonly occlusion: MeshOcclusion;
  readonly spots: MeshSpots;
  /** Counts the comings and goings of fixtures and regions, but not the opening and shutting of doors. */
  layoutRevision = 0;
  /** A later one covers an earlier. The list is replaced, and never changed. */
  regions: readonly Region[] = [];

  /** By radius. Those for wide bodies are made when a search first needs them. */
  private readonly layers = new Map<number, MeshLayer>();
  private readonly base: MeshLayer;
  private readonly collider: MeshCollision;
  private readonly walk: MeshWalk;
  private sharedNow: SharedMesh;

  constructor(
    readonly index: number,
    readonly id: string,
    readonly data: MeshData,
    readonly fixtures: Fixtures,
  ) {
    this.floors = floorsOf(data);
    const { left, top, right, bottom } = this.floors;
    this.bounds = [left, top, right - left, bottom - top];
    this.size = (right - left) * (bottom - top);
    this.base = this.layerFor(0);
    this.sharedNow = { floors: this.floors, table: this.base.table };
    this.collider = new MeshCollision(this.sharedNow, this.obstacles, fixtures);
    this.occlusion = new MeshOcclusion(this);
    this.spots = new MeshSpots(this);
    this.walk = new MeshWalk(this, this.spots);
  }

  /** It is another object whenever the table has been replaced. */
  get shared(): SharedMesh {
    const { table } = this.base.refresh();
    if (table !== this.sharedNow.table) this.sharedNow = { floors: this.floors, table };
    return this.sharedNow;
  }

  get collision(): MeshCollision {
    this.collider.cursor.table = this.base.refresh().table;
    return this.collider;
  }

  /** Changes whenever `polygons` would. It depends on who has asked, so only compare it with itself. */
  get revision(): number {
    return this.base.refresh().revision;
  }

  /** Up to date, for bodies of that radius class. */
  layerFor(clearance: number): MeshLayer {
    const radius = layerRadius(this.floors, clearance);
    const layer = this.layers.get(radius) ?? new MeshLayer(this.data, this.floors, this, radius);
    this.layers.set(radius, layer);
    return layer.refresh();
  }

  /** Takes in that a fixture has come, gone or moved; or, if it is given the obstacle that it has, that it has changed. */
  setObstacle(entity: Entity, obstacle: Obstacle | undefined): void {
    const old = this.obstacles.of(entity);
    if (old !== obstacle) {
      if (old) this.obstacles.remove(old);
      if (obstacle) this.obstacles.add(obstacle);
    }
    for (const each of new Set([old, obstacle])) if (each) this.invalidate(each.bounds, each.z, old !== obstacle);
  }

  /** Takes away the region with this id, if there is one, and puts another on top of the rest. */
  setRegion(id: string, region: Region | undefined): void {
    const old = this.regions.find((other) => other.id === id);
    this.regions = [...this.regions.filter((other) => other !== old), ...(region ? [region] : [])];
    for (const each of [old, region]) if (each) this.invalidate(boundsOf(each.outline), each.z, true);
  }

  /** Whether a region would lie on any of its floors. */
  isUnder(region: Region): boolean {
    const { floors, data } = this;
    return floorsIn(floors, boundsOf(region.outline)).some((floor) => {
      const whole = floorPiece(data, floor);
      return carved(floors, floor, [whole], [region])[0] !== whole;
    });
  }

  shapesIn(bounds: Rectangle, radius: number): Shape[] {
    const { left, top, right, bottom } = bounds;
    const reach = radius * Math.SQRT2;
    const footprints = this.obstacles
      .within({ left: left - reach, top: top - reach, right: right + reach, bottom: bottom + reach })
      .map((obstacle) => ({ outline: footprintOf(obstacle, radius), z: obstacle.z, fixture: obstacle.entity }));
    return [...this.regions.filter(({ outline }) => overlap(boundsOf(outline), bounds)), ...footprints];
  }

  blocksOf(fixture: Entity): number {
    if (!this.fixtures.isSolid(fixture)) return 0;
    return this.fixtures.barrier[fixture].climbTime > 0 ? Blocks.Climbable : Blocks.Solid;
  }

  /** Those of the floors that may touch an area, as bodies of that radius class see them. */
  *polygons([x, y, width, height]: Area = this.bounds, clearance = 0): Iterable<MeshPolygon> {
    const layer = this.layerFor(clearance);
    const { table } = layer;
    const listed = new Set<number>();
    for (const floor of floorsIn(this.floors, { left: x, top: y, right: x + width, bottom: y + height })) {
      for (let polygon = table.firstPiece[floor]; polygon < table.endPiece[floor]; polygon++) {
        if (listed.has(polygon)) continue;
        listed.add(polygon);
        const corners: Place[] = [];
        for (let edge = table.firstEdge[polygon]; edge < table.endEdge[polygon]; edge++) {
          const [atX, atY] = [table.xs[edge], table.ys[edge]];
          corners.push(placeAt(this.index, atX, atY, heightOn(this.floors, floor, atX, atY)));
        }
        const isOpen = corners.map((_, at) => table.neighbours[table.firstEdge[polygon] + at] >= 0);
        yield { corners, isOpen, fixtures: layer.special.get(polygon)?.fixtures ?? [], ground: table.ground[polygon] };
      }
    }
  }

  /**
   * Baking takes a strip off the floor along each wall. A point in that strip is on the floor too, unless another floor holds the
   * point at a height that would leave no room for both.
   */
  heightsAt({ x, y }: Point): readonly number[] {
    const { cursor } = this.collision;
    const { table } = cursor;
    const reach = this.floors.radius + BAKING_ERROR_METRES;
    const near: { z: number; away: number }[] = [];
    for (const floor of floorsIn(this.floors, squareAround({ x, y }, reach))) {
      for (let polygon = table.firstPiece[floor]; polygon < table.endPiece[floor]; polygon++) {
        [cursor.x, cursor.y] = [x, y];
        const away = cursor.moveOnto(polygon);
        cursor.land();
        if (away <= reach) near.push({ z: cursor.z, away });
      }
    }
    const heights: number[] = [];
    for (const { z, away } of near.sort((a, b) => a.away - b.away)) {
      const headroom = away > 0 ? this.floors.height : LEVEL_METRES / 2;
      if (heights.every((other) => Math.abs(other - z) >= headroom)) heights.push(z);
    }
    return heights.sort((a, b) => a - b);
  }

  project(point: Point3): Place {
    return placeAt(this.index, point.x, point.y, this.snap(point).z);
  }

  snap(point: Point3): Place {
    const { collision } = this;
    const { cursor } = collision;
    if (!collision.load(point)) return placeAt(this.index, point.x, point.y, point.z);
    cursor.land();
    return placeAt(this.index, cursor.x, cursor.y, cursor.z);
  }

  beside(from: Point3, x: number, y: number): Place {
    const { collision } = this;
    const { cursor } = collision;
    if (!collision.load(from)) return this.project({ x, y, z: from.z });
    cursor.toX = x;
    cursor.toY = y;
    const isThere = cursor.advance() === ARRIVED;
    cursor.land();
    return isThere ? placeAt(this.index, x, y, cursor.z) : this.project({ x, y, z: cursor.z });
  }

  groundAt(point: Point3): Ground | undefined {
    return this.collision.load(point) ? Ground.Floor : undefined;
  }

  isBare({ x, y, z }: Point3): boolean {
    return this.collision.seek(x, y, z, ALL_BLOCKS, this.floors.radius / 2, FLOOR_REACH_METRES);
  }

  fixturesAt(point: Point3): readonly Entity[] {
    const { collision } = this;
    const entities = collision.near(point, 0).map(({ entity }) => entity);
    return entities.filter((entity) => collision.distanceTo(entity, point) === 0);
  }

  patchAt(point: Point3): number {
    return this.spots.patchAt(point)?.key ?? -1;
  }

  someFloor(area: Area, test: (place: Place) => boolean): boolean {
    return this.spotsIn(area, 0).some(test);
  }

  spotsIn(area: Area, radius: number): Place[] {
    return this.spots.within(area, radius);
  }

  sampleSpots(count: number, radius: number, seed: number): Place[] {
    return this.spots.sample(count, radius, seed);
  }

  walkFrom(start: Point3, agent: AgentProfile, rival?: Point3): SpotWalk {
    return this.walk.begin(agent, start, rival);
  }

  private invalidate(bounds: Rectangle, z: number | undefined, isReshaped: boolean): void {
    if (isReshaped) this.layoutRevision++;
    for (const layer of this.layers.values()) layer.invalidate(bounds, z, isReshaped);
  }
}
