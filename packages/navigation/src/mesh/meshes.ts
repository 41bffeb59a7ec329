import { CommandError, type Entity, type MeshData, Store, Transforms, type World } from "@populace/core";
import { clearanceOf } from "../barrier.js";
import { Navigation } from "../graph/navigation.js";
import { Fixtures } from "../grid/fixtures.js";
import { Terrain } from "../grid/terrain.js";
import { GroundKinds } from "../grounds/ground-kinds.js";
import { Surfaces } from "../surfaces.js";
import { boundsOf } from "./carving/outline.js";
import { type Closure, Closures, type StoredClosures } from "./closures.js";
import { MeshSurface } from "./mesh-surface.js";
import { createObstacle, type Obstacle } from "./obstacles.js";
import type { Region } from "./regions.js";
import { digestOf, StoredMeshes } from "./stored-meshes.js";

interface MeshSection {
  readonly meshes: readonly {
    readonly index: number;
    readonly id: string;
    readonly digest: string;
    readonly regions: readonly Region[];
  }[];
  readonly closures: StoredClosures;
}

/** Adds and removes the surfaces that are navigation meshes, and keeps them in step with the fixtures on them. */
export class Meshes extends Store {
  override readonly savedAs = "meshes";
  private readonly surfaces = this.writes(Surfaces);
  private readonly terrain = this.writes(Terrain);
  private readonly navigation = this.writes(Navigation);
  private readonly transforms = this.reads(Transforms);
  private readonly stored = this.writes(StoredMeshes);
  private readonly fixtures = this.reads(Fixtures);

  /** These count the meshes added and removed, and the changes to their regions. */
  revision = 0;
  regionRevision = 0;
  private readonly closures = new Closures();

  constructor(world: World) {
    super(world);
    this.fixtures.offGrid = (entity, isThere, isMoved) => this.anchor(entity, isThere, isMoved);
    this.navigation.changes.cutOffGrids = (path, next, from) => this.closures.cut(path, next, from);
    this.reads(GroundKinds).onChange((isEdit) => {
      for (const mesh of isEdit ? this.all() : []) for (const region of mesh.regions) this.noteGround(mesh, region);
    });
  }

  all(): MeshSurface[] {
    return this.surfaces.all.filter((surface) => surface instanceof MeshSurface);
  }

  named(id: string): MeshSurface | undefined {
    return this.all().find((mesh) => mesh.id === id);
  }

  add(id: string, data: MeshData): MeshSurface {
    return this.register(this.terrain.skipIndex(), id, data);
  }

  /** Works out now what the first ray, and the first path of each of these sizes of body, would have to. It changes no result. */
  prepareFor(radii: ReadonlySet<number>): void {
    for (const mesh of radii.size > 0 ? this.all() : []) {
      for (const radius of radii) mesh.layerFor(clearanceOf(radius));
      mesh.occlusion.prepare();
    }
  }

  /** Its links, and everything on it, go with it. */
  remove(mesh: MeshSurface): void {
    this.navigation.changes.meshes.delete(mesh.index);
    this.navigation.removeSurface(mesh.index);
    this.stored.byIndex.delete(mesh.index);
    this.surfaces.remove(mesh);
    this.revision++;
  }

  /** Those of some meshes that a region would lie on. Throws a `CommandError` if there are none. */
  needUnder(region: Region, among: readonly MeshSurface[]): MeshSurface[] {
    const under = among.filter((mesh) => mesh.isUnder(region));
    if (under.length > 0) return under;
    const height = region.z === undefined ? "" : ` near the height ${region.z}`;
    throw new CommandError(`the region "${region.id}" covers no floor of a mesh${height}`);
  }

  /** Lays a region on these meshes, in place of any with its id. */
  setRegion(region: Region, under: readonly MeshSurface[]): void {
    for (const mesh of this.all()) this.changeRegion(mesh, region.id, under.includes(mesh) ? region : undefined);
  }

  removeRegion(id: string): void {
    CommandError.need(
      "region",
      id,
      this.all().flatMap((mesh) => mesh.regions),
    );
    for (const mesh of this.all()) this.changeRegion(mesh, id, undefined);
  }

  override save(): MeshSection | undefined {
    const meshes = this.all().map(({ index, id, data, regions }) => ({ index, id, digest: digestOf(data), regions }));
    const closures = this.closures.save();
    return meshes.length + closures.recent.length > 0 ? { meshes, closures } : undefined;
  }

  override restore({ meshes, closures }: MeshSection): void {
    for (const { index, id, regions } of meshes) {
      const data = this.stored.byIndex.get(index);
      if (!data) throw new RangeError(`the mesh "${id}" is missing`);
      const mesh = this.register(index, id, data);
      for (const region of regions) mesh.setRegion(region.id, region);
    }
    this.closures.restore(closures);
    for (const entity of this.fixtures.members()) this.meshUnder(entity)?.setObstacle(entity, this.obstacleOf(entity));
  }

  private register(index: number, id: string, data: MeshData): MeshSurface {
    const surface = new MeshSurface(index, id, data, this.fixtures);
    this.stored.byIndex.set(index, data);
    this.surfaces.add(surface);
    this.navigation.changes.meshes.add(index);
    this.revision++;
    return surface;
  }

  private changeRegion(mesh: MeshSurface, id: string, region: Region | undefined): void {
    const old = mesh.regions.find((other) => other.id === id);
    mesh.setRegion(id, region);
    this.regionRevision++;
    // One that goes may uncover worse ground.
    for (const each of [old, region]) if (each) this.noteGround(mesh, each);
  }

  private noteGround({ index }: MeshSurface, { outline, z }: Region): void {
    this.close({ surface: index, ...boundsOf(outline), z });
  }

  private close(closure: Omit<Closure, "revision">): void {
    const { changes } = this.navigation;
    changes.record([]);
    this.closures.add({ revision: changes.revision, ...closure });
  }

  private meshUnder(entity: Entity): MeshSurface | undefined {
    const surface = this.surfaces.all[this.transforms.surface[entity]];
    return surface instanceof MeshSurface ? surface : undefined;
  }

  private obstacleOf(entity: Entity): Obstacle {
    const { fixtures, world } = this;
    return createObstacle(
      entity,
      world.serial[entity],
      this.transforms.placeOf(entity),
      fixtures.sizeOf(entity),
      fixtures.turn[entity],
    );
  }

  private anchor(entity: Entity, isThere: boolean, isMoved: boolean): void {
    const mesh = this.meshUnder(entity);
    if (!mesh) return;
    const obstacle = isThere ? (!isMoved && mesh.obstacles.of(entity)) || this.obstacleOf(entity) : undefined;
    mesh.setObstacle(entity, obstacle);
    if (!obstacle || !this.fixtures.isSolid(entity)) return;
    const { bounds, z } = obstacle;
    this.close({ surface: mesh.index, ...bounds, z, barrier: this.fixtures.barrier[entity] });
    this.surfaces.noteSolid(
      this.transforms.placeOf(entity),
      Math.max(bounds.right - bounds.left, bounds.bottom - bounds.top),
    );
  }
}
