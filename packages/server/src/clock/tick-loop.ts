import { FixedStep } from "@populace/core";
import { schedule } from "./time-slicing.js";

export interface TickLoopHooks {
  tick(): void;
  /** Follows each run of back-to-back ticks. */
  ticked(): void;
  /** The loop fell further behind than it will catch up, and skipped this many ticks. */
  dropped(ticks: number): void;
  /** A tick threw, and the loop has paused. */
  failed(error: unknown): void;
}

/** However many ticks are due, the sockets get a turn after this long, or after one tick that takes longer. */
const SLICE_MS = 8;
/** A loop that is behind catches up before it publishes to clients, but for no longer than this. */
const LONGEST_UNPUBLISHED_MS = 100;

export class TickLoop {
  /** Ticks that took longer than the time they stand for. */
  overruns = 0;
  droppedTicks = 0;
  failedTicks = 0;
  /** True from a tick that throws until one that does not. */
  hasFailed = false;
  /** While `hold` is under way: resolves when the clock is free again. */
  held: Promise<unknown> | undefined;

  /** Seconds of world time per real second. */
  speed = 1;
  /** Called before each tick of the loop's own clock. If it returns true, it has run that tick itself. */
  overrideTick: () => boolean = () => false;

  /** While this is set, the loop runs no ticks itself, and being unpaused only lets `advance` run them. */
  private isDriven = false;
  /** Undefined while paused, so that paused time is never caught up. */
  private clock: FixedStep | undefined;
  private clockReadAt = 0;
  private due = 0;
  private publishedAt = 0;
  private isStopped = false;
  private cancelTurn: (() => void) | undefined;
  private currentStep: { done: Promise<void>; finish(): void } | undefined;

  constructor(
    private tickRate: number,
    private readonly hooks: TickLoopHooks,
  ) {}

  get paused(): boolean {
    return this.clock === undefined;
  }

  /** While a `step` is under way: resolves when it has run out or been cut short. */
  get stepping(): Promise<void> | undefined {
    return this.currentStep?.done;
  }

  pause(): void {
    this.cancelTurn?.();
    this.cancelTurn = undefined;
    this.clock = undefined;
    this.due = 0;
    this.currentStep?.finish();
    this.currentStep = undefined;
  }

  /** Hands the clock to a host, which calls `advance`, or takes it back. */
  drive(isDriven: boolean): void {
    if (isDriven === this.isDriven) return;
    this.isDriven = isDriven;
    this.restart();
  }

  pace(tickRate: number, speed: number): void {
    this.tickRate = tickRate;
    this.speed = speed;
    this.restart();
  }

  /** Runs ticks now, unless it is paused or becomes so, and returns how many. */
  advance(ticks: number): number {
    let run = 0;
    for (; run < ticks && !this.paused; run++) {
      this.hasFailed = false;
      this.guarded(() => this.hooks.tick());
    }
    if (run > 0) this.guarded(() => this.hooks.ticked());
    return run;
  }

  /** Pauses permanently: later calls of `resume` do nothing. */
  stop(): void {
    this.isStopped = true;
    this.pause();
  }

  resume(): void {
    if (this.clock || this.isStopped) return;
    this.pause();
    this.clock = new FixedStep(this.tickRate * this.speed);
    this.clockReadAt = performance.now();
    this.scheduleTurn();
  }

  /** Stops the clock for as long as the work takes, and then leaves it as it was. */
  hold<T>(work: () => Promise<T>): Promise<T> {
    const wasRunning = !this.paused;
    this.pause();
    const done = work().finally(() => {
      this.held = undefined;
      if (wasRunning) this.resume();
    });
    this.held = done.catch(() => undefined);
    return done;
  }

  /** Pauses, and then runs so many ticks as fast as it can. */
  step(ticks: number): Promise<void> {
    this.pause();
    let finish = (): void => undefined;
    const done = new Promise<void>((resolve) => {
      finish = resolve;
    });
    this.currentStep = { done, finish };
    this.due = this.isStopped ? 0 : ticks;
    this.scheduleTurn();
    return done;
  }

  private restart(): void {
    if (!this.clock) return;
    this.pause();
    this.resume();
  }

  private scheduleTurn(): void {
    this.cancelTurn?.();
    if (this.due === 0 && !this.clock) {
      this.pause();
      return;
    }
    if (this.clock && this.isDriven) return;
    const waitMs =
      this.clock && this.due === 0 ? this.clockReadAt + this.clock.secondsToNextTick * 1000 - performance.now() : 0;
    this.cancelTurn = schedule(waitMs, () => this.turn());
  }

  private turn(): void {
    const start = performance.now();
    // The clock is read only once the last batch is done, so that the backlog never passes the catch-up cap.
    if (this.due === 0) this.readClock(start);
    if (this.due > 0) {
      this.runSlice(start);
      const isBehind = this.clock !== undefined && this.due > 0;
      if (!isBehind || performance.now() - this.publishedAt >= LONGEST_UNPUBLISHED_MS) {
        this.guarded(() => this.hooks.ticked());
        this.publishedAt = performance.now();
      }
    }
    this.scheduleTurn();
  }

  private guarded(work: () => void): void {
    try {
      work();
    } catch (error) {
      this.pause();
      this.hasFailed = true;
      this.failedTicks++;
      this.hooks.failed(error);
    }
  }

  private readClock(now: number): void {
    if (!this.clock || now <= this.clockReadAt) return;
    const droppedBefore = this.clock.dropped;
    this.due = this.clock.advance((now - this.clockReadAt) / 1000);
    this.clockReadAt = now;
    const dropped = this.clock.dropped - droppedBefore;
    this.droppedTicks += dropped;
    if (dropped > 0) this.hooks.dropped(dropped);
  }

  private runSlice(start: number): void {
    for (let now = start; this.due > 0 && now - start < SLICE_MS; ) {
      const tickStart = now;
      this.due--;
      this.hasFailed = false;
      this.guarded(() => this.overrideTick() || this.hooks.tick());
      now = performance.now();
      if (now - tickStart > 1000 / this.tickRate) this.overruns++;
    }
  }
}
