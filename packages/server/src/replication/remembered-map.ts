import {
  diffMaps,
  type GridState,
  type MapChanges,
  type MapState,
  type PatchState,
  type PortalState,
  patchMap,
  placementOf,
} from "@populace/protocol";
import type { PlayerVisibility } from "@populace/simulation";

interface TileChange {
  readonly grid: number;
  readonly x: number;
  readonly y: number;
}

const endsOf = ({ id, from, to }: PortalState): string => JSON.stringify([id, from, to]);

const withCharacter = (text: string, at: number, character: string): string =>
  text.slice(0, at) + character + text.slice(at + 1);
const keyOf = ({ mesh, kind, corners }: PatchState): string => JSON.stringify([mesh, kind, corners]);

function isInSight({ corners }: PatchState, visibility: PlayerVisibility): boolean {
  const sum = [0, 0, 0];
  for (const [at, millimetres] of corners.entries()) sum[at % 3] += millimetres;
  const middle = sum.map((total) => total / (corners.length / 3));
  const points = [...middle, ...corners].map((millimetres) => millimetres / 1000);
  return points.some((x, at) => at % 3 === 0 && visibility.seesPoint(x, points[at + 1], points[at + 2]));
}

/** The entries of `present`, each replaced by the entry of `known` that has the same key, if there is one. */
function asKnown<T>(present: readonly T[], known: readonly T[], key: (entry: T) => string): T[] {
  const byKey = new Map(known.map((entry) => [key(entry), entry]));
  return present.map((entry) => byKey.get(key(entry)) ?? entry);
}

function tilesThatDiffer(known: readonly GridState[], present: readonly GridState[]): TileChange[] {
  const changes: TileChange[] = [];
  for (const [grid, { rows, ground }] of present.entries()) {
    for (const [y, row] of rows.entries()) {
      const [old, oldKinds, kinds] = [known[grid].rows[y], known[grid].ground?.[y] ?? "", ground?.[y] ?? ""];
      if (old === row && oldKinds === kinds) continue;
      for (let x = 0; x < row.length; x++)
        if (old[x] !== row[x] || (oldKinds[x] ?? "0") !== (kinds[x] ?? "0")) changes.push({ grid, x, y });
    }
  }
  return changes;
}

/** The map as one player knows it: the level, and each change to a tile, a patch or a portal once the player has seen it. */
export class RememberedMap {
  /** The true map as of the last update, and where `known` differs from it. */
  private present: MapState;
  private unseenTiles: readonly TileChange[] = [];
  /** Those that have come, and those that have gone. */
  private unseenPatches: readonly PatchState[] = [];
  private unseenPortals: readonly number[] = [];

  constructor(public known: MapState) {
    this.present = known;
  }

  /** Learns the changes that are now in sight, and returns those that the client must apply. */
  update(present: MapState, visibility: PlayerVisibility): MapChanges {
    const before = this.known;
    if (present !== this.present) this.compareWith(present);
    if (this.unseenTiles.length > 0) this.noticeTiles(visibility);
    if (this.unseenPatches.length > 0) this.noticePatches(visibility);
    if (this.unseenPortals.length > 0) this.noticePortals(visibility);
    return this.known === before ? {} : diffMaps(before, this.known);
  }

  /** Grids, meshes and portals that are added or removed are part of the level, which every player knows. */
  private compareWith(present: MapState): void {
    const grids = asKnown(present.grids, this.known.grids, placementOf);
    const portals = asKnown(present.portals, this.known.portals, endsOf);
    this.present = present;
    const knownMeshes = new Set(this.known.meshes?.map(({ id }) => id));
    const patches = [
      ...(this.known.patches ?? []).filter(({ mesh }) => present.meshes?.some(({ id }) => id === mesh)),
      ...(present.patches ?? []).filter(({ mesh }) => !knownMeshes.has(mesh)),
    ];
    const { patches: truePatches = [], ...rest } = present;
    this.known = { ...rest, grids, portals, ...(patches.length > 0 && { patches }) };
    const [knownKeys, trueKeys] = [patches, truePatches].map((list) => new Set(list.map(keyOf)));
    this.unseenPatches = [
      ...truePatches.filter((patch) => !knownKeys.has(keyOf(patch))),
      ...patches.filter((patch) => !trueKeys.has(keyOf(patch))),
    ];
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
    const rows = new Map<string, { grid: string; y: number; tiles: string; ground: string }>();
    for (const { grid, x, y } of seen) {
      const [known, truth] = [this.known.grids[grid], present.grids[grid]];
      const row = rows.get(`${grid} ${y}`) ?? {
        grid: known.id,
        y,
        tiles: known.rows[y],
        ground: known.ground?.[y] ?? "",
      };
      row.tiles = withCharacter(row.tiles, x, truth.rows[y][x]);
      row.ground = withCharacter(row.ground.padEnd(x, "0"), x, truth.ground?.[y][x] ?? "0").replace(/0+$/, "");
      rows.set(`${grid} ${y}`, row);
    }
    this.known = patchMap(this.known, { rows: [...rows.values()] });
    this.unseenTiles = this.unseenTiles.filter((change) => !seen.has(change));
  }

  private noticePatches(visibility: PlayerVisibility): void {
    const seen = new Set(this.unseenPatches.filter((patch) => isInSight(patch, visibility)));
    if (seen.size === 0) return;
    const known = new Set(this.known.patches);
    this.known = {
      ...this.known,
      patches: [...known, ...seen].filter((patch) => known.has(patch) !== seen.has(patch)),
    };
    this.unseenPatches = this.unseenPatches.filter((patch) => !seen.has(patch));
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
