import { execFileSync, spawnSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { fileURLToPath } from "node:url";
import { Command } from "commander";
import { wholeNumber } from "../../bench/harness/arguments.js";
import { printTable, progress } from "../../bench/harness/report.js";
import { demand } from "../../bench/harness/wrong-answer.js";
import { writeLevel } from "./levels.js";
import { MUTATIONS } from "./mutations.js";

const MUTANT = fileURLToPath(new URL("mutant.ts", import.meta.url));
const PROGRAM = fileURLToPath(new URL("../../../apps/cli/dist/bin.js", import.meta.url));

export const mutationsCommand: Command = new Command("mutations")
  .description("takes each rule of fighting out of the engine in turn: `populace probe` must find the fault")
  .option("--levels <n>", "the most generated levels to try for each", wholeNumber(1, 1000), 20)
  .action(({ levels }: { levels: number }) => {
    const folder = mkdtempSync(join(tmpdir(), "populace-mutations-"));
    try {
      const worlds = Array.from({ length: levels }, (_, index) => writeLevel(folder, index + 1));
      const rows = MUTATIONS.map(({ rule, fault, npc, trick }, index) => {
        progress(rule);
        return [rule, fault, npc, trick, ...tryMutation(index, worlds)];
      });
      const heading = ["Without the rule", "fault", "of", "by the trick", "found on", "its test, with the rule"];
      printTable("Mutations", heading, rows);
      const failed = rows.filter((row) => row.at(-1) !== "passes").map(([rule]) => rule);
      demand(failed.length === 0, `the probe does not show the need for: ${failed.join("; ")}`);
    } finally {
      rmSync(folder, { recursive: true });
    }
  });

/** The level on which the fault was found, and how its scenario file fares on the engine as it is. */
function tryMutation(index: number, worlds: readonly string[]): [string, string] {
  const words = [...process.execArgv, MUTANT, String(index), ...worlds];
  const printed = execFileSync(process.execPath, words, { encoding: "utf8" });
  if (printed === "") return ["none", "-"];
  const { world, scenario } = JSON.parse(printed) as { world: string; scenario: string };
  const { status } = spawnSync(process.execPath, [PROGRAM, "test", scenario]);
  return [basename(world, ".yml"), status === 0 ? "passes" : "fails"];
}
