import { channel } from "node:diagnostics_channel";
import { once } from "node:events";
import { MessageChannel, type MessagePort, receiveMessageOnPort, Worker } from "node:worker_threads";
import { type JobRunner, type Kernel, type KernelFactory, localJobs, sharedArray } from "@populace/core";
import { kernels } from "@populace/simulation";
import { Control, claim, type Delivery, doneMark, pack, packedLength, unpack, type WorkerMessage } from "./batch.js";

const MAX_WORKERS = 64;
/** A worker that holds up a batch is watched for death after the first time, and terminated after the second. */
const WATCH_AFTER_MS = 20;
const HUNG_MS = 10_000;
/** After this many deaths in a minute, a replacement waits, so that a worker that cannot start costs little. */
const MAX_DEATHS_A_MINUTE = 10;
const RESPAWN_DELAY_MS = 10_000;
/** What a job allocates is dead when it ends, so the default of 48 MB would only take up memory. */
const resourceLimits = { maxYoungGenerationSizeMb: 6 };
const NO_OUTPUT = new Float64Array(0);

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
  return new Worker(new URL(file, import.meta.url), { workerData, transferList, execArgv: [], resourceLimits });
}

/**
 * Runs jobs on worker threads and the calling thread together, and returns when all are done, with no turn of the
 * event loop. Jobs are claimed one by one, so a worker that is slow to wake holds nothing up. One that dies is replaced.
 */
export class WorkerPool implements JobRunner {
  /** `redone` counts the jobs that a worker claimed and did not live to deliver. */
  readonly totals = { jobs: 0, onWorkers: 0, deaths: 0, redone: 0 };

  private readonly members = new Set<PoolWorker>();
  private readonly local = localJobs();
  private readonly control = sharedArray(Int32Array, Control.FirstBusy + MAX_WORKERS);
  private inputs: Float64Array = sharedArray(Float64Array, 0);
  /** By kernel: the shared data that a replacement worker must be sent. */
  private readonly shared = new Map<string, WorkerMessage>();
  /** Ends the batch that was left with the workers by `start`, if there is one. */
  private stopStarted: (() => void) | undefined;
  private recentDeaths: number[] = [];
  private watchdog: Worker | undefined;
  private isClosed = false;

