import { type Diagnostics, getOrInsert, type Point, quote, WALL } from "@populace/content";
import { boundsOf } from "../../outline.js";
import { type Extent, type Layer, nearestTile } from "../layers.js";
import { type Frame, moved, type Outline, wholePicture } from "../shapes.js";
import { type Patch, readTileIds, WITHOUT_FLIPS } from "../tile-ids.js";
import { drawnInCell, pictureSize, requireOrthogonalShapes } from "../tile-picture.js";
import { findTile, type Tile, type TileInfo, type Tileset } from "../tilesets.js";
import { Canvas } from "./canvas.js";
import { type PaintBudget, paintShapes } from "./wall-shapes.js";
import type { TileCharacter, WallRules } from "./walls.js";

export interface TilePainting {
  readonly tilesets: readonly Tileset[];
  readonly characters: ReadonlyMap<number, TileCharacter>;
  readonly rules: WallRules;
  readonly frame: Frame;
  readonly canvas: Canvas;
  readonly budget: PaintBudget;
}

/** The cells that a tile takes, counted from the cell that it is put in. */
type Footprint = readonly Extent[];

const OWN_CELL: Footprint = [{ x: 0, y: 0, width: 1, height: 1 }];

/** In tiles: more than the error of dividing pixels by a tile's size. */
const ROUNDING = 1e-9;

export function paintTileLayers(layers: readonly Layer[], painting: TilePainting, diagnostics: Diagnostics): void {
  for (const layer of layers) {
    const painter = new LayerPainter(layer, painting);
    if (!layer.patches.map((patch) => painter.paint(patch)).includes(true)) continue;
    const message = `part of the layer ${quote(layer.path)} lies off the map, and is left out`;
    diagnostics.warn(layer.element, message, "check its offset, and those of its groups and tilesets");
  }
}

class LayerPainter {
  /** By tile, then by flip bits. Tiles with no entry in their tileset share one footprint. */
  private readonly footprints = new Map<TileInfo | Tileset | undefined, Footprint[]>();
  private readonly otherwise: string | undefined;
  private readonly isOpen: boolean;

  constructor(
    private readonly layer: Layer,
    private readonly painting: TilePainting,
  ) {
    this.otherwise = painting.rules.layers.walls.has(layer) ? WALL : undefined;
    this.isOpen = painting.rules.layers.open.has(layer);
  }

  /** Returns whether any tile was wholly lost off the edge. */
  paint(patch: Patch): boolean {
    const { canvas, frame, characters } = this.painting;
    const { width, height } = canvas;
    const ids = readTileIds(patch);
    const [left, top] = [patch.x - frame.extent.x, patch.y - frame.extent.y];
    let lost = false;
    // Maps are mostly runs of one tile, so the last look-up is kept.
    let lastId = 0;
    let paletteIndex = -1;
    let footprint = OWN_CELL;
    for (let y = top, index = 0; y < top + patch.height; y++) {
      for (let x = left; x < left + patch.width; x++) {
        const id = ids[index++];
        if ((id & WITHOUT_FLIPS) === 0) continue;
        if (id !== lastId) {
          const own = characters.get(id & WITHOUT_FLIPS);
          const character = own === undefined || (own.isImplied && this.isOpen) ? this.otherwise : own.character;
          paletteIndex = character === undefined ? -1 : canvas.indexOf(character);
          if (paletteIndex >= 0) footprint = this.footprintOf(id);
          lastId = id;
        }
        if (paletteIndex < 0) continue;
        if (footprint !== OWN_CELL) lost = !this.stamp(footprint, x, y, paletteIndex) || lost;
        else if (x >= 0 && y >= 0 && x < width && y < height) canvas.tiles[y * width + x] = paletteIndex;
        else lost = true;
      }
    }
    return lost;
  }

  /** Returns whether any of it is on the map. */
  private stamp(footprint: Footprint, x: number, y: number, paletteIndex: number): boolean {
    const { canvas, budget } = this.painting;
    let area = 0;
    for (const part of footprint) area += canvas.fill(x + part.x, y + part.y, part.width, part.height, paletteIndex);
    budget.spend("wallAreaTiles", Math.max(area, footprint.length), this.layer.element);
    return area > 0;
  }

  private footprintOf(id: number): Footprint {
    const tile = findTile(this.painting.tilesets, id);
    const byFlips = getOrInsert(this.footprints, tile.info ?? tile.tileset, () => []);
    byFlips[tile.flips] ??= this.measure(tile);
    return byFlips[tile.flips];
  }

  /** A tile that fits in one cell fills it. A larger one covers its collision shapes or, if it has none, its image. */
  private measure(tile: Tile): Footprint {
    const { tileSize } = this.painting.frame;
    const { remainder } = this.layer;
    const draw = drawnInCell(tile, tileSize);
    const inCells = (point: Point): Point => {
      const [x, y] = draw(point);
      return [x / tileSize[0] + remainder[0], 1 + y / tileSize[1] + remainder[1]];
    };
    const [left, top, width, height] = boundsOf(wholePicture(pictureSize(tile, tileSize)).corners.map(inCells));
    const [[x, columns], [y, rows]] = [cellsAlong(left, width), cellsAlong(top, height)];
    const collision = Math.max(width, height) > 1 + ROUNDING ? this.painting.rules.collisionOf(tile.info) : [];
    if (collision.length === 0) {
      return x === 0 && y === 0 && columns === 1 && rows === 1 ? OWN_CELL : [{ x, y, width: columns, height: rows }];
    }
    requireOrthogonalShapes(tile);
    return this.cellsUnder(collision.map((outline) => moved(outline, inCells)));
  }

  /** Paints the shapes on a scratch canvas, as objects are painted, and lists the runs of cells that they cover. */
  private cellsUnder(outlines: readonly Outline[]): Footprint {
    const { budget } = this.painting;
    const { element } = this.layer;
    const bounds = boundsOf(outlines.flatMap(({ corners }) => corners));
    // With a margin, since a thin shape takes a cell only between two open ones.
    const [left, top] = [Math.floor(bounds[0]) - 1, Math.floor(bounds[1]) - 1];
    const [width, height] = [Math.ceil(bounds[2]) + 3, Math.ceil(bounds[3]) + 3];
    budget.spend("wallAreaTiles", width * height, element);
    const scratch = new Canvas({ width, height });
    const shift = ([x, y]: Point): Point => [x - left, y - top];
    const obstacles = outlines.map((outline) => ({ outline: moved(outline, shift), character: WALL, element }));
    paintShapes(obstacles, scratch, budget);
    const wall = scratch.indexOf(WALL);
    const runs: Extent[] = [];
    // The margin ends each run within its row.
    for (let start = scratch.tiles.indexOf(wall), end = 0; start >= 0; start = scratch.tiles.indexOf(wall, end)) {
      for (end = start; scratch.tiles[end] === wall; ) end++;
      runs.push({ x: left + (start % width), y: top + Math.floor(start / width), width: end - start, height: 1 });
    }
    return runs;
  }
}

/** The first cell and the number of cells that a picture covers more than half of; else the cell under its middle. */
function cellsAlong(start: number, length: number): [first: number, count: number] {
  const [first, last] = [nearestTile(start), nearestTile(start + length - 1)];
  return last >= first ? [first, last - first + 1] : [nearestTile(start + length / 2 - 0.5), 1];
}
