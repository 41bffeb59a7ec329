import { gap, NO_ENTITY, type Place, placeAt, separationOf } from "@populace/core";
import { NO_SPOTS } from "../../rooms/cover-spots.js";
import {
  type CoverSpot,
  type Entrance,
  type Exit,
  KEYS_PER_SURFACE,
  type PlannedRoom,
  type Room,
  type RoomPlan,
} from "../../rooms/room.js";
import type { MeshSurface } from "../mesh-surface.js";
import type { Patch } from "../spots/lattice.js";
import { coverOn } from "./mesh-cover.js";
import { addExits } from "./mesh-exits.js";
import { type Chunk, PatchChunks, type Piece } from "./patch-chunks.js";
import { groupPieces } from "./patch-grouping.js";
import { PatchPlan } from "./patch-plan.js";

/** How many steps from a patch under a fixture its room is looked for. */
const FIXTURE_REACH = 4;
/** A spot where no one can stand is the middle of a room only if it has no other. */
const UNFIT_METRES = 1e6;

class MeshRoom implements PlannedRoom {
  index = 0;
  key = 0;
  surface = 0;
  x = 0.5;
  y = 0.5;
  z = 0.5;
  area = 0;
  left = Infinity;
  top = Infinity;
  right = -Infinity;
  bottom = -Infinity;
  exits: Exit[] = [];

  patches: Patch[] = [];

  constructor(
    readonly pieces: readonly Piece[],
    /** Its patches that are in doors. */
    readonly doorways: readonly Patch[],
  ) {}
}

function isSameList<Item>(a: readonly Item[], b: readonly Item[]): boolean {
  return a.length === b.length && a.every((item, at) => item === b[at]);
}

function inLatticeOrder(a: Patch, b: Patch): number {
  return a.key - b.key;
}

/**
 * The rooms of a mesh, found from its lattice. When a fixture comes or goes, a room that is still made of the same pieces is
 * kept. The result is what would be found from nothing, so a loaded save has the same rooms.
 */
export class MeshRooms implements RoomPlan {
  rooms: MeshRoom[] = [];

  private readonly plan: PatchPlan;
  private readonly chunks: PatchChunks;
  /** These two are by patch. */
  private readonly byPatch: (MeshRoom | undefined)[];
  private readonly order: Int32Array;
  /** For each patch in a door, the bare one from which it is entered. */
  private thresholds = new Map<Patch, Patch>();
  private readonly cover = new Map<Patch, readonly CoverSpot[]>();
  private layoutSeen = -1;

  constructor(private readonly surface: MeshSurface) {
    this.plan = new PatchPlan(surface);
    this.chunks = new PatchChunks(surface, this.plan);
    const { patches } = this.plan;
    this.byPatch = new Array(patches.length).fill(undefined);
    this.order = new Int32Array(patches.length);
    for (let at = 0; at < patches.length; at++) this.order[patches[at].number] = at;
  }

  get isStale(): boolean {
    return this.layoutSeen !== this.surface.layoutRevision;
  }

  update(): void {
    if (!this.isStale) return;
    this.layoutSeen = this.surface.layoutRevision;
    this.cover.clear();
    const changed = this.chunks.update();
    if (changed.size === 0) return;
    const before = this.rooms;
    this.rooms = this.regroup(changed);
    const [old, now] = [new Set(before), new Set(this.rooms)];
    for (const room of before) {
      if (now.has(room)) room.exits = room.exits.filter(({ to }) => now.has(to as MeshRoom));
      else for (const { number } of room.patches) this.byPatch[number] = undefined;
    }
    const fresh = new Set(this.rooms.filter((room) => !old.has(room)));
    for (const room of fresh) this.settle(room);
    this.rooms.sort((a, b) => a.key - b.key);
    addExits(this.plan, fresh, this.borderOf(fresh), this.byPatch, this.thresholds);
  }

  at(place: Place): MeshRoom | undefined {
    const { spots } = this.surface;
    const first = spots.patchAt(place);
    if (!first) return undefined;
    const own = this.byPatch[first.number];
    // A thin door or a railing may run between the place and its patch's spot.
    const isParted = (patch: Patch): boolean => spots.obstaclesMet(first, place, patch.spot).length > 0;
    if (own && !isParted(first)) return own;
    const beside = spots.lattice.sidesOf(first).find((patch) => this.byPatch[patch.number] && !isParted(patch));
    return beside ? this.byPatch[beside.number] : (own ?? this.roomNear(first, place));
  }

  entranceAt(place: Place): Entrance | undefined {
    const here = this.surface.fixturesAt(place);
    const room = here.every((fixture) => this.surface.fixtures.isDoor(fixture)) ? this.at(place) : undefined;
    return room && { room, door: here[0] ?? NO_ENTITY };
  }

  coverAt(place: Place): readonly CoverSpot[] {
    const patch = this.surface.spots.patchAt(place);
    return patch ? this.coverOn(patch) : NO_SPOTS;
  }

  coverIn(room: Room): CoverSpot[] {
    return (room as MeshRoom).patches.flatMap((patch) => this.coverOn(patch));
  }

