import type { Place } from "@populace/core";
import type { Fixtures } from "../grid/fixtures.js";
import { contains, GROUND_BITS, type Grid, placeOn, tileAt, tileUnder } from "../grid/grid.js";
import type { Terrain } from "../grid/terrain.js";
import type { GroundKinds } from "../grounds/ground-kinds.js";
import { NO_SPOTS, spotsOn } from "./cover-spots.js";
import { exitsOf } from "./exits.js";
import { FloorPlan } from "./floor-plan.js";
import type { FoundRoom } from "./found-room.js";
import { groupRooms } from "./grouping.js";
import type { CoverSpot, Entrance, Room, RoomPlan } from "./room.js";

/** How far from a tile under a fixture its room is looked for. */
const FIXTURE_REACH = 4;
const SIDE_X = Int32Array.of(0, -1, 0, 1);
const SIDE_Y = Int32Array.of(-1, 0, 1, 0);
/** Each side of a tile: the way out through it, and its two ends. */
const EDGES = [
  [0, -1, 0, 0, 1, 0],
  [0, 1, 0, 1, 1, 1],
  [-1, 0, 0, 0, 0, 1],
  [1, 0, 1, 0, 1, 1],
] as const;

/** The rooms of a grid. After an edit, only those near it are found again. */
export class GridRooms implements RoomPlan {
  rooms: FoundRoom[] = [];

  private readonly plan: FloorPlan;
  /** By tile. */
  private readonly spots = new Map<number, readonly CoverSpot[]>();
  private layoutSeen = -1;

  constructor(
    private readonly grid: Grid,
    private readonly terrain: Terrain,
    fixtures: Fixtures,
    groundKinds: GroundKinds,
  ) {
    this.plan = new FloorPlan(grid, fixtures, groundKinds);
  }

  update(): void {
    for (const room of this.layoutSeen < 0 ? this.regroup() : this.revise()) {
      room.measure();
      room.exits = exitsOf(room);
    }
    this.layoutSeen = this.terrain.layoutRevision;
    this.spots.clear();
  }

  at(place: Place): FoundRoom | undefined {
    const { plan, grid } = this;
    const [x, y] = tileUnder(grid, place);
    return contains(grid, x, y) ? ((plan.pieceAt(x, y)?.room ?? roomBeside(plan, x, y)) as FoundRoom) : undefined;
  }

  entranceAt(place: Place): Entrance | undefined {
    const { grid } = this;
    const [x, y] = tileUnder(grid, place);
    const room = contains(grid, x, y) ? (this.plan.pieceAt(x, y)?.room as FoundRoom | undefined) : undefined;
    return room && { room, door: this.plan.doorAt(tileAt(grid, x, y)) };
  }

  coverAt(place: Place): readonly CoverSpot[] {
    const { grid } = this;
    const [x, y] = tileUnder(grid, place);
    if (!contains(grid, x, y)) return NO_SPOTS;
    const tile = tileAt(grid, x, y);
    let spots = this.spots.get(tile);
    if (!spots) {
      spots = spotsOn(this.plan, x, y);
      if (spots.length > 0) this.spots.set(tile, spots);
    }
    return spots;
  }

  coverIn(room: Room): CoverSpot[] {
    const spots: CoverSpot[] = [];
    (room as FoundRoom).eachTile((x, y) => spots.push(...spotsOn(this.plan, x, y)));
    return spots;
  }

  outlineOf(room: Room): [Place, Place][] {
    const { plan, grid } = this;
    /** By side and the corner where it ends so far: a straight stretch of the outline. */
    const stretches = new Map<string, number[]>();
    (room as FoundRoom).eachTile((x, y) => {
      for (const [side, [dx, dy, fromX, fromY, toX, toY]] of EDGES.entries()) {
        if (plan.pieceAt(x + dx, y + dy)?.room === room) continue;
        const start = `${side} ${x + fromX} ${y + fromY}`;
        const [startX, startY] = stretches.get(start) ?? [x + fromX, y + fromY];
        stretches.delete(start);
        stretches.set(`${side} ${x + toX} ${y + toY}`, [startX, startY, x + toX, y + toY]);
      }
    });
    return [...stretches.values()].map(([x, y, toX, toY]) => [placeOn(grid, x, y), placeOn(grid, toX, toY)]);
  }

  /** Returns the rooms that may have changed. */
  private revise(): Iterable<FoundRoom> {
    const { plan } = this;
    const changedAt = this.terrain.layoutChangedAt[plan.grid.index];
    const edited: number[] = [];
    for (let chunk = 0; chunk < changedAt.length; chunk++) if (changedAt[chunk] > this.layoutSeen) edited.push(chunk);
    if (edited.length === 0) return [];
    if (!plan.revise(edited)) return this.regroup();
    const near = edited.flatMap((chunk) => plan.around(chunk));
    return new Set(near.flatMap((chunk) => plan.pieces[chunk].map(({ room }) => room as FoundRoom)));
  }

  private regroup(): FoundRoom[] {
    this.rooms = groupRooms(this.plan);
    return this.rooms;
  }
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