  static async start(count: number): Promise<WorkerPool> {
    if (!Number.isInteger(count) || count < 0 || count > MAX_WORKERS) {
      throw new RangeError(`the number of workers must be a whole number from 0 to ${MAX_WORKERS}, not ${count}`);
    }
    const pool = new WorkerPool();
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

  share<Shared, Made extends Kernel<Shared>>(factory: KernelFactory<Shared, Made>, shared: Shared): Made {
    const message: WorkerMessage = { type: "share", kernel: factory.name, shared };
    this.stopStarted?.();
    this.shared.set(factory.name, message);
    this.send(message);
    // Idle workers read it now, or a world that never has a batch for them would pile up messages.
    this.wake(this.members.size);
    return this.local.share(factory, shared);
  }

  run<Shared>(factory: KernelFactory<Shared>, inputs: readonly Float64Array[]): Float64Array[] {
    const { control, local } = this;
    this.totals.jobs += inputs.length;
    if (inputs.length < 2 || this.members.size === 0) return local.run(factory, inputs);

    const results = new Array<Float64Array | undefined>(inputs.length).fill(undefined);
    this.announce(factory.name, inputs, inputs.length - 1);
    try {
      for (let job = 0; claim(control); job++) [results[job]] = local.run(factory, [inputs[job]]);
    } finally {
      // Even after a job has thrown, no worker may be left writing, nor its reply left for the next batch.
      this.endBatch(results);
    }
    return results.map((output, job) => output ?? this.outputOf(factory, inputs[job], job));
  }

  start<Shared>(factory: KernelFactory<Shared>, inputs: readonly Float64Array[]): () => (Float64Array | undefined)[] {
    const results = new Array<Float64Array | undefined>(inputs.length).fill(undefined);
    // Workers take jobs from the end, and the first are the likeliest to be wanted.
    this.announce(factory.name, inputs.toReversed(), inputs.length);
    const stop = (): void => {
      this.stopStarted = undefined;
      this.endBatch(results);
      this.totals.jobs += results.filter(Boolean).length;
    };
    this.stopStarted = stop;
    return () => {
      if (this.stopStarted === stop) stop();
      return results.toReversed();
    };
  }

  /** Later jobs run on the calling thread. */
  close(): void {
    this.isClosed = true;
    for (const member of this.members) this.terminate(member);
    void this.watchdog?.terminate();
  }

  private announce(kernel: string, inputs: readonly Float64Array[], workers: number): void {
    const { control } = this;
    this.stopStarted?.();
    const length = packedLength(inputs);
    if (length > this.inputs.length) {
      this.inputs = sharedArray(Float64Array, 2 * length);
      this.send({ type: "inputs", inputs: this.inputs });
    }
    pack(inputs, this.inputs);
    control[Control.Kernel] = kernels.findIndex(({ name }) => name === kernel);
    control[Control.LastUnclaimed] = inputs.length - 1;
    Atomics.store(control, Control.Unclaimed, inputs.length);
    this.wake(workers);
  }

  private endBatch(results: (Float64Array | undefined)[]): void {
    Atomics.store(this.control, Control.Unclaimed, 0);
    for (const member of [...this.members]) this.collect(member, results);
  }

  private send(message: WorkerMessage): void {
    for (const { port } of this.members) port.postMessage(message);
    Atomics.add(this.control, Control.Messages, 1);
  }

  private wake(workers: number): void {
    Atomics.add(this.control, Control.Batch, 1);
    Atomics.notify(this.control, Control.Batch, workers);
  }

  /** Of a job that a worker claimed, and for which it sent nothing. If it died first, the job gives the same result here. */
  private outputOf<Shared>(factory: KernelFactory<Shared>, input: Float64Array, job: number): Float64Array {
    const isDone = this.inputs[doneMark(job)] === 1;
    this.totals[isDone ? "onWorkers" : "redone"]++;
    return isDone ? NO_OUTPUT : this.local.run(factory, [input])[0];
  }

  private spawn(index: number): Worker {
    const [messages, life] = [new MessageChannel(), new MessageChannel()];
    const workerData = { index, control: this.control, port: messages.port2, lifeline: life.port2 };
    // The worker looks for messages as it starts, so they are sent first.
    for (const message of this.shared.values()) messages.port1.postMessage(message);
    messages.port1.postMessage({ type: "inputs", inputs: this.inputs } satisfies WorkerMessage);
    Atomics.store(this.control, Control.FirstBusy + index, 0);
    const worker = startThread("./worker.js", workerData, [messages.port2, life.port2]);
    const isDead = new Int32Array(new SharedArrayBuffer(4));
    const member = { index, worker, port: messages.port1, lifeline: life.port1, isDead };
    worker.on("error", (error) => this.replace(member, String(error)));
    worker.on("exit", (code) => this.replace(member, `it exited with code ${code}`));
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
  private collect(member: PoolWorker, results: (Float64Array | undefined)[]): void {
    let waited = 0;
    const busy = Control.FirstBusy + member.index;
    while (Atomics.load(this.control, busy) === 1) {
      // A wake-up proves nothing: it may be a late one, from the batch before.
      if (Atomics.wait(this.control, busy, 1, WATCH_AFTER_MS) !== "timed-out") continue;
      waited += WATCH_AFTER_MS;
      this.watchForDeath(member);
      if (waited === HUNG_MS) void member.worker.terminate();
      if (Atomics.load(member.isDead, 0) === 0 && waited < 2 * HUNG_MS) continue;
      this.replace(member, waited < HUNG_MS ? "it stopped in the middle of a batch" : "it hung, and was ended");
      return;
    }
    const reply: Delivery | undefined = receiveMessageOnPort(member.port)?.message;
    if (!reply) return;
    for (const [index, job] of reply.jobs.entries()) results[job] = unpack(reply.packed, index);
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
}
