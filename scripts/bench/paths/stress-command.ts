import { Command, Option } from "commander";
import { wholeNumber } from "../harness/arguments.js";
import { Contestant, dismissAll } from "../harness/contestant.js";
import { figure, printTable, printTargets, type Row, target } from "../harness/report.js";
import { interleave, Turn } from "../harness/rounds.js";
import { median, percentile } from "../harness/statistics.js";
import type * as Portals from "./portals.js";
import { LAYOUTS } from "./portals.js";
import type * as Rush from "./rush.js";

const PARTS = ["rush", "portals"] as const;
const RUSH_SIDE = 1024;
const EDITS = 8;
const USUAL_SECONDS = 5;
const [FEW_PORTALS, MANY_PORTALS] = [99, 999];
const MS_A_TURN = 200;

interface Options {
  readonly only?: readonly (typeof PARTS)[number][];
  readonly requests: number;
  readonly wanderers: number;
  readonly rounds: number;
}

export const pathStressCommand: Command = new Command("path-stress")
  .description("short paths while many far ones are asked for, and searches among many portals")
  .addOption(new Option("--only <parts...>", "leave out the other part").choices(PARTS))
  .option("--requests <n>", "far ones in each rush", wholeNumber(1, 100_000), 1000)
  .option("--wanderers <n>", "who make the usual tick", wholeNumber(1, 50_000), 2000)
  .option("--rounds <n>", "rounds with each number of portals", wholeNumber(1, 1000), 3)
  .action(async ({ only = PARTS, requests, wanderers, rounds }: Options) => {
    const targets = only.includes("rush") ? await runRushes(requests, wanderers) : [];
    printTargets([...targets, ...(only.includes("portals") ? await runPortals(rounds) : [])]);
  });

async function runRushes(requests: number, wanderers: number): Promise<Row[]> {
  const level = await Contestant.enter<typeof Rush>("rush", new URL("./rush.ts", import.meta.url), {
    side: RUSH_SIDE,
    wanderers,
  });
  const usual = await level.call("usualTickMs", USUAL_SECONDS);
  const first = await level.call("rush", requests, false);
  const later = await level.call("rush", requests, false);
  const oneGoal = await level.call("rush", requests, true);
  const edited: Rush.Rush[] = [];
  for (let edit = 0; edit < EDITS; edit++) {
    await level.call("wallUpADoor");
    edited.push(await level.call("rush", Math.ceil(requests / EDITS), false));
  }
  await dismissAll();
  const rushes = Object.entries({
    "the first": first,
    "a later one": later,
    "to one goal": oneGoal,
    "after the first edit": edited[0],
    "after the last edit": edited[EDITS - 1],
  });
  const ticks = (tickMs: number[]): string[] => [0.5, 0.99, 1].map((share) => figure(percentile(tickMs, share)));
  printTable(
    `${figure(requests)} far requests at once, among ${figure(wanderers)} Wanderers on a furnished level of ${RUSH_SIDE} m a side`,
    ["", "tick: p50 ms", "p99", "worst", "longest wait: short s", "far s"],
    [
      ["none", ...ticks(usual)],
      ...rushes.map(([name, rush]) => [
        name,
        ...ticks(rush.tickMs),
        figure(rush.shortSeconds),
        figure(rush.farSeconds),
      ]),
    ],
  );
  return [
    target(
      "a short request's longest wait",
      Math.max(...rushes.map(([, rush]) => rush.shortSeconds)),
      "at most",
      0.1,
      " s",
    ),
    target(
      "median tick of a later rush over the usual median",
      median(later.tickMs) / median(usual),
      "at most",
      2,
      "×",
    ),
    ...rushes.map(([name, { tickMs }]) =>
      target(`worst tick over the usual median: ${name}`, Math.max(...tickMs) / median(usual), "at most", 2, "×"),
    ),
  ];
}

async function runPortals(rounds: number): Promise<Row[]> {
  const results: { layout: string; few: number; many: number }[] = [];
  for (const layout of LAYOUTS) {
    const turns: Turn<number>[] = [];
    for (const portals of [FEW_PORTALS, MANY_PORTALS]) {
      const url = new URL("./portals.ts", import.meta.url);
      const searcher = await Contestant.enter<typeof Portals>(`${layout}, ${portals} portals`, url, {
        layout,
        portals,
      });
      turns.push(new Turn(() => searcher.call("microseconds", MS_A_TURN)));
    }
    await interleave(layout, rounds, turns);
    await dismissAll();
    results.push({ layout, few: median(turns[0].results), many: median(turns[1].results) });
  }
  printTable(
    "One search, µs",
    ["", `${FEW_PORTALS} portals`, `${MANY_PORTALS} portals`],
    results.map(({ layout, few, many }) => [layout, figure(few), figure(many)]),
  );
  return results.map(({ layout, few, many }) =>
    target(`${MANY_PORTALS} portals over ${FEW_PORTALS}: ${layout}`, many / few, "at most", 3, "×"),
  );
}
