import { workerData } from "node:worker_threads";
import { MeshError } from "@populace/maps";
import { loadBaker } from "@populace/maps/baker";
import { type Answer, type Arrays, type BakeWorkerData, type Job, Signal } from "./job.js";

const { port, signals }: BakeWorkerData = workerData;

async function answer({ method, args }: Job): Promise<Answer> {
  try {
    const work = (await loadBaker())[method] as (...args: unknown[]) => unknown;
    const onProgress = (share: number): number => Atomics.store(signals, Signal.Thousandths, 1000 * share);
    return { arrays: work(...args, onProgress) as Arrays };
  } catch (error) {
    if (error instanceof MeshError) return { message: error.message, hint: error.hint, isFatal: false };
    return { message: `the baker failed: ${String(error)}`, isFatal: true };
  }
}

port.on("message", async (job: Job) => {
  port.postMessage(await answer(job));
  Atomics.store(signals, Signal.IsAnswered, 1);
  Atomics.notify(signals, Signal.IsAnswered);
});
