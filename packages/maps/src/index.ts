/**
 * Readers of map files: Tiled's, in XML or JSON, and Moving AI's. Each gives a grid, with the spawns and portals that the
 * map holds, or located diagnostics. A new format is a reader and a line in `map-file.ts`.
 */

export { type MapOptions, readMap, readMapContents, readWorld } from "./map-file.js";
export { type PathScenario, readScenarios } from "./moving-ai.js";
export { encloses } from "./outline.js";
