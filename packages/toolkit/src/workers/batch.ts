// What the threads of a pool share. A batch is written into shared memory and announced through `Atomics`, so starting one
// costs a few microseconds, and a tick can afford many.

/** The slots of a pool's control block. */
export const enum Control {
  /** Counts batches. Idle workers sleep on it. */
  Batch,
  /** Counts the messages sent to every worker. */
  Messages,
  /** The batch's kernel, by its place in the list of all kernels. */
  Kernel,
  /** Jobs that no one has claimed. It is set last, so whoever claims one sees the rest of the batch. */
  Unclaimed,
  /** The workers take jobs from the end and the main thread from the start, so each tends to meet the same data again. */
  LastUnclaimed,
  /** Each worker has a slot from here on, which is 1 from before it claims a job until it has delivered them all. */
  FirstBusy,
}

export type WorkerMessage =
  | { readonly type: "share"; readonly kernel: string; readonly shared: unknown }
  /** The memory that holds the inputs of this batch and of later ones, packed. */
  | { readonly type: "inputs"; readonly inputs: Float64Array };

/** What a worker sends back, if any of its jobs had an output. */
export interface Delivery {
  readonly jobs: readonly number[];
  readonly packed: Float64Array;
}

export function claim(control: Int32Array): boolean {
  return Atomics.sub(control, Control.Unclaimed, 1) > 0;
}

// Many arrays are packed into one as their count, then two numbers for each, then the contents. The first of the two is
// where it ends. The second becomes 1 when a worker has done that job and it had no output.

export function packedLength(arrays: readonly Float64Array[]): number {
  return arrays.reduce((sum, { length }) => sum + length + 2, 1);
}

export function pack<Packed extends Float64Array>(arrays: readonly Float64Array[], packed: Packed): Packed {
  packed[0] = arrays.length;
  for (let index = 0, at = 2 * arrays.length + 1; index < arrays.length; index++) {
    packed.set(arrays[index], at);
    at += arrays[index].length;
    packed[2 * index + 1] = at;
    packed[doneMark(index)] = 0;
  }
  return packed;
}

export function unpack(packed: Float64Array, index: number): Float64Array {
  return packed.subarray(index === 0 ? 2 * packed[0] + 1 : packed[2 * index - 1], packed[2 * index + 1]);
}

export function doneMark(index: number): number {
  return 2 * index + 2;
}
