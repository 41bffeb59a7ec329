import { figure, type Row, target } from "../harness/report.js";
import { mean } from "../harness/statistics.js";
import { demand } from "../harness/wrong-answer.js";
import type { Showing } from "./showing.js";

const CORES = [2, 8, 16];

/** Compares one scene with workers and without. `hash` is that of the first, which has finished. */
export async function coreTargets(title: string, first: Showing, twin: Showing, hash: string): Promise<Row[]> {
  const other = await twin.stage.call("finish");
  demand(
    other.hash === hash,
    `the state hash is ${hash} for ${first.stage.name}, and ${other.hash} for ${twin.stage.name}`,
  );
  const [alone, helped] = first.workers === 0 ? [first, twin] : [twin, first];
  const serial = 1 - mean(alone.results.map(({ batchMs }) => batchMs)) / mean(alone.tickMs);
  const gains = CORES.map((cores) => figure(1 / (serial + (1 - serial) / cores), "×"));
  return [
    target(`${title}, gain in p50 from the workers, with equal hashes`, alone.p50 / helped.p50, "at least", 1.5, "×"),
    [`${title}, serial share of the tick`, figure(100 * serial, "%")],
    [`${title}, gain by Amdahl's law on ${CORES.join(", ")} cores`, gains.join(", ")],
  ];
}
