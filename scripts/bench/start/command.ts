import { execFileSync } from "node:child_process";
import { resolve } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { Command } from "commander";
import { wholeNumber } from "../harness/arguments.js";
import { figure, printTable, printTargets, progress, target } from "../harness/report.js";
import { median } from "../harness/statistics.js";
import { demand } from "../harness/wrong-answer.js";

export const startCommand: Command = new Command("start")
  .description("how long importing the library and the first createSimulation take, in a new process")
  .option("--rounds <n>", "processes for each world", wholeNumber(1, 100), 9)
  .option("--against <folder>", "an installed copy of populace, to take turns with")
  .action(run);

const PHASES = { import: "import", create: "createSimulation", step: "first step" } as const;
type Phase = keyof typeof PHASES;
type Timings = Record<Phase, { readonly wallMs: number; readonly cpuMs: number }>;

const ENTRY = "packages/populace/dist/index.js";
const SAMPLE = fileURLToPath(new URL("sample.mjs", import.meta.url));

const SENTRY = `
- type: htnCompound
  id: KeepWatch
  branches:
    - tasks: [!type:HTNPrimitiveTask { operator: !type:PauseOperator { seconds: 5 } }]
- { type: entity, id: Sentry, parent: Walker, components: [{ type: HTN, rootTask: KeepWatch }] }`;

function worldOf(...protos: string[]): object {
  const rowWith = (tile: string): string => `${".".repeat(16)}${tile}${".".repeat(15)}\n`;
  const tiles = rowWith("#").repeat(31) + rowWith("+");
  return { grids: [{ tiles }], spawn: protos.map((proto) => ({ proto, count: 4, in: [0, 0, 32, 32] })) };
}

/** From the least of the built-in prototypes that must be read to all of them. */
const GAMES: Readonly<Record<string, object>> = {
  "no world": {},
  "own HTN, Wanderers": { world: worldOf("Sentry", "Wanderer"), prototypes: SENTRY },
  "Xenos, Turrets": { world: worldOf("Xeno", "Turret") },
  Grunts: { world: worldOf("Grunt") },
  "all three brains": { world: worldOf("Xeno", "Grunt", "Soldier") },
};

function sample(entry: string, options: object): Timings {
  const output = execFileSync(process.execPath, [SAMPLE, entry, JSON.stringify(options)], { encoding: "utf8" });
  const { timings, runsAsItsSave } = JSON.parse(output);
  demand(runsAsItsSave, "a simulation and its own save have gone different ways");
  return timings;
}

function run({ rounds, against }: { rounds: number; against?: string }): void {
  const copies = [{ name: "This checkout", entry: new URL(`../../../${ENTRY}`, import.meta.url).href }];
  if (against) copies.push({ name: against, entry: pathToFileURL(resolve(against, "dist", ENTRY)).href });
  const games = Object.entries(GAMES);
  const samples = copies.map(() => games.map((): Timings[] => []));
  for (let round = 0; round < rounds; round++) {
    progress(`round ${round + 1} of ${rounds}`);
    for (const [game, [, options]] of games.entries())
      for (const [copy, { entry }] of copies.entries()) samples[copy][game].push(sample(entry, options));
  }

  const phases = Object.keys(PHASES) as Phase[];
  const medianOf = (all: Timings[], phase: Phase, clock: "wallMs" | "cpuMs"): number =>
    median(all.map((timings) => timings[phase][clock]));
  const cell = (all: Timings[], phase: Phase): string =>
    `${figure(medianOf(all, phase, "wallMs"))} (${figure(medianOf(all, phase, "cpuMs"))})`;
  for (const [copy, { name }] of copies.entries()) {
    printTable(
      `${name}: median ms by the clock (and of CPU time, on all threads)`,
      ["", ...Object.values(PHASES)],
      games.map(([title], game) => [title, ...phases.map((phase) => cell(samples[copy][game], phase))]),
    );
  }
  printTargets(
    games.map(([title], game) => target(title, medianOf(samples[0][game], "create", "wallMs"), "under", 100, " ms")),
  );
}
