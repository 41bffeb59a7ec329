import { defineSystem, type Place, placeAt, Store, Transforms, type World } from "@populace/core";
import { type AgentProfile, clearanceOf } from "../barrier.js";
import { Fixtures } from "../grid/fixtures.js";
import { chunkAt, cornerOf, type Grid, type GridTile, localX, localY, placeOn, type TileBox } from "../grid/grid.js";
import { Terrain } from "../grid/terrain.js";
import { type GroundCosts, groundViewOf, NO_GROUND_COSTS } from "../grounds/ground-kind.js";
import { GroundKinds } from "../grounds/ground-kinds.js";
import { Hierarchies } from "../hierarchy/hierarchies.js";
import { Prefetch } from "../paths/prefetch.js";
import { pathKernel } from "../search/path-finder.js";
import { ChangeLog, type StoredChanges } from "./change-log.js";
import type { Graph, Portal, PortalEnd, PortalOptions } from "./graph.js";
import { repairLayer } from "./layer.js";
import { Layers } from "./layers.js";
import { portalNode } from "./links.js";
import { isSameShape } from "./pattern-table.js";
import { barePatterns, type Pattern, penaltyOf } from "./polygons.js";
import { indexPortal, unindexPortal } from "./portal-index.js";
import { portalOptions } from "./portal-rules.js";
import { Reachability } from "./reachability.js";
import { type ChunkChange, type OutdatedTile, Rebuilder, type TileChange } from "./rebuild.js";

export const REBUILD_SECONDS = 0.45;

interface StoredNavigation {
  readonly portals: readonly Portal[];
  readonly lastPortal: number;
  /** The chunks that await a rebuild, by their first tiles. */
  readonly waiting: readonly (GridTile & { readonly seen: readonly OutdatedTile[] })[];
  readonly waitingSince: number;
  readonly changes: StoredChanges;
}

/** Owns the graph that searches run on, and keeps it in step with the terrain and the portals. */
export class Navigation extends Store {
  override readonly savedAs = "navigation";
  readonly graph: Graph = {
    grids: [],
    layers: [],
    patterns: barePatterns(),
    agentProfiles: [],
    portals: [],
    portalSides: [],
    hierarchies: [],
  };
  readonly changes: ChangeLog = new ChangeLog(this.graph);
  readonly prefetch: Prefetch = new Prefetch();
  /** Counts changes to the portals. */
  portalRevision = 0;

  private readonly terrain = this.writes(Terrain);
  private readonly transforms = this.writes(Transforms);
  private readonly rebuilder = new Rebuilder(this.terrain, this.reads(Fixtures), this.graph);
  private readonly groundKinds = this.reads(GroundKinds);
  private readonly layers = new Layers(this.graph);
  private readonly agentProfileByKey = new Map<string, AgentProfile>();
  private readonly reachability = new Map<AgentProfile, Reachability>();
  private readonly hierarchies = new Hierarchies(this.graph);
  private portalsMade = 0;
  /** The graph's tables have changed since the job runner was handed them. Its tile arrays are shared memory. */
  private unshared = true;

  constructor(world: World) {
    super(world);
    this.takeInGroundKinds(false);
    this.groundKinds.onChange((isEdit) => this.takeInGroundKinds(isEdit));
  }

  /** The tick at whose start the waiting changes will be taken in, or -1 if there are none. */
  get nextRebuild(): number {
    const { dirtySince } = this.terrain;
    return dirtySince < 0 ? -1 : dirtySince + this.world.ticks(REBUILD_SECONDS);
  }

  agentProfile(
    radius: number,
    flags: number,
    access: readonly string[] = [],
    groundCosts: GroundCosts = NO_GROUND_COSTS,
  ): AgentProfile {
    const clearance = clearanceOf(radius);
    const key = JSON.stringify([clearance, flags, access, groundCosts]);
    const known = this.agentProfileByKey.get(key);
    if (known) return known;
    const agent = {
      index: this.graph.agentProfiles.length,
      clearance,
      size: Math.ceil(2 * clearance),
      flags,
      access,
      groundCosts,
      ground: groundViewOf([], flags, groundCosts),
      layer: 0,
      tileLayer: 0,
    };
    this.graph.agentProfiles.push(agent);
    this.agentProfileByKey.set(key, agent);
    this.view(agent);
    this.layers.build();
    this.unshared = true;
    return agent;
  }

