import { Command } from "commander";
import { wholeNumber } from "../harness/arguments.js";
import { Contestant } from "../harness/contestant.js";
import { TICK_RATE } from "../harness/generated-world.js";
import { figure, printTable, printTargets, type Row, target } from "../harness/report.js";
import { interleave, Turn } from "../harness/rounds.js";
import { mean, median, percentile } from "../harness/statistics.js";
import { demand } from "../harness/wrong-answer.js";
import type * as Detour from "./detour.js";
import { FEWEST_AGENTS, type Stretch } from "./trip.js";
import type * as Walkers from "./walkers.js";

const TICKS_A_ROUND = TICK_RATE;

interface Options {
  readonly agents: number;
  readonly workers: number;
  readonly rounds: number;
  readonly peer: boolean;
}

interface Summary {
  readonly ms: number;
  readonly progress: number;
  readonly overlapPercent: number;
  readonly inWallsPercent: number;
  readonly row: Row;
}

export const crowdCommand: Command = new Command("crowd")
  .description("a crowd's step, against DetourCrowd")
  .option("--agents <n>", "how many", wholeNumber(FEWEST_AGENTS, 30_000), 5000)
  .option("--workers <n>", "our worker threads", wholeNumber(0, 64), 0)
  .option("--rounds <n>", "rounds of one simulated second", wholeNumber(1, 1000), 8)
  .action(run);

async function run({ agents, workers, rounds, peer }: Options): Promise<void> {
  const walkers = await Contestant.enter<typeof Walkers>("Populace", new URL("./walkers.ts", import.meta.url), {
    agents,
    workers,
  });
  const detour = peer
    ? await Contestant.enter<typeof Detour>("DetourCrowd", new URL("./detour.ts", import.meta.url), { agents })
    : undefined;
  const ourTurn = new Turn(() => walkers.call("walk", TICKS_A_ROUND));
  const peerTurn = detour && new Turn(() => detour.call("walk", TICKS_A_ROUND));
  await interleave("crowd", rounds, [ourTurn, peerTurn]);

  const ours = summarize("Populace, whole tick", agents, ourTurn.results);
  const theirs = peerTurn && summarize("DetourCrowd", agents, peerTurn.results);
  printTable(
    `${figure(agents)} agents among pillars; workers: ${workers}`,
    ["", "p50 ms", "p99 ms", "agent steps/s", "progress m/s", "overlapping", "in walls"],
    theirs ? [ours.row, theirs.row] : [ours.row],
  );
  printTargets([
    ...(theirs
      ? [
          target("speed against DetourCrowd", theirs.ms / ours.ms, "at least", 10, "×"),
          target("progress against DetourCrowd", (100 * ours.progress) / theirs.progress, "at least", 90, "%"),
        ]
      : []),
    target("overlapping", ours.overlapPercent, "under", 0.5, "%"),
    target("in walls", ours.inWallsPercent, "at most", 0, "%"),
  ]);
  demand(ours.inWallsPercent === 0, "a body was inside a wall");
}

function summarize(name: string, agents: number, stretches: readonly Stretch[]): Summary {
  const tickMs = stretches.flatMap((stretch) => stretch.tickMs);
  const ms = median(tickMs);
  const progress = mean(stretches.map((stretch) => stretch.progress));
  const overlapPercent = 100 * mean(stretches.map((stretch) => stretch.overlapping));
  const inWallsPercent = 100 * mean(stretches.map((stretch) => stretch.inWalls));
  demand(progress > 0, `${name} came no nearer to its goals`);
  const figures = [ms, percentile(tickMs, 0.99), (agents / ms) * 1000, progress].map((value) => figure(value));
  const row = [name, ...figures, figure(overlapPercent, "%"), figure(inWallsPercent, "%")];
  return { ms, progress, overlapPercent, inWallsPercent, row };
}
