import { existsSync } from "node:fs";
import { basename, join } from "node:path";
import { fileURLToPath } from "node:url";
import { Command } from "commander";
import { wholeNumber } from "../harness/arguments.js";
import { Contestant, dismissAll } from "../harness/contestant.js";
import { Dice } from "../harness/dice.js";
import { figure, printTable, printTargets, type Row, target } from "../harness/report.js";
import { interleave, Turn } from "../harness/rounds.js";
import { mean, median, percentile, sum } from "../harness/statistics.js";
import { demand } from "../harness/wrong-answer.js";
import { raceAurora } from "./aurora.js";
import * as Detour from "./detour.js";
import { FloorCheck } from "./floor-check.js";
import { distance, openLevel, type Point, RADIUS_METRES, type Trip, trianglesOf } from "./level.js";
import * as Ours from "./ours.js";
import { TIMED_SECONDS, type Walk } from "./walk.js";

const DEFAULT_FOLDER = fileURLToPath(new URL("../../../../shared/corpus/navmesh", import.meta.url));
const LEVELS = ["recast/dungeon.obj", "recast/nav_test.obj", "recast/undulating.obj", "godot/zdm2.glb"];
const OVERLAP_METRES = 1.5 * RADIUS_METRES;
const TRIPS = 500;
const PATH_ROUNDS = 5;
const ROUND_MS = 150;
/** Further than anyone gets in one trip, so that no one stands idle. */
const NEAREST_GOAL_METRES = 25;

interface Options {
  readonly levels: string;
  readonly only?: string;
  readonly agents: number;
  readonly rounds: number;
  readonly peer: boolean;
}

export const meshesCommand: Command = new Command("meshes")
  .description("paths and crowds on navigation meshes, against recast-navigation")
  .option("--levels <folder>", "where the levels are", DEFAULT_FOLDER)
  .option("--only <name>", "only the levels whose names hold this")
  .option("--agents <n>", "how many walk", wholeNumber(1, 3000), 1000)
  .option("--rounds <n>", "trips of the crowd", wholeNumber(1, 100), 2)
  .action(run);

async function run(options: Options, command: Command): Promise<void> {
  const { levels, only = "" } = options;
  if (!existsSync(levels)) command.error(`there is no folder ${levels}; name one with --levels`);
  const targets: Row[] = [];
  for (const level of LEVELS.filter((name) => name.includes(only))) {
    targets.push(...(await race(join(levels, level), options)));
    await dismissAll();
  }
  if ("aurora".includes(only)) targets.push(...(await raceAurora(join(levels, "polyanya"))));
  printTargets(targets);
}

/** Random points of the largest part of the level that both meshes can get about, apart from each other. */
function scatter(judge: Detour.Detour, ours: Ours.Ours, floor: FloorCheck, count: number): Point[] {
  const joinedTo = (hub: Point, points: Point[]): Point[] => {
    const trips = points.map((point): Trip => [hub, point]);
    const [theirs, own] = [judge.lengths(trips), ours.lengths(trips)];
    return points.filter((point, at) => theirs[at] !== undefined && own[at] !== undefined && floor.holds(point));
  };
  const few = judge.randomPoints(40);
  const [hub] = few.map((point) => joinedTo(point, few)).sort((a, b) => b.length - a.length)[0];
  const points: Point[] = [];
  for (let tries = 0; points.length < count; tries++) {
    demand(tries < 200, "the level has no room for so many");
    for (const point of joinedTo(hub, judge.randomPoints(200)))
      if (points.every((other) => distance(point, other) > 2 * RADIUS_METRES)) points.push(point);
  }
  return points.slice(0, count);
}