  outlineOf(room: Room): [Place, Place][] {
    const { lattice } = this.surface.spots;
    return (room as MeshRoom).patches.flatMap((patch) => {
      const { column, row, spot } = patch;
      const joined = lattice.sidesOf(patch).filter((other) => this.byPatch[other.number] === room);
      const corner = (x: number, y: number): Place => placeAt(spot.surface, column + x, row + y, spot.z);
      return [0, 1].flatMap(
        (far): [Place, Place][] =>
          [
            ...(joined.some((other) => other.column === column + 2 * far - 1)
              ? []
              : [[corner(far, 0), corner(far, 1)]]),
            ...(joined.some((other) => other.row === row + 2 * far - 1) ? [] : [[corner(0, far), corner(1, far)]]),
          ] as [Place, Place][],
      );
    });
  }

  /** The rooms that there are now. Those that are not new are the same objects as before. */
  private regroup(changed: ReadonlySet<Chunk>): MeshRoom[] {
    const [before, thresholds] = [this.thresholds, this.findThresholds()];
    this.thresholds = thresholds;
    const byPiece = new Map<Piece | undefined, Patch[]>();
    for (const [doorway, threshold] of thresholds) {
      const piece = this.chunks.pieceOf(threshold);
      byPiece.set(piece, [...(byPiece.get(piece) ?? []), doorway]);
    }
    const revised = new Set([...changed].flatMap(({ doorways }) => doorways));
    const isAsBefore = (doorway: Patch): boolean =>
      !revised.has(doorway) && before.get(doorway) === thresholds.get(doorway);
    return groupPieces(this.chunks.all).map((pieces) => {
      const doorways = pieces.flatMap((piece) => byPiece.get(piece) ?? []);
      const old = this.byPatch[pieces[0].patches[0].number];
      const isKept =
        old && isSameList(old.pieces, pieces) && isSameList(old.doorways, doorways) && doorways.every(isAsBefore);
      return isKept ? old : new MeshRoom(pieces, doorways);
    });
  }

  private findThresholds(): Map<Patch, Patch> {
    const { plan } = this;
    const thresholds = new Map<Patch, Patch>();
    const isInRoom = (patch: Patch): boolean => plan.isBare(patch) || thresholds.has(patch);
    let loose = this.chunks.all.flatMap(({ doorways }) => doorways);
    for (let before = Infinity; loose.length < before; ) {
      before = loose.length;
      const entries = loose.map((patch) => plan.stepsFrom(patch).findLast(isInRoom));
      for (const [at, entry] of entries.entries()) if (entry) thresholds.set(loose[at], thresholds.get(entry) ?? entry);
      loose = loose.filter((_, at) => !entries[at]);
    }
    return thresholds;
  }

  /** Gives a new room its patches, and all else but its exits. */
  private settle(room: MeshRoom): void {
    room.patches = room.pieces
      .flatMap(({ patches }) => patches)
      .sort(inLatticeOrder)
      .concat(room.doorways);
    room.key = this.surface.index * KEYS_PER_SURFACE + this.order[room.patches[0].number] + 1;
    for (const { number } of room.patches) this.byPatch[number] = room;
    this.measure(room);
  }

  /** The patches on both sides of some rooms' outlines. */
  private borderOf(rooms: Iterable<MeshRoom>): Patch[] {
    const border = new Set<Patch>();
    for (const room of rooms) {
      for (const patch of room.patches) {
        for (const other of this.surface.spots.lattice.sidesOf(patch))
          if (this.byPatch[other.number] !== room) border.add(patch).add(other);
      }
    }
    return [...border].sort(inLatticeOrder);
  }

  private measure(room: MeshRoom): void {
    const { spots, floors } = this.surface;
    const middle = { x: 0, y: 0, z: 0 };
    for (const patch of room.patches) {
      room.area += +spots.lattice.isRoomy(patch);
      room.left = Math.min(room.left, patch.column);
      room.top = Math.min(room.top, patch.row);
      room.right = Math.max(room.right, patch.column + 1);
      room.bottom = Math.max(room.bottom, patch.row + 1);
      middle.x += patch.spot.x / room.patches.length;
      middle.y += patch.spot.y / room.patches.length;
      middle.z += patch.spot.z / room.patches.length;
    }
    let least = Infinity;
    for (const patch of room.patches) {
      const metres = separationOf(middle, patch.spot);
      if (metres >= least) continue;
      const isFit = !this.plan.doors[patch.number] && spots.hasRoom(patch, floors.radius);
      if (!isFit && metres + UNFIT_METRES >= least) continue;
      least = isFit ? metres : metres + UNFIT_METRES;
      ({ surface: room.surface, x: room.x, y: room.y, z: room.z } = patch.spot);
    }
  }

  private roomNear(first: Patch, place: Place): MeshRoom | undefined {
    const { lattice } = this.surface.spots;
    let ring = [first];
    for (let steps = 0; steps < FIXTURE_REACH; steps++) {
      ring = [...new Set(ring.flatMap((patch) => lattice.sidesOf(patch)))];
      const found = ring.filter(({ number }) => this.byPatch[number]);
      if (found.length > 0)
        return this.byPatch[found.sort((a, b) => gap(a.spot, place) - gap(b.spot, place))[0].number];
    }
    return undefined;
  }

  private coverOn(patch: Patch): readonly CoverSpot[] {
    let found = this.cover.get(patch);
    if (!found) {
      const isBare = this.plan.isBare(patch) && this.surface.spots.lattice.isRoomy(patch);
      found = isBare ? coverOn(this.surface, patch) : NO_SPOTS;
      this.cover.set(patch, found);
    }
    return found;
  }
}
