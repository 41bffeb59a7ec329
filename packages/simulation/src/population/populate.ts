import { mismatch } from "@populace/behavior";
import {
  type Content,
  Diagnostics,
  type EntityPrototype,
  type GridDefinition,
  type Location,
  type PortalDefinition,
  type SpawnDefinition,
  type WorldDefinition,
} from "@populace/content";
import { Bodies, CommandError, didYouMean, type Entity, Overlaps, type Place, type World } from "@populace/core";
import { loadoutSize } from "@populace/gameplay";
import {
  addLink,
  Collider,
  Ground,
  GroundKinds,
  groundKindOf,
  kindOfTile,
  type Legend,
  Meshes,
  Navigation,
  type TileGrid,
  TileGrids,
} from "@populace/navigation";
import { Exits } from "../migration/exits.js";
import { checkPoints } from "./blackboard-points.js";
import { setRegion } from "./regions.js";
import { Scatter, sortByNearness } from "./scatter.js";
import { avoidedBySpawn, checkGroundIds, complaintOfGround } from "./spawn-ground.js";
import { GROUND_HINT, radiusOf, Spawner } from "./spawner.js";
import { entitiesOn, groundOfTile } from "./tile-contents.js";
import { stockFixture, Tiles } from "./tiles.js";

/** Room to spawn into, beyond twice what a world starts with. */
const SPARE_ENTITIES = 4096;
const POINT_HINT = "x grows to the right and y downwards; the centre of a grid's first tile is (0.5, 0.5)";
const MESH_POINT_HINT = "a level's (X, Y, Z) is the point [X, Z, Y], times its scale; `populace map` gives its bounds";
const MESH_AREA_HINT = "an area is [x, y, width, height], where y is a level's Z; `populace map` gives its bounds";
const AREA_HINT = "an area is [x, y, width, height], and must hold the centre of a bare floor tile";

function entityIdsOf(character: string, legend: Legend, content: Content): string[] {
  const kind = kindOfTile(character, legend);
  return kind ? entitiesOn(kind, content) : [];
}

/** The entities that a world starts with, the items that those carry, and the capacity that it gets if it names none. */
export function countEntities(
  { grids, spawn }: WorldDefinition,
  content: Content,
): { initial: number; carried: number; roomy: number } {
  let [initial, carried] = [0, 0];
  function add(id: string, count: number): void {
    // What is wrong with a prototype is reported when it is placed.
    const prototype = content.entity(id, new Diagnostics());
    initial += count;
    if (prototype) carried += count * loadoutSize(prototype);
  }
  for (const { proto, count } of spawn) add(proto, count);
  for (const { palette, legend, tiles } of grids) {
    const anchored = palette.map((character) => entityIdsOf(character, legend, content));
    const counts = anchored.map(() => 0);
    if (anchored.some((ids) => ids.length > 0)) for (const tile of tiles) counts[tile]++;
    for (const [tile, ids] of anchored.entries()) for (const id of ids) add(id, counts[tile]);
  }
  return { initial, carried, roomy: 2 * (initial + carried) + SPARE_ENTITIES };
}

/** Fills a new world from its definition. Whatever cannot be placed is reported, and the rest goes on. */
export class Populator {
  private readonly spawner: Spawner;
  private readonly scatter: Scatter;

  constructor(
    private readonly world: World,
    private readonly content: Content,
    private readonly diagnostics: Diagnostics,
  ) {
    this.spawner = world.use(Spawner);
    this.scatter = new Scatter(world);
  }

  /** With `placing` off, as when the content has errors, it only checks what it can without spawning. */
  populate(definition: WorldDefinition, placing: boolean): void {
    const { world } = this;
    const grids = definition.grids.map((grid) => this.addGround(grid));
    for (const { id, data, regions } of definition.meshes) {
      const mesh = world.use(Meshes).add(id, data);
      for (const region of regions) this.attempt(region.at, () => setRegion(world, region, mesh));
    }
    // Those that the file lists get the first ids, though they can be placed only once the doors and tables are.
    const listed = definition.spawn.map((spawn) => this.reserve(spawn, placing));
    definition.grids.forEach((grid, index) => {
      this.furnish(grids[index], grid, placing);
    });
    if (definition.gridsMissing) return;
    for (const { blackboard } of definition.spawn) checkPoints(world, blackboard, this.diagnostics, false);
    const areaHint = definition.meshes.length > 0 ? MESH_AREA_HINT : AREA_HINT;
    const placeAll = (isExact: boolean): void => {
      for (const { spawn, prototype, entities } of listed) {
        if (!!spawn.position === isExact)
          this.attempt(spawn.at, () => this.place(spawn, prototype, entities), isExact ? this.pointHint : areaHint);
      }
    };
    // On a mesh an area goes by what can be walked to, so the links must be there first.
    const needsLinks = definition.meshes.length > 0;
    const connect = (): void => {
      world.use(Navigation).rebuild();
      for (const portal of definition.portals) this.addPortal(portal);
    };
    placeAll(true);
    if (needsLinks) connect();
    placeAll(false);
    world.use(Collider).makeRoom();
    if (needsLinks) world.use(Navigation).rebuild();
    else connect();
    const bodies = world.use(Bodies);
    const walkers = needsLinks ? bodies.members().filter((entity) => bodies.speed[entity] > 0) : [];
    world.use(Meshes).prepareFor(new Set(Array.from(walkers, (entity) => bodies.radius[entity])));
  }

