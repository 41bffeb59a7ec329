import { DEFAULT_BODY, getOrInsert } from "@populace/content";
import type { MeshData } from "@populace/core";
import { convexFaces, type Face, type Floor, isPlanar } from "./faces.js";
import { HalfEdges, WALL } from "./half-edges.js";
import { mergeFaces } from "./merge.js";
import { closeSeams } from "./seams.js";
import { splitLargeFaces } from "./split.js";
import { Welder } from "./weld.js";

/** The walkable part of a mesh. */
export type Polygons = Omit<MeshData, "radius" | "height" | "levelVertices" | "levelTriangles">;

export interface WalkableOptions {
  /** How far the polygons keep from walls already. */
  readonly radius?: number;
  readonly height?: number;
  /** Edges that run along each other in plan are joined if their heights differ by no more than this. */
  readonly step?: number;
}

/**
 * Makes a mesh of polygons that are all walkable, however they are wound. `vertices` has x, y and z for each, in the
 * world's axes. Polygons are joined where their edges run along each other, and not where they touch at a point.
 */
export function meshFromPolygons(
  vertices: ArrayLike<number>,
  polygons: Iterable<ArrayLike<number>>,
  { radius = DEFAULT_BODY.radius, height = DEFAULT_BODY.height, step = DEFAULT_BODY.step }: WalkableOptions = {},
): MeshData {
  const faces = Array.from(polygons, (corners) => ({ corners: Array.from(corners) }));
  const level = { levelVertices: new Float32Array(), levelTriangles: new Int32Array() };
  return { radius, height, ...pack(joinFaces(vertices, faces, step)), ...level };
}

/** Welds faces, closes their seams, merges them, and cuts up the largest. */
export function joinFaces(vertices: ArrayLike<number>, given: readonly Face[], step: number): Floor {
  const welder = new Welder();
  const welded = new Int32Array(vertices.length / 3).fill(-1);
  function weld(vertex: number): number {
    if (welded[vertex] < 0)
      welded[vertex] = welder.add(vertices[3 * vertex], vertices[3 * vertex + 1], vertices[3 * vertex + 2]);
    return welded[vertex];
  }
  const { points } = welder;
  // A surface that was exported with two sides has each face twice.
  const faces = new Map<string, Face>();
  for (const { corners, detail } of given) {
    for (const face of convexFaces(points, { corners: corners.map(weld), detail }))
      getOrInsert(faces, face.corners.toSorted((a, b) => a - b).join(), () => face);
  }
  const floor = { points, faces: [...faces.values()] };
  closeSeams(floor, step);
  mergeFaces(floor);
  if (!splitLargeFaces(floor, welder)) return floor;
  closeSeams(floor, step);
  const needsDetail = ({ corners, detail = [], whole }: Face): boolean => !!whole || !isPlanar(points, corners, detail);
  floor.faces = floor.faces.map((face) => (needsDetail(face) ? face : { corners: face.corners }));
  return floor;
}

export function pack(floor: Floor): Polygons {
  const { points, faces } = floor;
  const { from, twin, face } = new HalfEdges(floor);
  const used = new Map<number, number>();
  const corners = from.map((vertex) => getOrInsert(used, vertex, () => used.size));
  const wholes = new Int32Array(faces.length);
  for (const [index, { whole }] of faces.entries())
    wholes[index] = whole && whole === faces[index - 1]?.whole ? wholes[index - 1] : index;
  const details = faces.map(({ detail = [] }, index) => (wholes[index] === index ? detail : []));
  function runs(lengthOf: (face: Face, index: number) => number): Int32Array {
    const first = new Int32Array(faces.length + 1);
    for (const [index, each] of faces.entries()) first[index + 1] = first[index] + lengthOf(each, index);
    return first;
  }
  return {
    vertices: Float64Array.from([...used.keys()].flatMap((vertex) => points.slice(3 * vertex, 3 * vertex + 3))),
    firstCorner: runs((each) => each.corners.length),
    corners,
    neighbours: twin.map((edge) => (edge === WALL ? WALL : face[edge])),
    wholes,
    firstDetail: runs((_, index) => details[index].length / 9),
    detail: Float64Array.from(details.flat()),
  };
}
