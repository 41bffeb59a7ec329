import { Command } from "commander";
import { wholeNumber } from "../harness/arguments.js";
import { Contestant, dismissAll } from "../harness/contestant.js";
import { figure, printTable, printTargets, type Row, target } from "../harness/report.js";
import { mean, median, percentile } from "../harness/statistics.js";
import { demand } from "../harness/wrong-answer.js";
import { type Arrangement, Host, type Trip } from "./host.js";

const WARM_UP_TICKS = 300;
const TARGET_MS = 2;

const ARRANGEMENTS: readonly Arrangement[] = (["packed", "lists", "JSON"] as const).flatMap((format) => [
  { movement: "server", format },
  { movement: "host", format },
]);

interface Options {
  readonly npcs: number;
  readonly ticks: number;
  readonly workers: number;
}

export const lockstepCommand: Command = new Command("lockstep")
  .description("what a round trip from a host in another process adds to a tick")
  .option("--npcs <n>", "wanderers", wholeNumber(10, 16_000), 1000)
  .option("--ticks <n>", "that are measured", wholeNumber(10, 100_000), 900)
  .option("--workers <n>", "of the server", wholeNumber(0, 64), 0)
  .action(run);

async function measure(name: string, arrangement: Arrangement, options: Options): Promise<[Trip[], tickMs: number[]]> {
  const { npcs, ticks, workers } = options;
  const module = new URL("./server.ts", import.meta.url);
  const server = await Contestant.enter<typeof import("./server.js")>(name, module, { workers });
  const host = await Host.join(await server.call("url"), npcs, arrangement);
  const trips: Trip[] = [];
  for (let tick = 0; tick < WARM_UP_TICKS + ticks; tick++) trips.push(await host.step());
  const tickMs = await server.call("tickMs");
  host.close();
  await dismissAll();
  demand(tickMs.length === trips.length, `${trips.length} steps ran ${tickMs.length} ticks`);
  return [trips.slice(WARM_UP_TICKS), tickMs.slice(WARM_UP_TICKS)];
}

async function run(options: Options): Promise<void> {
  const rows: Row[] = [];
  const targets: Row[] = [];
  for (const arrangement of ARRANGEMENTS) {
    const name = `the ${arrangement.movement} moves them, ${arrangement.format}`;
    const [trips, tickMs] = await measure(name, arrangement, options);
    const over = trips.map(({ ms }, index) => ms - tickMs[index]);
    const moved = mean(trips.map((trip) => trip.moved));
    demand(moved > options.npcs / 2, `only ${figure(moved)} moved in a tick`);
    const times = [median(trips.map(({ ms }) => ms)), median(tickMs), median(over), percentile(over, 0.99)];
    const kilobytes = mean(trips.map(({ bytes }) => bytes)) / 1000;
    rows.push([name, ...times.map((ms) => figure(ms, " ms")), figure(moved), figure(kilobytes, " kB")]);
    if (arrangement.format !== "JSON") targets.push(target(name, median(over), "under", TARGET_MS, " ms"));
  }
  const head = ["", "round trip", "tick", "over the tick", "its p99", "moves", "report"];
  printTable(`Lockstep with ${figure(options.npcs)} NPCs: medians of ${figure(options.ticks)} ticks`, head, rows);
  printTargets(targets);
}
