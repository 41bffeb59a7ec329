import { setTimeout as sleep } from "node:timers/promises";
import { WrongAnswer } from "../../bench/harness/wrong-answer.js";

/** Gives the first result that is neither false nor undefined. */
export async function until<T>(
  what: string,
  look: () => T | Promise<T>,
  seconds = 60,
): Promise<Exclude<T, false | undefined>> {
  const deadline = performance.now() + seconds * 1000;
  while (performance.now() < deadline) {
    const found = await look();
    if (found !== false && found !== undefined) return found as Exclude<T, false | undefined>;
    await sleep(50);
  }
  throw new WrongAnswer(`waited ${seconds} s in vain for ${what}`);
}
