import type { Point, Point3 } from "../map-geometry.js";

export interface Pose extends Point3 {
  readonly facing: number;
}

interface Sample extends Pose {
  readonly tick: number;
  /** The sum of all its moves so far but the jumps. */
  readonly walkedX: number;
  readonly walkedY: number;
}

const TAU = 2 * Math.PI;
/** Positions are rounded to 1/32 m, which over one tick would be an error of a metre a second. */
const VELOCITY_TICKS = 4;

/** Turns by a share of the shorter way round. The result is from 0 up to 2π. */
export function turnTowards(from: number, to: number, share: number): number {
  const turn = to - from - TAU * Math.round((to - from) / TAU);
  return (((from + turn * share) % TAU) + TAU) % TAU;
}

/** One entity's recent poses. A jump is two samples with the same tick, so nothing is drawn between its ends. */
export class Track {
  /** The tick of its last jump. */
  jumpedAt = -Infinity;

  private readonly samples: Sample[];

  constructor({ x, y, z, facing }: Pose, tick: number) {
    this.samples = [{ tick, x, y, z, facing, walkedX: 0, walkedY: 0 }];
  }

  /** Adds its pose at `tick`. It was at its last one until `since`. Returns whether it jumped, by going over `longestStep`. */
  record({ x, y, z, facing }: Pose, since: number, tick: number, longestStep: number): boolean {
    const { samples } = this;
    const last = samples[samples.length - 1];
    if (x === last.x && y === last.y && z === last.z && facing === last.facing) return false;
    const isJump = Math.hypot(x - last.x, y - last.y, z - last.z) > longestStep;
    const heldUntil = isJump ? tick : since;
    if (last.tick < heldUntil) samples.push({ ...last, tick: heldUntil });
    const [walkedX, walkedY] = isJump
      ? [last.walkedX, last.walkedY]
      : [last.walkedX + x - last.x, last.walkedY + y - last.y];
    samples.push({ tick, x, y, z, facing, walkedX, walkedY });
    if (isJump) this.jumpedAt = tick;
    return isJump;
  }

  forgetBefore(tick: number): void {
    while (this.samples.length > 1 && this.samples[1].tick <= tick) this.samples.shift();
  }

  at(tick: number): Sample {
    const { samples } = this;
    let index = samples.length - 1;
    while (index > 0 && samples[index].tick > tick) index--;
    const [from, to] = [samples[index], samples[index + 1]];
    if (!to || tick <= from.tick) return from;
    const share = (tick - from.tick) / (to.tick - from.tick);
    const between = (a: number, b: number): number => a + (b - a) * share;
    return {
      tick,
      x: between(from.x, to.x),
      y: between(from.y, to.y),
      z: between(from.z, to.z),
      facing: turnTowards(from.facing, to.facing, share),
      walkedX: between(from.walkedX, to.walkedX),
      walkedY: between(from.walkedY, to.walkedY),
    };
  }

  /** In metres a tick, around `tick`. Nothing is known after `newest`. */
  velocityAt(tick: number, newest: number): Point {
    const end = Math.min(tick + VELOCITY_TICKS / 2, newest);
    const [from, to] = [this.at(end - VELOCITY_TICKS), this.at(end)];
    return { x: (to.walkedX - from.walkedX) / VELOCITY_TICKS, y: (to.walkedY - from.walkedY) / VELOCITY_TICKS };
  }
}
