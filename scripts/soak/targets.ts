import { printTargets, type Row } from "../bench/harness/report.js";
import { demand } from "../bench/harness/wrong-answer.js";

/** Prints the targets, and then throws if any is missed. */
export function demandTargets(targets: readonly Row[]): void {
  printTargets(targets);
  const missed = targets.filter((row) => row.at(-1) !== "met");
  demand(missed.length === 0, missed.map(([what, value, bound]) => `${what} is ${value}, not ${bound}`).join("; "));
}
