import type { Entity } from "@populace/core";
import type { Barrier } from "../barrier.js";
import type { Fixtures } from "../grid/fixtures.js";
import { floorOfKind } from "../grid/grid.js";
import type { Rectangle } from "../grid/rectangle.js";
import { Ground } from "../ground.js";
import { type Obstacle, polygonsUnder } from "./breadcrumbs.js";
import { barePatternOf, type Pattern, type Polygon, patternOf } from "./polygons.js";

const MAX_PATTERNS = 0x10000;

/** A node of a trie. It stands for the obstacles on the way to it, all on one tile. */
interface Furnishing {
  readonly obstacles: readonly Obstacle[];
  /** Those with one obstacle more, by what most often tells barriers apart. */
  readonly next: Map<string | number, Furnishing[]>;
  pattern: number | undefined;
}

/**
 * Numbers the patterns of tiles. Equal ones are kept once, so that comparing them is comparing numbers, and each way of
 * furnishing a tile is sampled once, however many tiles have it.
 */
export class PatternTable {
  private readonly bare: Furnishing = { obstacles: [], next: new Map(), pattern: Ground.Floor };
  private readonly byKey = new Map<string, number>();

  constructor(
    private readonly patterns: Pattern[],
    private readonly fixtures: Fixtures,
  ) {}

  /** The pattern of a tile of floor, of a kind of ground, on which these are anchored. */
  under(anchored: readonly Entity[], kind: number): number {
    if (anchored.length === 0) return barePatternOf(floorOfKind(kind));
    const { shape, barrier } = this.fixtures;
    let furnishing = this.bare;
    for (const entity of anchored) furnishing = withObstacle(furnishing, shape[entity], barrier[entity]);
    furnishing.pattern ??= this.of(polygonsUnder(furnishing.obstacles));
    if (kind === 0) return furnishing.pattern;
    return this.of(this.patterns[furnishing.pattern].polygons.map((polygon) => ({ ...polygon, kind })));
  }

  of(polygons: readonly Polygon[]): number {
    const { ground, kind = 0 } = polygons[0];
    if (polygons.every(({ barriers }) => barriers.length === 0)) return barePatternOf(ground | floorOfKind(kind));
    const key = JSON.stringify(
      polygons.map(({ left, top, right, bottom, barriers }) => [left, top, right, bottom, barriers, kind]),
    );
    const known = this.byKey.get(key);
    if (known !== undefined) return known;
    if (this.patterns.length === MAX_PATTERNS)
      throw new RangeError(`a world has at most ${MAX_PATTERNS} kinds of tile`);
    this.byKey.set(key, this.patterns.length);
    return this.patterns.push(patternOf(polygons)) - 1;
  }
}

function withObstacle({ obstacles, next }: Furnishing, shape: Rectangle, barrier: Barrier): Furnishing {
  const key = barrier.access.length > 0 ? barrier.access[0] : barrier.health;
  const similar = next.get(key) ?? [];
  for (const known of similar) {
    const last = known.obstacles[obstacles.length];
    if (isSameShape(last.shape, shape) && isSameBarrier(last.barrier, barrier)) return known;
  }
  const added: Furnishing = { obstacles: [...obstacles, { shape, barrier }], next: new Map(), pattern: undefined };
  next.set(key, [...similar, added]);
  return added;
}

export function isSameShape(a: Rectangle, b: Rectangle): boolean {
  return a.left === b.left && a.top === b.top && a.right === b.right && a.bottom === b.bottom;
}

function isSameBarrier(a: Barrier, b: Barrier): boolean {
  return (
    a.door === b.door &&
    a.locked === b.locked &&
    a.pryTime === b.pryTime &&
    a.climbTime === b.climbTime &&
    a.health === b.health &&
    a.access.length === b.access.length &&
    a.access.every((tag, index) => tag === b.access[index])
  );
}
