import { MessageChannel, type MessagePort, receiveMessageOnPort, Worker } from "node:worker_threads";
import { type Answer, type BakeWorkerData, type Job, Signal } from "./job.js";

export const WORKER_FILE = new URL("../../dist/baking/bake-worker.js", import.meta.url);
const WATCHDOG_FILE = new URL("../../dist/workers/watchdog.js", import.meta.url);
const POLL_MS = 100;

/** A thread that bakes while this one waits. It keeps Recast's heap, which only grows and may abort, out of this one. */
export class BakeThread {
  private readonly signals = new Int32Array(new SharedArrayBuffer(4 * Signal.Count));
  private readonly port: MessagePort;
  private readonly threads: readonly Worker[];

  constructor() {
    const [jobs, life] = [new MessageChannel(), new MessageChannel()];
    const workerData: BakeWorkerData = { port: jobs.port2, lifeline: life.port2, signals: this.signals };
    // Without `execArgv`, a worker inherits flags of the host that it may not be able to start under.
    const worker = new Worker(WORKER_FILE, { workerData, transferList: [jobs.port2, life.port2], execArgv: [] });
    const watchdog = new Worker(WATCHDOG_FILE, { execArgv: [] });
    watchdog.postMessage({ lifeline: life.port1, isDead: this.signals }, [life.port1]);
    this.port = jobs.port1;
    this.threads = [worker, watchdog];
    // A death has been reported by the time that its event arrives.
    for (const thread of this.threads) thread.on("error", () => undefined).unref();
  }

  run(job: Job, onProgress: (share: number) => void): Answer {
    const { signals, port } = this;
    signals.fill(0, Signal.IsAnswered);
    port.postMessage(job);
    while (Atomics.wait(signals, Signal.IsAnswered, 0, POLL_MS) === "timed-out") {
      if (Atomics.load(signals, Signal.IsDead))
        return { message: "the baker's thread stopped", hint: "it may have run out of memory", isFatal: true };
      onProgress(Atomics.load(signals, Signal.Thousandths) / 1000);
    }
    return receiveMessageOnPort(port)?.message;
  }

  close(): void {
    this.port.close();
    for (const thread of this.threads) void thread.terminate();
  }
}
