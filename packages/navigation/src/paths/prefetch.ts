import type { PathTicket } from "./path.js";

/**
 * Searches that the workers make between the end of one tick's movement and the start of the next, when they would be idle.
 * It is a cache: an output is used only for the very same job on the very same graph, so no run depends on it.
 */
export class Prefetch {
  private stop: (() => (Float64Array | undefined)[]) | undefined;
  private tickets: readonly PathTicket[] = [];
  private inputs: readonly Float64Array[] = [];
  private readonly done = new Map<PathTicket, { input: Float64Array; output: Float64Array }>();

  /** `stop` is what `JobRunner.start` gave. */
  begin(
    tickets: readonly PathTicket[],
    inputs: readonly Float64Array[],
    stop: () => (Float64Array | undefined)[],
  ): void {
    this.tickets = tickets;
    this.inputs = inputs;
    this.stop = stop;
  }

  /** Takes in what the workers have done. They then no longer read the graph. */
  collect(): void {
    for (const [at, output] of this.stop?.().entries() ?? [])
      if (output) this.done.set(this.tickets[at], { input: this.inputs[at], output });
    this.stop = undefined;
  }

  outputFor(ticket: PathTicket, input: Float64Array): Float64Array | undefined {
    const done = this.done.get(ticket);
    if (done?.input.length !== input.length) return undefined;
    for (let at = 0; at < input.length; at++) if (done.input[at] !== input[at]) return undefined;
    return done.output;
  }

  /** To be called before the graph changes. */
  discard(): void {
    this.collect();
    if (this.done.size > 0) this.done.clear();
  }
}
