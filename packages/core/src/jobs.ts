/**
 * Work that can run on any thread. A job reads only what was shared and its own input, and writes nothing that another
 * job of its batch reads, so who runs it makes no difference to the result. Nor does running it again, in case its
 * thread has died halfway.
 */
export interface Kernel<Shared = unknown> {
  /** Takes the data that later jobs read. On a worker it is a structured clone, in which shared arrays stay shared. */
  share(shared: Shared): void;
  run(input: Float64Array): Float64Array;
}

export interface KernelFactory<Shared = unknown, Made extends Kernel<Shared> = Kernel<Shared>> {
  /** How a worker finds its own copy of the kernel. */
  readonly name: string;
  create(): Made;
}

/** Runs one world's jobs. Each world needs its own. */
export interface JobRunner {
  /** Returns the calling thread's own copy of the kernel. */
  share<Shared, Made extends Kernel<Shared>>(kernel: KernelFactory<Shared, Made>, shared: Shared): Made;
  /** Returns when every job is done, with the outputs in the order of the inputs. */
  run<Shared>(kernel: KernelFactory<Shared>, inputs: readonly Float64Array[]): Float64Array[];
  /**
   * Has the workers begin on jobs that may be wanted later, while the caller goes on. The function that it returns takes
   * back those not begun, waits for the others, and gives the outputs that there are. Nothing that they read may change before then.
   */
  start<Shared>(kernel: KernelFactory<Shared>, inputs: readonly Float64Array[]): () => (Float64Array | undefined)[];
  readonly workers: number;
  close(): void;
}

/** A runner that keeps all work on the calling thread. */
export function localJobs(): JobRunner {
  const kernels = new Map<string, Kernel>();
  function kernelOf<Shared, Made extends Kernel<Shared>>(factory: KernelFactory<Shared, Made>): Made {
    const kernel = kernels.get(factory.name) ?? factory.create();
    kernels.set(factory.name, kernel);
    return kernel as Made;
  }
  return {
    share(factory, shared) {
      const kernel = kernelOf(factory);
      kernel.share(shared);
      return kernel;
    },
    run(factory, inputs) {
      const kernel = kernelOf(factory);
      return inputs.map((input) => kernel.run(input));
    },
    start: () => () => [],
    workers: 0,
    close: () => kernels.clear(),
  };
}

interface ArrayType<T> {
  readonly BYTES_PER_ELEMENT: number;
  new (buffer: ArrayBufferLike, byteOffset: number, length: number): T;
}

const CACHE_LINE_BYTES = 64;
const LINES_PER_PAGE = 64;
/** Decides only where in memory an array starts, so worlds that share it cannot affect each other. */
let arraysMade = 0;

const PAGE_BYTES = CACHE_LINE_BYTES * LINES_PER_PAGE;
const BLOCK_BYTES = 1 << 20;

/**
 * Large buffers all start at the same place in a page, which would put one entity's entry in every column into the same
 * few lines of the processor's cache; so each array starts a little further into its page than the last.
 */
const nextOffset = (): number => ((arraysMade++ * 7) % LINES_PER_PAGE) * CACHE_LINE_BYTES;

const sharedBuffer = (bytes: number): ArrayBufferLike =>
  typeof SharedArrayBuffer === "undefined" ? new ArrayBuffer(bytes) : new SharedArrayBuffer(bytes);

/** A zeroed typed array that workers can share, where the platform has shared memory. */
export function sharedArray<T>(type: ArrayType<T>, length: number): T {
  const offset = nextOffset();
  return new type(sharedBuffer(offset + length * type.BYTES_PER_ELEMENT), offset, length);
}

/**
 * Makes arrays as `sharedArray` does, for those that are all freed together. Small ones are views of large blocks, whose
 * pages the system fills only when they are first used.
 */
export class Arena {
  private block = sharedBuffer(0);
  private used = 0;

  array<T>(type: ArrayType<T>, length: number): T {
    const bytes = length * type.BYTES_PER_ELEMENT;
    if (bytes > BLOCK_BYTES / 4) return sharedArray(type, length);
    const offset = nextOffset();
    if (this.used + offset + bytes > this.block.byteLength) [this.block, this.used] = [sharedBuffer(BLOCK_BYTES), 0];
    const array = new type(this.block, this.used + offset, length);
    this.used += Math.ceil((offset + bytes) / PAGE_BYTES) * PAGE_BYTES;
    return array;
  }
}

const SLAB_NUMBERS = 8192;

/** Hands out small arrays for jobs as views of a few large ones, since each buffer of its own would cost a `malloc`. */
export class Slab {
  private block = new ArrayBuffer(0);
  private used = 0;

  take(length: number): Float64Array {
    const bytes = length * Float64Array.BYTES_PER_ELEMENT;
    if (this.used + bytes > this.block.byteLength) {
      this.block = new ArrayBuffer(Math.max(bytes, SLAB_NUMBERS * Float64Array.BYTES_PER_ELEMENT));
      this.used = 0;
    }
    this.used += bytes;
    return new Float64Array(this.block, this.used - bytes, length);
  }
}
