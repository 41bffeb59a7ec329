import type { Site } from "@populace/server";
import { collectDefaultMetrics, Gauge, Registry } from "prom-client";
import type { WorldReport } from "./directory.js";

interface Condition {
  readonly redis: boolean;
  readonly isLeaving: boolean;
  readonly worlds: readonly WorldReport[];
}

const BY_WORLD = {
  npcs: ["populace_world_npcs", "NPCs in each world on this node"],
  clients: ["populace_world_clients", "Its clients"],
  load: ["populace_world_load", "The share of one core that its ticks need"],
  unsaved: ["populace_world_unsaved_seconds", "How much of its run a crash would lose"],
} as const;

/** A node's own `/healthz` and `/metrics`. It is healthy without Redis, as a restart then would lose what it runs. */
export function nodeSite(look: () => Condition): Site {
  let registry: Registry | undefined;
  return {
    roams: true,
    health() {
      const { redis, isLeaving, worlds } = look();
      return { status: isLeaving ? "leaving" : "ok", redis, worlds: worlds.length };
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
  for (const [field, [name, help]] of Object.entries(BY_WORLD)) {
    define(name, help, ["world"], (gauge) => {
      gauge.reset();
      for (const report of look().worlds) gauge.set({ world: report.world }, report[field as keyof typeof BY_WORLD]);
    });
  }
  return registry;
}