async function race(file: string, { agents, rounds, peer }: Options): Promise<Row[]> {
  const name = basename(file);
  const simulation = await openLevel({ file });
  const triangles = trianglesOf(simulation);
  const [judge, floor, dice] = [await Detour.enter({ triangles, starts: [] }), new FloorCheck(triangles), new Dice(1)];
  const points = scatter(judge, new Ours.Ours(simulation), floor, Math.max(agents, TRIPS));
  const anyPoint = (): Point => points[dice.below(points.length)];
  const trips = points.slice(0, TRIPS).map((from, at): Trip => [from, points[(at + 1) % points.length]]);
  const starts = points.slice(0, agents);
  const ours = await Contestant.enter<typeof Ours>(`Populace ${name}`, new URL("./ours.ts", import.meta.url), {
    source: { file },
    starts,
  });
  const detour = peer
    ? await Contestant.enter<typeof Detour>("Detour", new URL("./detour.ts", import.meta.url), { triangles, starts })
    : undefined;
  const sides = detour ? [ours, detour] : [ours];

  const searches = sides.map((side) => new Turn(() => (side as typeof ours).call("pathsPerSecond", trips, ROUND_MS)));
  await interleave(`${name}: paths`, PATH_ROUNDS, searches);
  const [lengths, judged] = [await ours.call("lengths", trips), judge.lengths(trips)];
  demand(!lengths.includes(undefined), `a path on ${name} was not found`);
  const excess = judged.flatMap((length, at) => (length ? 100 * ((lengths[at] as number) / length - 1) : []));

  const walks = sides.map((side) => {
    let from = starts;
    return new Turn(async () => {
      const goals = from.map(
        (start) =>
          Array.from({ length: 50 }, anyPoint).find((goal) => distance(start, goal) > NEAREST_GOAL_METRES) ??
          anyPoint(),
      );
      const walk = await (side as typeof ours).call("walk", goals);
      from = walk.samples[walk.samples.length - 1];
      return {
        ...walk,
        progress: progressOf(judge, walk, goals),
        strays: floor.strays(walk.samples),
        overlapping: percentOverlapping(from),
      };
    });
  });
  await interleave(`${name}: crowd`, rounds, walks);
  const edits = await ours.call("carve", trips.slice(0, 40));

  const results = sides.map((_, side) => {
    const tickMs = walks[side].results.flatMap((walk) => walk.tickMs);
    const progress = mean(walks[side].results.map((walk) => walk.progress));
    const overlapping = mean(walks[side].results.map((walk) => walk.overlapping));
    const strays = sum(walks[side].results.map((walk) => walk.strays));
    return {
      rate: median(searches[side].results),
      ms: median(tickMs),
      p99: percentile(tickMs, 0.99),
      progress,
      overlapping,
      strays,
    };
  });
  printTable(
    `${name}: lengths ${figure(mean(excess), "%")} over Detour's, at worst ${figure(Math.max(...excess), "%")}; an obstacle and a path, ${figure(median(edits))} ms`,
    ["", "paths/s", "crowd p50 ms", "p99 ms", "progress m/s", "overlapping %", "off the floor"],
    results.map((result, side) => [
      ["Populace", "Detour"][side],
      ...Object.values(result).map((value) => figure(value)),
    ]),
  );
  const [own, theirs] = results;
  const against = theirs && [
    target(`${name}: paths a second`, own.rate / theirs.rate, "at least", 2, "×"),
    target(`${name}: crowd's speed`, theirs.ms / own.ms, "at least", 4, "×"),
    target(`${name}: crowd's progress`, (100 * own.progress) / theirs.progress, "at least", 90, "%"),
  ];
  return [
    ...(against ?? []),
    target(`${name}: length over Detour's`, mean(excess), "at most", 2, "%"),
    target(`${name}: off the floor`, own.strays, "at most", 0),
  ];
}

/** Metres a second by which the average agent shortened Detour's path to its goal. */
function progressOf(judge: Detour.Detour, { samples }: Walk, goals: readonly Point[]): number {
  const [before, after] = [samples[0], samples[samples.length - 1]].map((sample) =>
    judge.lengths(sample.map((at, agent) => [at, goals[agent]])),
  );
  return mean(
    before.flatMap((metres, agent) =>
      metres === undefined || after[agent] === undefined ? [] : (metres - after[agent]) / TIMED_SECONDS,
    ),
  );
}

function percentOverlapping(points: readonly Point[]): number {
  const overlapping = points.filter((point) =>
    points.some((other) => other !== point && distance(point, other) < OVERLAP_METRES),
  );
  return (100 * overlapping.length) / points.length;
}
