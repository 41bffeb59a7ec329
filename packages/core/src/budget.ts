/** Work allowed in each tick, counted in the work's own units and never in time. Overspend is owed by later ticks. */
export class WorkBudget {
  credit = 0;

  /** Starts a tick. Unspent credit is not saved up, or a quiet spell would buy a long tick. */
  refill(allowance: number): void {
    this.credit = Math.min(this.credit + allowance, allowance);
  }

  spend(work: number): void {
    this.credit -= work;
  }
}
