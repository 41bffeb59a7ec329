// Brains are saved in a table for each kind, with a column for each field, which packs and hashes faster than objects.
import type { Loading, Saving } from "@populace/core";
import type { Brain, BrainKind } from "./brain.js";

type Table = Record<string, unknown[]>;
export type BrainTables = Readonly<Record<string, Table>>;

/** What is saved of a brain of any kind. A kind's codec may not use these names. */
const SHARED = ["id", "depth", "updatedAt", "restsUntil", "restsWhileMoving"] as const;
type Shared = Pick<Brain & { id: number }, (typeof SHARED)[number]>;

/** Fills one kind's table. A field that is undefined in every row gets no column. */
class TableWriter {
  readonly table: Table;
  private row = 0;
  /** The fields of the last row, and their columns. Rows are nearly always alike, so few names need looking up. */
  private readonly names: string[] = [];
  private readonly columns: (unknown[] | undefined)[] = [];

  constructor(private readonly rows: number) {
    this.table = Object.fromEntries(SHARED.map((name) => [name, new Array(rows).fill(null)]));
  }

  write(brain: Brain, saving: Saving): void {
    const { table, names, columns } = this;
    const row = this.row++;
    table.id[row] = saving.world.serial[brain.entity];
    table.depth[row] = brain.depth;
    table.updatedAt[row] = brain.updatedAt;
    table.restsUntil[row] = brain.restsUntil;
    table.restsWhileMoving[row] = brain.restsWhileMoving;
    const own = brain.kind.codec.save(brain, saving, brain.entity) as Record<string, unknown>;
    let at = -1;
    for (const name in own) {
      const value = own[name];
      at++;
      if (value === undefined) continue;
      if (names[at] !== name) columns[at] = this.columnOf(name);
      names[at] = name;
      (columns[at] as unknown[])[row] = value;
    }
  }

  private columnOf(name: string): unknown[] {
    if (SHARED.some((shared) => shared === name)) throw new Error(`a brain may not save a field as "${name}"`);
    this.table[name] ??= new Array(this.rows).fill(null);
    return this.table[name];
  }
}

export function saveBrains(members: Int32Array, roots: readonly (Brain | undefined)[], saving: Saving): BrainTables {
  const writers = new Map<BrainKind, TableWriter>();
  for (let i = 0; i < members.length; i++) {
    for (let brain = roots[members[i]]; brain; brain = brain.child) {
      if (!writers.has(brain.kind)) writers.set(brain.kind, new TableWriter(brain.kind.instances));
      writers.get(brain.kind)?.write(brain, saving);
    }
  }
  return Object.fromEntries(Array.from(writers, ([kind, { table }]) => [kind.savedAs, table]));
}

/** The brains, yet to be linked, each after its parent. */
export function loadBrains(tables: BrainTables, kinds: readonly BrainKind[], loading: Loading): Brain[] {
  const brains = Object.entries(tables).flatMap(([name, table]) => {
    const kind = kinds.find(({ savedAs }) => savedAs === name);
    if (!kind) throw new RangeError(`nothing here runs a brain of the kind "${name}"`);
    const columns = Object.entries(table);
    return table.id.map((_, row) => {
      const stored: Record<string, unknown> = {};
      for (const [field, values] of columns) stored[field] = values[row] ?? undefined;
      const { id, depth, updatedAt, restsUntil, restsWhileMoving, ...own } = stored as Shared;
      const brain = kind.codec.load(own as never, loading, loading.entity(id));
      return Object.assign(brain, { depth, updatedAt, restsUntil, restsWhileMoving });
    });
  });
  return brains.sort((a, b) => a.depth - b.depth);
}
