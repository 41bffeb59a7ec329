import { type Entity, length, NO_ENTITY, type Point3 } from "@populace/core";
import type { Fixtures } from "../grid/fixtures.js";
import { distanceTo, entryAlong } from "../grid/rectangle.js";
import { type Collision, FLOOR_REACH_METRES, type Mover } from "../surface.js";
import { ALL_BLOCKS } from "./body-cursor.js";
import { standsAt } from "./carving/pieces.js";
import { inFrameOf, type Obstacle, type Obstacles, squareAround } from "./obstacles.js";
import { Blocks, type SharedMesh } from "./polygon-table.js";
import { SharedMeshCollision } from "./shared-collision.js";

/** A body that is inside something looks for room this near at first, and then ever further. */
const ROOM_METRES = [2, 8, 64];
/** A step must lead this far into a fixture's footprint to be squarely against it. */
const GRAZE_METRES = 0.05;
const TOUCH_METRES = 0.01;
/** The ground along a line is sampled this often. */
const SAMPLE_METRES = 0.25;

/** Collision with a mesh on the main thread, which also knows the entities that are anchored there. */
export class MeshCollision extends SharedMeshCollision implements Collision {
  constructor(
    mesh: SharedMesh,
    private readonly obstacles: Obstacles,
    private readonly fixtures: Fixtures,
  ) {
    super(mesh);
  }

  depenetrate(body: Mover): void {
    const { x, y, z } = body;
    const stops = body.climbing ? Blocks.Solid : ALL_BLOCKS;
    if (!ROOM_METRES.some((reach) => this.seek(x, y, z, stops, reach, FLOOR_REACH_METRES))) return;
    const excess = this.excessOf(body.radius);
    if (excess > 0) this.settle(excess);
    this.cursor.land();
    this.store(body);
  }

  fits(point: Point3, radius: number): boolean {
    const { cursor } = this;
    const slack = Math.max(TOUCH_METRES, this.floors.radius - radius);
    if (!this.seek(point.x, point.y, point.z, ALL_BLOCKS, slack, FLOOR_REACH_METRES)) return false;
    cursor.toX = cursor.x;
    cursor.toY = cursor.y;
    cursor.reach = this.excessOf(radius) - TOUCH_METRES;
    return !(cursor.reach > 0 && cursor.findWall());
  }

  costAlong(from: Point3, toX: number, toY: number, costs: readonly number[]): number {
    const { cursor } = this;
    const metres = length(toX - from.x, toY - from.y);
    if (!this.load(from)) return metres;
    const steps = Math.ceil(metres / SAMPLE_METRES);
    let cost = 0;
    for (let step = 0; step < steps; step++) {
      cursor.toX = from.x + ((toX - from.x) * (step + 0.5)) / steps;
      cursor.toY = from.y + ((toY - from.y) * (step + 0.5)) / steps;
      cursor.advance();
      cost += (costs[cursor.table.ground[cursor.polygon]] * metres) / steps;
    }
    return cost;
  }

  override isByClimbable(body: Mover, reach: number): boolean {
    if (reach > this.floors.radius) return super.isByClimbable(body, reach);
    return this.near(body, reach).some(
      ({ entity }) => this.fixtures.barrier[entity].climbTime > 0 && this.distanceTo(entity, body) <= reach,
    );
  }

  fixtureAhead(body: Mover, dx: number, dy: number): Entity {
    // The step is measured as on a grid, from half of the body's radius.
    const step = length(dx, dy);
    const scale = Math.max(2 * GRAZE_METRES, step - body.radius / 2) / (step || 1);
    const margin = Math.max(body.radius, this.floors.radius) - GRAZE_METRES;
    const to = { x: body.x + dx * scale, y: body.y + dy * scale };
    let [first, soonest] = [NO_ENTITY, Infinity];
    for (const obstacle of this.near(body, (margin + step) * Math.SQRT2)) {
      if (!this.stops(obstacle, body)) continue;
      const [[x, y], [toX, toY]] = [inFrameOf(obstacle, body), inFrameOf(obstacle, to)];
      const entry = entryAlong(obstacle.box, margin, x, y, toX - x, toY - y);
      if (entry < soonest) [first, soonest] = [obstacle.entity, entry];
    }
    return first;
  }

  fixtureTouched(body: Mover): Entity {
    const margin = Math.max(body.radius, this.floors.radius + TOUCH_METRES);
    const touched = this.near(body, margin * Math.SQRT2).findLast(
      (obstacle) =>
        this.stops(obstacle, body) && entryAlong(obstacle.box, margin, ...inFrameOf(obstacle, body), 0, 0) === 0,
    );
    return touched?.entity ?? NO_ENTITY;
  }

  distanceTo(fixture: Entity, point: Point3): number {
    const obstacle = this.obstacles.of(fixture);
    if (!obstacle || !standsAt(this.floors, obstacle.z, point.z)) return Infinity;
    return distanceTo(obstacle.box, ...inFrameOf(obstacle, point));
  }

  /** Those on the point's floor whose bounds are within `reach` of it, in serial order. */
  near(point: Point3, reach: number): Obstacle[] {
    return this.obstacles.within(squareAround(point, reach)).filter(({ z }) => standsAt(this.floors, z, point.z));
  }

  private stops({ entity }: Obstacle, { climbing }: Mover): boolean {
    return this.fixtures.isSolid(entity) && !(climbing && this.fixtures.barrier[entity].climbTime > 0);
  }
}
