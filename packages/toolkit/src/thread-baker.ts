/** An entry point of its own, so that `createSimulation` can bake without the rest of this package. */

import { existsSync } from "node:fs";
import { type Baker, MeshError, offerBaker } from "@populace/maps";
import { cached } from "./baking/bake-cache.js";
import { BakeThread, WORKER_FILE } from "./baking/bake-thread.js";
import type { Arrays, Job } from "./baking/job.js";

/** The thread is kept for this long, for the next mesh of a world or the next world of a folder. */
const IDLE_MS = 2000;

/** Hears several times a second how much of a bake is done, and then `undefined`. */
export type BakeWatcher = (share: number | undefined) => void;

let thread: BakeThread | undefined;
let idle: NodeJS.Timeout | undefined;
let watcher: BakeWatcher | undefined;

export function watchBaking(listener: BakeWatcher): void {
  watcher = listener;
}

function closeThread(): void {
  thread?.close();
  thread = undefined;
}

function runInThread(job: Job): Arrays {
  clearTimeout(idle);
  thread ??= new BakeThread();
  const answer = thread.run(job, (share) => watcher?.(share));
  watcher?.(undefined);
  idle = setTimeout(closeThread, IDLE_MS).unref();
  if ("arrays" in answer) return answer.arrays;
  if (answer.isFatal) closeThread();
  throw new MeshError(answer.message, answer.hint);
}

function call<T>(method: keyof Baker, ...args: unknown[]): T {
  const job = { method, args };
  return cached(job, () => runInThread(job)) as T;
}

const baker: Baker = {
  readGltf: (gltf) => call("readGltf", gltf),
  bake: (level, settings) => call("bake", level, settings),
};

/** Has meshes baked on a worker thread and cached, unless there is a baker, or this code was bundled without the worker. */
export function bakeInThread(): void {
  if (existsSync(WORKER_FILE)) offerBaker(baker);
}
