import type { Vector } from "../geometry.js";
import type { Level } from "../level.js";
import { MeshError, rounded } from "../mesh-error.js";
import { recast } from "./recast.js";
import type { BakeSettings } from "./settings.js";

/** In cells. */
export const TILE = 256;
const MOST_CORNERS = 6;
const NO_VERTEX = 0xffff;
/** In cells: how far a wall's outline may stray from them. */
const OUTLINE_ERROR = 1.1;
/** In metres. */
const LONGEST_WALL = 12;
/** In square metres: a smaller region is merged with its neighbour. */
const SMALL_REGION = 12;

/** A polygon as x, y and z for each corner, and for other points where its floor bends. Its heights are those of the cells' tops. */
export interface TilePolygon {
  readonly corners: number[];
  readonly samples: number[];
}

/** Whole cells, with no more of one for a rounding. */
const cellsOver = (metres: number, cell: number): number => Math.ceil(metres / cell - 1e-6);

/**
 * Bakes the tile at a column and row, counted from `origin`. Recast has y up and works in 32 bits, so it is given the
 * triangles with y and z swapped, and measured from the tile's own corner.
 */
export function bakeTile(
  level: Level,
  isWalkable: Uint8Array,
  settings: BakeSettings,
  origin: Vector,
  column: number,
  row: number,
): TilePolygon[] {
  const { cellSize, cellHeight } = settings;
  const radius = Math.max(1, cellsOver(settings.radius - cellSize / 2, cellSize));
  const height = Math.max(3, cellsOver(settings.height, cellHeight));
  const climb = Math.floor(settings.step / cellHeight + 1e-6);
  const border = radius + 3;
  const side = TILE + 2 * border;
  const xOf = (cell: number): number => origin[0] + (column * TILE + cell) * cellSize;
  const yOf = (cell: number): number => origin[1] + (row * TILE + cell) * cellSize;
  const corner: Vector = [xOf(-border), yOf(-border), origin[2]];
  const near = level.grid.touching(corner[0], corner[1], xOf(TILE + border), yOf(TILE + border));
  const { positions, areas } = gather(level, near, corner, isWalkable);
  if (!areas.includes(recast.Recast.RC_WALKABLE_AREA)) return [];

  const cleanUps: (() => void)[] = [];
  function own<T>(made: T, free: (made: T) => void): T {
    cleanUps.push(() => free(made));
    return made;
  }
  const destroy = (made: { destroy(): void }): void => made.destroy();
  try {
    const context = own(new recast.RecastBuildContext(false), destroy);
    const vertices = own(new recast.VerticesArray(), destroy);
    const triangles = own(new recast.TrianglesArray(), destroy);
    const walkable = own(new recast.TriangleAreasArray(), destroy);
    vertices.copy(positions);
    triangles.copy(new Int32Array(3 * near.length).map((_, index) => index));
    walkable.copy(areas);
    const solid = own(recast.allocHeightfield(), recast.freeHeightfield);
    const open = own(recast.allocCompactHeightfield(), recast.freeCompactHeightfield);
    const outlines = own(recast.allocContourSet(), recast.freeContourSet);
    const mesh = own(recast.allocPolyMesh(), recast.freePolyMesh);
    const detail = own(recast.allocPolyMeshDetail(), recast.freePolyMeshDetail);
    function need(isDone: boolean): void {
      if (isDone) return;
      const where = `(${rounded(xOf(TILE / 2))}, ${rounded(yOf(TILE / 2))})`;
      throw new MeshError(
        `the part around ${where} is too intricate to bake`,
        "simplify it, or give another `cellSize`",
      );
    }
    const far: [number, number, number] = [side * cellSize, 8191 * cellHeight, side * cellSize];
    need(recast.createHeightfield(context, solid, side, side, [0, 0, 0], far, cellSize, cellHeight));
    need(recast.rasterizeTriangles(context, vertices, 3 * near.length, triangles, walkable, near.length, solid, climb));
    recast.filterLowHangingWalkableObstacles(context, climb, solid);
    recast.filterLedgeSpans(context, height, climb, solid);
    recast.filterWalkableLowHeightSpans(context, height, solid);
    need(recast.buildCompactHeightfield(context, height, climb, solid, open));
    need(recast.erodeWalkableArea(context, radius, open));
    need(recast.buildDistanceField(context, open));
    need(recast.buildRegions(context, open, border, 0, Math.round(SMALL_REGION / (cellSize * cellSize))));
    const [longest, flags] = [cellsOver(LONGEST_WALL, cellSize), recast.Recast.RC_CONTOUR_TESS_WALL_EDGES];
    need(recast.buildContours(context, open, OUTLINE_ERROR, longest, outlines, flags));
    need(recast.buildPolyMesh(context, outlines, MOST_CORNERS, mesh));
    need(recast.buildPolyMeshDetail(context, mesh, open, 8 * cellSize, 2 * cellHeight, detail));

    return Array.from({ length: mesh.npolys() }, (_, polygon) => {
      const corners: number[] = [];
      for (let index = 0; index < MOST_CORNERS; index++) {
        const vertex = mesh.polys(2 * MOST_CORNERS * polygon + index);
        if (vertex === NO_VERTEX) break;
        const z = origin[2] + mesh.verts(3 * vertex + 1) * cellHeight;
        corners.push(xOf(mesh.verts(3 * vertex)), yOf(mesh.verts(3 * vertex + 2)), z);
      }
      const samples: number[] = [];
      // The detail's first vertices are the corners, and Recast lifts the others by one cell.
      for (let index = corners.length / 3; index < detail.meshes(4 * polygon + 1); index++) {
        const [x, z, y] = [0, 1, 2].map((axis) => detail.verts(3 * (detail.meshes(4 * polygon) + index) + axis));
        samples.push(corner[0] + x, corner[1] + y, corner[2] + z - cellHeight);
      }
      return { corners, samples };
    });
  } finally {
    for (const cleanUp of cleanUps) cleanUp();
  }
}

function gather(
  level: Level,
  near: readonly number[],
  corner: Vector,
  isWalkable: Uint8Array,
): { positions: Float32Array; areas: Uint8Array } {
  const { vertices, triangles } = level.geometry;
  const positions = new Float32Array(9 * near.length);
  const areas = new Uint8Array(near.length);
  for (const [index, triangle] of near.entries()) {
    if (isWalkable[triangle]) areas[index] = recast.Recast.RC_WALKABLE_AREA;
    for (let each = 0, to = 9 * index; each < 3; each++, to += 3) {
      const from = 3 * triangles[3 * triangle + each];
      positions[to] = vertices[from] - corner[0];
      positions[to + 1] = vertices[from + 2] - corner[2];
      positions[to + 2] = vertices[from + 1] - corner[1];
    }
  }
  return { positions, areas };
}
