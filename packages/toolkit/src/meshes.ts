import { DEFAULT_BODY, type Diagnostics, LIMITS, type MeshContents, startOfFile } from "@populace/content";
import { boundsOf, islandsOf, readMesh } from "@populace/maps";
import { diskFiles, loadOrThrow, readSource } from "./platform.js";

export { isMeshFile } from "@populace/maps";

export interface MeshOptions {
  readonly scale?: number;
  readonly up?: "y" | "z";
  readonly baked?: boolean;
}

/** Reads a level without a world, for the default body. */
export function readLoneMesh(
  file: string,
  { scale = 1, up = "y", baked = false }: MeshOptions,
  diagnostics: Diagnostics,
): MeshContents | undefined {
  const source = readSource(file, diagnostics, LIMITS.meshBytes);
  const request = { files: diskFiles, at: startOfFile(file), scale, up, baked, body: DEFAULT_BODY };
  return source && readMesh(source, { ...request, origin: [0, 0, 0] }, diagnostics);
}

/** Throws a `ContentError` if the level is wrong. The bounds are those of its walkable surface. */
export function describeMesh(file: string, options: MeshOptions = {}) {
  const [{ data, cellSize }, warnings] = loadOrThrow((diagnostics) => readLoneMesh(file, options, diagnostics));
  const { min, max } = boundsOf(data.vertices, data.corners);
  const inMillimetres = (point: readonly number[]): number[] =>
    point.map((value) => Math.round(1000 * value) / 1000 + 0);
  return {
    polygons: data.firstCorner.length - 1,
    islands: islandsOf(data).length,
    bounds: { min: inMillimetres(min), max: inMillimetres(max) },
    triangles: data.levelTriangles.length / 3,
    cellSize,
    warnings,
  };
}
