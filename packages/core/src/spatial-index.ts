import type { Entity } from "./handle.js";
import { sharedArray } from "./jobs.js";
import type { Loading } from "./saving.js";
import { Circle, cellOf, findSlots, type SlotTable, sideBitsFor, type Tier } from "./slot-table.js";
import { Store } from "./store.js";
import { Transforms } from "./transforms.js";
import type { World } from "./world.js";

/**
 * Every placed entity as of the start of the tick, sorted by cell so that neighbours lie together in memory. Those
 * that are dormant are sorted once, into slots of their own, and then cost nothing until they wake. A tier's size
 * follows from the state alone and each cell is in serial order, so the order of results is repeatable.
 */
export class SpatialIndex extends Store {
  override readonly savedAs = "index";
  readonly table: SlotTable;
  /** These three are by slot. The awake have the first `count`; the dormant start at `firstDormant`. */
  readonly entity: Int32Array;
  readonly x: Float64Array;
  readonly y: Float64Array;
  readonly firstDormant: number;
  count = 0;
  /** Slots in the dormant tier, given up ones included, and how often it has been sorted. */
  dormantSlots = 0;
  dormantRevision = 0;
  /** By entity. */
  readonly slotOf: Int32Array;
  /** The slots that the last `near` found. */
  readonly found: Int32Array;

  private readonly transforms = this.reads(Transforms);
  private readonly circle = new Circle();
  private readonly isDormant: Uint8Array;
  private readonly roster: Int32Array;
  private awakeView: Int32Array;
  private listedFor = -1;
  private builtFor = -1;

  constructor(world: World) {
    super(world);
    const size = world.capacity + 1;
    const tier = (): Tier => ({
      cellStart: sharedArray(Int32Array, (1 << (2 * sideBitsFor(size))) + 1),
      sideBits: sharedArray(Int32Array, 1),
    });
    this.firstDormant = size;
    this.entity = sharedArray(Int32Array, 2 * size);
    this.x = sharedArray(Float64Array, 2 * size);
    this.y = sharedArray(Float64Array, 2 * size);
    this.slotOf = sharedArray(Int32Array, size);
    this.found = new Int32Array(size + 1);
    this.isDormant = new Uint8Array(size);
    this.roster = new Int32Array(size);
    this.awakeView = this.roster.subarray(0, 0);
    this.table = { x: this.x, y: this.y, awake: tier(), dormant: tier() };
  }

  /** Whether entities have come, gone, woken or jumped since it was built. */
  get isOutOfDate(): boolean {
    return this.builtFor !== this.transforms.revision;
  }

  /** For when an entity has jumped. */
  invalidate(): void {
    this.builtFor = -1;
  }

  /** The placed entities that are not dormant, in serial order. The array is good until the next call. */
  awake(): Int32Array {
    const { roster, isDormant, transforms } = this;
    if (this.dormantSlots === 0) return transforms.members();
    if (this.listedFor === transforms.revision) return this.awakeView;
    const members = transforms.members();
    let count = 0;
    for (let i = 0; i < members.length; i++) {
      roster[count] = members[i];
      count += 1 - isDormant[members[i]];
    }
    this.listedFor = transforms.revision;
    this.awakeView = roster.subarray(0, count);
    return this.awakeView;
  }

  /** Adds to the dormant, who must then not move or change without `wake`. It sorts them all, so do many at once. */
  makeDormant(entities: readonly Entity[]): void {
    const { isDormant } = this;
    for (const entity of entities) isDormant[entity] = 1;
    const dormant = this.transforms.members().filter((entity) => isDormant[entity] === 1);
    this.sort(this.table.dormant, dormant, this.firstDormant, sideBitsFor(this.firstDormant / 4));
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
    this.sort(this.table.awake, awake, 0, sideBitsFor(awake.length));
  }

  /** Fills `found` with the slots within `range` of a point, and returns how many there are. */
  near(x: number, y: number, range: number): number {
    const { circle } = this;
    circle.x = x;
    circle.y = y;
    circle.range = range;
    return findSlots(this.table, circle, this.found);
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

  private sort(tier: Tier, members: Int32Array, firstSlot: number, sideBits: number): void {
    const { x, y } = this.transforms;
    const { slotOf, entity: entityIn, x: sortedX, y: sortedY } = this;
    const { cellStart } = tier;
    const cells = 1 << (2 * sideBits);
    tier.sideBits[0] = sideBits;
    cellStart.fill(0, 0, cells + 1);
    for (let i = 0; i < members.length; i++) {
      const entity = members[i];
      const cell = cellOf(x[entity], y[entity], sideBits);
      slotOf[entity] = cell;
      cellStart[cell]++;
    }
    for (let cell = 0, total = firstSlot | 0; cell <= cells; cell++) {
      total = (total + cellStart[cell]) | 0;
      cellStart[cell] = total;
    }
    // Filling each cell from its end, last serial first, leaves it in serial order and `cellStart` at its start.
    for (let i = members.length - 1; i >= 0; i--) {
      const entity = members[i];
      const slot = --cellStart[slotOf[entity]];
      slotOf[entity] = slot;
      entityIn[slot] = entity;
      sortedX[slot] = x[entity];
      sortedY[slot] = y[entity];
    }
  }
}
