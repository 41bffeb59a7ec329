/**
 * Readers of map files: Tiled's, in XML or JSON, and Moving AI's. Each gives a grid, with the spawns and portals that the
 * map holds, or located diagnostics. A new format is a reader and a line in `map-file.ts`.
 * Levels in OBJ or glTF give navigation meshes, with the help of the entry point `baker.ts`.
 */

export { fromBase64 } from "./base64.js";
export { type MapOptions, readMap, readMapContents, readWorld } from "./map-file.js";
export { type Baker, offerBaker } from "./meshes/baker-slot.js";
export { writeObj } from "./meshes/files/obj.js";
export { boundsOf } from "./meshes/geometry.js";
export { MeshError } from "./meshes/mesh-error.js";
export { isMeshFile, readMesh } from "./meshes/mesh-file.js";
export { islandsOf } from "./meshes/polygons/islands.js";
export { meshFromPolygons, type WalkableOptions } from "./meshes/polygons/join.js";
export { type PathScenario, readScenarios } from "./moving-ai.js";
export { encloses } from "./outline.js";
