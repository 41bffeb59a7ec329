import { Command } from "commander";
import { wholeNumber } from "../harness/arguments.js";
import { Contestant, dismissAll } from "../harness/contestant.js";
import { figure, printTable, printTargets, target } from "../harness/report.js";
import { median } from "../harness/statistics.js";
import type * as Level from "./level.js";

export const levelCommand: Command = new Command("level")
  .description("how long a large furnished level takes to load, and to rewind")
  .option("--side <n>", "of the level, in metres", wholeNumber(64, 2048), 1024)
  .option("--areas <n>", "spawn areas, each of most of the level", wholeNumber(1, 1000), 40)
  .option("--rounds <n>", "each in a new process", wholeNumber(1, 100), 3)
  .action(run);

async function run({ side, areas, rounds }: { side: number; areas: number; rounds: number }): Promise<void> {
  const [empty, peopled, rewinds]: number[][] = [[], [], []];
  const enter = (name: string): Promise<Contestant<typeof Level>> =>
    Contestant.enter<typeof Level>(name, new URL("./level.ts", import.meta.url), { side });
  for (let round = 0; round < rounds; round++) {
    empty.push(await (await enter("no spawns")).call("load", 0));
    const level = await enter("spawn areas");
    peopled.push(await level.call("load", areas));
    rewinds.push(await level.call("rewind"));
    await dismissAll();
  }
  const row = (what: string, seconds: number[]): string[] => [
    what,
    ...[median(seconds), Math.max(...seconds)].map((each) => figure(each, " s")),
  ];
  const loading = `loading it with ${areas} spawn areas`;
  printTable(
    `A furnished level of ${side}×${side}`,
    ["", "median", "worst"],
    [row("loading it with no spawns", empty), row(loading, peopled), row("rewinding it", rewinds)],
  );
  printTargets([
    target(loading, median(peopled), "at most", 1, " s"),
    target("rewinding it", median(rewinds), "at most", 1, " s"),
  ]);
}
