import { setFlagsFromString } from "node:v8";

/**
 * On a machine with much memory, V8 lets the heap reach four times what is alive before it collects the old generation,
 * and plans and paths live just long enough to get there. This makes it twice, unless Node was told otherwise. It holds
 * for the whole process, so it is for our own servers to call, and never the library.
 */
export function curbHeapGrowth(): void {
  if (!process.execArgv.some((flag) => /^--heap.growing.percent/.test(flag)))
    setFlagsFromString("--heap-growing-percent=100");
}
