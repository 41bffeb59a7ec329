import { Digest, NO_ENTITY, Random } from "@populace/core";

/** Random choices for one trial. They depend only on its key, so a trial is the same whichever others are run. */
export class Dice {
  private readonly random: Random;

  constructor(...key: readonly (string | number)[]) {
    const digest = new Digest();
    digest.text(key.join(" "));
    this.random = new Random(digest.small, new Float64Array(1));
  }

  between(low: number, high: number): number {
    return this.random.between(NO_ENTITY, low, high);
  }

  chance(share: number): boolean {
    return this.between(0, 1) < share;
  }

  shuffled<T>(items: readonly T[]): T[] {
    const copy = [...items];
    for (let last = copy.length - 1; last > 0; last--) {
      const pick = Math.floor(this.between(0, last + 1));
      [copy[last], copy[pick]] = [copy[pick], copy[last]];
    }
    return copy;
  }
}
