import { type FoundLink, LIMITS, type LinkReach, type MeshBody } from "@populace/content";
import { length, type MeshData } from "@populace/core";
import type { Vector } from "../geometry.js";
import type { Level } from "../level.js";
import { MeshError } from "../mesh-error.js";
import { after } from "../polygons/faces.js";
import { distance, type Spot, Walks } from "./walks.js";

/** Metres between the places along a ledge that are tried. */
const SPACING = 0.75;
/** Metres between the landings that are tried. An end lies at least this far inside its floor. */
const STRIDE = 0.1;
/** How far a body lands from the foot of a ledge, at most, without a jump. */
const STEP_OFF = 0.75;
/** A link is made only if it saves this many metres, so that those along a ledge lie about half as far apart. */
const LEAST_SAVING = 8;
/** The share of the radius that must be clear on each side of the way. */
const GIRTH = 0.7;

interface Ledge {
  readonly spot: Spot;
  /** The unit vector that points off it. */
  readonly out: readonly [number, number];
  /** How far it is from the middle of its edge. */
  readonly offCentre: number;
}

interface Leap extends Ledge {
  readonly landing: Spot;
  readonly isDrop: boolean;
}

/** Finds the drops off a mesh's ledges, and the jumps over its gaps, that nothing is in the way of. */
export function findLinks(mesh: MeshData, level: Level, body: MeshBody, reach: LinkReach): FoundLink[] {
  const walks = new Walks(mesh);
  const lengthOf = ({ spot, landing }: Leap): number => distance(spot.at, landing.at);
  const leaps = [...ledgesOf(mesh, walks)].flatMap((ledge) => [...leapsFrom(ledge, walks, body, reach)]);
  // The shortest come first, and of those that are about as short, the ones that are furthest from corners.
  leaps.sort((a, b) => Math.round(2 * lengthOf(a)) - Math.round(2 * lengthOf(b)) || a.offCentre - b.offCentre);
  const links: FoundLink[] = [];
  for (const leap of leaps) {
    const { spot, landing, isDrop } = leap;
    if (walks.isWithin(spot, landing, lengthOf(leap) + LEAST_SAVING) || !isClear(leap, level, body)) continue;
    walks.addLink(spot, landing);
    if (!isDrop) walks.addLink(landing, spot);
    if (
      links.push({ kind: isDrop ? "drop" : "jump", from: rounded(spot.at), to: rounded(landing.at) }) > LIMITS.meshLinks
    )
      throw new MeshError(
        `it would have more than ${LIMITS.meshLinks} drops and jumps`,
        "give `links` smaller distances",
      );
  }
  return links;
}

const rounded = (point: Vector): Vector =>
  point.map((value) => Math.round(1000 * value) / 1000 + 0) as unknown as Vector;

function* ledgesOf({ firstCorner, neighbours }: MeshData, walks: Walks): Generator<Ledge> {
  for (const [polygon, ring] of walks.rings.entries()) {
    for (const [index, a] of ring.entries()) {
      if (neighbours[firstCorner[polygon] + index] >= 0) continue;
      const b = after(ring, index);
      const span = length(b[0] - a[0], b[1] - a[1]);
      const [alongX, alongY] = [(b[0] - a[0]) / span, (b[1] - a[1]) / span];
      const eachSide = Math.floor(span / 2 / SPACING);
      for (let place = -eachSide; place <= eachSide; place++) {
        const far = span / 2 + place * SPACING;
        const spot = walks
          .floorsAt(a[0] + far * alongX - STRIDE * alongY, a[1] + far * alongY + STRIDE * alongX)
          .find((floor) => floor.polygon === polygon);
        if (spot) yield { spot, out: [alongY, -alongX], offCentre: Math.abs(place) };
      }
    }
  }
}

/** The nearest landing straight out from a ledge, and then each further one that is higher. */
function* leapsFrom(
  ledge: Ledge,
  walks: Walks,
  { radius, step }: MeshBody,
  { drop = 0, jump = 0 }: LinkReach,
): Generator<Leap> {
  const [x, y, z] = ledge.spot.at;
  const floorAt = (far: number): Spot | undefined =>
    walks
      .floorsAt(x + far * ledge.out[0], y + far * ledge.out[1])
      .filter(({ at }) => at[2] <= z + step && at[2] >= z - Math.max(drop, step))
      .sort((a, b) => b.at[2] - a.at[2])[0];
  // The floor stops a radius short of each edge, and up to a cell or two more.
  const nearest = STRIDE + 2 * radius;
  let highest = -Infinity;
  for (let far = nearest; far <= nearest + Math.max(jump + radius, STEP_OFF); far += STRIDE) {
    const [edge, landing] = [floorAt(far), floorAt(far + STRIDE)];
    if (!edge || !landing || Math.abs(edge.at[2] - landing.at[2]) > step || landing.at[2] <= highest + step) continue;
    highest = landing.at[2];
    const isDrop = highest < z - step;
    if (isDrop || (jump > 0 && far <= nearest + jump + radius)) yield { ...ledge, landing, isDrop };
    if (!isDrop) return;
  }
}

/** Whether a body can go straight out at the higher end's level, and then straight down. */
function isClear({ spot, landing, out }: Leap, level: Level, { radius, height, step }: MeshBody): boolean {
  const [x, y, z] = spot.at;
  const far = length(landing.at[0] - x, landing.at[1] - y);
  const [top, girth] = [Math.max(z, landing.at[2]), GIRTH * radius];
  const isFree = (from: number, floor: number): boolean =>
    !level.intrudes({ x, y, ahead: out, min: [from, -girth, floor + step], max: [far + girth, girth, top + height] });
  return isFree(0, top) && isFree(far - girth, landing.at[2]);
}
