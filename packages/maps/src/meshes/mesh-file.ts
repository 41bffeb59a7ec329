import {
  type Diagnostics,
  type Files,
  LIMITS,
  type MeshContents,
  type MeshRequest,
  quote,
  type SourceFile,
} from "@populace/content";
import type { MeshData } from "@populace/core";
import { theBaker } from "./baker-slot.js";
import { noFloor } from "./baking/no-floor.js";
import { chooseSettings, SCALE_DOWN, walkableCorners } from "./baking/settings.js";
import { isGlb, openGltf } from "./files/gltf-file.js";
import { readObj } from "./files/obj.js";
import { boundsOf, checkTriangleCount, type Geometry, toWorld, turnedOver } from "./geometry.js";
import { Level } from "./level.js";
import { findLinks } from "./links/find-links.js";
import { MeshError } from "./mesh-error.js";
import { meshFromPolygons } from "./polygons/join.js";

type Made = Pick<MeshContents, "data" | "cellSize">;

const LFS_POINTER = "version https://git-lfs";

export function isMeshFile(path: string): boolean {
  return /\.(?:obj|glb|gltf)$/i.test(path);
}

/** Reads a level, and bakes it unless it is baked already. */
export function readMesh(file: SourceFile, request: MeshRequest, diagnostics: Diagnostics): MeshContents | undefined {
  let { path } = file;
  const read = (source: SourceFile): Geometry | undefined => {
    path = source.path;
    const geometry = readGeometry(source, request.files, diagnostics);
    return geometry && checked(toWorld(request.flipFaces ? turnedOver(geometry) : geometry, request));
  };
  try {
    const level = request.level && read(request.level);
    const geometry = level || !request.level ? read(file) : undefined;
    return geometry && makeMesh(geometry, level, request);
  } catch (error) {
    if (!(error instanceof MeshError)) throw error;
    return diagnostics.error(request.at, `cannot use ${quote(path)}: ${error.message}`, error.hint);
  }
}

function readGeometry(file: SourceFile, files: Files, diagnostics: Diagnostics): Geometry | undefined {
  const { path, bytes } = file;
  const start = typeof bytes === "string" ? bytes : String.fromCharCode(...bytes.subarray(0, LFS_POINTER.length));
  if (start.startsWith(LFS_POINTER)) throw new MeshError("it is only a pointer of Git LFS", "run `git lfs pull`");
  if (isGlb(bytes) || /\.(?:glb|gltf)$/i.test(path)) {
    const gltf = openGltf(file, files);
    return theBaker().readGltf(gltf);
  }
  if (isMeshFile(path)) return readObj(file, diagnostics);
  throw new MeshError("it is not an .obj, .glb or .gltf file", "export the level as glTF");
}

function checked(geometry: Geometry): Geometry {
  const { vertices, triangles } = geometry;
  if (triangles.length === 0)
    throw new MeshError(
      "it has no walkable surface, and no faces at all",
      "was anything selected when it was exported?",
    );
  const { min, max } = boundsOf(vertices, triangles);
  if (![...min, ...max].every((value) => Math.abs(value) <= LIMITS.coordinate))
    throw new MeshError(
      `it reaches further than ${LIMITS.coordinate} m from the origin, which is the limit`,
      SCALE_DOWN,
    );
  return geometry;
}

/** Both are in the world's axes. `level` is what a baked file was baked from. */
function makeMesh(geometry: Geometry, level: Geometry | undefined, request: MeshRequest): MeshContents {
  const { body, baked } = request;
  const made = baked ? joined(geometry, request) : baking(geometry, request);
  if (made === undefined || made.data.corners.length === 0) throw noFloor(geometry, body, request);
  const data = level ? { ...made.data, ...trianglesFor(level) } : made.data;
  const links = request.links ? findLinks(data, new Level(level ?? geometry), body, request.links) : [];
  return { ...made, data, links, geometry, level };
}

function trianglesFor({ vertices, triangles }: Geometry): Pick<MeshData, "levelVertices" | "levelTriangles"> {
  return { levelVertices: Float32Array.from(vertices), levelTriangles: triangles };
}

function joined({ vertices, triangles }: Geometry, { body }: MeshRequest): Made {
  checkTriangleCount(triangles.length / 3, LIMITS.bakedTriangles);
  const faces = Array.from({ length: triangles.length / 3 }, (_, index) =>
    triangles.subarray(3 * index, 3 * index + 3),
  );
  return { data: meshFromPolygons(vertices, faces, body) };
}

function baking(level: Geometry, { body, cellSize }: MeshRequest): Made | undefined {
  const floor = walkableCorners(level, body.slope);
  if (floor.length === 0) return undefined;
  const settings = chooseSettings(level, floor, body, cellSize);
  const data: MeshData = {
    radius: body.radius,
    height: body.height,
    ...theBaker().bake(level, settings),
    ...trianglesFor(level),
  };
  return { data, cellSize: settings.cellSize };
}
