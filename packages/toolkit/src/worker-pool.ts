import { channel } from "node:diagnostics_channel";
import { once } from "node:events";
import { MessageChannel, type MessagePort, receiveMessageOnPort, Worker } from "node:worker_threads";
import type { JobRunner, Kernel, KernelFactory } from "@populace/core";
import { FIRST_BUSY, NEXT_JOB, type Order, pack, unpack, work } from "./batch.js";

const MOST_WORKERS = 64;
/** A worker that keeps a batch waiting this long is watched, in case it has died; and this long, is ended. */
const SUSPECT_MS = 20;
const HUNG_MS = 10_000;
/** After this many deaths in a minute, a replacement waits, so that a worker that cannot start costs little. */
const MOST_DEATHS_A_MINUTE = 10;
const REST_MS = 10_000;

/** Gets `{ cause }` for each worker that dies. */
const deathNotices = channel("populace:workerDied");

interface Member {
  readonly place: number;
  readonly worker: Worker;
  readonly port: MessagePort;
  /** Closes when the worker stops. Undefined once the watch has it. */
  lifeline: MessagePort | undefined;
  readonly isDead: Int32Array;
}

function startThread(file: string, workerData?: unknown, transferList: MessagePort[] = []): Worker {
  // Without `execArgv`, a worker inherits flags of the host that it may not be able to start under.
  return new Worker(new URL(file, import.meta.url), { workerData, transferList, execArgv: [] });
}

/**
 * Runs jobs on worker threads and the calling thread together, and returns when all are done, with no turn of the
 * event loop. Jobs are claimed one by one, so a worker that is slow to wake holds nothing up. One that dies is replaced.
 */
export class WorkerPool implements JobRunner {
  /** `redone` counts the jobs that a worker claimed and did not live to deliver. */
  readonly totals = { jobs: 0, onWorkers: 0, deaths: 0, redone: 0 };

  private readonly members = new Set<Member>();
  private readonly kernels = new Map<string, Kernel>();
  /** By kernel: what a replacement must be given. */
  private readonly shared = new Map<string, Order>();
  private recentDeaths: number[] = [];
  private watch: Worker | undefined;
  private isClosed = false;

  private constructor(private readonly places: number) {}

  static async start(count: number): Promise<WorkerPool> {
    if (!Number.isInteger(count) || count < 0 || count > MOST_WORKERS) {
      throw new RangeError(`the number of workers must be a whole number from 0 to ${MOST_WORKERS}, not ${count}`);
    }
    const pool = new WorkerPool(count);
    try {
      const workers = Array.from({ length: count }, (_, place) => pool.hire(place));
      await Promise.all(workers.map((worker) => once(worker, "message")));
      for (const worker of workers) worker.unref();
    } catch (error) {
      pool.close();
      throw error;
    }
    return pool;
  }

  get workers(): number {
    return this.members.size;
  }

  share<Shared>(factory: KernelFactory<Shared>, shared: Shared): void {
    const order: Order = { type: "share", kernel: factory.name, shared };
    this.kernelOf(factory).share(shared);
    this.shared.set(factory.name, order);
    for (const { port } of this.members) port.postMessage(order);
  }

  run<Shared>(factory: KernelFactory<Shared>, inputs: readonly Float64Array[]): Float64Array[] {
    const kernel = this.kernelOf(factory);
    this.totals.jobs += inputs.length;
    if (inputs.length < 2 || this.members.size === 0) return inputs.map((input) => kernel.run(input));

    const counters = new Int32Array(new SharedArrayBuffer(4 * (FIRST_BUSY + this.places)));
    const order: Order = { type: "run", kernel: factory.name, inputs: pack(inputs), counters };
    const called = [...this.members].slice(0, inputs.length - 1);
    const results = new Array<Float64Array | undefined>(inputs.length).fill(undefined);
    for (const { port } of called) port.postMessage(order);
    try {
      const own = work(kernel, inputs, counters);
      for (let i = 0; i < own.jobs.length; i++) results[own.jobs[i]] = own.outputs[i];
    } finally {
      // Even after a job has thrown, no worker may be left writing, nor its delivery left for the next batch.
      Atomics.store(counters, NEXT_JOB, inputs.length);
      for (const member of called) this.collect(member, counters, results);
    }
    return results.map((output, job) => output ?? this.redo(kernel, inputs[job]));
  }

