// The changes of height in a delta: pairs of whole numbers that walk the roster, as packed movement does. The first of a
// pair is how many entities to pass over, and the second how many steps the next one rises. MessagePack gives each a byte.
import { STEPS_PER_METRE } from "./constants.js";

export const heightInSteps = (metres: number): number => Math.floor(metres * STEPS_PER_METRE + 0.5);

/** Lists how the entities at some places, in rising order, differ from `sent`, and brings `sent` up to date. */
export function packHeights(places: Int32Array, slots: Int32Array, now: Float64Array, sent: Float64Array): number[] {
  const heights: number[] = [];
  let unwritten = 0;
  for (let i = 0; i < places.length; i++) {
    const place = places[i];
    const z = heightInSteps(now[slots[place]]);
    if (z === sent[place]) continue;
    heights.push(place - unwritten, z - sent[place]);
    sent[place] = z;
    unwritten = place + 1;
  }
  return heights;
}

/** Calls `rise` with each place in the roster whose height changes, and by how many metres. */
export function unpackHeights(heights: readonly number[], rise: (place: number, metres: number) => void): void {
  for (let at = 0, place = 0; at < heights.length; at += 2, place++) {
    place += heights[at];
    rise(place, heights[at + 1] / STEPS_PER_METRE);
  }
}
