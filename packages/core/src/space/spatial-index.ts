import { observe, onAdd, onRemove } from "bitecs";
import { Transforms } from "../components/transforms.js";
import type { Entity } from "../ecs/handle.js";
import { SpawnOrder } from "../ecs/spawn-order.js";
import { Store } from "../ecs/store.js";
import type { World } from "../ecs/world.js";
import { sharedArray } from "../jobs.js";
import type { Loading, Saving } from "../saving/saving.js";
import { Overlaps, type Place } from "./place.js";
import { Circle, createHash, findSlots, type SpatialHash, sortByCell } from "./spatial-hash.js";

const CELL_METRES = 2;
const MIN_SIDE_BITS = 4;
const MAX_SIDE_BITS = 10;
const FEW_DISPLACED = 256;

function sideBitsFor(count: number): number {
  let bits = MIN_SIDE_BITS;
  while (bits < MAX_SIDE_BITS && 1 << (2 * bits) < 2 * count) bits++;
  return bits;
}

const enum Tier {
  Awake,
  Dormant,
  Static,
}

/**
 * Every placed entity as of the start of the tick, in a spatial hash of three tiers. The awake are sorted in every
 * tick. The dormant are sorted once, and then cost nothing until they wake. So is what is static, such as furniture, which
 * only `allNear` and `allAround` find. A tier's size follows from the state alone and each cell is in serial order, so the
 * order of results is repeatable.
 */
export class SpatialIndex extends Store {
  override readonly savedAs = "index";
  private readonly transforms = this.reads(Transforms);
  private readonly overlaps = this.reads(Overlaps);

  /** The tiers share their slots: the awake have the first `count`, the dormant start at `firstDormant`, and the static at twice that. */
  readonly firstDormant: number = this.world.capacity + 1;
  readonly awakeTier: SpatialHash = createHash(
    CELL_METRES,
    sideBitsFor(this.firstDormant),
    this.firstDormant,
    3 * this.firstDormant,
  );
  /** Of the other two tiers. It does not depend on how many they hold, so taking one out leaves the rest in their order. */
  private readonly restingSideBits = sideBitsFor(this.firstDormant / 4);
  readonly dormantTier: SpatialHash = this.createRestingTier();
  private readonly staticTier = this.createRestingTier();
  /** These three are by slot. */
  readonly entity: Int32Array = this.awakeTier.item;
  readonly x: Float64Array = this.awakeTier.x;
  readonly y: Float64Array = this.awakeTier.y;
  /** By entity. */
  readonly slotOf: Int32Array = this.awakeTier.slotOf;
  /** The slots that the last search found. */
  readonly found: Int32Array = new Int32Array(this.firstDormant + 1);
  count = 0;
  /** How often the awake have been sorted. */
  rebuilds = 0;
  /** Slots in the dormant tier, given up ones included, and how often it has been sorted. */
  dormantSlots = 0;
  dormantRevision = 0;

  /** Those that have been put somewhere else since it was built. While they are few, a search can test them one by one. */
  readonly displaced = new Set<Entity>();

  private readonly circle = new Circle();
  /** Of the circle's middle. */
  private readonly height = new Float64Array(1);
  private readonly tierOf = new Uint8Array(this.firstDormant);
  /** By `Tier`: the placed entities in it. */
  private readonly members = Array.from({ length: 3 }, () => new SpawnOrder(this.world.serial));
  private isStaticSorted = true;
  private builtFor = -1;

  constructor(world: World) {
    super(world);
    this.transforms.index = this;
    for (const entity of this.transforms.members()) this.placed(entity, 1);
    observe(world.ecs, onAdd(this.transforms), (entity: Entity) => this.placed(entity, 1));
    observe(world.ecs, onRemove(this.transforms), (entity: Entity) => this.placed(entity, 0));
  }

  /** Whether entities have come, gone, woken or jumped since it was built. */
  get isOutOfDate(): boolean {
    return this.needsRebuild || this.displaced.size > 0;
  }

  /** Whether it is out of date in more than a few `displaced`. */
  get needsRebuild(): boolean {
    return this.builtFor !== this.transforms.revision || this.displaced.size > FEW_DISPLACED;
  }

  /** For when an entity has jumped. */
  invalidate(): void {
    this.builtFor = -1;
  }

  /** The placed entities that are neither dormant nor static, in serial order. The array is good until the next call. */
  awake(): Int32Array {
    return this.members[Tier.Awake].entities();
  }

  isAwake(entity: Entity): boolean {
    return this.tierOf[entity] === Tier.Awake;
  }

  /** Adds to the dormant, who must then not change without `wake`. It sorts them all, so do many at once. */
  makeDormant(entities: readonly Entity[]): void {
    for (const entity of entities) this.setTier(entity, Tier.Dormant);
    const dormant = this.members[Tier.Dormant].entities();
    sortByCell(this.dormantTier, dormant, this.transforms, this.restingSideBits, this.firstDormant);
    this.dormantSlots = dormant.length;
    this.dormantRevision++;
    this.rebuild();
  }

  /** Says whether an entity is static: no system loops over it, and no search for bodies or enemies need find it. */
  setStatic(entity: Entity, isStatic: boolean): void {
    if (isStatic !== (this.tierOf[entity] === Tier.Static)) this.setTier(entity, isStatic ? Tier.Static : Tier.Awake);
  }

