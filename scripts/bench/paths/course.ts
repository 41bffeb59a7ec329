import { readFileSync } from "node:fs";
import { ContentError, Diagnostics, type GridDefinition } from "@populace/content";
import { readMap, readScenarios } from "@populace/maps";
import { Dice } from "../harness/dice.js";
import { FloorPlan, type Point } from "../harness/floor-plan.js";
import { mean } from "../harness/statistics.js";
import { demand } from "../harness/wrong-answer.js";
import { withDoors, without, withTables } from "./furniture.js";
import { shortestWalk } from "./shortest.js";

/** In place of a map's file: the level of `bench tick`, with its doors and tables or without. */
export const FURNISHED_LEVEL = "level";
const LEVEL_SIDE = 512;
const LEG_SAMPLE_METRES = 0.05;
const TOLERANCE_METRES = 1e-3;

/** From tile centre to tile centre. */
export interface Query {
  readonly from: Point;
  readonly to: Point;
  /** The length of the shortest path by straight and diagonal steps. */
  readonly optimal: number;
}

export interface CourseSetUp {
  readonly mapFile: string;
  readonly queries: number;
  /** `furnished` is doors and tables. */
  readonly fittings: "bare" | "doors" | "furnished";
}

/** A map and its queries. A Moving AI map's are spaced evenly through its scenario file. */
export interface Course {
  readonly plan: FloorPlan;
  readonly queries: readonly Query[];
}

/** Of a set of paths: how many reached their goal, and their lengths over the optimum. */
export interface Quality {
  readonly found: number;
  readonly meanLength: number;
  readonly worstLength: number;
}

export function readCourse({ mapFile, queries: count, fittings }: CourseSetUp): Course {
  if (mapFile === FURNISHED_LEVEL) {
    const level = FloorPlan.furnished(LEVEL_SIDE);
    const plan = fittings === "furnished" ? level : without(level, fittings === "doors" ? /t/g : /[t+]/g);
    return measured(plan, tripsOn(level, count, new Dice(2)));
  }
  const bare = readMovingAi(mapFile, count);
  if (fittings === "bare") return bare;
  const plan = withDoors(bare.plan);
  const ends = bare.queries.flatMap(({ from, to }) => [from, to]);
  return measured(fittings === "doors" ? plan : withTables(plan, ends), bare.queries);
}

/** Between random tiles of bare floor, none of them shut in by tables. */
export function tripsOn(plan: FloorPlan, count: number, dice: Dice): Omit<Query, "optimal">[] {
  const spot = (): Point => {
    const [x, y] = [dice.below(plan.width), dice.below(plan.height)];
    const isFree = [-1, 0, 1].every((dy) => plan.rows[y + dy]?.slice(x - 1, x + 2) === "...");
    return isFree ? [x + 0.5, y + 0.5] : spot();
  };
  return Array.from({ length: count }, () => ({ from: spot(), to: spot() }));
}

function measured(plan: FloorPlan, trips: readonly Omit<Query, "optimal">[]): Course {
  return { plan, queries: trips.map(({ from, to }) => ({ from, to, optimal: shortestWalk(plan, from, to) })) };
}

function readMovingAi(mapFile: string, queries: number): Course {
  const diagnostics = new Diagnostics();
  const [mapSource, scenarioSource] = [mapFile, `${mapFile}.scen`].map((path) => ({ path, bytes: readFileSync(path) }));
  const map = readMap(mapSource, diagnostics);
  const all = map ? readScenarios(scenarioSource, map, diagnostics).filter(({ optimal }) => optimal > 0) : [];
  if (!map || diagnostics.hasErrors) throw new ContentError(diagnostics.list());
  const count = Math.min(queries, all.length);
  const centre = ([x, y]: Point): Point => [x + 0.5, y + 0.5];
  return {
    plan: planOf(map),
    queries: Array.from({ length: count }, (_, index) => {
      const { start, goal, optimal } = all[Math.floor(((index + 0.5) * all.length) / count)];
      return { from: centre(start), to: centre(goal), optimal };
    }),
  };
}

function planOf({ width, height, tiles, palette }: GridDefinition): FloorPlan {
  const row = (y: number): string =>
    Array.from(tiles.subarray(y * width, (y + 1) * width), (tile) => palette[tile]).join("");
  return new FloorPlan(Array.from({ length: height }, (_, y) => row(y)));
}

const distance = (a: Point, b: Point): number => Math.hypot(a[0] - b[0], a[1] - b[1]);

export function rate(queries: readonly Query[], paths: readonly (readonly Point[])[]): Quality {
  const ratios = queries.flatMap(({ from, to, optimal }, index) => {
    const path = paths[index];
    if (path.length === 0) return [];
    if (distance(path[0], from) > TOLERANCE_METRES || distance(path[path.length - 1], to) > TOLERANCE_METRES) return [];
    return [path.slice(1).reduce((length, point, leg) => length + distance(path[leg], point), 0) / optimal];
  });
  return { found: ratios.length, meanLength: mean(ratios), worstLength: Math.max(...ratios) };
}

/** Walks a disc along every path. It shares no code with the search, whose mistakes it is to find. */
export function checkClearance(plan: FloorPlan, paths: readonly (readonly Point[])[], radius: number): void {
  for (const path of paths) {
    for (let leg = 1; leg < path.length; leg++) {
      const [[fromX, fromY], [toX, toY]] = [path[leg - 1], path[leg]];
      const samples = Math.ceil(distance(path[leg - 1], path[leg]) / LEG_SAMPLE_METRES);
      for (let sample = 1; sample <= samples; sample++) {
        const x = fromX + ((toX - fromX) * sample) / samples;
        const y = fromY + ((toY - fromY) * sample) / samples;
        if (touchesWall(plan, x, y, radius - TOLERANCE_METRES))
          demand(false, `the path from ${path[0]} meets a wall or a table at ${x},${y}`);
      }
    }
  }
}

function touchesWall(plan: FloorPlan, x: number, y: number, radius: number): boolean {
  for (let top = Math.floor(y - radius); top <= y + radius; top++) {
    for (let left = Math.floor(x - radius); left <= x + radius; left++) {
      if (!plan.isWall(left, top) && plan.rows[top][left] !== "t") continue;
      if (Math.hypot(Math.max(left - x, 0, x - left - 1), Math.max(top - y, 0, y - top - 1)) < radius) return true;
    }
  }
  return false;
}
