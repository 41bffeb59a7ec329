import { channel } from "node:diagnostics_channel";
import { once } from "node:events";
import { MessageChannel, type MessagePort, receiveMessageOnPort, Worker } from "node:worker_threads";
import type { JobRunner, Kernel, KernelFactory } from "@populace/core";
import { FIRST_BUSY, NEXT_JOB, pack, unpack, type WorkerMessage, work } from "./batch.js";

const MAX_WORKERS = 64;
/** A worker that holds up a batch is watched for death after the first time, and terminated after the second. */
const WATCH_AFTER_MS = 20;
const HUNG_MS = 10_000;
/** After this many deaths in a minute, a replacement waits, so that a worker that cannot start costs little. */
const MAX_DEATHS_A_MINUTE = 10;
const RESPAWN_DELAY_MS = 10_000;

/** Gets `{ cause }` for each worker that dies. */
const deathNotices = channel("populace:workerDied");

interface PoolWorker {
  readonly index: number;
  readonly worker: Worker;
  readonly port: MessagePort;
  /** Closes when the worker stops. Undefined once it has been passed to the watchdog. */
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

  private readonly members = new Set<PoolWorker>();
  private readonly kernels = new Map<string, Kernel>();
  /** By kernel: the shared data that a replacement worker must be sent. */
  private readonly shared = new Map<string, WorkerMessage>();
  private recentDeaths: number[] = [];
  private watchdog: Worker | undefined;
  private isClosed = false;

  private constructor(private readonly size: number) {}

  static async start(count: number): Promise<WorkerPool> {
    if (!Number.isInteger(count) || count < 0 || count > MAX_WORKERS) {
      throw new RangeError(`the number of workers must be a whole number from 0 to ${MAX_WORKERS}, not ${count}`);
    }
    const pool = new WorkerPool(count);
    try {
      const workers = Array.from({ length: count }, (_, index) => pool.spawn(index));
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
    const message: WorkerMessage = { type: "share", kernel: factory.name, shared };
    this.kernelOf(factory).share(shared);
    this.shared.set(factory.name, message);
    for (const { port } of this.members) port.postMessage(message);
  }

  run<Shared>(factory: KernelFactory<Shared>, inputs: readonly Float64Array[]): Float64Array[] {
    const kernel = this.kernelOf(factory);
    this.totals.jobs += inputs.length;
    if (inputs.length < 2 || this.members.size === 0) return inputs.map((input) => kernel.run(input));

    const counters = new Int32Array(new SharedArrayBuffer(4 * (FIRST_BUSY + this.size)));
    const message: WorkerMessage = { type: "run", kernel: factory.name, inputs: pack(inputs), counters };
    const called = [...this.members].slice(0, inputs.length - 1);
    const results = new Array<Float64Array | undefined>(inputs.length).fill(undefined);
    for (const { port } of called) port.postMessage(message);
    try {
      const own = work(kernel, inputs, counters);
      for (let i = 0; i < own.jobs.length; i++) results[own.jobs[i]] = own.outputs[i];
    } finally {
      // Even after a job has thrown, no worker may be left writing, nor its reply left for the next batch.
      Atomics.store(counters, NEXT_JOB, inputs.length);
      for (const member of called) this.collect(member, counters, results);
    }
    // A job is a pure function, so one that a dead worker left undone gives the same result here.
    for (const output of results) if (!output) this.totals.redone++;
    return results.map((output, job) => output ?? kernel.run(inputs[job]));
  }

  /** Later jobs run on the calling thread. */
  close(): void {
    this.isClosed = true;
    for (const member of this.members) this.terminate(member);
    void this.watchdog?.terminate();
  }

  private spawn(index: number): Worker {
    const [messages, life] = [new MessageChannel(), new MessageChannel()];
    const workerData = { index, port: messages.port2, lifeline: life.port2 };
    const worker = startThread("./worker.js", workerData, [messages.port2, life.port2]);
    const isDead = new Int32Array(new SharedArrayBuffer(4));
    const member = { index, worker, port: messages.port1, lifeline: life.port1, isDead };
    worker.on("error", (error) => this.replace(member, String(error)));
    worker.on("exit", (code) => this.replace(member, `it exited with code ${code}`));
    for (const message of this.shared.values()) member.port.postMessage(message);
    this.members.add(member);
    return worker;
  }

  private terminate(member: PoolWorker): void {
    this.members.delete(member);
    member.port.close();
    member.lifeline?.close();
    void member.worker.terminate();
  }

  private replace(member: PoolWorker, cause: string): void {
    if (!this.members.has(member)) return;
    const now = performance.now();
    this.terminate(member);
    this.totals.deaths++;
    this.recentDeaths = [...this.recentDeaths.filter((at) => now - at < 60_000), now];
    deathNotices.publish({ cause });
    if (this.recentDeaths.length <= MAX_DEATHS_A_MINUTE) this.respawn(member.index);
    else setTimeout(() => this.respawn(member.index), RESPAWN_DELAY_MS).unref();
  }

  private respawn(index: number): void {
    try {
      if (!this.isClosed) this.spawn(index).unref();
    } catch {
      // The system has no thread to spare just now. The jobs run on the others meanwhile.
      setTimeout(() => this.respawn(index), RESPAWN_DELAY_MS).unref();
    }
  }

  /** Some jobs write to shared memory, so a worker's are not done again until it has surely stopped. */
  private collect(member: PoolWorker, counters: Int32Array, results: (Float64Array | undefined)[]): void {
    let waited = 0;
    while (Atomics.wait(counters, FIRST_BUSY + member.index, 1, WATCH_AFTER_MS) === "timed-out") {
      waited += WATCH_AFTER_MS;
      this.watchForDeath(member);
      if (waited === HUNG_MS) void member.worker.terminate();
      if (Atomics.load(member.isDead, 0) === 0 && waited < 2 * HUNG_MS) continue;
      this.replace(member, waited < HUNG_MS ? "it stopped in the middle of a batch" : "it hung, and was ended");
      return;
    }
    const reply: { jobs: number[]; packed: Float64Array } | undefined = receiveMessageOnPort(member.port)?.message;
    if (!reply) return;
    for (const [index, output] of unpack(reply.packed).entries()) results[reply.jobs[index]] = output;
    this.totals.onWorkers += reply.jobs.length;
  }

  private watchForDeath(member: PoolWorker): void {
    const { lifeline, isDead } = member;
    if (!lifeline) return;
    // If the watchdog itself fails, a death is still noticed, as a hang.
    this.watchdog ??= startThread("./watchdog.js").on("error", () => undefined);
    this.watchdog.unref();
    this.watchdog.postMessage({ lifeline, isDead }, [lifeline]);
    member.lifeline = undefined;
  }

  private kernelOf<Shared>(factory: KernelFactory<Shared>): Kernel<Shared> {
    const kernel = this.kernels.get(factory.name) ?? factory.create();
    this.kernels.set(factory.name, kernel);
    return kernel;
  }
}
