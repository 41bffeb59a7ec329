import {
  Airborne,
  Bodies,
  Circle,
  type Entity,
  NO_ENTITY,
  type Place,
  PointSet,
  placeAt,
  type SpatialHash,
  SpatialIndex,
  Transforms,
  Vitals,
  type World,
} from "@populace/core";
import { Controlled, type InFlight, inFlight } from "@populace/gameplay";
import {
  type Area,
  type Components,
  diffMaps,
  type EntityColumns,
  type MapChanges,
  type MapState,
  NO_COMPONENTS,
} from "@populace/protocol";
import { Replicated, type Simulation, teamsOf } from "@populace/simulation";
import { MovementView } from "./movement-view.js";
import { RecordedPositions } from "./recorded-positions.js";

/** A wider search would cover the whole hash. */
const LARGEST_SEARCH_METRES = 512;
/** So that rounding loses no one on the very edge. */
const SEARCH_SLACK_METRES = 0.01;

/** The world as feeds read it, with the results that they share, so that each is computed once. A rewind replaces it. */
export class WorldView {
  readonly world: World;
  readonly columns: EntityColumns;
  /** The same, with the fields that are otherwise for each entity's owner. Call `refreshPrivate` before reading them. */
  readonly privateColumns: EntityColumns;
  readonly movement: MovementView;
  /** As of the last `refresh`. */
  inFlight: readonly InFlight[] = [];
  /** Goes up whenever the world may have changed. */
  revision = 0;
  /** For one feed at a time: a byte for each slot, all 0 between uses, and room for a list of slots. */
  readonly scratch: { readonly marks: Uint8Array; readonly list: Int32Array };
  /** The map that every player knows, whatever it has seen. */
  readonly level: MapState;

