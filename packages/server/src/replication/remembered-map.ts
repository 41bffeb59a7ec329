import {
  diffMaps,
  type GridState,
  type MapChanges,
  type MapState,
  type PortalState,
  placementOf,
} from "@populace/protocol";
import type { PlayerVisibility } from "@populace/simulation";

interface TileChange {
  readonly grid: number;
  readonly x: number;
  readonly y: number;
}

const endsOf = ({ id, from, to }: PortalState): string => JSON.stringify([id, from, to]);

/** The entries of `present`, each replaced by the entry of `known` that has the same key, if there is one. */
function asKnown<T>(present: readonly T[], known: readonly T[], keyOf: (entry: T) => string): T[] {
  const byKey = new Map(known.map((entry) => [keyOf(entry), entry]));
  return present.map((entry) => byKey.get(keyOf(entry)) ?? entry);
}

function tilesThatDiffer(known: readonly GridState[], present: readonly GridState[]): TileChange[] {
  const changes: TileChange[] = [];
  for (const [grid, { rows }] of present.entries()) {
    for (const [y, row] of rows.entries()) {
      const old = known[grid].rows[y];
      if (old !== row) for (let x = 0; x < row.length; x++) if (old[x] !== row[x]) changes.push({ grid, x, y });
    }
  }
  return changes;
}

/** The map as one player knows it: the level, and each change to a tile or a portal once the player has seen it. */
export class RememberedMap {
  /** The true map as of the last update, and where `known` differs from it. */
  private present: MapState;
  private unseenTiles: readonly TileChange[] = [];
  private unseenPortals: readonly number[] = [];

  constructor(public known: MapState) {
    this.present = known;
  }

  /** Learns the changes that are now in sight, and returns those that the client must apply. */
  update(present: MapState, visibility: PlayerVisibility): MapChanges {
    const before = this.known;
    if (present !== this.present) this.compareWith(present);
    if (this.unseenTiles.length > 0) this.noticeTiles(visibility);
    if (this.unseenPortals.length > 0) this.noticePortals(visibility);
    return this.known === before ? {} : diffMaps(before, this.known);
  }

  /** Grids, meshes and portals that are added or removed are part of the level, which every player knows. */
  private compareWith(present: MapState): void {
    const grids = asKnown(present.grids, this.known.grids, placementOf);
    const portals = asKnown(present.portals, this.known.portals, endsOf);
    this.present = present;
    this.known = { ...present, grids, portals };
    this.unseenTiles = tilesThatDiffer(grids, present.grids);
    this.unseenPortals = portals.flatMap(({ docked }, index) =>
      docked === present.portals[index].docked ? [] : index,
    );
  }

  private noticeTiles(visibility: PlayerVisibility): void {
    const { present } = this;
    const seen = new Set(
      this.unseenTiles.filter(({ grid, x, y }) => visibility.seesTile(present.grids[grid].id, x, y)),
    );
    if (seen.size === 0) return;
    const grids = this.known.grids.map((grid) => ({ ...grid, rows: [...grid.rows] }));
    for (const { grid, x, y } of seen) {
      const { rows } = grids[grid];
      rows[y] = rows[y].slice(0, x) + present.grids[grid].rows[y][x] + rows[y].slice(x + 1);
    }
    this.known = { ...this.known, grids };
    this.unseenTiles = this.unseenTiles.filter((change) => !seen.has(change));
  }

  private noticePortals(visibility: PlayerVisibility): void {
    const { portals } = this.present;
    const seen = this.unseenPortals.filter((index) =>
      [portals[index].from, portals[index].to].some(([x, y, z]) => visibility.seesPoint(x, y, z)),
    );
    if (seen.length === 0) return;
    this.known = {
      ...this.known,
      portals: this.known.portals.map((old, index) => (seen.includes(index) ? portals[index] : old)),
    };
    this.unseenPortals = this.unseenPortals.filter((index) => !seen.includes(index));
  }
}
