/** Turns elapsed real time into whole ticks. The remainder is carried over, so the tick count never drifts. */
export class FixedStep {
  /** Ticks given up so far because too many fell due at once. */
  dropped = 0;
  private owed = 0;

  constructor(
    private readonly tickRate: number,
    /** The most ticks run back to back after a stall. */
    private readonly maxCatchUp: number = Math.max(2, Math.ceil(tickRate / 4)),
  ) {}

  /** How many ticks to run now that `seconds` more have passed. */
  advance(seconds: number): number {
    if (!(seconds > 0 && Number.isFinite(seconds))) {
      throw new RangeError(`cannot advance by ${seconds} seconds: a step must be a finite number above 0`);
    }
    this.owed += seconds * this.tickRate;
    const due = Math.floor(this.owed + 1e-9);
    this.owed -= due;
    const ticks = Math.min(due, this.maxCatchUp);
    this.dropped += due - ticks;
    return ticks;
  }

  get secondsToNextTick(): number {
    return (1 - this.owed) / this.tickRate;
  }
}
