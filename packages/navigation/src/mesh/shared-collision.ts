import { length, type Point3 } from "@populace/core";
import { clearanceOf } from "../barrier.js";
import { FLIES, hasKind } from "../grounds/ground-kind.js";
import { FLOOR_REACH_METRES, LEVEL_METRES, type Mover, type SharedCollision } from "../surface.js";
import { ALL_BLOCKS, BodyCursor } from "./body-cursor.js";
import { ARRIVED, LOST, SKIN_METRES } from "./cursor.js";
import type { Floors } from "./floors.js";
import { Blocks, type SharedMesh } from "./polygon-table.js";

/** Baking straightens a wall by up to about this much, so the real floor may end this much further out. */
export const BAKING_ERROR_METRES = 0.3;
/** A line that stops this near to its end has got there. */
const END_METRES = 0.02;
/** A step turns along at most this many walls, and a wide body is pushed off at most this many. */
const MOST_WALLS = 4;

/** The radius by which a mesh must be shrunk for a clearance. Up to the top of its own radius class, it will do as baked. */
export function layerRadius({ radius }: Floors, clearance: number): number {
  return clearance > clearanceOf(radius) ? clearance : radius;
}

/**
 * Keeps bodies on a mesh, from shared memory alone. The mesh is shrunk by its own radius already, so a body is a point on it.
 * A wider body is a disc of the difference.
 */
export class SharedMeshCollision implements SharedCollision {
  readonly cursor: BodyCursor;
  protected readonly floors: Floors;
  private readonly widest: number;

  constructor({ floors, table }: SharedMesh) {
    this.cursor = new BodyCursor(floors, table);
    this.floors = floors;
    this.widest = clearanceOf(floors.radius) + 1e-5;
  }

  slide(body: Mover, dx: number, dy: number): void {
    const { cursor } = this;
    if (!this.loadBody(body)) return;
    const excess = this.excessOf(body.radius);
    if (excess === 0) this.slidePoint(dx, dy);
    else this.slideDisc(dx, dy, excess);
    cursor.land();
    this.store(body);
  }

  stepIsFree(body: Mover, dx: number, dy: number): boolean {
    const { cursor } = this;
    cursor.x = body.x;
    cursor.y = body.y;
    cursor.z = body.z;
    cursor.stops = ALL_BLOCKS;
    cursor.barred = ~1;
    if (!cursor.find() || cursor.table.blocks[cursor.polygon] !== 0) return false;
    cursor.toX = body.x + dx;
    cursor.toY = body.y + dy;
    cursor.reach = this.excessOf(body.radius);
    return !(cursor.reach > 0 && cursor.findWall()) && cursor.advance() === ARRIVED;
  }

  isSolidAt(x: number, y: number, z: number, barred = 0): boolean {
    const { cursor } = this;
    if (!this.seek(x, y, z, ALL_BLOCKS, this.floors.radius, FLOOR_REACH_METRES)) return true;
    return hasKind(barred, cursor.table.ground[cursor.polygon]);
  }

  groundKindAt(x: number, y: number, z: number): number {
    return this.load({ x, y, z }) ? this.cursor.table.ground[this.cursor.polygon] : 0;
  }

  land(body: Mover): void {
    if (!this.load(body)) return;
    this.cursor.land();
    body.z = this.cursor.z;
  }

  isByClimbable(body: Mover, reach: number): boolean {
    return this.isByFixture(body, Blocks.Climbable, reach - this.floors.radius);
  }

  mayMeetFixture(from: Point3, dx: number, dy: number, margin: number): boolean {
    return this.isByFixture(from, ALL_BLOCKS, length(dx, dy) + margin);
  }

  isClear(from: Point3, toX: number, toY: number, toZ: number, radius: number, wallsOnly = false, barred = 0): boolean {
    const { cursor } = this;
    if (!this.load(from)) return false;
    cursor.stops = wallsOnly ? 0 : ALL_BLOCKS;
    cursor.barred = barred & ~FLIES;
    if (!cursor.mayEnter(cursor.polygon)) return false;
    cursor.toX = toX;
    cursor.toY = toY;
    cursor.reach = this.excessOf(radius);
    if (cursor.reach > 0 && cursor.findWall()) return false;
    // A slight body, or a bare line, may end in the strip along a wall that baking took off.
    const slack = END_METRES + Math.max(0, this.floors.radius / 2 - radius) * 2;
    if (cursor.advance() !== ARRIVED && length(toX - cursor.x, toY - cursor.y) > slack) return false;
    if (Number.isNaN(toZ)) return true;
    cursor.land();
    return Math.abs(cursor.z - toZ) <= LEVEL_METRES;
  }

