// One trip of a crowd. Both contestants go through this same code.
import { TICK_RATE } from "../harness/generated-world.js";
import type { Point } from "./level.js";

const UNTIMED_TICKS = TICK_RATE;
export const TIMED_SECONDS = 4;
const SAMPLE_EVERY_TICKS = 3;

export interface Walk {
  readonly tickMs: number[];
  /** Where everyone was: at the start, after every few ticks, and so at the end. */
  readonly samples: Point[][];
}

/** Gives the agents an untimed second to find their paths and get going. */
export function walk(step: () => void, positions: () => Point[]): Walk {
  for (let tick = 0; tick < UNTIMED_TICKS; tick++) step();
  const result: Walk = { tickMs: [], samples: [positions()] };
  for (let tick = 1; tick <= TIMED_SECONDS * TICK_RATE; tick++) {
    const start = performance.now();
    step();
    result.tickMs.push(performance.now() - start);
    if (tick % SAMPLE_EVERY_TICKS === 0) result.samples.push(positions());
  }
  return result;
}
