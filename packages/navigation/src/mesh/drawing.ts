// What clients draw of meshes.
import { type Area, type Point3, type Shape, type Tone, through, type World } from "@populace/core";
import { boundsOf } from "./carving/outline.js";
import { carved, floorPiece } from "./carving/pieces.js";
import { floorsIn, heightOn } from "./floors.js";
import type { MeshPolygon, MeshSurface } from "./mesh-surface.js";
import { Meshes } from "./meshes.js";
import type { Region } from "./regions.js";

/** Changes whenever a mesh's polygons do. */
export function meshRevision(world: World): number {
  const meshes = world.use(Meshes);
  // A mesh that is removed takes its own count with it, which must not undo a rise in another's.
  return meshes.all().reduce((sum, { revision }) => sum + revision, meshes.revision * 2 ** 32);
}

function toneOf(mesh: MeshSurface, { fixtures, ground }: MeshPolygon): Tone {
  return ground !== 0 || fixtures.some((fixture) => mesh.fixtures.barrier[fixture].door !== "open") ? "costly" : "free";
}

export function* meshPolygons(world: World, area: Area): Iterable<Shape> {
  for (const mesh of world.use(Meshes).all()) {
    for (const polygon of mesh.polygons(area))
      yield { kind: "polygon", tone: toneOf(mesh, polygon), ...through(...polygon.corners) };
  }
}

function middleOf(corners: readonly Point3[]): Point3 {
  const mean = (axis: keyof Point3): number => corners.reduce((sum, corner) => sum + corner[axis], 0) / corners.length;
  return { x: mean("x"), y: mean("y"), z: mean("z") };
}

/** A line from each polygon's middle to that of each edge that leads to another. */
export function* meshNeighbours(world: World, area: Area): Iterable<Shape> {
  for (const mesh of world.use(Meshes).all()) {
    for (const polygon of mesh.polygons(area)) {
      const { corners, isOpen } = polygon;
      const [middle, tone] = [middleOf(corners), toneOf(mesh, polygon)];
      for (const [at, corner] of corners.entries()) {
        if (isOpen[at])
          yield { kind: "line", tone, ...through(middle, middleOf([corner, corners[(at + 1) % corners.length]])) };
      }
    }
  }
}

/** The convex pieces of floor that regions give a kind of ground. Fixtures are not cut into them, and so cannot be told from them. */
export function* groundPatchesOf({
  floors,
  data,
  regions,
}: MeshSurface): Iterable<{ ground: number; corners: Point3[] }> {
  const regionsOn = new Map<number, Region[]>();
  for (const region of regions)
    for (const floor of floorsIn(floors, boundsOf(region.outline)))
      regionsOn.set(floor, [...(regionsOn.get(floor) ?? []), region]);
  for (const [floor, over] of regionsOn) {
    for (const { ground, outline } of carved(floors, floor, [floorPiece(data, floor)], over)) {
      if (ground === 0) continue;
      const cornerAt = (x: number, y: number): Point3 => ({ x, y, z: heightOn(floors, floor, x, y) });
      yield { ground, corners: outline.flatMap((x, at) => (at % 2 ? [] : cornerAt(x, outline[at + 1]))) };
    }
  }
}
