import { scramble } from "../saving/digest.js";
import type { Entity } from "./handle.js";

/**
 * The world's one random source. Each entity has its own stream, made from the seed, its spawn serial and the number
 * of draws so far, so what one NPC draws never depends on another's. Entity 0 is the stream of the world itself.
 */
export class Random {
  /** All the state there is. Putting a count back undoes the draws made since. */
  readonly draws: Uint32Array;
  private readonly key: number;

  constructor(
    seed: number,
    private readonly serial: Float64Array,
  ) {
    this.key = scramble(scramble(Math.floor(seed / 2 ** 32) + 0x9e3779b9) ^ seed);
    this.draws = new Uint32Array(serial.length);
  }

  /** From 0 up to, but not including, 1. */
  next(entity: Entity): number {
    const stream = scramble(this.key ^ scramble(this.serial[entity] | 0));
    return (scramble(scramble(stream + this.draws[entity]++) ^ stream) >>> 0) / 2 ** 32;
  }

  between(entity: Entity, low: number, high: number): number {
    return low + (high - low) * this.next(entity);
  }
}
