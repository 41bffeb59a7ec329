import { distance, type Point, type Triangles } from "./level.js";

const CELL_METRES = 1;
/** A body must be this near in height to a triangle that is under it, or so far to one side. */
const HEIGHT_METRES = 0.6;
const ASIDE = [0, 0, 0.25, 0, -0.25, 0, 0, 0.25, 0, -0.25];
/** No body gets this far between two samples, unless it has changed floors. */
const JUMP_METRES = 1.5;

/** Judges a crowd by the level's own triangles, with no help from any navigation mesh. */
export class FloorCheck {
  private readonly cells = new Map<string, Point[][]>();

  constructor({ levelVertices, levelTriangles }: Triangles) {
    const cellsAlong = (corners: Point[], axis: number): number[] => {
      const [low, high] = [Math.min, Math.max].map((pick) =>
        Math.floor(pick(...corners.map((at) => at[axis])) / CELL_METRES),
      );
      return Array.from({ length: high - low + 1 }, (_, step) => low + step);
    };
    for (let at = 0; at < levelTriangles.length; at += 3) {
      const corners = Array.from(
        levelTriangles.subarray(at, at + 3),
        (v): Point => [levelVertices[3 * v], levelVertices[3 * v + 1], levelVertices[3 * v + 2]],
      );
      for (const x of cellsAlong(corners, 0))
        for (const y of cellsAlong(corners, 1))
          if (!this.cells.get(`${x} ${y}`)?.push(corners)) this.cells.set(`${x} ${y}`, [corners]);
    }
  }

  /** How many agents were ever off the floor, or jumped. */
  strays(samples: readonly Point[][]): number {
    const isAstray = (agent: number, at: number): boolean =>
      !this.holds(samples[at][agent]) || (at > 0 && distance(samples[at - 1][agent], samples[at][agent]) > JUMP_METRES);
    return samples[0].filter((_, agent) => samples.some((_, at) => isAstray(agent, at))).length;
  }

  holds([x, y, z]: Point): boolean {
    return ASIDE.some(
      (dx, at) =>
        at % 2 === 0 &&
        this.heightsAt(x + dx, y + ASIDE[at + 1]).some((height) => Math.abs(height - z) <= HEIGHT_METRES),
    );
  }

  private heightsAt(x: number, y: number): number[] {
    const area = (a: Point, b: Point): number => (a[0] - x) * (b[1] - y) - (a[1] - y) * (b[0] - x);
    return (this.cells.get(`${Math.floor(x / CELL_METRES)} ${Math.floor(y / CELL_METRES)}`) ?? []).flatMap(
      ([a, b, c]) => {
        const whole = area(b, c) + area(c, a) + area(a, b);
        const weights = [area(b, c) / whole, area(c, a) / whole, area(a, b) / whole];
        return weights.every((weight) => weight >= 0) ? weights[0] * a[2] + weights[1] * b[2] + weights[2] * c[2] : [];
      },
    );
  }
}
