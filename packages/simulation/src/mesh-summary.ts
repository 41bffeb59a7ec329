// A mesh as clients are given it: its polygons with the map, and its triangles a page at a time.
import { defineCommand, field } from "@populace/content";
import { asGiven, CommandError, Digest, type MeshData } from "@populace/core";
import { groundPatchesOf, Meshes, type MeshSurface } from "@populace/navigation";

/** In triangles. That keeps a reply under 200 KB, and its making to a part of a tick. */
const PAGE_TRIANGLES = 2048;

export interface MeshSummary {
  id: string;
  digest: string;
  /** The least x, y and z, and then the greatest. */
  bounds: [number, number, number, number, number, number];
  radius: number;
  /** x, y and z of each, in whole millimetres. */
  vertices: number[];
  polygons: number[][];
}

export interface PatchSummary {
  mesh: string;
  kind: number;
  /** x, y and z of each, in whole millimetres. */
  corners: number[];
}

export interface GeometryPage {
  digest: string;
  pages: number;
  /** x, y and z of each, in whole millimetres. */
  vertices: number[];
  /** Three indices of this page's vertices for each. */
  triangles: number[];
}

/** Adding 0 turns -0 into 0. */
const toMillimetres = (metres: number): number => Math.round(metres * 1000) + 0;

const summaries = new WeakMap<MeshData, Omit<MeshSummary, "id">>();
const floors = new WeakMap<MeshData, Float64Array>();

function boundsOf({ vertices, levelVertices }: MeshData): MeshSummary["bounds"] {
  const bounds: MeshSummary["bounds"] = [Infinity, Infinity, Infinity, -Infinity, -Infinity, -Infinity];
  for (const points of [vertices, levelVertices]) {
    for (let at = 0; at < points.length; at++) {
      const metres = toMillimetres(points[at]) / 1000;
      bounds[at % 3] = Math.min(bounds[at % 3], metres);
      bounds[3 + (at % 3)] = Math.max(bounds[3 + (at % 3)], metres);
    }
  }
  return bounds;
}

function summaryOf(data: MeshData): Omit<MeshSummary, "id"> {
  const { radius, vertices, firstCorner, corners } = data;
  const digest = new Digest();
  digest.data(data);
  return {
    digest: digest.toString(),
    bounds: boundsOf(data),
    radius,
    vertices: Array.from(vertices, toMillimetres),
    polygons: Array.from(firstCorner.subarray(1), (end, at) => Array.from(corners.subarray(firstCorner[at], end))),
  };
}

/** A mesh never changes, so its lists are made once, and are not to be edited. */
export function summarizeMesh({ id, data }: MeshSurface): MeshSummary {
  const summary = summaries.get(data) ?? summaryOf(data);
  summaries.set(data, summary);
  return { id, ...summary };
}

export function patchesOf(mesh: MeshSurface): PatchSummary[] {
  return Array.from(groundPatchesOf(mesh), ({ ground, corners }) => ({
    mesh: mesh.id,
    kind: ground,
    corners: corners.flatMap(({ x, y, z }) => [x, y, z].map(toMillimetres)),
  }));
}

/** The walkable floor as triangles of nine numbers: each polygon's detail, or else a fan. */
function floorOf({ vertices, firstCorner, corners, wholes, firstDetail, detail }: MeshData): Float64Array {
  const fans: number[] = [];
  for (let polygon = 0; polygon + 1 < firstCorner.length; polygon++) {
    if (wholes[polygon] !== polygon || firstDetail[polygon + 1] > firstDetail[polygon]) continue;
    const first = firstCorner[polygon];
    for (let corner = first + 2; corner < firstCorner[polygon + 1]; corner++)
      for (const at of [first, corner - 1, corner])
        fans.push(...vertices.subarray(3 * corners[at], 3 * corners[at] + 3));
  }
  const triangles = new Float64Array(detail.length + fans.length);
  triangles.set(detail);
  triangles.set(fans, detail.length);
  return triangles;
}

/** How many triangles there are, and x, y and z of each of their corners. */
function trianglesOf(data: MeshData, part: "level" | "floor"): [number, (corner: number) => ArrayLike<number>] {
  const { levelVertices, levelTriangles: indices } = data;
  if (part === "level")
    return [indices.length / 3, (at) => levelVertices.subarray(3 * indices[at], 3 * indices[at] + 3)];
  const floor = floors.get(data) ?? floorOf(data);
  floors.set(data, floor);
  return [floor.length / 9, (at) => floor.subarray(3 * at, 3 * at + 3)];
}

export const geometryCommand = defineCommand({
  name: "geometry",
  summary: "Gives a page of the triangles of a mesh's level, or of its walkable floor",
  fields: {
    mesh: field.text(),
    part: field.choice(["level", "floor"], { default: "level" }),
    page: field.number({ default: 0, min: 0, integer: true }),
  },
  readOnly: true,
  forPlayer: asGiven,
  uses: { meshes: Meshes },
  run({ mesh: id, part, page, meshes }) {
    const mesh = meshes.named(id);
    if (!mesh)
      throw CommandError.unknown(
        "mesh",
        id,
        meshes.all().map((each) => each.id),
      );
    const [count, cornerAt] = trianglesOf(mesh.data, part);
    const pages = Math.max(1, Math.ceil(count / PAGE_TRIANGLES));
    if (page >= pages) throw new CommandError(`the ${part} of "${id}" has the pages 0 to ${pages - 1}, and no ${page}`);
    const data: GeometryPage = { digest: summarizeMesh(mesh).digest, pages, vertices: [], triangles: [] };
    const indices = new Map<string, number>();
    for (let at = 3 * page * PAGE_TRIANGLES; at < 3 * Math.min(count, (page + 1) * PAGE_TRIANGLES); at++) {
      const corner = Array.from(cornerAt(at), toMillimetres);
      const key = corner.join();
      if (!indices.has(key)) indices.set(key, data.vertices.push(...corner) / 3 - 1);
      data.triangles.push(indices.get(key) as number);
    }
    return {
      text: `${data.triangles.length / 3} of ${count} triangles, on page ${page} of 0 to ${pages - 1}`,
      data: { ...data },
    };
  },
});
