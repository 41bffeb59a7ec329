import { closeSync, openSync, writeFileSync } from "node:fs";
import { createHistogram } from "node:perf_hooks";
import { Overlaps } from "@populace/core";
import type { Simulation } from "@populace/simulation";
import { orFail, printDiagnostics } from "@populace/toolkit";
import { counted, print, printJson } from "./output.js";
import { table } from "./plain-text.js";
import { Progress } from "./progress.js";

export type TickTimes = Readonly<Record<"p50" | "p99" | "max", number>>;

/** The first ticks of a run measure the JIT compiler more than the world. */
const WARM_UP_SECONDS = 2;
const MAX_ENTITIES_LISTED = 40;

/** Calls `step` up to `ticks` times, or until it returns false, and times the calls. Events go to the file `trace`. */
export function runFast(simulation: Simulation, ticks: number, step: () => boolean, trace?: string): TickTimes {
  const { world } = simulation;
  const progress = new Progress();
  const failure = `cannot write the trace to ${trace}`;
  const traceFile = trace === undefined ? undefined : orFail(failure, () => openSync(trace, "w"));
  const lines: string[] = [];
  const stopTracing = traceFile && world.events.listen((event) => lines.push(`${JSON.stringify(event)}\n`));
  simulation.onProblem((problem) => {
    progress.clear();
    printDiagnostics([problem]);
  });
  const warmUp = ticks > world.ticks(WARM_UP_SECONDS) ? world.ticks(WARM_UP_SECONDS) : 0;
  const nanoseconds = createHistogram();
  const inSeconds = (count: number): string => (count * world.dt).toFixed(1);
  try {
    for (let done = 0, goesOn = true; done < ticks && goesOn; done++) {
      const start = performance.now();
      goesOn = step();
      if (done >= warmUp) nanoseconds.record(Math.max(1, Math.round((performance.now() - start) * 1e6)));
      if (traceFile && lines.length > 0) orFail(failure, () => writeFileSync(traceFile, lines.splice(0).join("")));
      progress.update(() => `${inSeconds(done)} of ${inSeconds(ticks)} s (${Math.floor((100 * done) / ticks)}%)`);
    }
  } finally {
    progress.clear();
    if (stopTracing) stopTracing();
    if (traceFile) closeSync(traceFile);
  }
  const ms = (percentile: number): number => Math.round(nanoseconds.percentile(percentile) / 100) / 1e4;
  return { p50: ms(50), p99: ms(99), max: ms(100) };
}

/** Prints the world's state at the end of a run. `more` is added to the JSON form. */
export function printOutcome(simulation: Simulation, tickMs: TickTimes, json = false, more = {}): Promise<void> {
  const [tick, hash, entities] = [simulation.world.tick, simulation.hash(), simulation.summary()];
  if (json) return printJson({ tick, hash, tickMs, entities, ...more });
  const axes = simulation.world.use(Overlaps).hasHeights ? (["x", "y", "z"] as const) : (["x", "y"] as const);
  const rows = entities
    .slice(0, MAX_ENTITIES_LISTED)
    .map(({ id, name, proto, health, task, ...at }) =>
      [id, name, proto, ...axes.map((axis) => at[axis].toFixed(2)), health && +health.toFixed(1), task].map(
        (cell) => `${cell ?? "-"}`,
      ),
    );
  const unlisted = entities.length - rows.length;
  const lines = [
    ...(rows.length > 0 ? [table([["id", "name", "proto", ...axes, "health", "task"], ...rows])] : []),
    ...(unlisted > 0 ? [`and ${unlisted} more, which --json lists`] : []),
    `tick ${tick}, ${counted(entities.length, "entity", "entities")}, hash ${hash}`,
    `a tick took ${tickMs.p50.toFixed(3)} ms (p99 ${tickMs.p99.toFixed(3)}, longest ${tickMs.max.toFixed(3)})`,
  ];
  return print(lines.join("\n"));
}
