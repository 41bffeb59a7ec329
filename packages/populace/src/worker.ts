import { type MessagePort, parentPort, workerData } from "node:worker_threads";
import { kernels } from "@populace/simulation";
import { JOBS_DELIVERED, type Order, pack, unpack, work } from "./batch.js";

const port: MessagePort = workerData.port;
const own = new Map(kernels.map((factory) => [factory.name, factory.create()]));

port.on("message", (order: Order) => {
  const kernel = own.get(order.kernel);
  if (!kernel) return;
  if (order.type === "share") {
    kernel.share(order.shared);
    return;
  }
  const { jobs, outputs } = work(kernel, unpack(order.inputs), order.counters);
  if (jobs.length === 0) return;
  const packed = pack(outputs);
  port.postMessage({ jobs, packed }, [packed.buffer]);
  Atomics.add(order.counters, JOBS_DELIVERED, jobs.length);
  Atomics.notify(order.counters, JOBS_DELIVERED);
});

parentPort?.postMessage("ready");
