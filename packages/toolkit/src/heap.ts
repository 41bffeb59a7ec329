import { setFlagsFromString } from "node:v8";

/**
 * On a machine with much memory, V8 lets the heap grow to four times the live size before it collects the old
 * generation, and plans and paths live just long enough to get there. This lowers that to twice, unless Node was given
 * the flag. It affects the whole process, so only our own servers call it, never the library.
 */
export function curbHeapGrowth(): void {
  if (!process.execArgv.some((flag) => /^--heap.growing.percent/.test(flag)))
    setFlagsFromString("--heap-growing-percent=100");
}
