import { createHistogram } from "node:perf_hooks";
import type { EntitySummary, Simulation } from "@populace/simulation";
import { printDiagnostics } from "./diagnostics.js";
import { counted, print, printJson } from "./output.js";
import { table } from "./plain-text.js";
import { Progress } from "./progress.js";
import { Trace } from "./trace.js";

export interface Outcome {
  readonly tick: number;
  readonly hash: string;
  readonly tickMs: { readonly p50: number; readonly p99: number; readonly max: number };
  readonly entities: readonly EntitySummary[];
}

interface Course {
  /** The most that are run. */
  readonly ticks: number;
  /** Runs one tick, and says whether to go on. */
  step(): boolean;
  /** A file for the events. */
  readonly trace?: string;
}

/** The first ticks of a run measure the JIT compiler more than the world. */
const WARM_UP_SECONDS = 2;
const MOST_ENTITIES_LISTED = 40;

/** Runs ticks back to back, and times them. */
export async function runFast(
  simulation: Simulation,
  { ticks, step, trace: traceFile }: Course,
): Promise<Outcome["tickMs"]> {
  const { world } = simulation;
  const progress = new Progress();
  const trace = traceFile === undefined ? undefined : await Trace.create(traceFile);
  simulation.onProblem((problem) => {
    progress.clear();
    printDiagnostics([problem]);
  });
  const stopTracing = trace && world.events.listen((event) => trace.add(event));
  const warmUp = ticks > world.ticks(WARM_UP_SECONDS) ? world.ticks(WARM_UP_SECONDS) : 0;
  const nanoseconds = createHistogram();
  const inSeconds = (count: number): string => (count * world.dt).toFixed(1);
  try {
    for (let done = 0, goesOn = true; done < ticks && goesOn; done++) {
      const start = performance.now();
      goesOn = step();
      if (done >= warmUp) nanoseconds.record(Math.max(1, Math.round((performance.now() - start) * 1e6)));
      if (trace?.due) await trace.flush();
      progress.update(() => `${inSeconds(done)} of ${inSeconds(ticks)} s (${Math.floor((100 * done) / ticks)}%)`);
    }
  } finally {
    progress.clear();
    stopTracing?.();
    await trace?.close();
  }
  const ms = (percentile: number): number => Math.round(nanoseconds.percentile(percentile) / 100) / 1e4;
  return { p50: ms(50), p99: ms(99), max: ms(100) };
}

export function printOutcome(
  simulation: Simulation,
  tickMs: Outcome["tickMs"],
  json: boolean | undefined,
  more: object = {},
): Promise<void> {
  const outcome = { tick: simulation.world.tick, hash: simulation.hash(), tickMs, entities: simulation.summary() };
  return json ? printJson({ ...outcome, ...more }) : print(describe(outcome));
}

function describe({ tick, hash, tickMs, entities }: Outcome): string {
  const rows = entities
    .slice(0, MOST_ENTITIES_LISTED)
    .map(({ id, name, proto, x, y, health, task }) =>
      [id, name, proto, x.toFixed(2), y.toFixed(2), health && +health.toFixed(1), task].map((cell) => `${cell ?? "-"}`),
    );
  const unlisted = entities.length - rows.length;
  return [
    ...(rows.length > 0 ? [table([["id", "name", "proto", "x", "y", "health", "task"], ...rows])] : []),
    ...(unlisted > 0 ? [`and ${unlisted} more, which --json lists`] : []),
    `tick ${tick}, ${counted(entities.length, "entity", "entities")}, hash ${hash}`,
    `a tick took ${tickMs.p50.toFixed(3)} ms (p99 ${tickMs.p99.toFixed(3)}, longest ${tickMs.max.toFixed(3)})`,
  ].join("\n");
}
