import { TICK_RATE } from "../../bench/harness/generated-world.js";
import { figure, printTable, target } from "../../bench/harness/report.js";
import { median } from "../../bench/harness/statistics.js";
import type { Readings } from "../server-process.js";
import { demandTargets } from "../targets.js";
import type { Crowd } from "./crowd.js";

const MEGABYTE = 2 ** 20;
const MIN_RATE = 0.99 * TICK_RATE;
const MIN_ROUND_RATE = 0.95 * TICK_RATE;
const MAX_GROWTH_PERCENT = 10;

/** A stretch of running, timed on the clients' side, and the audit after it. */
export interface Round {
  readonly seconds: number;
  readonly ticks: number;
  readonly compared: number;
}

/** Of the resident memory, apart from the rewind history, which is meant to grow up to its bound. */
function megabytesIn(samples: readonly Readings[], from: number, to: number): number {
  const part = samples.slice(Math.floor(from * samples.length), Math.ceil(to * samples.length));
  const besidesRewind = (sample: Readings): number =>
    Number(sample.get("process_resident_memory_bytes")) - Number(sample.get("populace_rewind_bytes"));
  return median(part.map(besidesRewind)) / MEGABYTE;
}

/** Prints the figures, and then throws if any is out of bounds. */
export function judge(title: string, rounds: readonly Round[], samples: readonly Readings[], { tally }: Crowd): void {
  const total = (field: keyof Round): number => rounds.reduce((sum, round) => sum + round[field], 0);
  const last = (name: string): number => samples.at(-1)?.get(name) ?? Number.NaN;
  const meanMs = (name: string): string => figure((1000 * last(`${name}_sum`)) / last(`${name}_count`), " ms");
  const [early, late] = [megabytesIn(samples, 0.3, 0.5), megabytesIn(samples, 0.8, 1)];
  const cpuSeconds = last("process_cpu_seconds_total");
  const sent = last('populace_message_bytes_total{direction="out"}') / MEGABYTE / total("seconds");
  printTable(
    title,
    ["", ""],
    [
      ["mean tick", meanMs("populace_tick_seconds")],
      ["mean sending of a tick", meanMs("populace_publish_seconds")],
      ["sendings a second", figure(last("populace_publish_seconds_count") / total("seconds"))],
      ["processor time a tick, on all threads", figure((1000 * cpuSeconds) / total("ticks"), " ms")],
      ["ticks overrun; dropped", `${last("populace_tick_overruns_total")}; ${last("populace_ticks_dropped_total")}`],
      ["sent", figure(sent, " MB/s")],
      ["memory besides rewind, early; late", `${figure(early)}; ${figure(late, " MB")}`],
      ["rewind history", figure(last("populace_rewind_bytes") / MEGABYTE, " MB")],
      ["stalls; of those, cut short by the server", `${tally.stalls}; ${last("populace_slow_readers_total")}`],
      ["dropped connections", `${tally.drops}`],
      ["malformed frames", `${tally.malformed}`],
      ["players' commands; bodies", `${tally.deeds}; ${last('populace_events_total{type="joined"}')}`],
      ["audits; mirrored entities found equal", `${rounds.length}; ${figure(total("compared"))}`],
    ],
  );
  const slowest = Math.min(...rounds.map(({ ticks, seconds }) => ticks / seconds));
  demandTargets([
    target("ticks a second", total("ticks") / total("seconds"), "at least", MIN_RATE),
    target("in the slowest round", slowest, "at least", MIN_ROUND_RATE),
    target("growth of memory", 100 * (late / early - 1), "at most", MAX_GROWTH_PERCENT, "%"),
    target("faults of the rarest kind", Math.min(tally.stalls, tally.drops, tally.malformed), "at least", 1),
  ]);
}
