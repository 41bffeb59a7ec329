export const PROTOCOL_VERSION = 1;
/** In deltas a second. */
export const LOWEST_RATE = 0.1;
/** A client that sends this header to the wrong node gets a `directions` message, and not an HTTP redirect. */
export const DIRECTIONS_HEADER = "populace-directions";

/** Positions are quantised to this many steps. It is a power of two, so sums of steps are exact in any language. */
export const STEPS_PER_METRE = 32;
export const RADIANS_PER_FACING: number = (2 * Math.PI) / 256;
