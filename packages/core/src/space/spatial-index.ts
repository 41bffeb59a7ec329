import { Transforms } from "../components/transforms.js";
import type { Entity } from "../ecs/handle.js";
import { Store } from "../ecs/store.js";
import type { World } from "../ecs/world.js";
import { sharedArray } from "../jobs.js";
import type { Loading } from "../saving/saving.js";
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

/**
 * Every placed entity as of the start of the tick, in a spatial hash. Those that are dormant are sorted once, into a
 * second tier, and then cost nothing until they wake. A tier's size follows from the state alone and each cell is in
 * serial order, so the order of results is repeatable.
 */
export class SpatialIndex extends Store {
  override readonly savedAs = "index";
  private readonly transforms = this.reads(Transforms);
  private readonly overlaps = this.reads(Overlaps);

  /** The two tiers share their slots: the awake have the first `count`, and the dormant start at `firstDormant`. */
  readonly firstDormant: number = this.world.capacity + 1;
  readonly awakeTier: SpatialHash = createHash(
    CELL_METRES,
    sideBitsFor(this.firstDormant),
    this.firstDormant,
    2 * this.firstDormant,
  );
  readonly dormantTier: SpatialHash = {
    ...this.awakeTier,
    cellStart: sharedArray(Int32Array, this.awakeTier.cellStart.length),
    sideBits: sharedArray(Int32Array, 1),
  };
  /** These three are by slot. */
  readonly entity: Int32Array = this.awakeTier.item;
  readonly x: Float64Array = this.awakeTier.x;
  readonly y: Float64Array = this.awakeTier.y;
  /** By entity. */
  readonly slotOf: Int32Array = this.awakeTier.slotOf;
  /** The slots that the last search found. */
  readonly found: Int32Array = new Int32Array(this.firstDormant + 1);
  count = 0;
  /** Slots in the dormant tier, given up ones included, and how often it has been sorted. */
  dormantSlots = 0;
  dormantRevision = 0;

  /** Those that have been put somewhere else since it was built. While they are few, a search can test them one by one. */
  readonly displaced = new Set<Entity>();

  private readonly circle = new Circle();
  private readonly isDormant = new Uint8Array(this.firstDormant);
  private readonly awakeList = new Int32Array(this.firstDormant);
  private awakeView = this.awakeList.subarray(0, 0);
  private listedFor = -1;
  private builtFor = -1;

  constructor(world: World) {
    super(world);
    this.transforms.index = this;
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

  /** The placed entities that are not dormant, in serial order. The array is good until the next call. */
  awake(): Int32Array {
    const { awakeList, isDormant, transforms } = this;
    if (this.dormantSlots === 0) return transforms.members();
    if (this.listedFor === transforms.revision) return this.awakeView;
    const members = transforms.members();
    let count = 0;
    for (let i = 0; i < members.length; i++) {
      awakeList[count] = members[i];
      count += 1 - isDormant[members[i]];
    }
    this.listedFor = transforms.revision;
    this.awakeView = awakeList.subarray(0, count);
    return this.awakeView;
  }

  /** Adds to the dormant, who must then not change without `wake`. It sorts them all, so do many at once. */
  makeDormant(entities: readonly Entity[]): void {
    const { isDormant } = this;
    for (const entity of entities) isDormant[entity] = 1;
    const dormant = this.transforms.members().filter((entity) => isDormant[entity] === 1);
    sortByCell(this.dormantTier, dormant, this.transforms, sideBitsFor(this.firstDormant / 4), this.firstDormant);
    this.dormantSlots = dormant.length;
    this.dormantRevision++;
    this.listedFor = -1;
    this.rebuild();
  }

  /** Takes an entity out of the dormant tier. If it was dormant, searches miss it until the next rebuild. */
  wake(entity: Entity): void {
    if (this.isDormant[entity] === 0) return;
    this.isDormant[entity] = 0;
    this.x[this.slotOf[entity]] = Number.NaN;
    this.listedFor = -1;
    this.invalidate();
  }

  rebuild(): void {
    const awake = this.awake();
    this.count = awake.length;
    this.builtFor = this.transforms.revision;
    this.displaced.clear();
    sortByCell(this.awakeTier, awake, this.transforms, sideBitsFor(awake.length));
  }

  /** Fills `found` with the slots within `range` of a place, and returns their number. Surfaces that overlap its own are left out. */
  near({ surface, x, y }: Place, range: number): number {
    this.circle.x = x;
    this.circle.y = y;
    return this.search(surface, range, this.found);
  }

  /** As `near`, from where an entity is. It finds that entity too. */
  around(entity: Entity, range: number, found: Int32Array = this.found): number {
    const { x, y, surface } = this.transforms;
    this.circle.x = x[entity];
    this.circle.y = y[entity];
    return this.search(surface[entity], range, found);
  }

  override forget(entity: Entity): void {
    this.wake(entity);
  }

  override save(): { dormant: Float64Array } | undefined {
    const dormant = this.world.entities().filter((entity) => this.isDormant[entity] === 1);
    return dormant.length > 0
      ? { dormant: Float64Array.from(dormant, (entity) => this.world.serial[entity]) }
      : undefined;
  }

  override restore({ dormant }: { dormant: Float64Array }, loading: Loading): void {
    this.makeDormant(Array.from(dormant, (id) => loading.entity(id)));
  }

  private search(surface: number, range: number, found: Int32Array): number {
    const { circle, overlaps } = this;
    circle.range = range;
    const count = findSlots(this.dormantTier, circle, found, findSlots(this.awakeTier, circle, found));
    if (overlaps.count === 0) return count;
    let kept = 0;
    for (let i = 0; i < count; i++) {
      if (!overlaps.separates(surface, this.transforms.surface[this.entity[found[i]]])) found[kept++] = found[i];
    }
    return kept;
  }
}
