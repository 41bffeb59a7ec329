import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { openWorld, type Simulation, saveWorld } from "@populace/toolkit";
import { Command } from "commander";
import { wholeNumber } from "../harness/arguments.js";
import { FloorPlan } from "../harness/floor-plan.js";
import { openGenerated, TICK_RATE } from "../harness/generated-world.js";
import { figure, printTable, printTargets, progress, target } from "../harness/report.js";
import { median } from "../harness/statistics.js";
import { demand } from "../harness/wrong-answer.js";
import { battle } from "../tick/scenes.js";

const WARM_UP_SECONDS = 10;

export const savesCommand: Command = new Command("saves")
  .description("how long saving a world in battle holds its tick")
  .option("--npcs <n>", "in the world", wholeNumber(10, 200_000), 20_000)
  .option("--rounds <n>", "saves, a second of the world's time apart", wholeNumber(1, 100), 9)
  .action(run);

interface Timing {
  /** The snapshot, which is all that must fall between two ticks. */
  readonly snapshotMs: number;
  /** The longest that the event loop went without a turn, at any time in the save. */
  readonly heldMs: number;
  readonly totalMs: number;
  readonly bytes: number;
}

async function timeSave(simulation: Simulation, path: string): Promise<Timing> {
  const start = performance.now();
  let [last, heldMs, isDone] = [start, 0, false];
  const turn = (): void => {
    heldMs = Math.max(heldMs, performance.now() - last);
    last = performance.now();
    if (!isDone) setImmediate(turn);
  };
  setImmediate(turn);
  const saving = saveWorld(simulation, path);
  const snapshotMs = performance.now() - start;
  const { bytes } = await saving;
  isDone = true;
  return { snapshotMs, heldMs, totalMs: performance.now() - start, bytes };
}

/** Returns each tick's milliseconds. */
function play(simulation: Simulation, seconds: number): number[] {
  return Array.from({ length: seconds * TICK_RATE }, () => {
    const start = performance.now();
    simulation.step();
    return performance.now() - start;
  });
}

async function run({ npcs, rounds }: { npcs: number; rounds: number }): Promise<void> {
  const { side, cast } = battle(npcs);
  const simulation = await openGenerated({
    plan: FloorPlan.pillared(side),
    spawn: Object.entries(cast).map(([proto, count]) => ({ proto, count, in: [0, 0, side, side] })),
    prototypes: readFileSync(new URL("../tick/cast.yml", import.meta.url), "utf8"),
    workers: 0,
  });
  const folder = mkdtempSync(join(tmpdir(), "populace-bench-"));
  const path = join(folder, "world.save");
  try {
    const timings: Timing[] = [];
    const tickMs: number[] = [];
    play(simulation, WARM_UP_SECONDS);
    for (let round = 0; round < rounds; round++) {
      progress(`save ${round + 1} of ${rounds}`);
      tickMs.push(...play(simulation, 1));
      timings.push(await timeSave(simulation, path));
    }
    const start = performance.now();
    const { simulation: opened } = await openWorld(path, { workers: 0 });
    const openMs = performance.now() - start;
    for (const each of [simulation, opened]) play(each, 2);
    demand(opened.hash() === simulation.hash(), "the world that was opened has gone another way");

    const all = (field: keyof Timing): number[] => timings.map((timing) => timing[field]);
    const row = (what: string, field: keyof Timing): string[] => [
      what,
      ...[median(all(field)), Math.max(...all(field))].map((ms) => figure(ms, " ms")),
    ];
    printTable(
      `Saving ${figure(npcs)} NPCs`,
      ["", "median", "worst"],
      [
        ["a tick, on one thread", ...[median(tickMs), Math.max(...tickMs)].map((ms) => figure(ms, " ms"))],
        row("the snapshot", "snapshotMs"),
        row("longest hold of the event loop", "heldMs"),
        row("until it is on disk", "totalMs"),
        ["opening it", figure(openMs, " ms")],
        ["the file", figure(median(all("bytes")) / 1e6, " MB")],
      ],
    );
    printTargets([
      target("the tick is held for, in ticks' time", median(all("heldMs")) / median(tickMs), "at most", 1, "×"),
      target("the tick is held for, at worst", Math.max(...all("heldMs")), "under", 100, " ms"),
    ]);
  } finally {
    rmSync(folder, { recursive: true });
  }
}
