// The thread of a `BackgroundRenewer`. It does nothing while the main thread's heartbeats come on time.
import { setTimeout as sleep } from "node:timers/promises";
import { parentPort, workerData } from "node:worker_threads";
import { redisClient } from "../redis/connection.js";
import { BEAT_MS } from "../settings.js";
import type { Heartbeat } from "./background-renewer.js";
import { extend } from "./lease.js";

// The main thread logs Redis's errors.
const redis = redisClient(workerData).on("error", () => undefined);
let last: Heartbeat = { leases: [], limitMs: 0 };
let heardAt = 0;

parentPort?.on("message", (heartbeat: Heartbeat) => {
  last = heartbeat;
  heardAt = performance.now();
});
parentPort?.postMessage("ready");

for (;;) {
  await sleep(BEAT_MS);
  const silentMs = performance.now() - heardAt;
  if (silentMs > 2 * BEAT_MS && silentMs < last.limitMs)
    await Promise.allSettled(last.leases.map((lease) => extend(redis, lease)));
}
