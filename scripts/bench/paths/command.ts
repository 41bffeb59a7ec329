import { existsSync, readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { Command } from "commander";
import { wholeNumber } from "../harness/arguments.js";
import { figure, printTable, printTargets, type Row, target } from "../harness/report.js";
import { geometricMean } from "../harness/statistics.js";
import { FURNISHED_LEVEL } from "./course.js";
import { type Race, race, type Standing } from "./race.js";

const DEFAULT_MAPS = fileURLToPath(new URL("../../../../shared/corpus/movingai", import.meta.url));
/** A smaller map is ready so soon that the fixed cost of an edit is a large share of it. */
const LARGE_MAP_BYTES = 200_000;

interface Options {
  readonly maps: string;
  readonly only: string;
  readonly queries: number;
  readonly rounds: number;
  readonly peer: boolean;
}

export const pathsCommand: Command = new Command("paths")
  .description(
    "path queries on Moving AI maps and a level of rooms, bare and furnished, against pathfinding's A* and recast-navigation",
  )
  .option("--maps <folder>", "holds NAME.map and NAME.map.scen files", DEFAULT_MAPS)
  .option("--only <text>", "only the maps with this in their name", "")
  .option("--queries <n>", "spaced evenly through each scenario file", wholeNumber(2, 100_000), 40)
  .option("--rounds <n>", "rounds on each map", wholeNumber(1, 1000), 3)
  .action(run);

function findMaps({ maps, only }: Options): string[] {
  const names = statSync(maps, { throwIfNoEntry: false })?.isDirectory() ? readdirSync(maps).sort() : [];
  const files = names
    .filter((name) => name.endsWith(".map") && name.includes(only))
    .map((name) => join(maps, name))
    .filter((file) => existsSync(`${file}.scen`));
  if (FURNISHED_LEVEL.includes(only) && (only || files.length > 0)) files.push(FURNISHED_LEVEL);
  if (files.length > 0) return files;
  return pathsCommand.error(
    `error: ${maps} holds no map${only && ` named like "${only}"`} with a scenario file beside it\n` +
      "  get NAME.map and NAME.map.scen from https://movingai.com/benchmarks/grids.html, and give their folder to --maps",
  );
}

async function run(options: Options): Promise<void> {
  const races: Race[] = [];
  const large: Race[] = [];
  for (const mapFile of findMaps(options)) {
    const result = await race({ mapFile, queries: options.queries }, options.rounds, options.peer);
    races.push(result);
    if (mapFile === FURNISHED_LEVEL || statSync(mapFile).size >= LARGE_MAP_BYTES) large.push(result);
  }
  printRaces(races);
  printTargets([...speedTargets(races), ...furnitureTargets(races), ...upkeepTargets(large)]);
}

/** A peer that gave up on some queries did other work than ours, so its time is not compared. */
function lead(ours: Standing, peer: Standing | undefined): number | undefined {
  return peer?.found === ours.found ? ours.perSecond / peer.perSecond : undefined;
}

function printRaces(races: readonly Race[]): void {
  printTable(
    "Searches a second, on one thread",
    ["", "Populace", "pathfinding", "lead", "Recast", "lead", "with doors", "furnished", "an edit every 10"],
    races.map(({ map, ours, gridPeer, meshPeer, withDoors, furnished, whileEditing }) => [
      map,
      figure(ours.perSecond),
      ...[gridPeer, meshPeer].flatMap((peer) => {
        const times = lead(ours, peer);
        return [
          peer && times === undefined ? `found ${peer.found}/${ours.found}` : figure(peer?.perSecond),
          figure(times, "×"),
        ];
      }),
      figure(withDoors.perSecond),
      figure(furnished.perSecond),
      figure(whileEditing),
    ]),
  );
  const lengths = (standing: Standing | undefined): string =>
    standing?.found ? `${standing.meanLength.toFixed(3)}, ${standing.worstLength.toFixed(3)}` : "-";
  printTable(
    "Length over the grid's optimum: mean, worst",
    ["", "Populace", "pathfinding", "Recast", "with doors", "furnished"],
    races.map(({ map, ours, gridPeer, meshPeer, withDoors, furnished }) => [
      map,
      ...[ours, gridPeer, meshPeer, withDoors, furnished].map(lengths),
    ]),
  );
  printTable(
    "Upkeep, and the cost of a query",
    ["", "ready ms", "edit ms", "share", "work", "µs", "unreachable: work", "µs"],
    races.map(({ map, readyMs, editMs, reachable, unreachable }) => [
      map,
      figure(readyMs),
      figure(editMs),
      figure((100 * editMs) / readyMs, "%"),
      ...[reachable, unreachable].flatMap(({ work, microseconds }) => [figure(work), figure(microseconds)]),
    ]),
  );
  printTable(
    "The same, furnished",
    ["", "ready ms", "edit ms", "with a far search, ms", "work", "µs", "ns a unit", "bare: ns a unit"],
    races.map(({ map, reachable, furnishedUpkeep: { readyMs, editMs, editAndSearchMs, cost } }) => [
      map,
      ...[readyMs, editMs, editAndSearchMs, cost.work, cost.microseconds].map((value) => figure(value)),
      ...[cost, reachable].map(({ work, microseconds }) => figure((1000 * microseconds) / work)),
    ]),
  );
}

function furnitureTargets(races: readonly Race[]): Row[] {
  return (["withDoors", "furnished"] as const).flatMap((kind) => {
    const name = kind === "furnished" ? "with doors and tables" : "with doors";
    const slowdowns = races.map((each) => each.ours.perSecond / each[kind].perSecond);
    const leads = races.flatMap((each) => lead(each[kind], each.meshPeer) ?? []);
    return [
      target(`time ${name} over bare, geometric mean`, geometricMean(slowdowns), "at most", 2, "×"),
      target(`time ${name} over bare, worst map`, Math.max(...slowdowns), "at most", 2, "×"),
      ...(leads.length > 0
        ? [target(`${name}, against Recast on the bare map`, geometricMean(leads), "at least", 1, "×")]
        : []),
    ];
  });
}

function speedTargets(races: readonly Race[]): Row[] {
  const [overGrid, overMesh] = (["gridPeer", "meshPeer"] as const).map((peer) =>
    races.flatMap((each) => lead(each.ours, each[peer]) ?? []),
  );
  const targets: Row[] = [];
  if (overGrid.length > 0) {
    targets.push(target("against pathfinding, geometric mean", geometricMean(overGrid), "at least", 50, "×"));
    targets.push(target("against pathfinding, worst map", Math.min(...overGrid), "at least", 10, "×"));
  }
  if (overMesh.length > 0) {
    targets.push(
      target(
        `against Recast, geometric mean over ${overMesh.length} of ${races.length} maps`,
        geometricMean(overMesh),
        "at least",
        1.5,
        "×",
      ),
    );
  }
  const flood = Math.max(...races.map(({ reachable, unreachable }) => unreachable.work / reachable.work));
  return [...targets, target("work for an unreachable goal over a reachable one, worst map", flood, "under", 1, "×")];
}

function upkeepTargets(large: readonly Race[]): Row[] {
  if (large.length === 0) return [];
  const upkeeps = large.flatMap((each) => [each, each.furnishedUpkeep]);
  return [
    target("ready, worst large map", Math.max(...upkeeps.map(({ readyMs }) => readyMs)), "under", 1000, " ms"),
    target(
      "an edit's share of that, worst large map",
      Math.max(...upkeeps.map(({ readyMs, editMs }) => (100 * editMs) / readyMs)),
      "under",
      1,
      "%",
    ),
  ];
}
