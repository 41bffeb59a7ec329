import { CommandError, Store, sharedArray } from "@populace/core";
import { meetsNeed, PathFlag } from "../path-flags.js";
import {
  avoidedKinds,
  FLIES,
  type GroundKind,
  MOST_GROUND_KINDS,
  NO_GROUND_COSTS,
  PLAIN_FLOOR,
} from "./ground-kind.js";

/** What any thread can know of the kinds of ground: plain data over shared memory. */
export interface GroundTables {
  /** By kind. */
  readonly speeds: Float64Array;
  /** By `PathFlag` bits: the kinds whose needs they do not meet, or `FLIES`. */
  readonly barred: Int32Array;
  /** Its one number is `GroundKinds.avoidedByWalkers`. */
  readonly avoidedByWalkers: Int32Array;
}

const FLAG_SETS = 256;
const FIELDS = ["speed", "cost", "damage", "needs", "avoid"] as const;

/** The kinds of ground that the world's surfaces have been given. A kind keeps its index for good, and surfaces hold only that. */
export class GroundKinds extends Store {
  override readonly savedAs = "groundKinds";
  /** By index. The first is plain floor. */
  readonly all: GroundKind[] = [PLAIN_FLOOR];
  /** Counts the kinds added and changed. */
  revision = 0;
  readonly tables: GroundTables = {
    speeds: sharedArray(Float64Array, MOST_GROUND_KINDS + 1).fill(1),
    barred: sharedArray(Int32Array, FLAG_SETS),
    avoidedByWalkers: sharedArray(Int32Array, 1),
  };

  private readonly listeners: ((isEdit: boolean) => void)[] = [];

  constructor(...parts: ConstructorParameters<typeof Store>) {
    super(...parts);
    this.fillTables();
  }

  /** False in a world that has only plain floor, where nothing need ask what a body stands on. */
  get hasAny(): boolean {
    return this.all.length > 1;
  }

  /** The kinds that one with no abilities and no costs of its own keeps off. */
  get avoidedByWalkers(): number {
    return this.tables.avoidedByWalkers[0];
  }

  /** For a store's constructor. `isEdit` is false for a new kind, which no surface has yet. */
  onChange(listener: (isEdit: boolean) => void): void {
    this.listeners.push(listener);
  }

  /** Throws the `CommandError` that defining all of these would. */
  needRoom(ids: readonly string[]): void {
    const all = [...new Set([...this.all.slice(1).map(({ id }) => id), ...ids])];
    if (all.length > MOST_GROUND_KINDS)
      throw new CommandError(
        `a world has at most ${MOST_GROUND_KINDS} kinds of ground, and ${all[MOST_GROUND_KINDS]} would be one more`,
      );
  }

  /** Adds a kind, or gives the one with its id these numbers. Returns its index. */
  define({ id, speed, cost, damage, needs, avoid }: GroundKind): number {
    const kind = { id, speed, cost, damage, needs, avoid };
    const known = this.all.findIndex((other) => other.id === id);
    if (known >= 0 && FIELDS.every((field) => this.all[known][field] === kind[field])) return known;
    this.needRoom([id]);
    const index = known >= 0 ? known : this.all.length;
    this.all[index] = kind;
    this.revision++;
    this.fillTables();
    for (const listener of this.listeners) listener(known >= 0);
    return index;
  }

  override save(): GroundKind[] | undefined {
    return this.hasAny ? this.all.slice(1) : undefined;
  }

  override restore(kinds: readonly GroundKind[]): void {
    for (const kind of kinds) this.define(kind);
  }

  private fillTables(): void {
    const { speeds, barred, avoidedByWalkers } = this.tables;
    for (let flags = 0; flags < FLAG_SETS; flags++) {
      barred[flags] = flags & PathFlag.Fly ? FLIES : 0;
      for (const [kind, { needs }] of this.all.entries()) if (!meetsNeed(flags, needs)) barred[flags] |= 1 << kind;
    }
    avoidedByWalkers[0] = avoidedKinds(this.all, 0, NO_GROUND_COSTS);
    speeds.set(this.all.map(({ speed }) => speed));
  }
}
