import { type MessagePort, parentPort, workerData } from "node:worker_threads";
import { kernels } from "@populace/simulation";
import { FIRST_BUSY, NEXT_JOB, type Order, pack, unpack, work } from "./batch.js";

const port: MessagePort = workerData.port;
const busy: number = FIRST_BUSY + workerData.place;
const own = new Map(kernels.map((factory) => [factory.name, factory.create()]));

port.on("message", (order: Order) => {
  const kernel = own.get(order.kernel);
  if (!kernel) return;
  if (order.type === "share") {
    kernel.share(order.shared);
    return;
  }
  const { counters } = order;
  if (Atomics.load(counters, NEXT_JOB) >= order.inputs[0]) return;
  const inputs = unpack(order.inputs);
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