  /** Later jobs run on the calling thread. */
  close(): void {
    this.isClosed = true;
    for (const member of this.members) this.dismiss(member);
    void this.watch?.terminate();
  }

  private hire(place: number): Worker {
    const [orders, life] = [new MessageChannel(), new MessageChannel()];
    const workerData = { place, port: orders.port2, lifeline: life.port2 };
    const worker = startThread("./worker.js", workerData, [orders.port2, life.port2]);
    const isDead = new Int32Array(new SharedArrayBuffer(4));
    const member = { place, worker, port: orders.port1, lifeline: life.port1, isDead };
    worker.on("error", (error) => this.replace(member, String(error)));
    worker.on("exit", (code) => this.replace(member, `it exited with code ${code}`));
    for (const order of this.shared.values()) member.port.postMessage(order);
    this.members.add(member);
    return worker;
  }

  private dismiss(member: Member): void {
    this.members.delete(member);
    member.port.close();
    member.lifeline?.close();
    void member.worker.terminate();
  }

  private replace(member: Member, cause: string): void {
    if (!this.members.has(member)) return;
    const now = performance.now();
    this.dismiss(member);
    this.totals.deaths++;
    this.recentDeaths = [...this.recentDeaths.filter((at) => now - at < 60_000), now];
    deathNotices.publish({ cause });
    if (this.recentDeaths.length <= MOST_DEATHS_A_MINUTE) this.rehire(member.place);
    else setTimeout(() => this.rehire(member.place), REST_MS).unref();
  }

  private rehire(place: number): void {
    try {
      if (!this.isClosed) this.hire(place).unref();
    } catch {
      // The system has no thread to spare just now. The jobs run on the others meanwhile.
      setTimeout(() => this.rehire(place), REST_MS).unref();
    }
  }

  /** Some jobs write to shared memory, so a worker's are not done again until it has surely stopped. */
  private collect(member: Member, counters: Int32Array, results: (Float64Array | undefined)[]): void {
    let waited = 0;
    while (Atomics.wait(counters, FIRST_BUSY + member.place, 1, SUSPECT_MS) === "timed-out") {
      waited += SUSPECT_MS;
      this.keepWatchOn(member);
      if (waited === HUNG_MS) void member.worker.terminate();
      if (Atomics.load(member.isDead, 0) === 0 && waited < 2 * HUNG_MS) continue;
      this.replace(member, waited < HUNG_MS ? "it stopped in the middle of a batch" : "it hung, and was ended");
      return;
    }
    const delivery: { jobs: number[]; packed: Float64Array } | undefined = receiveMessageOnPort(member.port)?.message;
    if (!delivery) return;
    for (const [index, output] of unpack(delivery.packed).entries()) results[delivery.jobs[index]] = output;
    this.totals.onWorkers += delivery.jobs.length;
  }

  private keepWatchOn(member: Member): void {
    const { lifeline, isDead } = member;
    if (!lifeline) return;
    // If the watch itself fails, a death is still noticed, as a hang.
    this.watch ??= startThread("./worker-watch.js").on("error", () => undefined);
    this.watch.unref();
    this.watch.postMessage({ lifeline, isDead }, [lifeline]);
    member.lifeline = undefined;
  }

  /** A job is a pure function, so what a dead worker left undone comes out the same here. */
  private redo(kernel: Kernel, input: Float64Array): Float64Array {
    this.totals.redone++;
    return kernel.run(input);
  }

  private kernelOf<Shared>(factory: KernelFactory<Shared>): Kernel<Shared> {
    const kernel = this.kernels.get(factory.name) ?? factory.create();
    this.kernels.set(factory.name, kernel);
    return kernel;
  }
}
