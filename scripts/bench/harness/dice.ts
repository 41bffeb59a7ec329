import { NO_ENTITY, Random } from "@populace/core";

/** Seeded random numbers, so that every contestant and every run gets the same workload. */
export class Dice {
  private readonly random: Random;

  constructor(seed: number) {
    this.random = new Random(seed, new Float64Array(1));
  }

  between(low: number, high: number): number {
    return this.random.between(NO_ENTITY, low, high);
  }

  below(limit: number): number {
    return Math.floor(this.between(0, limit));
  }

  chance(share: number): boolean {
    return this.between(0, 1) < share;
  }
}
