import { Command, Option } from "commander";
import { wholeNumber } from "../harness/arguments.js";
import { Contestant, dismissAll } from "../harness/contestant.js";
import { TICK_RATE } from "../harness/generated-world.js";
import { figure, printTable, printTargets, type Row, target } from "../harness/report.js";
import { median, percentile } from "../harness/statistics.js";
import type * as Expedition from "./expedition.js";

/** The first ticks compile the code. They count for the waits, but not for the times. */
const WARM_UP_SECONDS = 3;
const SMALLEST_SHOWN_MS = 0.05;
/** The waits are also measured with so many a side, for so long. */
const A_SIDE = 500;
const WAIT_SECONDS = 20;

interface Options {
  readonly npcs: number;
  readonly workers: number;
  readonly seconds: number;
  readonly only?: "ticks" | "waits";
}

export const soldiersCommand: Command = new Command("soldiers")
  .description("subgoal brains in a dungeon: the tick, the waits for plans, and the work of planning")
  .option("--npcs <n>", "soldiers", wholeNumber(20, 5000), 2000)
  .option("--workers <n>", "worker threads", wholeNumber(0, 64), 1)
  .option("--seconds <n>", "simulated", wholeNumber(10, 3600), 60)
  .addOption(new Option("--only <part>", `the ticks, or the waits at ${A_SIDE} a side`).choices(["ticks", "waits"]))
  .action(async (options: Options) =>
    printTargets([
      ...(options.only === "waits" ? [] : await timeTicks(options)),
      ...(options.only === "ticks" ? [] : await measureWaits(options)),
    ]),
  );

async function play(setUp: Expedition.SetUp, seconds: number): Promise<Expedition.Outing> {
  const module = new URL("./expedition.ts", import.meta.url);
  const contestant = await Contestant.enter<typeof Expedition>(`${setUp.soldiers} soldiers`, module, setUp);
  const outing = await contestant.call("play", seconds);
  await dismissAll();
  return outing;
}

async function measureWaits({ workers }: Options): Promise<Row[]> {
  const rows: Row[] = [];
  for (const level of ["dungeon", "battlefield"] as const) {
    const { totals } = await play({ level, soldiers: 2 * A_SIDE, workers }, WAIT_SECONDS);
    const title = `${A_SIDE} a side, ${level}: longest wait of any plan`;
    rows.push(target(title, totals.longestWait / TICK_RATE, "at most", 1, " s"));
  }
  return rows;
}

async function timeTicks({ npcs, workers, seconds }: Options): Promise<Row[]> {
  const { tickMs, systemMs, totals, allowance, events, peakMb } = await play(
    { level: "dungeon", soldiers: npcs, workers },
    seconds,
  );
  const warm = tickMs.slice(WARM_UP_SECONDS * TICK_RATE);
  const rates = {
    plans: totals.plans,
    reviews: totals.reviews,
    shots: events.shot,
    deaths: events.died,
    "items taken": events.pickedUp,
    trades: events.traded,
  };
  printTable(
    "Each simulated second",
    ["", "count"],
    Object.entries(rates).map(([name, count = 0]) => [name, figure(count / seconds)]),
  );
  printTable(
    "Mean ms a tick, by system",
    ["", "ms"],
    Object.entries(systemMs).flatMap(([name, ms]) => (ms < SMALLEST_SHOWN_MS ? [] : [[name, ms.toFixed(2)]])),
  );
  return [
    target(`${figure(npcs)} soldiers, p50`, median(warm), "under", 1000 / TICK_RATE, " ms"),
    target(`${figure(npcs)} soldiers, p99`, percentile(warm, 0.99), "under", 1000 / TICK_RATE, " ms"),
    target("longest wait of a combat goal", totals.longestCombatGoalWait / TICK_RATE, "at most", 0.3, " s"),
    target("longest wait of any plan in combat", totals.longestCombatWait / TICK_RATE, "at most", 0.3, " s"),
    target("longest wait of any plan", totals.longestWait / TICK_RATE, "at most", 1, " s"),
    [`work a tick, of ${figure(allowance)} allowed`, figure((totals.work + totals.reviewWork) / tickMs.length)],
    ["the share of it in reviews", figure((100 * totals.reviewWork) / (totals.work + totals.reviewWork), "%")],
    ["the share of it beyond the budget", figure((100 * totals.overdueWork) / (totals.work + totals.reviewWork), "%")],
    ["peak resident memory", figure(peakMb, " MB")],
  ];
}