  /** Takes in every waiting change now. */
  rebuild(): void {
    this.prefetch.discard();
    const { graph } = this;
    const added = this.terrain.grids.slice(graph.grids.length);
    const patternCount = graph.patterns.length;
    for (const grid of added) {
      if (grid) this.rebuilder.build(grid);
      graph.grids.push(grid);
      graph.layers.push([]);
      graph.portalSides.push([]);
      this.hierarchies.noteConnections();
      this.reachability.clear();
    }
    const changes = this.rebuilder.run();
    if (added.length > 0 || graph.patterns.length > patternCount) this.unshared = true;
    for (const change of changes) this.repair(change);
    if (added.length > 0) this.layers.build();
    if (changes.length > 0 || added.some((grid) => grid)) this.changes.record(changes);
  }

  /** For `TileGrids.remove` and `Meshes.remove`. */
  removeSurface(index: number): void {
    this.prefetch.discard();
    for (const entity of this.world.entities().slice()) {
      if (this.transforms.has[entity] && this.transforms.surface[entity] === index) this.world.destroy(entity);
    }
    for (const portal of this.graph.portals) {
      if (portal.ends.some((end) => end.grid === index)) this.removePortal(portal);
    }
    const grid = this.terrain.grids[index];
    if (grid) this.terrain.dropGrid(grid);
    if (index >= this.graph.grids.length) return;
    this.graph.grids[index] = undefined;
    this.layers.dropGrid(index);
    this.portalsChanged();
  }

  /** Joins two places, which must lie on surfaces. Portals take effect at once, with no rebuild. */
  addPortal(id: string, from: Place, to: Place, options: Partial<PortalOptions> = {}): Portal {
    this.prefetch.discard();
    const [near, far] = [from, to].map(({ surface, x, y, z }): PortalEnd => {
      const grid = this.terrain.grids[surface];
      if (this.changes.meshes.has(surface)) return { grid: surface, x, y, z };
      if (!grid) throw new RangeError(`portal "${id}" has an end at (${x}, ${y}), which is on no grid`);
      return { grid: surface, x: localX(grid, x, y), y: localY(grid, x, y) };
    });
    if (this.graph.grids.length < this.terrain.grids.length) this.rebuild();
    const portal: Portal = {
      id,
      serial: ++this.portalsMade,
      ends: [near, far],
      docked: true,
      ...portalOptions(options),
    };
    this.graph.portals.push(portal);
    indexPortal(this.graph, portal);
    this.repairEnds(portal);
    return portal;
  }

  removePortal(portal: Portal): void {
    this.prefetch.discard();
    this.graph.portals = this.graph.portals.filter((other) => other !== portal);
    unindexPortal(this.graph, portal);
    this.repairEnds(portal);
  }

  setDocked(portal: Portal, docked: boolean): void {
    this.prefetch.discard();
    portal.docked = docked;
    this.portalsChanged();
  }

  endsOf({ ends }: Portal): Place[] {
    return ends.map(({ grid, x, y, z }) =>
      z === undefined ? placeOn(this.terrain.grids[grid] as Grid, x, y) : placeAt(grid, x, y, z),
    );
  }

  /** Whether an agent can stand at those of a portal's ends that lie on grids. */
  fitsThrough(agent: AgentProfile, { ends }: Portal): boolean {
    return ends.every((end) => !this.graph.grids[end.grid] || portalNode(this.graph, agent, end));
  }

  reachabilityOf(agent: AgentProfile): Reachability {
    let reachability = this.reachability.get(agent);
    if (!reachability) {
      reachability = new Reachability(this.graph, agent, this.layers.regionsOf(agent));
      this.reachability.set(agent, reachability);
    }
    return reachability;
  }

  /** Whether `graph.hierarchies` has an agent profile's, up to date. */
  hasHierarchy(agent: AgentProfile): boolean {
    return this.hierarchies.isCurrent(agent);
  }

  /** Makes that so, until the next change to the graph or the next call of this. */
  needHierarchy(agent: AgentProfile): void {
    this.prefetch.collect();
    this.hierarchies.update(agent);
    this.unshared = true;
  }

  /** To be called before jobs are run. */
  share(): void {
    if (!this.unshared) return;
    this.unshared = false;
    this.world.jobs.share(pathKernel, this.graph);
  }

  override save(): StoredNavigation {
    const { grids, dirty, dirtySince } = this.terrain;
    const waiting = grids.flatMap((grid) =>
      grid
        ? [...dirty[grid.index]]
            .sort((a, b) => a - b)
            .map((chunk) => ({ ...cornerOf(grid, chunk), seen: this.rebuilder.outdated(grid, chunk) }))
        : [],
    );
    const portals = this.graph.portals.map((portal) => ({ ...portal }));
    return { portals, lastPortal: this.portalsMade, waiting, waitingSince: dirtySince, changes: this.changes.save() };
  }

