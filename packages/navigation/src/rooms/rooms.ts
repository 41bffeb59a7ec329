import { type Place, Store } from "@populace/core";
import type { Portal } from "../graph/graph.js";
import { Navigation } from "../graph/navigation.js";
import { Fixtures } from "../grid/fixtures.js";
import { Terrain } from "../grid/terrain.js";
import { GroundKinds } from "../grounds/ground-kinds.js";
import { MeshSurface } from "../mesh/mesh-surface.js";
import { MeshRooms } from "../mesh/rooms/mesh-rooms.js";
import type { Surface } from "../surface.js";
import { Surfaces } from "../surfaces.js";
import { NO_SPOTS } from "./cover-spots.js";
import { exitAt } from "./exits.js";
import { GridRooms } from "./grid-rooms.js";
import type { CoverSpot, PlannedRoom, Room, RoomPlan } from "./room.js";

/**
 * The map as rooms, with their exits and cover. It is a cache of the surfaces and the portals, brought up to date
 * when it is asked. What it hands out is good until `revision` changes; to keep a room for longer, keep its `key`.
 */
export class Rooms extends Store {
  private readonly terrain = this.reads(Terrain);
  private readonly surfaces = this.reads(Surfaces);
  private readonly navigation = this.reads(Navigation);
  private readonly groundKinds = this.reads(GroundKinds);
  private readonly fixtures = this.reads(Fixtures);
  /** By surface. */
  private plans: (RoomPlan | undefined)[] = [];
  private onMeshes: MeshRooms[] = [];
  private rooms: PlannedRoom[] = [];
  private withPortals: PlannedRoom[] = [];
  private readonly cover = new Map<Room, readonly CoverSpot[]>();
  private updates = 0;
  private layoutSeen = -1;
  private surfacesSeen = -1;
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

  /** A doorway, or floor under a fixture, gives a room beside it. Walls and void give none. */
  at(place: Place): Room | undefined {
    this.refresh();
    const resolved = this.surfaces.resolve(place);
    return this.plans[resolved.surface]?.at(resolved);
  }

  coverIn(room: Room): readonly CoverSpot[] {
    this.refresh();
    const known = this.cover.get(room);
    if (known) return known;
    const current = this.rooms[room.index] === room ? room : this.rooms.find(({ key }) => key === room.key);
    const spots = (current && this.plans[current.surface]?.coverIn(current)) ?? NO_SPOTS;
    this.cover.set(room, spots);
    return spots;
  }

  /** The spots at a place: one for each direction in which it is covered. */
  coverAt(place: Place): readonly CoverSpot[] {
    this.refresh();
    const resolved = this.surfaces.resolve(place);
    return this.plans[resolved.surface]?.coverAt(resolved) ?? NO_SPOTS;
  }

  /** The straight stretches round one of `all`, for drawing. */
  outlineOf(room: Room): [from: Place, to: Place][] {
    return this.plans[room.surface]?.outlineOf(room) ?? [];
  }

  private refresh(): void {
    const { layoutRevision } = this.terrain;
    const { revision } = this.surfaces;
    const { portalRevision } = this.navigation;
    const isSame =
      layoutRevision === this.layoutSeen && revision === this.surfacesSeen && portalRevision === this.portalsSeen;
    if (isSame && (this.onMeshes.length === 0 || !this.onMeshes.some(({ isStale }) => isStale))) return;
    this.update();
    this.layoutSeen = layoutRevision;
    this.surfacesSeen = revision;
    this.portalsSeen = portalRevision;
    this.updates++;
  }

  private update(): void {
    for (const room of this.withPortals) room.exits = room.exits.filter(({ portal }) => !portal);
    this.plans = Array.from(
      this.surfaces.all,
      (surface) => surface && (this.plans[surface.index] ?? this.planOf(surface)),
    );
    this.onMeshes = this.plans.filter((plan) => plan instanceof MeshRooms);
    for (const plan of this.plans) plan?.update();
    this.rooms = ([] as PlannedRoom[]).concat(...this.plans.map((plan) => plan?.rooms ?? []));
    for (let index = 0; index < this.rooms.length; index++) this.rooms[index].index = index;
    this.withPortals = [];
    for (const portal of this.navigation.graph.portals) {
      if (!portal.docked) continue;
      const [from, to] = this.navigation.endsOf(portal);
      this.addPortalExit(portal, from, to);
      if (!portal.oneWay) this.addPortalExit(portal, to, from);
    }
    this.cover.clear();
  }

  private planOf(surface: Surface): RoomPlan | undefined {
    const grid = this.terrain.grids[surface.index];
    if (grid) return new GridRooms(grid, this.terrain, this.fixtures, this.groundKinds);
    return surface instanceof MeshSurface ? new MeshRooms(surface) : undefined;
  }

  private addPortalExit(portal: Portal, from: Place, to: Place): void {
    const [near, far] = [from, to].map((end) => this.plans[end.surface]?.entranceAt(end));
    if (!near || !far || near.room === far.room) return;
    near.room.exits.push(exitAt(from, far.room, from, to, near.door || far.door, portal));
    this.withPortals.push(near.room);
  }
}
