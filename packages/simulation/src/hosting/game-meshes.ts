import { finite, type MeshOptions, only, type Space, UsageError } from "@populace/core";
import type { UpdatePart } from "./update.js";

const FIELDS =
  "id file vertices triangles polygons baked scale up origin flipFaces radius height step slope cellSize links";

/** A mesh in a game's units and axes, as an update has it. */
export function meshToWorld(space: Space, options: MeshOptions): UpdatePart<"meshes"> {
  const { vertices, triangles, polygons, origin, flipFaces, links, ...rest } = only(options, FIELDS, "setMesh");
  const inMetres = <T extends object>(given: T, names: readonly (keyof T & string)[]): T => ({
    ...given,
    ...Object.fromEntries(
      names.flatMap((name) => (given[name] === undefined ? [] : [[name, finite(given[name], name) / space.scale]])),
    ),
  });
  const place = (x: number, y: number, z: number): number[] => space.toTuple({ x, y, z }, "a vertex") as number[];
  const zero = place(0, 0, 0);
  const [a, b, c] = [place(1, 0, 0), place(0, 1, 0), place(0, 0, 1)].map((axis) =>
    axis.map((part, at) => part - zero[at]),
  );
  const isMirrored = a[0] * (b[1] * c[2] - b[2] * c[1]) < 0;
  // Vertices are measured from the mesh's origin, if it has one.
  const from = origin ? zero : [0, 0, 0];
  if (vertices && vertices.length % 3 !== 0) throw new UsageError("vertices is a flat list, with x, y and z for each");
  return {
    ...inMetres(rest, ["radius", "height", "step", "cellSize"]),
    vertices:
      vertices &&
      Array.from({ length: vertices.length / 3 }, (_, at) =>
        place(vertices[3 * at], vertices[3 * at + 1], vertices[3 * at + 2]).map((part, axis) => part - from[axis]),
      ).flat(),
    triangles: triangles && Array.from(triangles),
    polygons: polygons && Array.from(polygons, (corners) => Array.from(corners)),
    origin: origin && space.toTuple(origin, "a mesh's origin"),
    flipFaces: vertices && isMirrored ? !flipFaces : flipFaces,
    links: links && inMetres(links, ["drop", "jump"]),
  };
}
