import { length, type MeshData } from "@populace/core";
import { BODY_METRES, STOREY_METRES } from "../surface.js";
import { BakedEdges, type EdgePart } from "./baked-edges.js";
import type { Floors } from "./floors.js";
import { trianglesOf } from "./heights.js";

/** Walls stand this far outside the mesh, so that a body on its very edge is on the right side of them. */
const SETBACK_METRES = 0.05;
/** And they begin this far below it, since its edge follows the floor only roughly. */
const FOOTING_METRES = 0.1;
/** A floor is taken to be this thick at a ledge. */
const SLAB_METRES = 0.2;

/** From an edge: outwards, in lengths of that edge, and upwards, in metres. */
type Offset = readonly [out: number, lift: number];
type Level = Pick<MeshData, "levelVertices" | "levelTriangles">;

/** Calls `visit` with the vertices at the start and the end of each edge that has no polygon across it. */
export function eachBoundaryEdge(data: MeshData, visit: (from: number, to: number) => void): void {
  const { firstCorner, corners, neighbours } = data;
  for (let floor = 0; floor + 1 < firstCorner.length; floor++) {
    for (let corner = firstCorner[floor], end = firstCorner[floor + 1]; corner < end; corner++)
      if (neighbours[corner] < 0) visit(corners[corner], corners[corner + 1 < end ? corner + 1 : firstCorner[floor]]);
  }
}

/** Triangles for a mesh that came without its level: its polygons are the floors, and a wall stands on its boundary, but for ledges. */
export function standInLevel(data: MeshData, floors: Floors): Level {
  const triangles = Array.from(new Set(data.wholes), (floor) => trianglesOf(data, floor))
    .flat()
    .flatMap((triangle) => Array.from(triangle));
  const { vertices } = data;
  const outwards = new Float64Array(vertices.length);
  eachBoundaryEdge(data, (from, to) => {
    const [dx, dy] = [vertices[3 * to] - vertices[3 * from], vertices[3 * to + 1] - vertices[3 * from + 1]];
    const scale = SETBACK_METRES / 2 / (length(dx, dy) || 1);
    for (const vertex of [from, to]) {
      outwards[3 * vertex] += dy * scale;
      outwards[3 * vertex + 1] -= dx * scale;
    }
  });
  const height = STOREY_METRES * Math.min(1, data.height / BODY_METRES);
  const walls: number[] = [];
  const edges = new BakedEdges(data, floors, height);
  eachBoundaryEdge(data, (from, to) => {
    const [dx, dy] = [vertices[3 * to] - vertices[3 * from], vertices[3 * to + 1] - vertices[3 * from + 1]];
    const lip = data.radius / (length(dx, dy) || 1);
    const corner = (share: number, [out, lift]: Offset): void => {
      const [x, y, z] = [0, 1, 2].map((axis) => {
        const [start, end] = [3 * from + axis, 3 * to + axis].map((at) => vertices[at] + outwards[at]);
        return start + (end - start) * share;
      });
      walls.push(x + dy * out, y - dx * out, z + lift);
    };
    const panel = ({ start, end }: EdgePart, first: Offset, last: Offset): void => {
      corner(start, first);
      corner(end, first);
      corner(end, last);
      corner(start, first);
      corner(end, last);
      corner(start, last);
    };
    for (const part of edges.partsOf(from, to)) {
      if (part.rise > 0) panel(part, [0, -FOOTING_METRES], [0, part.rise]);
      else {
        // The real floor runs on beyond a ledge by what baking took off it.
        panel(part, [-lip / 2, 0], [lip, 0]);
        panel(part, [lip, 0], [lip, -SLAB_METRES]);
      }
    }
  });
  const levelVertices = new Float32Array(triangles.length + walls.length);
  levelVertices.set(triangles);
  levelVertices.set(walls, triangles.length);
  return { levelVertices, levelTriangles: Int32Array.from({ length: levelVertices.length / 3 }, (_, index) => index) };
}
