import { MetricSet, type Site } from "@populace/server";
import type { WorldReport } from "./worlds/world-report.js";

interface NodeStatus {
  readonly redis: boolean;
  readonly isLeaving: boolean;
  readonly worlds: readonly WorldReport[];
  /** The worlds that this node cannot open, and no other runs. */
  readonly offline: readonly string[];
  readonly storeFailures: number;
}

/** A node that runs worlds passes its health probe whatever else is wrong, as a restart would only interrupt them. */
function statusOf({ redis, isLeaving, worlds, offline }: NodeStatus): string {
  if (isLeaving) return "leaving";
  if (offline.length > 0 && worlds.every(({ state }) => state === "opening")) return "failed";
  if (!redis || worlds.some(({ isStoreFailing }) => isStoreFailing)) return "notSaving";
  return offline.length > 0 ? "degraded" : "ok";
}

/** A node's own `/healthz` and `/metrics`. */
export function nodeSite(read: () => NodeStatus): Site {
  const metrics = new MetricSet();
  const byWorld = (field: "npcs" | "clients" | "load" | "unsaved") => (): Record<string, number> =>
    Object.fromEntries(read().worlds.map((report) => [report.world, report[field]]));
  const offline = (): Record<string, number> => Object.fromEntries(read().offline.map((world) => [world, 1]));
  const failures = (): number => read().storeFailures;
  metrics.define("redis_up", "1 while Redis answers", () => +read().redis);
  metrics.define("world_offline", "1 for each world that this node cannot open, and no other runs", offline, "world");
  metrics.define("world_save_failures_total", "Checkpoints and renewals of leases that Redis has refused", failures);
  metrics.define("world_npcs", "NPCs in each world on this node", byWorld("npcs"), "world");
  metrics.define("world_clients", "Its clients", byWorld("clients"), "world");
  metrics.define("world_load", "The share of one core that its ticks need", byWorld("load"), "world");
  metrics.define("world_unsaved_seconds", "How much of its run a crash would lose", byWorld("unsaved"), "world");
  return {
    roams: true,
    health() {
      const { redis, worlds, offline } = read();
      const unsaved = worlds.filter(({ isStoreFailing }) => isStoreFailing).length;
      return { status: statusOf(read()), redis, worlds: worlds.length, unsaved, offline: offline.length };
    },
    metrics,
  };
}
