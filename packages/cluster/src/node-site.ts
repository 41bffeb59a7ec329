import type { Site } from "@populace/server";
import { Counter, collectDefaultMetrics, Gauge, Registry } from "prom-client";
import type { WorldReport } from "./directory.js";

interface Condition {
  readonly redis: boolean;
  readonly isLeaving: boolean;
  readonly worlds: readonly WorldReport[];
  /** Those that this node cannot open, and no other runs. */
  readonly offline: readonly string[];
  readonly storeFailures: number;
}

const BY_WORLD = {
  npcs: ["populace_world_npcs", "NPCs in each world on this node"],
  clients: ["populace_world_clients", "Its clients"],
  load: ["populace_world_load", "The share of one core that its ticks need"],
  unsaved: ["populace_world_unsaved_seconds", "How much of its run a crash would lose"],
} as const;

/** A node that runs worlds passes its probe, whatever else is wrong: a restart would only lose or interrupt those. */
function statusOf({ redis, isLeaving, worlds, offline }: Condition): string {
  if (isLeaving) return "leaving";
  if (offline.length > 0 && worlds.every(({ state }) => state === "opening")) return "failed";
  if (!redis || worlds.some(({ isStoreFailing }) => isStoreFailing)) return "notSaving";
  return offline.length > 0 ? "degraded" : "ok";
}

/** A node's own `/healthz` and `/metrics`. */
export function nodeSite(look: () => Condition): Site {
  let registry: Registry | undefined;
  return {
    roams: true,
    health() {
      const condition = look();
      const { redis, worlds, offline } = condition;
      const unsaved = worlds.filter(({ isStoreFailing }) => isStoreFailing).length;
      return { status: statusOf(condition), redis, worlds: worlds.length, unsaved, offline: offline.length };
    },
    metrics: {
      contentType: Registry.PROMETHEUS_CONTENT_TYPE,
      text() {
        registry ??= gauges(look);
        return registry.metrics();
      },
    },
  };
}

function gauges(look: () => Condition): Registry {
  const registry = new Registry();
  const define = (name: string, help: string, labelNames: string[], fill: (gauge: Gauge) => void): void => {
    const gauge: Gauge = new Gauge({ name, help, labelNames, registers: [registry], collect: () => fill(gauge) });
  };
  collectDefaultMetrics({ register: registry });
  define("populace_redis_up", "1 while Redis answers", [], (gauge) => gauge.set(+look().redis));
  define(
    "populace_world_offline",
    "1 for each world that this node cannot open, and no other runs",
    ["world"],
    (gauge) => {
      gauge.reset();
      for (const world of look().offline) gauge.set({ world }, 1);
    },
  );
  new Counter({
    name: "populace_world_save_failures_total",
    help: "Checkpoints and renewals of leases that Redis has refused",
    registers: [registry],
    collect() {
      this.reset();
      this.inc(look().storeFailures);
    },
  });
  for (const [field, [name, help]] of Object.entries(BY_WORLD)) {
    define(name, help, ["world"], (gauge) => {
      gauge.reset();
      for (const report of look().worlds) gauge.set({ world: report.world }, report[field as keyof typeof BY_WORLD]);
    });
  }
  return registry;
}
