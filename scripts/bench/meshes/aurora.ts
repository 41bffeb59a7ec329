import { readFileSync } from "node:fs";
import { join } from "node:path";
import { Contestant } from "../harness/contestant.js";
import { figure, printTable, type Row, target } from "../harness/report.js";
import { mean, median } from "../harness/statistics.js";
import { demand } from "../harness/wrong-answer.js";
import type { Trip } from "./level.js";
import type * as Ours from "./ours.js";

const rowsOf = (file: string): string[][] =>
  readFileSync(file, "utf8")
    .trim()
    .split("\n")
    .map((line) => line.trim().split(/\s+/));

/** A mesh in Polyanya's format 2, as the text of an OBJ file. */
function objOf(file: string): string {
  const [, , [vertices], ...rows] = rowsOf(file);
  const line = (row: string[], at: number): string =>
    at < Number(vertices)
      ? `v ${row[0]} 0 ${row[1]}`
      : `f ${row
          .slice(1, 1 + Number(row[0]))
          .map((id) => Number(id) + 1)
          .reverse()
          .join(" ")}`;
  return rows.map(line).join("\n");
}

/** Paths on a flat mesh of 19,000 polygons, against the shortest that there are. */
export async function raceAurora(folder: string): Promise<Row[]> {
  const problems = rowsOf(join(folder, "aurora.anyangle.scen"))
    .slice(1)
    .map((row) => row.slice(4).map(Number));
  const trips = problems.map(
    ([x, y, toX, toY]): Trip => [
      [x, y, 0],
      [toX, toY, 0],
    ],
  );
  const source = { obj: objOf(join(folder, "aurora-merged.mesh")) };
  const ours = await Contestant.enter<typeof Ours>("Aurora", new URL("./ours.ts", import.meta.url), {
    source,
    starts: [],
  });
  const excess = (await ours.call("lengths", trips)).map((length, at) => {
    demand(
      length !== undefined && length > problems[at][4] - 0.01,
      `problem ${at + 1} of Aurora has the length ${length}`,
    );
    return 100 * (length / problems[at][4] - 1);
  });
  const rate = await ours.call("pathsPerSecond", trips, 1000);
  const edits = await ours.call("carve", trips.slice(0, 40));
  printTable(
    "Aurora",
    ["paths/s", "over the shortest", "at worst", "an obstacle and a path, ms"],
    [[figure(rate), figure(mean(excess), "%"), figure(Math.max(...excess), "%"), figure(median(edits))]],
  );
  return [target("Aurora: length over the shortest", mean(excess), "at most", 5, "%")];
}