  /** Builds the graph from the terrain, and then undoes the changes that were still waiting for a rebuild. */
  override restore({ portals, lastPortal, waiting, waitingSince, changes }: StoredNavigation): void {
    const { terrain } = this;
    this.rebuild();
    this.graph.portals = portals.map((portal) => ({ ...portal, ...portalOptions(portal) }));
    this.portalsMade = lastPortal;
    for (const portal of this.graph.portals) indexPortal(this.graph, portal);
    for (const portal of this.graph.portals) this.repairEnds(portal);
    for (const { grid: index, x, y, seen } of waiting) {
      const grid = terrain.grids[index] as Grid;
      const change = this.rebuilder.restore(grid, chunkAt(grid, x, y), seen);
      if (change.tiles.length > 0) this.repair(change);
    }
    terrain.dirtySince = waitingSince;
    this.changes.restore(changes);
    this.unshared = true;
  }

  /** Gives an agent profile its view of the ground, and the layers for that. */
  private view(agent: AgentProfile): void {
    agent.ground = groundViewOf(this.groundKinds.all, agent.flags, agent.groundCosts);
    agent.tileLayer = this.layers.numberOf(1, agent.ground);
    agent.layer = this.layers.numberOf(agent.size, agent.ground);
  }

  /** Makes all the layers again. Kinds of ground come with a map, and change only in a reload. */
  private takeInGroundKinds(isEdit: boolean): void {
    this.prefetch.discard();
    this.layers.clear();
    this.layers.numberOf(1, groundViewOf(this.groundKinds.all, 0, NO_GROUND_COSTS));
    for (const agent of this.graph.agentProfiles) this.view(agent);
    this.layers.build();
    this.hierarchies.clear();
    this.reachability.clear();
    if (isEdit) this.changes.recordAll();
    this.unshared = true;
  }

  private repair({ grid, tiles }: ChunkChange): void {
    let isReshaped = false;
    for (const tile of tiles) {
      if (keepsItsShape(tile)) {
        this.hierarchies.noteCosts(grid, tile);
      } else {
        this.hierarchies.noteShape(grid, tile.x, tile.y);
        isReshaped = true;
      }
    }
    if (!isReshaped) {
      for (const agent of this.reachability.keys()) {
        if (tiles.some((tile) => changesAccess(tile, agent))) this.reachability.delete(agent);
      }
      return;
    }
    const xs = tiles.map(({ x }) => x);
    const box: TileBox = {
      left: Math.min(...xs),
      top: tiles[0].y,
      right: Math.max(...xs) + 1,
      bottom: tiles[tiles.length - 1].y + 1,
    };
    this.layers.repair(grid, box);
    this.reachability.clear();
  }

  private repairEnds({ ends }: Portal): void {
    for (const { grid, x, y } of ends) {
      if (!this.graph.grids[grid]) continue;
      const box = { left: x | 0, top: y | 0, right: (x | 0) + 1, bottom: (y | 0) + 1 };
      for (const layer of this.graph.layers[grid]) repairLayer(this.graph, layer, box);
      this.hierarchies.noteShape(this.graph.grids[grid] as Grid, box.left, box.top);
    }
    this.portalsChanged();
  }

  private portalsChanged(): void {
    this.portalRevision++;
    this.hierarchies.noteConnections();
    this.reachability.clear();
    this.changes.record([]);
    this.unshared = true;
  }
}

export const rebuildSystem = defineSystem({
  name: "rebuild",
  phase: "navigation",
  writes: { navigation: Navigation },
  update({ navigation }, { tick }) {
    if (navigation.nextRebuild >= 0 && tick >= navigation.nextRebuild) navigation.rebuild();
  },
});

/** True of a door opening or shutting, which leaves the layers and their regions as they are. */
function keepsItsShape({ before, after }: TileChange): boolean {
  return (
    isFurnished(before) &&
    isFurnished(after) &&
    before.isFurniture === after.isFurniture &&
    before.polygons[0].kind === after.polygons[0].kind &&
    before.polygons.length === after.polygons.length &&
    before.polygons.every((polygon, index) => isSameShape(polygon, after.polygons[index]))
  );
}

function isFurnished({ polygons }: Pattern): boolean {
  return polygons.some(({ barriers }) => barriers.length > 0);
}

function changesAccess({ before, after }: TileChange, agent: AgentProfile): boolean {
  return before.polygons.some(
    (was, index) => (penaltyOf(was, agent) === Infinity) !== (penaltyOf(after.polygons[index], agent) === Infinity),
  );
}
