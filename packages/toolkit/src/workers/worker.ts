import { type MessagePort, parentPort, receiveMessageOnPort, workerData } from "node:worker_threads";
import { kernels } from "@populace/simulation";
import { Control, claim, type Delivery, doneMark, pack, packedLength, unpack, type WorkerMessage } from "./batch.js";

const port: MessagePort = workerData.port;
const control: Int32Array = workerData.control;
const busy: number = Control.FirstBusy + workerData.index;
const own = kernels.map((factory) => factory.create());
let inputs: Float64Array = new Float64Array(0);
let messagesRead = -1;

function readMessages(): void {
  const sent = Atomics.load(control, Control.Messages);
  if (sent === messagesRead) return;
  messagesRead = sent;
  for (let received = receiveMessageOnPort(port); received; received = receiveMessageOnPort(port)) {
    const message: WorkerMessage = received.message;
    if (message.type === "inputs") inputs = message.inputs;
    else own[kernels.findIndex(({ name }) => name === message.kernel)].share(message.shared);
  }
}

function work(): void {
  const jobs: number[] = [];
  const outputs: Float64Array[] = [];
  while (claim(control)) {
    const job = Atomics.sub(control, Control.LastUnclaimed, 1);
    readMessages();
    const output = own[control[Control.Kernel]].run(unpack(inputs, job));
    if (output.length === 0) {
      inputs[doneMark(job)] = 1;
      continue;
    }
    jobs.push(job);
    outputs.push(output);
  }
  if (jobs.length === 0) return;
  const packed = pack(outputs, new Float64Array(packedLength(outputs)));
  port.postMessage({ jobs, packed } satisfies Delivery, [packed.buffer]);
}

parentPort?.postMessage("ready");
// It never returns to its event loop. The pool ends it with `terminate`.
for (;;) {
  const batch = Atomics.load(control, Control.Batch);
  readMessages();
  if (Atomics.load(control, Control.Unclaimed) > 0) {
    Atomics.store(control, busy, 1);
    work();
    Atomics.store(control, busy, 0);
    Atomics.notify(control, busy);
  }
  Atomics.wait(control, Control.Batch, batch);
}
