import type { Mirror } from "@populace/protocol";

/** Each delta's share in the running means. */
const SAMPLE_WEIGHT = 0.05;
/** One stall must not drag the means far, and after a longer one they start again. */
const LARGEST_SAMPLE_MS = 200;
const RESTART_MS = 1000;
/** Entities are drawn one gap between deltas in the past, and this many mean deviations of their arrival besides. */
const DEVIATIONS_OF_MARGIN = 3;
const FIRST_DEVIATION_MS = 15;
/** What a delta keeps of the longest recent gap. */
const GAP_KEPT = 0.97;
/** The clock closes on new estimates over this time, so that it never jumps. */
const SLEW_MS = 600;

/** Estimates, from when deltas arrive, which tick is arriving now and how far behind that to draw. */
export class ServerClock {
  /** 0 while paused. */
  ticksPerMs = 0;

  private tick = 0;
  private gapTicks = 1;
  /** When tick 0 would have arrived: the mean over deltas, and the value in use. */
  private meanEpoch = 0;
  private epoch = 0;
  private deviationMs = FIRST_DEVIATION_MS;
  private delayMs = 0;
  private drawn = -Infinity;

  /** Call it with each snapshot and delta. */
  observe({ tick, tickRate, timeScale, paused }: Mirror, now: number): void {
    const ticksPerMs = paused ? 0 : (tickRate * timeScale) / 1000;
    const [gap, isSamePace] = [tick - this.tick, ticksPerMs === this.ticksPerMs];
    this.tick = tick;
    this.ticksPerMs = ticksPerMs;
    if (paused || (isSamePace && gap === 0)) return;
    const lateMs = now - tick / ticksPerMs - this.meanEpoch;
    if (!isSamePace || Math.abs(lateMs) > RESTART_MS) {
      this.epoch = this.meanEpoch = now - tick / ticksPerMs;
      this.delayMs = this.wantedDelayMs;
      return;
    }
    const sampleMs = Math.max(-LARGEST_SAMPLE_MS, Math.min(LARGEST_SAMPLE_MS, lateMs));
    this.meanEpoch += sampleMs * SAMPLE_WEIGHT;
    this.deviationMs += (Math.abs(sampleMs) - this.deviationMs) * SAMPLE_WEIGHT;
    this.gapTicks = Math.max(gap, this.gapTicks * GAP_KEPT);
  }

  /** The tick, with a fraction, that a delta would show if it arrived at this moment. */
  arriving(now: number): number {
    return this.ticksPerMs === 0 ? this.tick : (now - this.epoch) * this.ticksPerMs;
  }

  /** Call it once a frame. Returns the tick to draw others at, which never goes back, nor past the newest delta. */
  advance(now: number, elapsedMs: number): number {
    if (this.ticksPerMs > 0) {
      const share = 1 - Math.exp(-elapsedMs / SLEW_MS);
      this.epoch += (this.meanEpoch - this.epoch) * share;
      this.delayMs += (this.wantedDelayMs - this.delayMs) * share;
    }
    this.drawn = Math.min(this.tick, Math.max(this.drawn, this.arriving(now - this.delayMs)));
    return this.drawn;
  }

  /** No frame to come needs a tick before this, even if frames have stopped meanwhile. */
  get oldestNeeded(): number {
    return this.tick - this.gapTicks - (this.delayMs + RESTART_MS) * this.ticksPerMs;
  }

  private get wantedDelayMs(): number {
    return this.gapTicks / this.ticksPerMs + DEVIATIONS_OF_MARGIN * this.deviationMs;
  }
}
