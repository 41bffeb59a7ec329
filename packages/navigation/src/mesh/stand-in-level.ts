import { length, type MeshData } from "@populace/core";
import { BODY_METRES, STOREY_METRES } from "../surface.js";
import { trianglesOf } from "./heights.js";

/** Walls stand this far outside the mesh, so that a body on its very edge is on the right side of them. */
const SETBACK_METRES = 0.05;
/** And they begin this far below it, since its edge follows the floor only roughly. */
const FOOTING_METRES = 0.1;

type Level = Pick<MeshData, "levelVertices" | "levelTriangles">;

/** Calls `visit` with the vertices at the start and the end of each edge that has no polygon across it. */
export function eachBoundaryEdge(data: MeshData, visit: (from: number, to: number) => void): void {
  const { firstCorner, corners, neighbours } = data;
  for (let floor = 0; floor + 1 < firstCorner.length; floor++) {
    for (let corner = firstCorner[floor], end = firstCorner[floor + 1]; corner < end; corner++)
      if (neighbours[corner] < 0) visit(corners[corner], corners[corner + 1 < end ? corner + 1 : firstCorner[floor]]);
  }
}

/** Triangles for a mesh that came without its level: its polygons are the floors, and a wall stands on its boundary. */
export function standInLevel(data: MeshData): Level {
  const triangles = Array.from(data.firstCorner.subarray(1), (_, floor) => trianglesOf(data, floor))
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
  const corner = (vertex: number, lift: number): void => {
    const at = 3 * vertex;
    walls.push(vertices[at] + outwards[at], vertices[at + 1] + outwards[at + 1], vertices[at + 2] + lift);
  };
  eachBoundaryEdge(data, (from, to) => {
    corner(from, -FOOTING_METRES);
    corner(to, -FOOTING_METRES);
    corner(to, height);
    corner(from, -FOOTING_METRES);
    corner(to, height);
    corner(from, height);
  });
  const levelVertices = new Float32Array(triangles.length + walls.length);
  levelVertices.set(triangles);
  levelVertices.set(walls, triangles.length);
  return { levelVertices, levelTriangles: Int32Array.from({ length: levelVertices.length / 3 }, (_, index) => index) };
}