  /** Puts the cursor at the nearest point that none of `stops` covers. */
  seek(x: number, y: number, z: number, stops: number, reach: number, mostRise: number): boolean {
    const { cursor } = this;
    cursor.x = x;
    cursor.y = y;
    cursor.z = z;
    cursor.stops = stops;
    cursor.barred = 0;
    cursor.reach = reach;
    cursor.mostRise = mostRise;
    return cursor.findNearest();
  }

  /** Puts the cursor at a point of the mesh, or at the nearest to one that is on the real floor beside it. */
  load({ x, y, z }: Point3): boolean {
    const { cursor } = this;
    cursor.x = x;
    cursor.y = y;
    cursor.z = z;
    cursor.stops = cursor.barred = 0;
    if (cursor.find()) return true;
    return this.seek(x, y, z, 0, this.floors.radius + BAKING_ERROR_METRES, FLOOR_REACH_METRES);
  }

  protected loadBody(body: Mover): boolean {
    if (!this.load(body)) return false;
    this.cursor.stops = body.climbing ? Blocks.Solid : ALL_BLOCKS;
    this.cursor.barred = body.barred & ~FLIES;
    this.cursor.allowOwnPolygon();
    return true;
  }

  protected store(body: Mover): void {
    body.x = this.cursor.x;
    body.y = this.cursor.y;
    body.z = this.cursor.z;
  }

  /** How much further from the mesh's edge than its centre a body must keep. */
  protected excessOf(radius: number): number {
    return radius > this.widest ? radius - this.floors.radius : 0;
  }

  /** Pushes the cursor that far clear of all walls, and returns whether that worked: it does not in a gap too narrow. */
  protected settle(excess: number): boolean {
    const { cursor } = this;
    for (let push = 0; push <= 2 * MOST_WALLS; push++) {
      cursor.toX = cursor.x;
      cursor.toY = cursor.y;
      cursor.reach = excess - SKIN_METRES;
      if (!cursor.findWall()) return true;
      this.slidePoint(cursor.awayX * (excess - cursor.wallDistance), cursor.awayY * (excess - cursor.wallDistance));
    }
    return false;
  }

  private slidePoint(stepX: number, stepY: number): void {
    const { cursor } = this;
    const { xs, ys } = cursor.table;
    cursor.toX = cursor.x + stepX;
    cursor.toY = cursor.y + stepY;
    for (let wall = 0; wall < MOST_WALLS; wall++) {
      const edge = cursor.advance();
      if (edge === ARRIVED || edge === LOST) return;
      const size = length(xs[edge + 1] - xs[edge], ys[edge + 1] - ys[edge]);
      const alongX = (xs[edge + 1] - xs[edge]) / size;
      const alongY = (ys[edge + 1] - ys[edge]) / size;
      const left = (cursor.toX - cursor.x) * alongX + (cursor.toY - cursor.y) * alongY;
      // In a corner, the next wall would turn it back.
      if (left * (alongX * stepX + alongY * stepY) <= 0) return;
      cursor.toX = cursor.x + alongX * left - alongY * SKIN_METRES;
      cursor.toY = cursor.y + alongY * left + alongX * SKIN_METRES;
    }
  }

  private slideDisc(dx: number, dy: number, excess: number): void {
    const { cursor } = this;
    // One that has been put where it does not fit may move as a point, or it could never leave.
    cursor.toX = cursor.x;
    cursor.toY = cursor.y;
    cursor.reach = excess / 2;
    const isWedged = cursor.findWall();
    const parts = Math.ceil(length(dx, dy) / (this.floors.radius + excess)) || 1;
    for (let part = 0; part < parts; part++) {
      const { x, y, polygon } = cursor;
      this.slidePoint(dx / parts, dy / parts);
      if (this.settle(excess) || isWedged) continue;
      cursor.x = x;
      cursor.y = y;
      cursor.polygon = polygon;
      return;
    }
  }

  private isByFixture(point: Point3, blocks: number, reach: number): boolean {
    const { cursor } = this;
    if (!this.load(point)) return false;
    if (cursor.table.blocks[cursor.polygon] & blocks) return true;
    cursor.toX = cursor.x;
    cursor.toY = cursor.y;
    cursor.reach = reach;
    return reach > 0 && cursor.findWall(blocks);
  }
}
