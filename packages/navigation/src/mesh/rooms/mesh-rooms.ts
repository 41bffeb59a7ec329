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
import { groupPatches } from "./patch-grouping.js";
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

  readonly patches: Patch[] = [];
}

/** The rooms of a mesh. They are found from its lattice, all at once, and again whenever a fixture comes or goes. */
export class MeshRooms implements RoomPlan {
  rooms: MeshRoom[] = [];

  private readonly plan: PatchPlan;
  /** By patch. */
  private byPatch: (MeshRoom | undefined)[] = [];
  private readonly cover = new Map<Patch, readonly CoverSpot[]>();
  private layoutSeen = -1;

  constructor(private readonly surface: MeshSurface) {
    this.plan = new PatchPlan(surface);
  }

  get isStale(): boolean {
    return this.layoutSeen !== this.surface.layoutRevision;
  }

  update(): void {
    if (!this.isStale) return;
    const { plan, surface } = this;
    this.layoutSeen = surface.layoutRevision;
    this.cover.clear();
    plan.revise();
    const groups = groupPatches(plan, surface.spots.lattice);
    const byGroup = new Map<number, MeshRoom>();
    this.byPatch = new Array(plan.patches.length).fill(undefined);
    for (const [order, patch] of plan.patches.entries()) {
      const group = groups[patch.number];
      if (group < 0) continue;
      const room = byGroup.get(group) ?? new MeshRoom();
      room.key ||= surface.index * KEYS_PER_SURFACE + order + 1;
      byGroup.set(group, room);
      this.put(patch, room);
    }
    this.rooms = [...byGroup.values()];
    const thresholds = this.attachDoors();
    for (const room of this.rooms) this.measure(room);
    addExits(plan, this.byPatch, thresholds);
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

  private put(patch: Patch, room: MeshRoom): void {
    this.byPatch[patch.number] = room;
    room.patches.push(patch);
  }

  /** Gives each patch in a door to a room beside it, and returns the patches from which they are entered. */
  private attachDoors(): Map<Patch, Patch> {
    const { plan, byPatch } = this;
    const thresholds = new Map<Patch, Patch>();
    let loose = plan.patches.filter(({ number }) => plan.doors[number]);
    for (let before = Infinity; loose.length < before; ) {
      before = loose.length;
      const entries = loose.map((patch) => plan.stepsFrom(patch).findLast(({ number }) => byPatch[number]));
      for (const [at, entry] of entries.entries()) {
        if (!entry) continue;
        thresholds.set(loose[at], thresholds.get(entry) ?? entry);
        this.put(loose[at], byPatch[entry.number] as MeshRoom);
      }
      loose = loose.filter((_, at) => !entries[at]);
    }
    return thresholds;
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
      const isBare = this.plan.zones[patch.number] > 0 && this.surface.spots.lattice.isRoomy(patch);
      found = isBare ? coverOn(this.surface, patch) : NO_SPOTS;
      this.cover.set(patch, found);
    }
    return found;
  }
}
