import { type Place, Store } from "@populace/core";
import type { PortalEnd } from "../graph/graph.js";
import { Navigation } from "../graph/navigation.js";
import { Fixtures } from "../grid/fixtures.js";
import { contains, GROUND_BITS, placeOn, tileAt, tileUnder } from "../grid/grid.js";
import { Terrain } from "../grid/terrain.js";
import { Surfaces } from "../surfaces.js";
import { type CoverSpot, NO_SPOTS, spotsOn } from "./cover-spots.js";
import { exitAt, exitsOf } from "./exits.js";
import { FloorPlan } from "./floor-plan.js";
import type { FoundRoom } from "./found-room.js";
import { groupRooms } from "./grouping.js";
import type { Room } from "./room.js";

/** How far from a tile under a fixture its room is looked for. */
const FIXTURE_REACH = 4;
const SIDE_X = Int32Array.of(0, -1, 0, 1);
const SIDE_Y = Int32Array.of(-1, 0, 1, 0);

/**
 * The map as rooms, with their exits and cover. It is a cache of the live terrain and the portals, brought up to date
 * when it is asked. What it hands out is good until `revision` changes; to keep a room for longer, keep its `key`.
 */
export class Rooms extends Store {
  private readonly terrain = this.reads(Terrain);
  private readonly surfaces = this.reads(Surfaces);
  private readonly navigation = this.reads(Navigation);
  private readonly fixtures = this.reads(Fixtures);
  /** By grid. */
  private plans: (FloorPlan | undefined)[] = [];
  private rooms: FoundRoom[] = [];
  private withPortals: FoundRoom[] = [];
  private readonly cover = new Map<Room, readonly CoverSpot[]>();
  /** By grid, and then tile. */
  private spots: Map<number, readonly CoverSpot[]>[] = [];
  private updates = 0;
  private layoutSeen = -1;
  private gridsSeen = -1;
  private portalsSeen = -1;

  /** Changes whenever anything was worked out anew. It depends on who has asked, so only compare it with itself. */
  get revision(): number {
    this.refresh();
    return this.updates;
  }

  all(): readonly Room[] {
    this.refresh();
    return this.rooms;
  }

  /** A doorway, or a tile under a fixture, gives a room beside it. Walls and void give none. */
  at(place: Place): Room | undefined {
    const plan = this.planAt(place);
    if (!plan) return undefined;
    const [x, y] = tileUnder(plan.grid, place);
    return contains(plan.grid, x, y) ? (plan.pieceAt(x, y)?.room ?? roomBeside(plan, x, y)) : undefined;
  }

  coverIn(room: Room): readonly CoverSpot[] {
    this.refresh();
    const known = this.cover.get(room);
    if (known) return known;
    const current = this.rooms[room.index] === room ? room : this.rooms.find(({ key }) => key === room.key);
    const found = current as FoundRoom | undefined;
    const spots: CoverSpot[] = [];
    found?.eachTile((x, y) => spots.push(...spotsOn(found.plan, x, y)));
    this.cover.set(room, spots);
    return spots;
  }

  /** The spots at a place: one for each direction in which it is covered. */
  coverAt(place: Place): readonly CoverSpot[] {
    const plan = this.planAt(place);
    if (!plan) return NO_SPOTS;
    const [tileX, tileY] = tileUnder(plan.grid, place);
    if (!contains(plan.grid, tileX, tileY)) return NO_SPOTS;
    const [known, tile] = [this.spots[plan.grid.index], tileAt(plan.grid, tileX, tileY)];
    let spots = known.get(tile);
    if (!spots) {
      spots = spotsOn(plan, tileX, tileY);
      if (spots.length > 0) known.set(tile, spots);
    }
    return spots;
  }

  private planAt(place: Place): FloorPlan | undefined {
    this.refresh();
    return this.plans[this.surfaces.resolve(place).surface];
  }

