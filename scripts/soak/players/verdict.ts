import { TICK_RATE } from "../../bench/harness/generated-world.js";
import { figure, printTable, target } from "../../bench/harness/report.js";
import { mean, percentile, sum } from "../../bench/harness/statistics.js";
import { demandTargets } from "../targets.js";
import type { Findings } from "./audit.js";
import type { Player } from "./player.js";

const MIN_RATE = 0.99 * TICK_RATE;
/** A server that is behind keeps time by sending several ticks as one delta, so ticks alone would not show it. */
const MIN_UPDATE_RATE = 0.95 * TICK_RATE;

/** A stretch of running, timed on the players' side. */
export interface Round {
  readonly seconds: number;
  readonly ticks: number;
  /** The mean over players of the deltas that showed a new tick. */
  readonly updates: number;
  readonly playersCpuSeconds: number;
  readonly machineCpuSeconds: number;
  /** Of one of the server's counters. */
  growthOf(metric: string): number;
}

/** Prints the figures, and then throws if any is out of bounds. */
export function judge(
  title: string,
  rounds: readonly Round[],
  players: readonly Player[],
  { checked }: Findings,
): void {
  const total = (field: Exclude<keyof Round, "growthOf">): number => sum(rounds.map((round) => round[field]));
  const growth = (metric: string): number => sum(rounds.map((round) => round.growthOf(metric)));
  const meanMs = (name: string): string => figure((1000 * growth(`${name}_sum`)) / growth(`${name}_count`), " ms");
  const msATick = (seconds: number): string => figure((1000 * seconds) / total("ticks"), " ms");
  const sent = growth('populace_message_bytes_total{direction="out"}') / total("seconds") / players.length;
  const others = total("machineCpuSeconds") - total("playersCpuSeconds") - growth("process_cpu_seconds_total");
  const roundTrips = players.flatMap((player) => player.roundTrips);
  const zaps = sum(players.map((player) => player.zaps));
  printTable(
    title,
    ["", ""],
    [
      ["mean tick", meanMs("populace_tick_seconds")],
      ["mean sending of a tick", meanMs("populace_publish_seconds")],
      ["server's processor time a tick, on all threads", msATick(growth("process_cpu_seconds_total"))],
      ["players' and audit's processor time a tick", msATick(total("playersCpuSeconds"))],
      ["other programs' processor time a tick", msATick(Math.max(0, others))],
      ["entities that a player holds", figure(mean(players.map(({ client }) => client.mirror.entities.size)))],
      ["sent to a player", figure(sent / 1000, " kB/s")],
      ["messages from players", figure(growth('populace_messages_total{direction="in"}') / total("seconds"), "/s")],
      ["reply to a spell: median; p99", [0.5, 0.99].map((at) => figure(percentile(roundTrips, at), " ms")).join("; ")],
      ["spells cast; players' new bodies", `${zaps}; ${growth('populace_events_total{type="joined"}')}`],
      ["checked: things told of; in range but withheld", `${figure(checked.sightings)}; ${figure(checked.hidden)}`],
      ["checked: events; projectiles", `${figure(checked.events)}; ${figure(checked.projectiles)}`],
      ["checked: components; replies", `${figure(checked.fields)}; ${figure(checked.replies)}`],
    ],
  );
  demandTargets([
    target("ticks a second", total("ticks") / total("seconds"), "at least", MIN_RATE),
    target("deltas a second to a player", total("updates") / total("seconds"), "at least", MIN_UPDATE_RATE),
    target("checks of the rarest kind", Math.min(zaps, ...Object.values(checked)), "at least", 1),
  ]);
}
