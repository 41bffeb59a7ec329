import { type Crossing, clamp, gap, type Place, placeAt, placeBetween } from "@populace/core";
import { CLIMBING_SHARE } from "@populace/navigation";

/** A jump rises by this share of its length, up to a height that clears no ceiling. */
const RISE_SHARE = 0.2;
const HIGHEST_RISE_METRES = 1;

/** The point at a share of a crossing's time. It is on the surface of the nearer end. */
export function pointAlong({ kind, from, to, isFall }: Crossing, share: number): Place {
  const { surface } = share < 0.5 ? from : to;
  const [across, height] = [gap(from, to), Math.abs(to.z - from.z)];
  if (kind === "ladder" && !isFall && height > 0) {
    // It climbs above the lower end, and walks at the height of the upper.
    const [foot, top, time] = from.z < to.z ? [from, to, share] : [to, from, 1 - share];
    const climbing = height / (height + across * CLIMBING_SHARE);
    const { x, y } = placeBetween(foot, top, time <= climbing ? 0 : (time - climbing) / (1 - climbing));
    return placeAt(surface, x, y, foot.z + height * clamp(time / climbing, 0, 1));
  }
  const { x, y, z } = placeBetween(from, to, share);
  // With a quarter of the height the parabola is level at the upper end, and so clears the ledge.
  const rise = kind === "jump" ? Math.min(HIGHEST_RISE_METRES, RISE_SHARE * across) : 0;
  const bulge = kind === "jump" || kind === "drop" || isFall ? height / 4 + rise : 0;
  return placeAt(surface, x, y, z + 4 * bulge * share * (1 - share));
}
