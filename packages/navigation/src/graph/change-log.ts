import { type AgentProfile, OPENING_COST } from "../barrier.js";
import { SKIN } from "../grid/disc.js";
import { CHUNK_BITS, chunkAt, clippedBox, cornerOf, type Grid, type GridTile, localX, localY } from "../grid/grid.js";
import { entryAlong } from "../grid/rectangle.js";
import { type Path, POINT_FIELDS, POINT_PORTAL, POINT_SURFACE } from "../paths/path.js";
import type { Graph } from "./graph.js";
import { type Polygon, patternOf, penaltyOf } from "./polygons.js";
import type { ChunkChange, TileChange } from "./rebuild.js";

export interface StoredChanges {
  readonly revision: number;
  /** Each chunk that has ever changed, by its first tile. Those of the latest revision list their tiles. */
  readonly chunks: readonly (GridTile & {
    readonly revision: number;
    readonly tiles?: readonly { x: number; y: number; before: readonly Polygon[]; after: readonly Polygon[] }[];
  })[];
}

/** What the rebuilds changed, kept so that only the paths through changed polygons are thrown away. */
export class ChangeLog {
  /** Counts changes to the graph. */
  revision = 0;

  /** By grid, then by chunk: the revision that last changed it. */
  private readonly changedAt: Int32Array[] = [];
  /** By grid, then by chunk: what the latest revision changed. */
  private latest: (Map<number, readonly TileChange[]> | undefined)[] = [];

  constructor(private readonly graph: Graph) {}

  record(changes: readonly ChunkChange[]): void {
    this.revision++;
    this.latest = [];
    for (const { grid, chunk, tiles } of changes) this.note(grid, chunk, this.revision, tiles);
  }

  /**
   * Whether the path still holds for a body at (x, y) that heads for its point number `next`; if so, it is marked as
   * current. A path that has missed more than the latest revision is given up if any chunk on its way has changed.
   */
  confirm(path: Path, next: number, x: number, y: number): boolean {
    if (path.revision === this.revision) return true;
    const { points } = path;
    for (let at = next * POINT_FIELDS, fromX = x, fromY = y; at < points.length; at += POINT_FIELDS) {
      const grid = this.graph.grids[points[at + POINT_SURFACE]];
      const portal = points[at + POINT_PORTAL];
      if (!grid || (portal ? !this.isDocked(portal) : this.cutsSegment(grid, path, fromX, fromY, at))) return false;
      fromX = points[at];
      fromY = points[at + 1];
    }
    path.revision = this.revision;
    return true;
  }

  save(): StoredChanges {
    const chunks = this.changedAt.flatMap((revisions, index) => {
      const grid = this.graph.grids[index];
      if (!grid) return [];
      return Array.from(revisions).flatMap((revision, chunk) => {
        if (revision === 0) return [];
        const tiles = this.latest[index]
          ?.get(chunk)
          ?.map(({ x, y, before, after }) => ({ x, y, before: before.polygons, after: after.polygons }));
        return { ...cornerOf(grid, chunk), revision, tiles };
      });
    });
    return { revision: this.revision, chunks };
  }

  restore({ revision: latest, chunks }: StoredChanges): void {
    this.changedAt.length = 0;
    this.latest = [];
    for (const { grid: index, x, y, revision, tiles } of chunks) {
      const grid = this.graph.grids[index] as Grid;
      const changes = tiles?.map((tile) => ({ ...tile, before: patternOf(tile.before), after: patternOf(tile.after) }));
      this.note(grid, chunkAt(grid, x, y), revision, changes);
    }
    this.revision = latest;
  }

  private note(grid: Grid, chunk: number, revision: number, tiles: readonly TileChange[] | undefined): void {
    this.changedAt[grid.index] ??= new Int32Array(grid.chunksAcross * grid.chunksDown);
    this.changedAt[grid.index][chunk] = revision;
    if (tiles) this.latest[grid.index] = (this.latest[grid.index] ?? new Map()).set(chunk, tiles);
  }

  isDocked(serial: number): boolean {
    return this.graph.portals.some((portal) => portal.serial === serial && portal.docked);
  }

  private cutsSegment(
    grid: Grid,
    { points, agent, revision }: Path,
    fromX: number,
    fromY: number,
    end: number,
  ): boolean {
    const x = localX(grid, fromX, fromY);
    const y = localY(grid, fromX, fromY);
    const dx = localX(grid, points[end], points[end + 1]) - x;
    const dy = localY(grid, points[end], points[end + 1]) - y;
    const reach = agent.clearance;
    const [left, top] = [x + Math.min(0, dx) - reach, y + Math.min(0, dy) - reach];
    const box = clippedBox(grid, left, top, x + Math.max(0, dx) + reach, y + Math.max(0, dy) + reach);
    const changedAt = this.changedAt[grid.index];
    for (let row = box.top >> CHUNK_BITS; changedAt && row <= (box.bottom - 1) >> CHUNK_BITS; row++) {
      for (let column = box.left >> CHUNK_BITS; column <= (box.right - 1) >> CHUNK_BITS; column++) {
        const chunk = row * grid.chunksAcross + column;
        if (changedAt[chunk] <= revision) continue;
        if (revision < this.revision - 1) return true;
        const tiles = this.latest[grid.index]?.get(chunk) ?? [];
        if (tiles.some((tile) => worsens(tile, agent, x - tile.x, y - tile.y, dx, dy))) return true;
      }
    }
    return false;
  }
}

/** A door that opens, or that shuts on someone who can simply open it again, is no reason to search again. */
function worsens(tile: TileChange, agent: AgentProfile, x: number, y: number, dx: number, dy: number): boolean {
  return tile.after.polygons.some((now) => {
    const penalty = penaltyOf(now, agent);
    if (penalty <= OPENING_COST || entryAlong(now, agent.clearance - SKIN, x, y, dx, dy) > 1) return false;
    return tile.before.polygons.some((was) => {
      const overlaps = was.left < now.right && now.left < was.right && was.top < now.bottom && now.top < was.bottom;
      return overlaps && penaltyOf(was, agent) < penalty;
    });
  });
}