  private readonly transforms: Transforms;
  private readonly controlled: Controlled;
  private readonly replicated: Replicated;
  private refreshedAt = -1;
  private privateRefreshedAt = -1;
  private readonly index: SpatialIndex;
  private readonly circle = new Circle();
  /** What `near` returns. */
  private readonly found: Int32Array;
  /** The awake. Rebuilding the simulation's own index for them would touch the run's state, which watching must not. */
  private readonly points = new PointSet(8, 7);
  private isSorted = false;
  private lastFound: { id: number; revision: number; position: Place | undefined } | undefined;
  private teams: { revision: number; members: Map<string, Entity[]> } | undefined;
  private latestMap: { revision: number; state: MapState; since: Map<MapState, MapChanges> } | undefined;
  /** From the last two calls of `recordPositions`. A tick's events are delivered after its call. */
  private readonly recorded: RecordedPositions[] = [];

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
    this.index = world.use(SpatialIndex);
    this.found = new Int32Array(transforms.has.length + 1);
    this.controlled = world.use(Controlled);
    this.replicated = world.use(Replicated);
    this.movement = new MovementView(world);
    this.scratch = { marks: new Uint8Array(transforms.has.length), list: new Int32Array(transforms.has.length) };
    this.level = level ?? this.map;
    this.columns = {
      members: (area) => (area ? this.near(area) : transforms.members()),
      present: transforms.has,
      id: world.serial,
      names: world.names,
      prototypes: world.prototypes,
      x: transforms.x,
      y: transforms.y,
      z: transforms.z,
      hasHeights: () => transforms.overlaps.hasHeights,
      facing: transforms.facing,
      health,
      life,
      radius: world.use(Bodies).radius,
      statusRevision: world.statusRevision,
      changes: {
        touchCount: () => world.touches.count,
        touchedSince: (count) => world.touches.since(count),
        moving: () => this.index.awake(),
      },
      task: (entity) => simulation.taskOf(entity),
      glyph: (entity) => simulation.glyphOf(entity),
      anchored: (entity) => simulation.isAnchored(entity),
      activity: (entity) => simulation.activityOf(entity),
      altitude: (entity) => (airborne.has[entity] ? airborne.altitude[entity] : 0),
      solid: (entity) => this.movement.solidOf(entity),
      components: (entity) => this.componentsOf(entity, false),
    };
    this.privateColumns = this.replicated.isEmpty
      ? this.columns
      : {
          ...this.columns,
          statusRevision: new Int32Array(world.statusRevision.length),
          changes: undefined,
          components: (entity) => this.componentsOf(entity, true),
        };
  }

  /** Call it before reading components or projectiles. It does nothing unless the world may have changed. */
  refresh(): void {
    if (this.refreshedAt === this.revision) return;
    this.refreshedAt = this.revision;
    this.replicated.refresh();
    this.inFlight = inFlight(this.world);
  }

  /** Call it after `refresh`. An owner's field changes no status revision of the world's, as most feeds never read it. */
  refreshPrivate(): void {
    const { world, replicated } = this;
    if (replicated.isEmpty || this.privateRefreshedAt === this.revision) return;
    this.privateRefreshedAt = this.revision;
    const { statusRevision } = this.privateColumns;
    for (let entity = 0; entity <= world.highestEntity; entity++)
      statusRevision[entity] = world.statusRevision[entity] + replicated.ownerRevision[entity];
  }

  componentsOf(entity: Entity, isOwner: boolean): Components {
    return this.replicated.of(entity, isOwner) ?? NO_COMPONENTS;
  }

  /** What a player owns, given the id of what it steers: that entity, and its own body if that is another. */
  ownedWith(id: number | null): Entity[] {
    const body = this.world.withId(id ?? 0);
    return [body, body && this.controlled.masterOf(body)].filter((entity) => entity !== NO_ENTITY);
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
    this.points.fill(this.index.awake(), this.transforms);
    this.isSorted = true;
    try {
      return read();
    } finally {
      this.isSorted = false;
    }
  }

  /** Records every entity's position, because an event may be delivered after its entity has been removed. */
  recordPositions(): void {
    if (this.recorded.length < 2) this.recorded.push(new RecordedPositions(this.world));
    this.recorded.reverse()[0].record();
  }

  /** Where an entity is, if it still exists, and where it lately was. */
  positionsOf(id: number): Place[] {
    const { transforms } = this;
    const entity = this.world.withId(id);
    const positions: Place[] = entity === NO_ENTITY ? [] : [transforms.placeOf(entity)];
    for (const recorded of this.recorded) {
      const slot = entity === NO_ENTITY ? recorded.id.indexOf(id) : entity;
      if (recorded.id[slot] === id)
        positions.push(placeAt(recorded.surface[slot], recorded.x[slot], recorded.y[slot], recorded.z[slot]));
    }
    return positions;
  }

  /** Where it stood before the latest tick or command, or else where it is. */
  lastPositionOf(id: number): Place | undefined {
    // Every player asks in turn, and finding one that has been removed takes a search.
    if (this.lastFound?.id !== id || this.lastFound.revision !== this.revision)
      this.lastFound = { id, revision: this.revision, position: this.positionsOf(id).at(-1) };
    return this.lastFound.position;
  }

  membersOf(team: string | undefined): readonly Entity[] {
    if (team === undefined) return [];
    if (this.teams?.revision !== this.revision) this.teams = { revision: this.revision, members: teamsOf(this.world) };
    return this.teams.members.get(team) ?? [];
  }

  /** Converts an area relative to a body to world coordinates. It moves by whole metres, so it seldom has to be sent. */
  around(body: number, [left, top, width, height]: Area): Area | undefined {
    const entity = this.world.withId(body);
    if (entity === NO_ENTITY) return undefined;
    const { x, y } = this.transforms;
    return [left + Math.round(x[entity]), top + Math.round(y[entity]), width, height];
  }

  /** All who are in the area and within `range` of its middle, and maybe others. The array is reused. */
  near([left, top, width, height]: Area, range = Math.hypot(width, height) / 2): Int32Array {
    if (range > LARGEST_SEARCH_METRES) return this.transforms.members();
    const { circle, found, index, points } = this;
    circle.x = left + width / 2;
    circle.y = top + height / 2;
    circle.range = range + SEARCH_SLACK_METRES;
    const [reachX, reachY] = [width / 2 + SEARCH_SLACK_METRES, height / 2 + SEARCH_SLACK_METRES];
    let kept = 0;
    function keepInside(slots: Int32Array, count: number, { x, y, item }: SpatialHash): void {
      const { x: middleX, y: middleY } = circle;
      let end = kept;
      // It is branchless, because who is inside is too random to predict.
      for (let i = 0; i < count; i++) {
        const slot = slots[i];
        found[end] = item[slot];
        end += +(Math.abs(x[slot] - middleX) <= reachX) & +(Math.abs(y[slot] - middleY) <= reachY);
      }
      kept = end;
    }
    keepInside(found, index.restingIn(circle, found), index.dormantTier);
    if (this.isSorted) {
      keepInside(points.found, points.near(circle.x, circle.y, circle.range), points.hash);
      return found.subarray(0, kept);
    }
    const awake = index.awake();
    found.set(awake, kept);
    return found.subarray(0, kept + awake.length);
  }

  private currentMap(): NonNullable<WorldView["latestMap"]> {
    const revision = this.simulation.mapRevision;
    if (this.latestMap?.revision !== revision) {
      this.latestMap = { revision, state: this.simulation.map(), since: new Map() };
    }
    return this.latestMap;
  }
}
