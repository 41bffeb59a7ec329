import { type Place, placeAt, type World } from "@populace/core";
import { goalQuery, Navigation, PathFlag, PathQueue, type Surface } from "@populace/navigation";

/** The share of a mesh that each part has is judged from this many spots. */
const SAMPLES = 512;
/** Whether a part is a roof is judged from this many of its spots. */
const ROOF_SAMPLES = 64;
/** A roof has other floor under more than this share of it. The rest may be over walls. */
const ROOF_SHARE = 0.25;
/** A part counts if it is at least this share of the largest. */
const LEAST_SHARE = 0.5;
const REACH_METRES = 0.1;
/** Doors and windows do not cut a part in two. What only a jump or a climb leads to is another part. */
const ABILITIES = PathFlag.Interact | PathFlag.Pry | PathFlag.Smash;

/** Floor within which a body can get from any spot to any other. */
interface Part {
  readonly spots: Place[];
  size: number;
}

/**
 * A baked mesh has floor wherever a body could stand: also on roofs and crates, and in sealed rooms. Given some spots of a mesh,
 * this returns a test for the floor that a level's author most likely means there. That is the largest parts of the mesh that
 * the spots are on, leaving out roofs. On a grid, all floor is meant.
 */
export function mainFloorAmong(
  world: World,
  surface: Surface,
  spots: readonly Place[],
  radius: number,
): (spot: Place) => boolean {
  if (surface.level !== undefined || spots.length === 0) return () => true;
  const [queue, agent] = [world.use(PathQueue), world.use(Navigation).agentProfile(radius, ABILITIES, [])];
  const leads = (from: Place, to: Place): boolean =>
    queue.isReachable(goalQuery(agent, radius, from, to, REACH_METRES));
  const isOn = ({ spots: [first] }: Part, spot: Place): boolean => leads(first, spot) && leads(spot, first);

  const parts: Part[] = [];
  const stride = Math.ceil(spots.length / SAMPLES);
  for (let index = 0; index < spots.length; index += stride) {
    const part = parts.find((each) => isOn(each, spots[index]));
    if (part) part.spots.push(spots[index]);
    else parts.push({ spots: [spots[index]], size: 0 });
  }
  if (parts.length > 1) {
    for (const sample of surface.sampleSpots(SAMPLES, radius, 0)) {
      const part = parts.find((each) => isOn(each, sample));
      if (part) part.size++;
    }
  }
  // Parts that are too small for the samples are told apart by the spots themselves.
  const sizeOf = (part: Part): number => part.size + part.spots.length / (SAMPLES + 1);
  const largestOf = (some: readonly Part[]): number => Math.max(0, ...some.map(sizeOf));

  const liesOver = (part: Part, { x, y, z }: Place): boolean =>
    surface.heightsAt({ x, y }).some((below) => below < z && !isOn(part, placeAt(surface.index, x, y, below)));
  const isRoof = (part: Part): boolean => {
    const step = Math.ceil(part.spots.length / ROOF_SAMPLES);
    const tried = part.spots.filter((_, index) => index % step === 0);
    return tried.filter((spot) => liesOver(part, spot)).length > ROOF_SHARE * tried.length;
  };
  const lower = parts.length > 1 ? parts.filter((part) => !isRoof(part)) : parts;
  // What lies over nothing but scraps is no roof.
  const candidates = largestOf(lower) >= ROOF_SHARE * largestOf(parts) ? lower : parts;
  const least = LEAST_SHARE * largestOf(candidates);
  const main = candidates.filter((part) => sizeOf(part) >= least);
  return (spot) => main.some((part) => isOn(part, spot));
}

/** Those of a surface's spots that are on its main floor. */
export function onMainFloor(world: World, surface: Surface, spots: Place[], radius: number): Place[] {
  return surface.level === undefined ? spots.filter(mainFloorAmong(world, surface, spots, radius)) : spots;
}
