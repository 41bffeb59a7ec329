import type { Area } from "./client-messages.js";
import type { Components, Solid } from "./entity-state.js";
import type { PoseColumns } from "./moves.js";

/** Which slots may have changed, so that a roster of the whole world need not look at the rest. */
export interface ChangeFeed {
  /** Goes up with every touch: a change of a slot's `statusRevision` or of its being `present`. */
  touchCount(): number;
  /** The slots touched since that count, with repeats; or undefined if that is too long ago. */
  touchedSince(count: number): Int32Array | undefined;
  /** The slots whose poses may change without a touch. One that leaves this list is touched. */
  moving(): Int32Array;
}

/** A world's entities, as arrays indexed by slot. A slot may be reused by another entity at any time; an id never is. */
export interface EntityColumns extends PoseColumns {
  /** The slots in use. Given an area, it may leave out any that are not in it. */
  members(area: Area | null): Int32Array;
  /** 1 for the slots that `members` lists. */
  readonly present: Uint8Array;
  readonly id: Float64Array;
  readonly z: Float64Array;
  /** While this is false, no one's z changes. */
  hasHeights(): boolean;
  readonly names: readonly (string | undefined)[];
  readonly prototypes: readonly string[];
  readonly health: Float64Array;
  /** 0 for what cannot be hurt, then 1 alive, 2 critical and 3 dead. */
  readonly life: Uint8Array;
  readonly radius: Float64Array;
  /** Must change whenever a slot's id or status may have, since they are read only then. */
  readonly statusRevision: Int32Array;
  /** Without it, every entity's pose and revision are read in every update. */
  readonly changes?: ChangeFeed;
  task(slot: number): string | null;
  glyph(slot: number): string;
  anchored(slot: number): boolean;
  activity(slot: number): string | null;
  altitude(slot: number): number;
  solid(slot: number): Solid | null;
  /** The same object until it changes. */
  components(slot: number): Components;
}
