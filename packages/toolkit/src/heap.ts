import { constants, type NodeGCPerformanceDetail, PerformanceObserver } from "node:perf_hooks";
import { getHeapStatistics, setFlagsFromString } from "node:v8";

/** Between two full collections the heap may grow to this size, but by no less and no more than these shares of what is alive. */
const HEAP_BYTES = 240e6;
const LEAST_PERCENT = 30;
const MOST_PERCENT = 150;

let observer: PerformanceObserver | undefined;

/**
 * On a machine with much memory, V8 lets the heap grow to four times the live size before it collects the old
 * generation, and paths live just long enough to get there. This lowers that, unless Node was given the flag. It
 * affects the whole process, so only our own servers call it, never the library.
 */
export function curbHeapGrowth(): void {
  if (observer || process.execArgv.some((flag) => /^--heap.growing.percent/.test(flag))) return;
  allowGrowth();
  observer = new PerformanceObserver((list) => {
    const kinds = list
      .getEntries()
      .map((entry) => (entry as unknown as { detail: NodeGCPerformanceDetail }).detail.kind);
    if (kinds.includes(constants.NODE_PERFORMANCE_GC_MAJOR)) allowGrowth();
  });
  observer.observe({ entryTypes: ["gc"] });
}

function allowGrowth(): void {
  const percent = Math.round(100 * (HEAP_BYTES / getHeapStatistics().used_heap_size - 1));
  setFlagsFromString(`--heap-growing-percent=${Math.max(LEAST_PERCENT, Math.min(MOST_PERCENT, percent))}`);
}
