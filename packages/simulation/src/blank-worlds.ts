import type { GridDefinition, WorldDefinition } from "@populace/content";

export const ROOM_TILES = 41;
const HOST_CAPACITY = 16_384;

/** A world that has one grid and nothing else. */
export function worldOf(grid: GridDefinition): WorldDefinition {
  return {
    file: grid.at.file,
    seed: 0,
    tickRate: 30,
    prototypes: [],
    grids: [grid],
    meshes: [],
    gridsMissing: false,
    portals: [],
    spawn: [],
    script: [],
  };
}

/** A world with no map, for a host to fill. */
export function emptyWorld(capacity = HOST_CAPACITY): WorldDefinition {
  return { ...emptyRoom(), file: "world", grids: [], capacity };
}

export function emptyRoom(): WorldDefinition {
  return worldOf({
    id: "room",
    at: { file: "room", line: 1, column: 1 },
    width: ROOM_TILES,
    height: ROOM_TILES,
    tiles: new Uint8Array(ROOM_TILES * ROOM_TILES),
    palette: ["."],
    origin: [0, 0],
    rotation: 0,
    legend: new Map(),
  });
}
