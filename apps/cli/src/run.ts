import { createHistogram } from "node:perf_hooks";
import { type OpenOptions, openWorld } from "@populace/populace";
import type { EntitySummary, Simulation } from "@populace/simulation";
import { counted, Exit, print, printDiagnostics, printJson } from "./output.js";
import { table } from "./plain-text.js";
import { Progress } from "./progress.js";
import { Trace } from "./trace.js";

interface RunOptions extends OpenOptions {
  readonly seconds: number;
  readonly json?: boolean;
  readonly trace?: string;
}

interface Outcome {
  readonly tick: number;
  readonly hash: string;
  readonly tickMs: { readonly p50: number; readonly p99: number; readonly max: number };
  readonly entities: readonly EntitySummary[];
}

/** The first ticks of a run measure the JIT compiler more than the world. */
const WARM_UP_SECONDS = 2;
const MOST_ENTITIES_LISTED = 40;

export async function runCommand(file: string, options: RunOptions): Promise<Exit> {
  const { seed, workers, prototypes } = options;
  const { simulation, warnings } = await openWorld(file, { seed, workers, prototypes });
  let trace: Trace | undefined;
  let outcome: Outcome;
  try {
    printDiagnostics(warnings);
    if (options.trace !== undefined) trace = await Trace.create(options.trace);
    const tickMs = await runFor(simulation, options.seconds, trace);
    outcome = { tick: simulation.world.tick, hash: simulation.hash(), tickMs, entities: simulation.summary() };
  } finally {
    simulation.close();
    await trace?.close();
  }
  await (options.json ? printJson(outcome) : print(describe(outcome)));
  return Exit.Done;
}

async function runFor(simulation: Simulation, seconds: number, trace: Trace | undefined): Promise<Outcome["tickMs"]> {
  const { world } = simulation;
  const progress = new Progress();
  simulation.onProblem((problem) => {
    progress.clear();
    printDiagnostics([problem]);
  });
  if (trace) world.events.listen((event) => trace.add(event));

  const ticks = world.ticks(seconds);
  const warmUp = ticks > world.ticks(WARM_UP_SECONDS) ? world.ticks(WARM_UP_SECONDS) : 0;
  const nanoseconds = createHistogram();
  try {
    for (let done = 0; done < ticks; done++) {
      const start = performance.now();
      simulation.step();
      if (done >= warmUp) nanoseconds.record(Math.max(1, Math.round((performance.now() - start) * 1e6)));
      if (trace?.due) await trace.flush();
      progress.update(() => `${(done * world.dt).toFixed(1)} of ${seconds} s (${Math.floor((100 * done) / ticks)}%)`);
    }
  } finally {
    progress.clear();
  }
  const ms = (percentile: number): number => Math.round(nanoseconds.percentile(percentile) / 100) / 1e4;
  return { p50: ms(50), p99: ms(99), max: ms(100) };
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
