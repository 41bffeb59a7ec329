import type { Content, GridDefinition } from "@populace/content";
import type { Point } from "@populace/core";
import {
  type GridPlacement,
  type GroundKinds,
  kindOfTile,
  type TileGrid,
  type TileGrids,
  type TileKind,
} from "@populace/navigation";
import { entitiesOn, groundOfTile } from "../population/tile-contents.js";

const kindsOf = ({ palette, legend }: GridDefinition): TileKind[] =>
  palette.map((character) => kindOfTile(character, legend) as TileKind);

const placementKey = ({ width, height, origin, z = 0, rotation }: GridPlacement): string =>
  [width, height, ...origin, z, rotation].join();

/** What to add to a column and a row of `after` for those of the same place in `before`, if their tiles line up. */
function offsetBetween(before: GridPlacement, after: GridPlacement): [number, number] | undefined {
  const [dx, dy] = [after.origin[0] - before.origin[0], after.origin[1] - before.origin[1]];
  const isAligned = after.rotation === 0 ? Number.isInteger(dx) && Number.isInteger(dy) : dx === 0 && dy === 0;
  return before.rotation === after.rotation && isAligned ? [dx, dy] : undefined;
}

/** The difference between two versions of a grid. A tile that is the same in both is *kept*, as the run has left it. */
export class GridEdit {
  private readonly kinds: readonly TileKind[];
  private readonly entities: ReadonlyMap<TileKind, readonly string[]>;
  private readonly offset: readonly [number, number] | undefined;
  /** By tile of `after`. */
  private readonly kept: Uint8Array;

  constructor(
    /** The grid in the running world, unless it is new. */
    readonly running: TileGrid | undefined,
    before: GridDefinition | undefined,
    readonly after: GridDefinition,
    private readonly content: Content,
  ) {
    this.kinds = kindsOf(after);
    this.entities = new Map(this.kinds.map((kind) => [kind, entitiesOn(kind, content)]));
    this.kept = new Uint8Array(after.tiles.length);
    if (!running || !before || placementKey(running.placement) !== placementKey(before)) return;
    this.offset = offsetBetween(before, after);
    if (this.offset) this.markKept(before, this.offset);
  }

  /** Whether the tile of the running grid that holds a point is kept. */
  keeps(point: Point): boolean {
    const { running, offset, after } = this;
    if (!running || !offset) return false;
    const [column, row] = running.tileUnder(point).map((index, axis) => index - offset[axis]);
    return column >= 0 && column < after.width && this.kept[row * after.width + column] === 1;
  }

  /** The tiles that are not kept, row by row. */
  *changes(): Generator<{ column: number; row: number; kind: TileKind }> {
    const { tiles, width } = this.after;
    for (let tile = 0; tile < tiles.length; tile++)
      if (!this.kept[tile])
        yield { column: tile % width, row: Math.floor(tile / width), kind: this.kinds[tiles[tile]] };
  }

  /** The prototypes of the entities that a kind from `changes` stands for. */
  entitiesOn(kind: TileKind): readonly string[] {
    return this.entities.get(kind) ?? [];
  }

  /** Changes the running grid's ground. If its size or place has changed, adds a grid that is to replace it. */
  layGround(grids: TileGrids, groundKinds: GroundKinds): TileGrid {
    const { running, after, kept, kinds, offset: [dx, dy] = [0, 0] } = this;
    const grounds = kinds.map((kind) => groundOfTile(kind, this.content, groundKinds));
    if (running && placementKey(running.placement) === placementKey(after)) {
      for (const { column, row } of this.changes())
        grids.setGround(running.centreOf(column, row), grounds[after.tiles[row * after.width + column]]);
      return running;
    }
    return grids.add(after, (column, row) => {
      const tile = row * after.width + column;
      const keptGround = kept[tile] ? running?.tileGround(column + dx, row + dy) : undefined;
      return keptGround ?? grounds[after.tiles[tile]];
    });
  }

  private markKept(before: GridDefinition, [dx, dy]: readonly [number, number]): void {
    const { after } = this;
    // By meaning, since a character's entry in the legend may have been edited.
    const [was, is] = [kindsOf(before), this.kinds].map((kinds) => kinds.map((kind) => JSON.stringify(kind)));
    for (let row = Math.max(0, -dy); row < Math.min(after.height, before.height - dy); row++) {
      for (let column = Math.max(0, -dx); column < Math.min(after.width, before.width - dx); column++) {
        const tile = row * after.width + column;
        this.kept[tile] = +(is[after.tiles[tile]] === was[before.tiles[(row + dy) * before.width + column + dx]]);
      }
    }
  }
}
