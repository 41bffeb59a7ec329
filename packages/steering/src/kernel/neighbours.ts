import { Circle, findSlots, length } from "@populace/core";
import { Field, Flag, RECORD_WORDS } from "./records.js";
import { type CrowdTables, Frame } from "./tables.js";

export const MAX_NEIGHBOURS = 24;
const STEP_METRES = 0.5;
const HEADROOM_METRES = 1.75;

/** The solid bodies around one body, on its own surface. In a crush, the nearest are kept. */
export interface Neighbours {
  /** Where each one's record starts. */
  readonly record: Int32Array;
  /** From the body to each, and how far that is. */
  readonly dx: Float64Array;
  readonly dy: Float64Array;
  readonly distance: Float64Array;
  /** Its one entry is the widest gap between the body and a neighbour, which is set before each of the calls below. */
  readonly widestGap: Float64Array;
  /** Returns how many there are. */
  gather(slot: number): number;
  /** Keeps those of the first `count` that are within a smaller gap, and returns how many they are. */
  narrow(slot: number, count: number): number;
}

export function createNeighbours({ index, dormant, floats, integers, heights, frame }: CrowdTables): Neighbours {
  const { x, y } = index;
  const { sideBits: dormantSideBits } = dormant;
  const record = new Int32Array(MAX_NEIGHBOURS + 1);
  const [dx, dy, distance] = Array.from({ length: 3 }, () => new Float64Array(MAX_NEIGHBOURS + 1));
  const widestGap = new Float64Array(1);
  const found = new Int32Array(x.length);
  const circle = new Circle();

  // These loops write each candidate and then count it or not, since a branch on it would be mispredicted half the time.
  function gather(slot: number): number {
    const own = slot * RECORD_WORDS;
    const surface = integers[own + Field.Surface];
    const flags = integers[own + Field.Flags];
    const ignored = ((flags & Flag.PassesThrough) << 1) | ((flags & Flag.LetsThrough) >> 1);
    const reach = floats[own + Field.ContactRadius] + widestGap[0];
    const atX = x[slot];
    const atY = y[slot];
    circle.x = atX;
    circle.y = atY;
    circle.range = reach + frame[Frame.LargestRadius];
    let candidates = findSlots(index, circle, found);
    if (dormantSideBits[0] > 0) candidates = findSlots(dormant, circle, found, candidates);
    // It has found itself.
    if (candidates === 1) return 0;
    if (frame[Frame.HasHeights] === 1) candidates = keepSameFloor(slot, candidates);
    let count = 0;
    for (let i = 0; i < candidates; i++) {
      const other = found[i];
      const theirs = other * RECORD_WORDS;
      const radius = floats[theirs + Field.ContactRadius];
      const across = x[other] - atX;
      const down = y[other] - atY;
      const away = Math.sqrt(across * across + down * down);
      record[count] = theirs;
      dx[count] = across;
      dy[count] = down;
      distance[count] = away;
      const differs = (integers[theirs + Field.Surface] ^ surface) | (integers[theirs + Field.Flags] & ignored);
      count += +(other !== slot) & +(differs === 0) & +(radius > 0) & +(away <= reach + radius);
      if (count > MAX_NEIGHBOURS) copy(--count, furthest());
    }
    return count;
  }

  /** Leaves in `found` those that a slope or a step could join to the body's floor, and returns their number. */
  function keepSameFloor(slot: number, candidates: number): number {
    let kept = 0;
    for (let i = 0; i < candidates; i++) {
      const other = found[i];
      const away = length(x[other] - x[slot], y[other] - y[slot]);
      found[kept] = other;
      kept += +(Math.abs(heights[other] - heights[slot]) <= Math.min(STEP_METRES + away, HEADROOM_METRES));
    }
    return kept;
  }

  function narrow(slot: number, count: number): number {
    const reach = floats[slot * RECORD_WORDS + Field.ContactRadius] + widestGap[0];
    let kept = 0;
    for (let i = 0; i < count; i++) {
      copy(i, kept);
      kept += +(distance[i] <= reach + floats[record[i] + Field.ContactRadius]);
    }
    return kept;
  }

  function copy(from: number, to: number): void {
    record[to] = record[from];
    dx[to] = dx[from];
    dy[to] = dy[from];
    distance[to] = distance[from];
  }

  function furthest(): number {
    let furthest = MAX_NEIGHBOURS;
    for (let i = 0; i < MAX_NEIGHBOURS; i++) if (distance[i] > distance[furthest]) furthest = i;
    return furthest;
  }

  return { record, dx, dy, distance, widestGap, gather, narrow };
}
