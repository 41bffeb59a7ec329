import { cos, type Entity, type Point, sin } from "@populace/core";
import { entryAlong, type Rectangle } from "../grid/rectangle.js";
import { boundsOf, type Outline, overlap, turned } from "./carving/outline.js";

const CELL_METRES = 8;
/** Far more cells than lie across any mesh. */
const CELLS_ACROSS = 2 ** 24;

/** The upright box of a fixture on a mesh. It stands on the floor at `z`, and its width runs along (`cos`, `sin`). */
export interface Obstacle {
  readonly entity: Entity;
  readonly serial: number;
  readonly x: number;
  readonly y: number;
  readonly z: number;
  readonly cos: number;
  readonly sin: number;
  /** In its own frame, whose origin is its middle. */
  readonly box: Rectangle;
  /** In the world. */
  readonly bounds: Rectangle;
}

export function createObstacle(
  entity: Entity,
  serial: number,
  { x, y, z }: Pick<Obstacle, "x" | "y" | "z">,
  [width, depth]: readonly [number, number],
  turn: number,
): Obstacle {
  const box = { left: -width / 2, top: -depth / 2, right: width / 2, bottom: depth / 2 };
  const frame = { x, y, z, cos: cos(turn), sin: sin(turn), box };
  return { entity, serial, ...frame, bounds: boundsOf(footprintOf(frame, 0)) };
}

/** Its outline, grown by a margin on each side. */
export function footprintOf(
  { x, y, cos, sin, box }: Pick<Obstacle, "x" | "y" | "cos" | "sin" | "box">,
  margin: number,
): Outline {
  const [across, down] = [box.right + margin, box.bottom + margin];
  return turned([-across, -down, across, -down, across, down, -across, down], x, y, cos, sin);
}

/** A point in the obstacle's own frame. */
export function inFrameOf({ x, y, cos, sin }: Obstacle, point: Point): [x: number, y: number] {
  return [(point.x - x) * cos + (point.y - y) * sin, (point.y - y) * cos - (point.x - x) * sin];
}

/** How far along the step between two points it first touches the obstacle grown by a margin, from 0 to 1; or Infinity. */
export function entryInto(obstacle: Obstacle, margin: number, from: Point, to: Point): number {
  const [[x, y], [toX, toY]] = [inFrameOf(obstacle, from), inFrameOf(obstacle, to)];
  return entryAlong(obstacle.box, margin, x, y, toX - x, toY - y);
}

export function squareAround({ x, y }: Point, reach: number): Rectangle {
  return { left: x - reach, top: y - reach, right: x + reach, bottom: y + reach };
}

/** The fixtures of one mesh, by where they are. */
export class Obstacles {
  private readonly byEntity = new Map<Entity, Obstacle>();
  private readonly byCell = new Map<number, Obstacle[]>();

  get count(): number {
    return this.byEntity.size;
  }

  of(entity: Entity): Obstacle | undefined {
    return this.byEntity.get(entity);
  }

  all(): Iterable<Obstacle> {
    return this.byEntity.values();
  }

  add(obstacle: Obstacle): void {
    this.byEntity.set(obstacle.entity, obstacle);
    for (const cell of cellsUnder(obstacle.bounds)) this.byCell.set(cell, [...(this.byCell.get(cell) ?? []), obstacle]);
  }

  remove(obstacle: Obstacle): void {
    this.byEntity.delete(obstacle.entity);
    for (const cell of cellsUnder(obstacle.bounds)) {
      const others = this.byCell.get(cell)?.filter((other) => other !== obstacle) ?? [];
      if (others.length > 0) this.byCell.set(cell, others);
      else this.byCell.delete(cell);
    }
  }

  /** Those whose bounds touch a rectangle, at any height, in serial order. */
  within(area: Rectangle): Obstacle[] {
    if (this.byEntity.size === 0) return [];
    const cells = ((area.right - area.left) / CELL_METRES + 1) * ((area.bottom - area.top) / CELL_METRES + 1);
    const near =
      cells > this.byEntity.size
        ? this.byEntity.values()
        : new Set(cellsUnder(area).flatMap((cell) => this.byCell.get(cell) ?? []));
    return [...near].filter(({ bounds }) => overlap(bounds, area)).sort((a, b) => a.serial - b.serial);
  }
}

function cellsUnder({ left, top, right, bottom }: Rectangle): number[] {
  const cells: number[] = [];
  for (let row = Math.floor(top / CELL_METRES); row * CELL_METRES <= bottom; row++)
    for (let column = Math.floor(left / CELL_METRES); column * CELL_METRES <= right; column++)
      cells.push(row * CELLS_ACROSS + column);
  return cells;
}