  /**
   * Call it before changing an entity that may be at rest. A dormant one leaves its tier, and a static one is to be
   * sorted again. Searches miss either until the next rebuild.
   */
  wake(entity: Entity): void {
    const tier = this.tierOf[entity];
    if (tier === Tier.Awake) return;
    this.setTier(entity, tier === Tier.Dormant ? Tier.Awake : Tier.Static);
  }

  rebuild(): void {
    const awake = this.awake();
    this.count = awake.length;
    this.builtFor = this.transforms.revision;
    if (this.displaced.size > 0) this.displaced.clear();
    this.rebuilds++;
    sortByCell(this.awakeTier, awake, this.transforms, sideBitsFor(awake.length));
    this.sortStatic();
  }

  /**
   * Fills `found` with the slots within `range` of a place, and returns their number. It leaves out what is static, and
   * surfaces that overlap the place's own.
   */
  near({ surface, x, y, z }: Place, range: number): number {
    this.circle.x = x;
    this.circle.y = y;
    this.height[0] = z;
    return this.search(surface, range, this.found);
  }

  /** As `near`, from where an entity is. It finds that entity too. */
  around(entity: Entity, range: number, found: Int32Array = this.found): number {
    const { x, y, z, surface } = this.transforms;
    this.height[0] = z[entity];
    this.circle.x = x[entity];
    this.circle.y = y[entity];
    return this.search(surface[entity], range, found);
  }

  /** As `near`, with what is static. */
  allNear(place: Place, range: number): number {
    return this.addStatic(place.surface, this.found, this.near(place, range));
  }

  /** As `around`, with what is static. */
  allAround(entity: Entity, range: number, found: Int32Array = this.found): number {
    return this.addStatic(this.transforms.surface[entity], found, this.around(entity, range, found));
  }

  /**
   * For watchers, between ticks: fills `found` with the slots of the dormant and the static within a circle, on any
   * surface. These two tiers need no rebuild to be right, so looking changes nothing that a run can tell.
   */
  restingIn(circle: Circle, found: Int32Array): number {
    this.sortStatic();
    return findSlots(this.staticTier, circle, found, findSlots(this.dormantTier, circle, found));
  }

  override forget(entity: Entity): void {
    if (this.tierOf[entity] !== Tier.Awake) this.setTier(entity, Tier.Awake);
  }

  override save(saving: Saving): { dormant: Float64Array } | undefined {
    const dormant = this.members[Tier.Dormant].entities();
    return dormant.length > 0 ? { dormant: saving.idsOf(dormant) } : undefined;
  }

  override restore({ dormant }: { dormant: Float64Array }, loading: Loading): void {
    this.makeDormant(Array.from(dormant, (id) => loading.entity(id)));
  }

  private sortStatic(): void {
    if (this.isStaticSorted) return;
    const fixed = this.members[Tier.Static].entities();
    sortByCell(this.staticTier, fixed, this.transforms, this.restingSideBits, 2 * this.firstDormant);
    this.isStaticSorted = true;
  }

  private createRestingTier(): SpatialHash {
    const cellStart = sharedArray(Int32Array, (1 << (2 * this.restingSideBits)) + 1);
    return { ...this.awakeTier, cellStart, sideBits: sharedArray(Int32Array, 1) };
  }

  private placed(entity: Entity, isPlaced: 0 | 1): void {
    this.wake(entity);
    this.members[this.tierOf[entity]].set(entity, isPlaced);
    this.world.touch(entity);
  }

  private setTier(entity: Entity, tier: Tier): void {
    const old = this.tierOf[entity];
    const slot = this.slotOf[entity];
    // It gives up its slot, if it has been sorted into one of that tier.
    if (old !== Tier.Awake && slot >= old * this.firstDormant && this.entity[slot] === entity)
      this.x[slot] = Number.NaN;
    this.members[old].set(entity, 0);
    this.members[tier].set(entity, this.transforms.has[entity] as 0 | 1);
    this.tierOf[entity] = tier;
    if (tier === Tier.Static) this.isStaticSorted = false;
    this.world.touch(entity);
    this.invalidate();
  }

  private search(surface: number, range: number, found: Int32Array): number {
    const { circle } = this;
    circle.range = range;
    const count = findSlots(this.dormantTier, circle, found, findSlots(this.awakeTier, circle, found));
    return this.isOnePlane ? count : this.dropSeparated(surface, found, 0, count);
  }

  /** Adds to the `already` that the last search found. */
  private addStatic(surface: number, found: Int32Array, already: number): number {
    const count = findSlots(this.staticTier, this.circle, found, already);
    return this.isOnePlane ? count : this.dropSeparated(surface, found, already, count);
  }

  private get isOnePlane(): boolean {
    return this.overlaps.count === 0 && !this.overlaps.hasHeights;
  }

  private dropSeparated(surface: number, found: Int32Array, first: number, end: number): number {
    const { transforms } = this;
    let kept = first;
    for (let i = first; i < end; i++) {
      const entity = this.entity[found[i]];
      const isNear = Math.abs(transforms.z[entity] - this.height[0]) <= this.circle.range;
      if (isNear && !this.overlaps.separates(surface, transforms.surface[entity])) found[kept++] = found[i];
    }
    return kept;
  }
}
