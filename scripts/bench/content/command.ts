import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { Command } from "commander";
import { wholeNumber } from "../harness/arguments.js";
import { figure, printTable, printTargets, progress, type Row, target } from "../harness/report.js";
import { median, sum } from "../harness/statistics.js";
import { demand } from "../harness/wrong-answer.js";
import { extremes } from "./extremes.js";
import { gameFolder, LAST_MOB } from "./game-folder.js";

const PROGRAM = fileURLToPath(new URL("../../../apps/cli/dist/bin.js", import.meta.url));

/** The mob reaches the dummy only with its inherited brain, faction and `NavSmash`, and a window that still breaks. */
const WORLD = `grids:
  - id: room
    tiles: |
      #######
      #..w..#
      #######
spawn:
  - { proto: ${LAST_MOB}, at: [1.5, 1.5] }
  - { proto: Dummy, name: dummy, at: [5.5, 1.5] }
`;

interface Outcome {
  readonly seconds: number;
  readonly status: number | null;
  readonly stdout: string;
  readonly stderr: string;
}

export const contentCommand: Command = new Command("content")
  .description("loading a whole game's prototypes, and refusing files past the limits, with start-up included")
  .option("--rounds <n>", "runs of each command", wholeNumber(1, 100), 3)
  .action(run);

function run({ rounds }: { rounds: number }): void {
  const scratch = mkdtempSync(join(tmpdir(), "populace-bench-"));
  try {
    printTargets([...timeGame(scratch, rounds), ...timeLimits(scratch, rounds)]);
  } finally {
    rmSync(scratch, { recursive: true });
  }
}

/** The last run's output, and the median time. */
function populace(rounds: number, ...args: string[]): Outcome {
  progress(args.join(" "));
  const runs = Array.from({ length: rounds }, () => {
    const start = performance.now();
    const { status, stdout, stderr } = spawnSync(process.execPath, [PROGRAM, ...args], { encoding: "utf8" });
    return { seconds: (performance.now() - start) / 1000, status, stdout, stderr };
  });
  return { ...runs[rounds - 1], seconds: median(runs.map(({ seconds }) => seconds)) };
}

function timeGame(scratch: string, rounds: number): Row[] {
  const folder = join(scratch, "Prototypes");
  const world = join(scratch, "world.yml");
  const files = gameFolder();
  for (const [path, text] of files) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), text);
  }
  writeFileSync(world, WORLD);

  const outcomes = {
    check: populace(rounds, "check", folder),
    run: populace(rounds, "run", world, "--prototypes", folder, "--seconds", "20", "--workers", "0", "--json"),
  };
  for (const [name, { status, stderr }] of Object.entries(outcomes)) demand(status === 0, `${name} failed: ${stderr}`);
  const entities: { name: string; health: number }[] = JSON.parse(outcomes.run.stdout).entities;
  demand(
    entities.some(({ name, health }) => name === "dummy" && health < 100),
    "the game's mob did not attack",
  );

  const megabytes = sum([...files.values()].map((text) => Buffer.byteLength(text))) / 1e6;
  printTable(
    `A game's folder: ${figure(files.size)} files, ${figure(megabytes)} MB`,
    ["", "time", "warnings"],
    Object.entries(outcomes).map(([name, { seconds, stderr }]) => [
      name,
      figure(seconds, " s"),
      figure(stderr.match(/ warning: /g)?.length ?? 0),
    ]),
  );
  return Object.entries(outcomes).map(([name, { seconds }]) =>
    target(`${name}, whole game`, seconds, "under", 10, " s"),
  );
}

function timeLimits(scratch: string, rounds: number): Row[] {
  const path = join(scratch, "extreme.yml");
  const refusals: number[] = [];
  const rows = extremes.map(({ name, text, refusal }): Row => {
    const written = text();
    writeFileSync(path, written);
    const { seconds, status, stderr } = populace(rounds, "check", path);
    demand(refusal ? status === 1 && stderr.includes(refusal) : status === 0, `${name} gave: ${stderr.slice(0, 500)}`);
    if (refusal) refusals.push(seconds);
    return [name, figure(written.length / 1e6, " MB"), refusal ? "refused" : "loaded", figure(seconds, " s")];
  });
  printTable("check, at the limits", ["", "size", "", "time"], rows);
  return [target("slowest refusal", Math.max(...refusals), "under", 1, " s")];
}