  private refresh(): void {
    const { layoutRevision } = this.terrain;
    const { revision: gridRevision } = this.surfaces;
    const { portalRevision } = this.navigation;
    if (layoutRevision === this.layoutSeen && gridRevision === this.gridsSeen && portalRevision === this.portalsSeen)
      return;
    this.update();
    this.layoutSeen = layoutRevision;
    this.gridsSeen = gridRevision;
    this.portalsSeen = portalRevision;
    this.updates++;
  }

  private update(): void {
    const { terrain } = this;
    for (const room of this.withPortals) room.exits = exitsOf(room);
    this.plans = terrain.grids.map((grid) => {
      if (!grid) return undefined;
      const known = this.plans[grid.index];
      const plan = known ?? new FloorPlan(grid, this.fixtures);
      const changed = known ? this.revise(plan) : regroup(plan);
      for (const room of changed) {
        room.measure();
        room.exits = exitsOf(room);
      }
      return plan;
    });
    this.rooms = ([] as Room[]).concat(...this.plans.map((plan) => plan?.rooms ?? [])) as FoundRoom[];
    for (let index = 0; index < this.rooms.length; index++) this.rooms[index].index = index;
    this.withPortals = [];
    for (const { ends, docked } of this.navigation.graph.portals) {
      if (!docked || ends.some(({ grid }) => !this.plans[grid])) continue;
      this.addPortalExit(ends[0], ends[1]);
      this.addPortalExit(ends[1], ends[0]);
    }
    this.cover.clear();
    this.spots = terrain.grids.map(() => new Map());
  }

  /** Returns the rooms that may have changed. */
  private revise(plan: FloorPlan): Iterable<FoundRoom> {
    const changedAt = this.terrain.layoutChangedAt[plan.grid.index];
    const edited: number[] = [];
    for (let chunk = 0; chunk < changedAt.length; chunk++) if (changedAt[chunk] > this.layoutSeen) edited.push(chunk);
    if (edited.length === 0) return [];
    if (!plan.revise(edited)) return regroup(plan);
    const near = edited.flatMap((chunk) => plan.around(chunk));
    return new Set(near.flatMap((chunk) => plan.pieces[chunk].map(({ room }) => room as FoundRoom)));
  }

  private addPortalExit(from: PortalEnd, to: PortalEnd): void {
    const [near, far] = [from, to].map(({ grid: index, x, y }) => {
      const plan = this.plans[index] as FloorPlan;
      const { grid } = plan;
      const [tileX, tileY] = [Math.floor(x), Math.floor(y)];
      const door = plan.doorAt(tileAt(grid, tileX, tileY));
      return { room: plan.pieceAt(tileX, tileY)?.room as FoundRoom | undefined, place: placeOn(grid, x, y), door };
    });
    if (!near.room || !far.room || near.room === far.room) return;
    near.room.exits.push(exitAt(near.place, far.room, near.place, far.place, near.door || far.door));
    this.withPortals.push(near.room);
  }
}

function regroup(plan: FloorPlan): FoundRoom[] {
  const rooms = groupRooms(plan);
  plan.rooms = rooms;
  return rooms;
}

/** The nearest room in a straight line that crosses no wall. */
function roomBeside(plan: FloorPlan, x: number, y: number): Room | undefined {
  const { grid } = plan;
  if (grid.live[tileAt(grid, x, y)] & GROUND_BITS) return undefined;
  let walled = 0;
  for (let reach = 1; reach <= FIXTURE_REACH; reach++) {
    for (let side = 0; side < 4; side++) {
      const atX = x + SIDE_X[side] * reach;
      const atY = y + SIDE_Y[side] * reach;
      if (!contains(grid, atX, atY) || grid.live[tileAt(grid, atX, atY)] & GROUND_BITS) walled |= 1 << side;
      const piece = walled & (1 << side) ? undefined : plan.pieceAt(atX, atY);
      if (piece) return piece.room;
    }
  }
  return undefined;
}