  private addPortal({ id, from, to, world, link, at, endsAt }: PortalDefinition): void {
    const ends = world === undefined ? [from, to] : [from];
    const places: Place[] = [];
    for (const [side, end] of ends.entries())
      this.attempt(endsAt?.[side] ?? at, () => places.push(this.spawner.floorAt(...end)), this.pointHint);
    if (places.length < ends.length) return;
    const exits = this.world.use(Exits);
    if (link) this.attempt(at, () => addLink(this.world, id, places[0], places[1], link));
    else if (world === undefined) this.world.use(Navigation).addPortal(id, places[0], places[1]);
    else
      exits.all = [
        ...exits.all,
        { id, world, surface: places[0].surface, from: this.world.use(Overlaps).tupleOf(places[0]), to, docked: true },
      ];
  }

  private addGround(definition: GridDefinition): TileGrid {
    const { palette, legend, tiles, width } = definition;
    // The whole legend, so that a later `tile` does not bring a new kind of ground, for which the graph is built again.
    const laid = new Map<string, number>();
    for (const [character, { prototypes, at }] of legend) {
      const kind = { ground: Ground.Floor, anchored: prototypes };
      this.attempt(at, () => laid.set(character, groundOfTile(kind, this.content, this.world.use(GroundKinds))));
    }
    const grounds = palette.map((each) => laid.get(each) ?? kindOfTile(each, legend)?.ground ?? Ground.Void);
    const grid = this.world.use(TileGrids).add(definition, (x, y) => grounds[tiles[y * width + x]]);
    this.world.use(Tiles).legends[grid.index] = legend;
    return grid;
  }

  private furnish(grid: TileGrid, { palette, legend, tiles, width, at }: GridDefinition, placing: boolean): void {
    for (const entry of legend.values()) for (const id of entry.prototypes) this.prototype(id, entry.at);
    const furniture = palette.map((character) =>
      entityIdsOf(character, legend, this.content).flatMap(
        (id) => stockFixture(id, this.content) ?? this.prototype(id, legend.get(character)?.at ?? at) ?? [],
      ),
    );
    if (!placing || furniture.every((prototypes) => prototypes.length === 0)) return;
    tiles.forEach((tile, index) => {
      if (furniture[tile].length > 0)
        this.world.use(Tiles).furnish(grid.centreOf(index % width, Math.floor(index / width)), furniture[tile]);
    });
  }

  private reserve(
    spawn: SpawnDefinition,
    placing: boolean,
  ): { spawn: SpawnDefinition; prototype?: EntityPrototype; entities: Entity[] } {
    const { keys } = this.content;
    const named = this.prototype(spawn.proto, spawn.protoAt);
    const prototype = groundKindOf(named) ? undefined : named;
    if (prototype !== named)
      this.diagnostics.error(spawn.protoAt, `${spawn.proto} is a kind of ground, and no entity`, GROUND_HINT);
    if (prototype) checkGroundIds(this.world, this.content, prototype, this.diagnostics);
    const entities: Entity[] = [];
    for (const { key, value, at } of spawn.blackboard) {
      const slot = keys.find(key);
      const problem = slot === undefined ? undefined : mismatch(key, keys.kind(slot), value);
      if (problem) this.diagnostics.error(at, problem);
    }
    this.attempt(spawn.at, () => {
      if (spawn.name !== undefined) this.spawner.needFreeName(spawn.name);
      while (placing && prototype && entities.length < spawn.count)
        entities.push(this.spawner.reserve(prototype, spawn.name));
    });
    return { spawn, prototype, entities };
  }

  private place(spawn: SpawnDefinition, prototype: EntityPrototype | undefined, entities: readonly Entity[]): void {
    const { position, area, count } = spawn;
    if (count === 0) return;
    if (position) {
      const at = this.spawner.floorAt(...position);
      this.scatter.claim(at);
      const complaint = prototype && complaintOfGround(this.world, this.content, prototype, spawn, at);
      if (complaint) this.diagnostics.warn(spawn.at, complaint, "it can get off, but not on again");
      if (prototype) for (const entity of entities) this.spawner.embody(entity, prototype, at, spawn);
    } else if (area && prototype) {
      const avoided = avoidedBySpawn(this.world, this.content, prototype, spawn);
      const spots = this.scatter.spots(area, count, radiusOf(prototype, spawn), spawn, avoided);
      const height =
        spawn.z !== undefined && (spawn.z !== 0 || this.world.use(Overlaps).hasHeights) ? ` at z = ${spawn.z}` : "";
      if (spots.length === 0)
        throw new CommandError(`there is no free floor for ${prototype.id} in [${area.join(", ")}]${height}`);
      // Sleepers wake in patches, whose columns fit the processor's cache only if neighbours have ids that are close.
      if (prototype.componentNames.has("Sleeper")) sortByNearness(spots);
      for (const [index, entity] of entities.entries()) this.spawner.embody(entity, prototype, spots[index], spawn);
    }
  }

  private prototype(id: string, at: Location): EntityPrototype | undefined {
    const { content, diagnostics } = this;
    if (!content.hasEntity(id)) {
      diagnostics.error(
        at,
        `no entity is called "${id}"`,
        didYouMean(id, content.entityIds()) ?? "is its file listed under `prototypes`?",
      );
      return undefined;
    }
    const prototype = content.entity(id, diagnostics);
    if (!prototype?.abstract) return prototype;
    diagnostics.error(at, `${id} is abstract, and so can only be a parent`, "spawn one of its children");
    return undefined;
  }

  private get pointHint(): string {
    return this.world.use(Meshes).all().length > 0 ? MESH_POINT_HINT : POINT_HINT;
  }

  private attempt(at: Location, action: () => void, hint?: string): void {
    try {
      action();
    } catch (error) {
      if (!(error instanceof CommandError)) throw error;
      this.diagnostics.error(at, error.message, hint);
    }
  }
}
