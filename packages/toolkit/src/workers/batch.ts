import type { Kernel } from "@populace/core";

// The slots of a batch's counters. Each batch has its own, so a worker that wakes late finds nothing left to claim.
export const NEXT_JOB = 0;
/** Each worker has a slot from here on, which is 1 from before it claims a job until it has delivered them all. */
export const FIRST_BUSY = 1;

export type WorkerMessage =
  | { readonly type: "share"; readonly kernel: string; readonly shared: unknown }
  | { readonly type: "run"; readonly kernel: string; readonly inputs: Float64Array; readonly counters: Int32Array };

/** Packs many arrays into one, which is far faster to send to a thread: the count, each length, then the contents. */
export function pack(arrays: readonly Float64Array[]): Float64Array<ArrayBuffer> {
  const packed = new Float64Array(arrays.reduce((sum, { length }) => sum + length + 1, 1));
  packed[0] = arrays.length;
  for (let index = 0, at = arrays.length + 1; index < arrays.length; at += arrays[index++].length) {
    packed[index + 1] = arrays[index].length;
    packed.set(arrays[index], at);
  }
  return packed;
}

export function unpack(packed: Float64Array): Float64Array[] {
  const arrays: Float64Array[] = [];
  for (let index = 0, at = packed[0] + 1; index < packed[0]; at += packed[++index]) {
    arrays.push(packed.subarray(at, at + packed[index + 1]));
  }
  return arrays;
}

/** Claims and runs jobs until none is left. Every thread, the main one too, works this way. */
export function work(
  kernel: Kernel,
  inputs: readonly Float64Array[],
  counters: Int32Array,
): { jobs: number[]; outputs: Float64Array[] } {
  const jobs: number[] = [];
  const outputs: Float64Array[] = [];
  for (let job = Atomics.add(counters, NEXT_JOB, 1); job < inputs.length; job = Atomics.add(counters, NEXT_JOB, 1)) {
    jobs.push(job);
    outputs.push(kernel.run(inputs[job]));
  }
  return { jobs, outputs };
}
