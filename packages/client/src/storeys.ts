// How a flat picture shows a world with heights: one storey at a time.
import type { MapState, MeshState, PortalState, Shape } from "@populace/protocol";
import type { Point3 } from "./map-geometry.js";
import { polygonsOf } from "./mesh-geometry.js";

/** Floors that differ by less than this are one storey, as a dais is with its hall. */
const LEAST_STOREY_METRES = 1.5;
/** On a mesh a storey is level floor, to within a band, that makes up this share of the whole. Stairs and hills are none. */
const BAND_METRES = 0.25;
const LEAST_SHARE = 0.02;

const storeysByMap = new WeakMap<MapState, number[]>();

/** The heights at which a mesh has much level floor, the largest floor first. */
function levelsOf(mesh: MeshState): number[] {
  const bands = new Map<number, { z: number; area: number }>();
  let whole = 0;
  for (const { corners } of polygonsOf(mesh)) {
    const [{ z }] = corners;
    const area = corners.reduce((sum, { x, y }, at) => {
      const next = corners[(at + 1) % corners.length];
      return sum + (x * next.y - next.x * y) / 2;
    }, 0);
    whole += area;
    if (corners.some((corner) => Math.abs(corner.z - z) > BAND_METRES)) continue;
    const key = Math.round(z / BAND_METRES);
    const band = bands.get(key) ?? { z, area: 0 };
    bands.set(key, { z: band.z, area: band.area + area });
  }
  const large = [...bands.values()].filter(({ area }) => area >= LEAST_SHARE * whole);
  return large.length > 0 ? large.sort((a, b) => b.area - a.area).map(({ z }) => z) : [mesh.bounds[2]];
}

/** The heights of a map's storeys, lowest first. There is at least one. */
export function storeysOf(map: MapState): readonly number[] {
  const known = storeysByMap.get(map);
  if (known) return known;
  const storeys: number[] = [];
  for (const z of [...(map.meshes ?? []).flatMap(levelsOf), ...map.grids.map(({ z = 0 }) => z)])
    if (storeys.every((other) => Math.abs(other - z) >= LEAST_STOREY_METRES)) storeys.push(z);
  if (storeys.length === 0) storeys.push(0);
  storeysByMap.set(map, storeys);
  return storeys.sort((a, b) => a - b);
}

/** The one that is nearest in height. */
export function storeyAt(storeys: readonly number[], z: number): number {
  let [nearest] = storeys;
  for (let at = 1; at < storeys.length; at++) if (z > (nearest + storeys[at]) / 2) nearest = storeys[at];
  return nearest;
}

/** The storey so many above or below that at a height, as far as there are any. */
export function storeyBeyond(storeys: readonly number[], z: number, steps: number): number {
  return storeys[Math.max(0, Math.min(storeys.length - 1, storeys.indexOf(storeyAt(storeys, z)) + steps))];
}

/** The height of a shape's point. */
export const heightIn = ({ heights }: Shape, point: number): number => heights?.[point] ?? heights?.[0] ?? 0;

export const endsOf = ({ from, to }: PortalState): Point3[] => [from, to].map(([x, y, z = 0]) => ({ x, y, z }));
