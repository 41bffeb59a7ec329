import {
  centreOf,
  endsOf,
  groundKindOf,
  groundOf,
  type MapState,
  type Point3,
  type Tile,
  tileAt,
} from "@populace/client";
import { Background, type Canvas, Colour } from "./canvas.js";
import { floorMark } from "./grounds.js";
import { drawMeshFloors } from "./mesh-floors.js";
import type { Projection } from "./projection.js";

/** Indexed by 1 if a cell's upper half is wall, plus 2 if its lower half is. */
const HALF_BLOCKS = " ▀▄█";
/** The distance from a tile's centre to its corners. */
const TILE_REACH = Math.SQRT1_2;

const groundAt = (tile: Tile | undefined): string => (tile ? groundOf(tile.grid, tile.column, tile.row) : "~");
const kindAt = (tile: Tile | undefined): number => (tile ? groundKindOf(tile.grid, tile.column, tile.row) : 0);

/**
 * Draws one storey's grids, meshes and portals. Each cell samples the map, so a rotated grid needs no special case. `blank` leaves out
 * the tiles' characters, for an overlay that marks every tile itself.
 */
export function drawTerrain(whole: MapState, canvas: Canvas, projection: Projection, blank: boolean): void {
  const map = { ...whole, grids: whole.grids.filter(({ z = 0 }) => projection.isOnStorey(z)) };
  drawMeshFloors(map, canvas, projection);
  function drawTile(column: number, row: number): void {
    const tile = tileAt(map, projection.pointAt(column + 0.5, row + 0.5));
    if (groundAt(tile) === "#") canvas.put(column, row, blank ? " " : "#", Colour.wall, Background.wall);
    if (!tile || groundAt(tile) !== "." || blank) return;
    const { x, y } = centreOf(tile);
    const isCentre = projection.column(x) === column && projection.row(y) === row;
    const kind = kindAt(tile);
    if (isCentre || kind > 0 || projection.scale.columns === 1) canvas.put(column, row, ...floorMark(map, kind));
  }
  function drawZoomedOut(column: number, row: number): void {
    const tiles = [0.25, 0.75].map((part) => tileAt(map, projection.pointAt(column + 0.5, row + part)));
    const [upper, lower] = tiles.map(groundAt);
    const walls = (upper === "#" ? 1 : 0) + (lower === "#" ? 2 : 0);
    if (walls > 0) canvas.put(column, row, HALF_BLOCKS[walls], Colour.faint);
    else if (upper !== "~" || lower !== "~")
      canvas.put(column, row, ...floorMark(map, kindAt(tiles[0]) || kindAt(tiles[1])));
  }
  const drawCell = projection.scale.rows < 1 ? drawZoomedOut : drawTile;
  for (let row = 0; row < canvas.height; row++) {
    for (let column = 0; column < canvas.width; column++) drawCell(column, row);
  }
  for (const portal of map.portals) {
    const ends = endsOf(portal);
    for (const [side, { x, y, z }] of ends.entries()) {
      if (!projection.isOnStorey(z)) continue;
      const there = ends[1 - side].z;
      const way = projection.isOnStorey(there) ? "◊" : there > z ? "▲" : "▼";
      const mark = !portal.docked ? "×" : portal.oneWay && side === 1 ? "○" : way;
      canvas.put(projection.column(x), projection.row(y), mark, portal.docked ? Colour.cyan : Colour.faint);
    }
  }
}

/** Shades the whole tile that a door, window or table stands on. */
export function shadeTile(map: MapState, canvas: Canvas, projection: Projection, { x, y, z }: Point3): void {
  const tile = tileAt(map, { x, y, z });
  if (!tile || groundAt(tile) === "~" || projection.scale.rows < 1) return;
  for (let row = projection.row(y - TILE_REACH); row <= projection.row(y + TILE_REACH); row++) {
    for (let column = projection.column(x - TILE_REACH); column <= projection.column(x + TILE_REACH); column++) {
      const other = tileAt(map, { ...projection.pointAt(column + 0.5, row + 0.5), z });
      if (other?.grid === tile.grid && other.column === tile.column && other.row === tile.row)
        canvas.put(column, row, " ", Colour.plain, Background.fixture);
    }
  }
}
