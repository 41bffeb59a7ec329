import { Airborne, Bodies, type Entity, NO_ENTITY, Transforms, Vitals, type World } from "@populace/core";
import { type Area, diffMaps, type EntityColumns, type MapChanges, type MapState } from "@populace/protocol";
import { type Simulation, teamsOf } from "@populace/simulation";
import { Cells } from "./cells.js";

export interface Point {
  readonly x: number;
  readonly y: number;
}

/** What all the feeds of one world share, so that it is worked out once. A rewind needs a new one. */
export class Scene {
  readonly world: World;
  readonly columns: EntityColumns;
  /** Goes up whenever the world may have changed. */
  revision = 0;
  /** For one feed at a time: a byte for each slot, all 0 between uses, and room for a list of slots. */
  readonly scratch: { readonly marks: Uint8Array; readonly list: Int32Array };
  /** The map that every player knows, whatever it has seen. */
  readonly level: MapState;

  private readonly transforms: Transforms;
  private cells: Cells | undefined;
  private isSorted = false;
  private lastFound: { id: number; revision: number; position: Point | undefined } | undefined;
  private teams: { revision: number; members: Map<string, Entity[]> } | undefined;
  private latestMap: { revision: number; state: MapState; since: Map<MapState, MapChanges> } | undefined;
  /** By slot, as of the last two calls of `notePlaces`. A tick's events are heard after the call that follows it. */
  private readonly noted: { id: Float64Array; x: Float64Array; y: Float64Array }[] = [];

  constructor(
    private readonly simulation: Simulation,
    level?: MapState,
  ) {
    const { world } = simulation;
    const transforms = world.use(Transforms);
    const { health, life } = world.use(Vitals);
    const airborne = world.use(Airborne);
    this.world = world;
    this.transforms = transforms;
    this.scratch = { marks: new Uint8Array(transforms.has.length), list: new Int32Array(transforms.has.length) };
    this.level = level ?? this.map;
    this.columns = {
      members: (area) => (area && this.isSorted && this.cells ? this.cells.near(area) : transforms.members()),
      present: transforms.has,
      id: world.serial,
      names: world.names,
      prototypes: world.prototypes,
      x: transforms.x,
      y: transforms.y,
      facing: transforms.facing,
      health,
      life,
      radius: world.use(Bodies).radius,
      statusRevision: world.statusRevision,
      task: (entity) => simulation.taskOf(entity),
      glyph: (entity) => simulation.glyphOf(entity),
      anchored: (entity) => simulation.isAnchored(entity),
      activity: (entity) => simulation.activityOf(entity),
      altitude: (entity) => (airborne.has[entity] ? airborne.altitude[entity] : 0),
    };
  }

  /** The same object until the map changes. */
  get map(): MapState {
    return this.currentMap().state;
  }

  mapChangesSince(before: MapState): MapChanges {
    const { state, since } = this.currentMap();
    if (before === state) return {};
    const changes = since.get(before) ?? diffMaps(before, state);
    since.set(before, changes);
    return changes;
  }

  /** Runs `read`, which must not change the world, with the entities sorted by cell. */
  sorted<T>(read: () => T): T {
    const { transforms } = this;
    this.cells ??= new Cells(transforms.has.length);
    this.cells.sort(transforms.members(), transforms.x, transforms.y);
    this.isSorted = true;
    try {
      return read();
    } finally {
      this.isSorted = false;
    }
  }

  /** Remembers where everyone is, since events are heard of only after those they happened to have gone. */
  notePlaces(): void {
    const { world, transforms } = this;
    const column = (): Float64Array => new Float64Array(world.serial.length);
    if (this.noted.length < 2) this.noted.push({ id: column(), x: column(), y: column() });
    const [noted] = this.noted.reverse();
    const end = world.highestEntity + 1;
    noted.id.set(world.serial.subarray(0, end));
    noted.x.set(transforms.x.subarray(0, end));
    noted.y.set(transforms.y.subarray(0, end));
  }

  /** Where an entity is, if it still exists, and where it lately was. */
  placesOf(id: number): Point[] {
    const { transforms } = this;
    const entity = this.world.withId(id);
    const places: Point[] = entity === NO_ENTITY ? [] : [{ x: transforms.x[entity], y: transforms.y[entity] }];
    for (const noted of this.noted) {
      const slot = entity === NO_ENTITY ? noted.id.indexOf(id) : entity;
      if (noted.id[slot] === id) places.push({ x: noted.x[slot], y: noted.y[slot] });
    }
    return places;
  }

  /** Where it stood before the latest tick or command, or else where it is. */
  lastPositionOf(id: number): Point | undefined {
    // Every player asks in turn, and finding one that has been removed takes a search.
    if (this.lastFound?.id !== id || this.lastFound.revision !== this.revision)
      this.lastFound = { id, revision: this.revision, position: this.placesOf(id).at(-1) };
    return this.lastFound.position;
  }

  membersOf(team: string | undefined): readonly Entity[] {
    if (team === undefined) return [];
    if (this.teams?.revision !== this.revision) this.teams = { revision: this.revision, members: teamsOf(this.world) };
    return this.teams.members.get(team) ?? [];
  }

  /** An area given from a body, in the world's coordinates. It moves by whole metres, so it seldom has to be sent. */
  around(body: number, [left, top, width, height]: Area): Area | undefined {
    const entity = this.world.withId(body);
    if (entity === NO_ENTITY) return undefined;
    const { x, y } = this.transforms;
    return [left + Math.round(x[entity]), top + Math.round(y[entity]), width, height];
  }

  private currentMap(): NonNullable<Scene["latestMap"]> {
    const revision = this.simulation.mapRevision;
    if (this.latestMap?.revision !== revision) {
      this.latestMap = { revision, state: this.simulation.map(), since: new Map() };
    }
    return this.latestMap;
  }
}
