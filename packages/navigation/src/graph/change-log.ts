import type { Point3 } from "@populace/core";
import { type AgentProfile, OPENING_COST } from "../barrier.js";
import { SKIN } from "../grid/disc.js";
import { boxAround, CHUNK_BITS, chunkAt, cornerOf, type Grid, type GridTile, localX, localY } from "../grid/grid.js";
import { entryAlong, type Rectangle } from "../grid/rectangle.js";
import { type Path, POINT_FIELDS, POINT_PORTAL, POINT_SURFACE } from "../paths/path.js";
import type { Graph } from "./graph.js";
import { type Polygon, patternOf, penaltyOf } from "./polygons.js";
import { portalWithSerial } from "./portal-index.js";
import type { ChunkChange, TileChange } from "./rebuild.js";

const EVERYWHERE: Rectangle = { left: -Infinity, top: -Infinity, right: Infinity, bottom: Infinity };

export interface StoredChanges {
  readonly revision: number;
  /** Each chunk that has ever changed, by its first tile. Those of the latest revision list their tiles. */
  readonly chunks: readonly (GridTile & {
    readonly revision: number;
    readonly tiles?: readonly { x: number; y: number; before: readonly Polygon[]; after: readonly Polygon[] }[];
  })[];
}

/** The tiles of the latest revision that have become dearer for one agent profile. */
interface Harm {
  /** By grid, then by chunk. */
  readonly tiles: (readonly TileChange[] | undefined)[][];
  /** Holds them all, and every point from which the body would touch one. */
  readonly bounds: Rectangle;
}

/** What the rebuilds changed, kept so that only the paths through changed polygons are thrown away. */
export class ChangeLog {
  /** Counts changes to the graph. */
  revision = 0;

  /** By grid, then by chunk: the revision that last changed it. */
  private readonly changedAt: Int32Array[] = [];
  /** By grid, then by chunk: what the latest revision changed. */
  private latest: (Map<number, readonly TileChange[]> | undefined)[] = [];
  /** By agent profile, once it is asked for. Null if the latest revision can have spoilt none of its paths. */
  private harm: (Harm | null | undefined)[] = [];

  /** The indices of the surfaces that are meshes. */
  readonly meshes = new Set<number>();
  /** Whether the rest of a path has been cut where it lies on a mesh. */
  cutOffGrids: ((path: Path, next: number, from: Point3) => boolean) | undefined;

  constructor(private readonly graph: Graph) {}

  record(changes: readonly ChunkChange[]): void {
    this.revision++;
    this.latest = [];
    this.harm = [];
    for (const { grid, chunk, tiles } of changes) this.note(grid, chunk, this.revision, tiles);
  }

  /** For a change that may have spoilt any path. It takes two revisions, so that every path has missed more than the latest. */
  recordAll(): void {
    this.record([]);
    for (const grid of this.graph.grids)
      for (let chunk = 0; grid && chunk < grid.chunksAcross * grid.chunksDown; chunk++)
        this.note(grid, chunk, this.revision, undefined);
    this.record([]);
  }

  /**
   * Whether the path still holds for a body at `from` that heads for its point number `next`; if so, it is marked as
   * current. A path that has missed more than the latest revision is given up if any chunk on its way has changed.
   */
  confirm(path: Path, next: number, from: Point3): boolean {
    if (path.revision === this.revision) return true;
    if (this.cutOffGrids?.(path, next, from)) return false;
    const { x, y } = from;
    const harm = this.harmTo(path.agent);
    if ((harm || path.revision < this.revision - 1) && this.isCut(path, harm, next, x, y)) return false;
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
    this.harm = [];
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
    return portalWithSerial(this.graph, serial)?.docked === true;
  }

