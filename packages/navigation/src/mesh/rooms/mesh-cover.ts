import { cos, DEGREE, type Place, sin } from "@populace/core";
import { NO_SPOTS, Obstacle, obstacleOf } from "../../rooms/cover-spots.js";
import type { CoverSpot } from "../../rooms/room.js";
import { EYE_SHARE } from "../../surface.js";
import { CROUCH_SHARE } from "../mesh-occlusion.js";
import type { MeshSurface } from "../mesh-surface.js";
import { entryInto } from "../obstacles.js";
import type { Patch } from "../spots/lattice.js";

const WAYS = 8;
/** Cover is no further from its spot than this. */
const BESIDE_METRES = 1.1;
/** It must also be met at this angle to each side, so that it is no mere corner. A shot from the side must get this far. */
const SPREAD = 25 * DEGREE;
const PAST_METRES = 1.8;
const LEAN_METRES = 1;

/** What lies in one direction from a place, and how far off. */
interface Sighting {
  readonly obstacle: Obstacle;
  readonly metres: number;
}

const NOTHING: Sighting = { obstacle: Obstacle.None, metres: Infinity };

/** It looks along the floor's slope, so that a ramp is not taken for cover. Doors count as open. */
function look(surface: MeshSurface, from: Place, angle: number, reach: number): Sighting {
  const { occlusion, fixtures } = surface;
  const [x, y] = [from.x + reach * cos(angle), from.y + reach * sin(angle)];
  const castAt = (share: number, rise: number): number => {
    const z = from.z + share * occlusion.bodyHeight;
    return reach * occlusion.castAtLevel(from.x, from.y, z, x, y, z + rise);
  };
  let found = NOTHING;
  if (castAt(CROUCH_SHARE, 0) <= reach) {
    const rise = surface.collision.isClear(from, x, y, Number.NaN, 0, true) ? surface.beside(from, x, y).z - from.z : 0;
    const metres = castAt(CROUCH_SHARE, rise);
    if (metres <= reach) found = { obstacle: castAt(EYE_SHARE, rise) <= reach ? Obstacle.Tall : Obstacle.Low, metres };
  }
  for (const fixture of surface.collision.near(from, reach)) {
    const metres = reach * entryInto(fixture, 0, from, { x, y });
    const obstacle = obstacleOf(fixtures, fixture.entity);
    if (metres <= reach && obstacle > found.obstacle) found = { obstacle, metres: Math.min(metres, found.metres) };
  }
  return found;
}

/** The places a step to each side from which a shot in that direction passes the cover. */
function sidesOf(surface: MeshSurface, spot: Place, angle: number): Place[] {
  return [-1, 1].flatMap((hand) => {
    const [x, y] = [spot.x - hand * LEAN_METRES * sin(angle), spot.y + hand * LEAN_METRES * cos(angle)];
    if (!surface.collision.isClear(spot, x, y, Number.NaN, 0)) return [];
    const side = surface.beside(spot, x, y);
    return look(surface, side, angle, PAST_METRES).obstacle <= Obstacle.Low ? [side] : [];
  });
}

/** The cover at a patch's spot, found by short rays. It lies in each direction in which something is nearer than to either side. */
export function coverOn(surface: MeshSurface, { spot }: Patch): readonly CoverSpot[] {
  const step = (360 / WAYS) * DEGREE;
  const sightings = Array.from({ length: WAYS }, (_, way) => look(surface, spot, way * step, BESIDE_METRES));
  let spots = NO_SPOTS;
  for (const [way, { obstacle, metres }] of sightings.entries()) {
    const low = obstacle === Obstacle.Low;
    if (!low && obstacle !== Obstacle.Tall) continue;
    const isNearer = (other: Sighting): boolean => other.obstacle === obstacle && other.metres < metres;
    if (isNearer(sightings[(way + 1) % WAYS]) || isNearer(sightings[(way + WAYS - 1) % WAYS])) continue;
    const angle = way * step;
    if ([-SPREAD, SPREAD].some((turn) => look(surface, spot, angle + turn, PAST_METRES).obstacle < obstacle)) continue;
    const sides = low ? [] : sidesOf(surface, spot, angle);
    if (!low && sides.length === 0) continue;
    const { surface: index, x, y, z } = spot;
    spots = [...spots, { surface: index, x, y, z, towardX: cos(angle), towardY: sin(angle), low, sides }];
  }
  return spots;
}
