// A thread that hears of workers' deaths for a main thread that is blocked in waiting for them, and so hears nothing.
import { type MessagePort, parentPort } from "node:worker_threads";

parentPort?.on("message", ({ lifeline, isDead }: { lifeline: MessagePort; isDead: Int32Array }) => {
  // A port closes when the thread that holds its other end stops, for whatever cause. It needs a listener to start.
  lifeline.on("message", () => undefined).on("close", () => Atomics.store(isDead, 0, 1));
});
