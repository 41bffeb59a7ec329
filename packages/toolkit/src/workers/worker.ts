import { type MessagePort, parentPort, workerData } from "node:worker_threads";
import { kernels } from "@populace/simulation";
import { FIRST_BUSY, NEXT_JOB, pack, unpack, type WorkerMessage, work } from "./batch.js";

const port: MessagePort = workerData.port;
const busy: number = FIRST_BUSY + workerData.index;
const own = new Map(kernels.map((factory) => [factory.name, factory.create()]));

port.on("message", (message: WorkerMessage) => {
  const kernel = own.get(message.kernel);
  if (!kernel) return;
  if (message.type === "share") {
    kernel.share(message.shared);
    return;
  }
  const { counters } = message;
  if (Atomics.load(counters, NEXT_JOB) >= message.inputs[0]) return;
  const inputs = unpack(message.inputs);
  Atomics.store(counters, busy, 1);
  const { jobs, outputs } = work(kernel, inputs, counters);
  if (jobs.length > 0) {
    const packed = pack(outputs);
    port.postMessage({ jobs, packed }, [packed.buffer]);
  }
  Atomics.store(counters, busy, 0);
  Atomics.notify(counters, busy);
});

parentPort?.postMessage("ready");