  private harmTo(agent: AgentProfile): Harm | null {
    const known = this.harm[agent.index];
    if (known !== undefined) return known;
    const tiles: Harm["tiles"] = [];
    const bounds = { left: Infinity, top: Infinity, right: -Infinity, bottom: -Infinity };
    const reach = agent.clearance;
    this.latest.forEach((chunks, index) => {
      for (const [chunk, changed] of chunks ?? []) {
        const dearer = changed.filter((tile) => tile.after.polygons.some((now) => isDearer(now, tile, agent)));
        if (dearer.length === 0) continue;
        tiles[index] ??= new Array(this.changedAt[index].length).fill(undefined);
        tiles[index][chunk] = dearer;
        for (const { x, y } of dearer) {
          const box = boxAround(this.graph.grids[index] as Grid, {
            left: x - reach,
            top: y - reach,
            right: x + 1 + reach,
            bottom: y + 1 + reach,
          });
          bounds.left = Math.min(bounds.left, box.left);
          bounds.top = Math.min(bounds.top, box.top);
          bounds.right = Math.max(bounds.right, box.right);
          bounds.bottom = Math.max(bounds.bottom, box.bottom);
        }
      }
    });
    // A revision that changed no tile changed the portals or the grids.
    const harm = tiles.length > 0 || this.latest.length === 0 ? { tiles, bounds } : null;
    this.harm[agent.index] = harm;
    return harm;
  }

  private isCut(path: Path, harm: Harm | null, next: number, x: number, y: number): boolean {
    const { points } = path;
    const { left, top, right, bottom } = harm && path.revision === this.revision - 1 ? harm.bounds : EVERYWHERE;
    for (let at = next * POINT_FIELDS, fromX = x, fromY = y; at < points.length; at += POINT_FIELDS) {
      const grid = this.graph.grids[points[at + POINT_SURFACE]];
      const portal = points[at + POINT_PORTAL];
      const toX = points[at];
      const toY = points[at + 1];
      if ((!grid && !this.meshes.has(points[at + POINT_SURFACE])) || (portal && !this.isDocked(portal))) return true;
      const isAside =
        (fromX < left && toX < left) ||
        (fromX > right && toX > right) ||
        (fromY < top && toY < top) ||
        (fromY > bottom && toY > bottom);
      if (grid && !portal && !isAside && this.cutsSegment(grid, path, harm, fromX, fromY, at)) return true;
      fromX = toX;
      fromY = toY;
    }
    return false;
  }

  private cutsSegment(grid: Grid, path: Path, harm: Harm | null, fromX: number, fromY: number, end: number): boolean {
    const { points, agent, revision } = path;
    const changedAt = this.changedAt[grid.index];
    if (!changedAt) return false;
    const x = localX(grid, fromX, fromY);
    const y = localY(grid, fromX, fromY);
    const dx = localX(grid, points[end], points[end + 1]) - x;
    const dy = localY(grid, points[end], points[end + 1]) - y;
    const reach = agent.clearance;
    const left = Math.max(0, x + Math.min(0, dx) - reach) >> CHUNK_BITS;
    const top = Math.max(0, y + Math.min(0, dy) - reach) >> CHUNK_BITS;
    const right = (Math.min(grid.width, Math.ceil(x + Math.max(0, dx) + reach)) - 1) >> CHUNK_BITS;
    const bottom = (Math.min(grid.height, Math.ceil(y + Math.max(0, dy) + reach)) - 1) >> CHUNK_BITS;
    for (let row = top; row <= bottom; row++) {
      for (let column = left; column <= right; column++) {
        const chunk = row * grid.chunksAcross + column;
        if (changedAt[chunk] <= revision) continue;
        if (revision < this.revision - 1) return true;
        const tiles = harm?.tiles[grid.index]?.[chunk];
        if (tiles && crossesAny(tiles, agent, x, y, dx, dy)) return true;
      }
    }
    return false;
  }
}

/** A door that opens, or that shuts on someone who can simply open it again, is no reason to search again. */
function isDearer(now: Polygon, { before }: TileChange, agent: AgentProfile): boolean {
  const penalty = penaltyOf(now, agent);
  if (penalty <= OPENING_COST) return false;
  return before.polygons.some((was) => {
    const overlaps = was.left < now.right && now.left < was.right && was.top < now.bottom && now.top < was.bottom;
    return overlaps && penaltyOf(was, agent) < penalty;
  });
}

/** Whether the step from (x, y) by (dx, dy) touches a polygon of these tiles that has become dearer. */
function crossesAny(
  tiles: readonly TileChange[],
  agent: AgentProfile,
  x: number,
  y: number,
  dx: number,
  dy: number,
): boolean {
  for (const tile of tiles) {
    for (const now of tile.after.polygons) {
      const touches = entryAlong(now, agent.clearance - SKIN, x - tile.x, y - tile.y, dx, dy) <= 1;
      if (touches && isDearer(now, tile, agent)) return true;
    }
  }
  return false;
}
