// The workload and the timing of the wire benchmark. Both contestants go through this same code.
import { TAU } from "@populace/core";
import { Dice } from "../harness/dice.js";
import { FloorPlan } from "../harness/floor-plan.js";

const METRES_A_TICK = 0.1;
const SHARE_TURNING = 0.3;
const SHARE_HURT = 0.02;
const SHARPEST_TURN_RADIANS = 0.5;
const FULL_HEALTH = 100;
export const WARM_UP_TICKS = 200;

export interface Columns {
  readonly x: Float64Array;
  readonly y: Float64Array;
  readonly facing: Float64Array;
  readonly health: Float64Array;
}

/** Each tick everyone moves 0.1 m, 30% turn, and 2% change health. */
export class Herd {
  private readonly dice = new Dice(7);
  private readonly side: number;

  constructor(
    private readonly slots: Int32Array,
    private readonly columns: Columns,
    private readonly hurt?: (slot: number) => void,
  ) {
    this.side = FloorPlan.sideFor(slots.length);
    for (const slot of slots) {
      columns.x[slot] = this.dice.between(1, this.side - 1);
      columns.y[slot] = this.dice.between(1, this.side - 1);
      columns.facing[slot] = this.dice.between(0, TAU);
      columns.health[slot] = FULL_HEALTH;
    }
  }

  move(): void {
    const { dice, side } = this;
    const { x, y, facing, health } = this.columns;
    for (const slot of this.slots) {
      const isAtEdge = Math.min(x[slot], y[slot]) < 1 || Math.max(x[slot], y[slot]) > side - 1;
      if (isAtEdge) facing[slot] = Math.atan2(side / 2 - y[slot], side / 2 - x[slot]);
      else if (dice.chance(SHARE_TURNING)) facing[slot] += dice.between(-SHARPEST_TURN_RADIANS, SHARPEST_TURN_RADIANS);
      x[slot] += METRES_A_TICK * Math.cos(facing[slot]);
      y[slot] += METRES_A_TICK * Math.sin(facing[slot]);
      if (!dice.chance(SHARE_HURT)) continue;
      health[slot] = health[slot] > 1 ? health[slot] - 1 : FULL_HEALTH;
      this.hurt?.(slot);
    }
  }
}

export interface Codec {
  /** All from reading the columns to having the bytes for a socket. */
  encode(): Uint8Array;
  decode(frame: Uint8Array): void;
  /** Compares what has been decoded with the columns. */
  check(): void;
}

export interface Sample {
  readonly bytes: number;
  readonly encodeMs: number;
  readonly decodeMs: number;
}

/** Decoding follows all the encoding, as it would be on another machine, and so does not chill the encoder's cache. */
export function stream(herd: Herd, codec: Codec, ticks: number): Sample[] {
  const sent = Array.from({ length: ticks }, () => {
    herd.move();
    const start = performance.now();
    const frame = codec.encode();
    const encodeMs = performance.now() - start;
    return { frame: Buffer.from(frame), encodeMs };
  });
  const samples = sent.map(({ frame, encodeMs }) => {
    const start = performance.now();
    codec.decode(frame);
    return { bytes: frame.length, encodeMs, decodeMs: performance.now() - start };
  });
  codec.check();
  return samples;
}
