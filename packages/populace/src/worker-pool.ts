import { once } from "node:events";
import { MessageChannel, type MessagePort, receiveMessageOnPort, Worker } from "node:worker_threads";
import type { JobRunner, Kernel, KernelFactory } from "@populace/core";
import { JOBS_DELIVERED, type Order, pack, unpack, work } from "./batch.js";

const MOST_WORKERS = 64;
/** Workers that deliver nothing for this long are taken to have died. */
const SILENCE_MS = 10_000;

interface Member {
  readonly worker: Worker;
  readonly port: MessagePort;
}

/**
 * Runs jobs on worker threads and the calling thread together, and returns when all are done, with no turn of the
 * event loop. Jobs are claimed one by one, so a worker that is slow to wake holds nothing up.
 */
export class WorkerPool implements JobRunner {
  readonly totals = { jobs: 0, onWorkers: 0 };
  private readonly kernels = new Map<string, Kernel>();

  private constructor(private members: readonly Member[]) {}

  static async start(count: number): Promise<WorkerPool> {
    if (!Number.isInteger(count) || count < 0 || count > MOST_WORKERS) {
      throw new RangeError(`the number of workers must be a whole number from 0 to ${MOST_WORKERS}, not ${count}`);
    }
    const members = Array.from({ length: count }, (): Member => {
      const { port1, port2 } = new MessageChannel();
      // Without `execArgv`, a worker inherits flags of the host that it may not be able to start under.
      const options = { workerData: { port: port2 }, transferList: [port2], execArgv: [] };
      return { worker: new Worker(new URL("./worker.js", import.meta.url), options), port: port1 };
    });
    const pool = new WorkerPool(members);
    try {
      await Promise.all(members.map(({ worker }) => once(worker, "message")));
    } catch (error) {
      pool.close();
      throw error;
    }
    for (const { worker } of members) worker.on("error", () => pool.close()).unref();
    return pool;
  }

  get workers(): number {
    return this.members.length;
  }

  share<Shared>(factory: KernelFactory<Shared>, shared: Shared): void {
    this.kernelOf(factory).share(shared);
    this.post({ type: "share", kernel: factory.name, shared }, this.members.length);
  }

  run<Shared>(factory: KernelFactory<Shared>, inputs: readonly Float64Array[]): Float64Array[] {
    const kernel = this.kernelOf(factory);
    this.totals.jobs += inputs.length;
    if (inputs.length < 2 || this.members.length === 0) return inputs.map((input) => kernel.run(input));

    const counters = new Int32Array(new SharedArrayBuffer(8));
    this.post({ type: "run", kernel: factory.name, inputs: pack(inputs), counters }, inputs.length - 1);
    const results = new Array<Float64Array | undefined>(inputs.length).fill(undefined);
    const own = work(kernel, inputs, counters);
    for (let i = 0; i < own.jobs.length; i++) results[own.jobs[i]] = own.outputs[i];
    this.collect(counters, inputs.length - own.jobs.length, results);
    // A job is a pure function, so what a dead worker left undone comes out the same here.
    return results.map((output, job) => output ?? kernel.run(inputs[job]));
  }

  /** Later jobs run on the calling thread. */
  close(): void {
    for (const { worker, port } of this.members) {
      port.close();
      void worker.terminate();
    }
    this.members = [];
  }

  private collect(counters: Int32Array, expected: number, results: (Float64Array | undefined)[]): void {
    for (
      let seen = Atomics.load(counters, JOBS_DELIVERED);
      seen < expected;
      seen = Atomics.load(counters, JOBS_DELIVERED)
    ) {
      if (Atomics.wait(counters, JOBS_DELIVERED, seen, SILENCE_MS) === "timed-out") this.close();
      if (this.members.length === 0) return;
    }
    for (const { port } of expected > 0 ? this.members : []) {
      const delivery: { jobs: number[]; packed: Float64Array } | undefined = receiveMessageOnPort(port)?.message;
      if (!delivery) continue;
      for (const [index, output] of unpack(delivery.packed).entries()) results[delivery.jobs[index]] = output;
    }
    this.totals.onWorkers += expected;
  }

  private post(order: Order, most: number): void {
    for (const { port } of this.members.slice(0, most)) port.postMessage(order);
  }

  private kernelOf<Shared>(factory: KernelFactory<Shared>): Kernel<Shared> {
    const kernel = this.kernels.get(factory.name) ?? factory.create();
    this.kernels.set(factory.name, kernel);
    return kernel;
  }
}
