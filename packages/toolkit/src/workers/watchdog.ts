// Notices workers' deaths for the main thread, which gets no events while it is blocked waiting for them.
import { type MessagePort, parentPort } from "node:worker_threads";

parentPort?.on("message", ({ lifeline, isDead }: { lifeline: MessagePort; isDead: Int32Array }) => {
  // A port closes when the thread that holds its other end stops, for whatever cause. It needs a listener to start.
  lifeline.on("message", () => undefined).on("close", () => Atomics.store(isDead, 0, 1));
});
