// Brains are saved in a table for each kind, with a column for each field, which packs and hashes faster than objects.
import type { Loading, Saving } from "@populace/core";
import type { Brain, BrainBatch, BrainKind } from "./brain.js";

type Table = Record<string, unknown[]>;
export type BrainTables = Readonly<Record<string, Table>>;

/** What is saved of a brain of any kind. A kind's codec may not use these names. */
const SHARED = ["id", "depth", "updatedAt", "restsUntil", "restsWhileMoving"] as const;
type Shared = Pick<Brain & { id: number }, (typeof SHARED)[number]>;

function batchOf({ codec, instances }: BrainKind, saving: Saving): BrainBatch<Brain> {
  if ("batch" in codec) return codec.batch(instances, saving);
  const saved: unknown[] = [];
  return { add: (brain) => saved.push(codec.save(brain, saving, brain.entity)), at: (row) => saved[row] };
}

/** One kind's brains, copied as quickly as can be. They are put into columns later. */
class Rows {
  private count = 0;
  /** The `SHARED` fields of each brain in turn. */
  private readonly shared: Float64Array;
  private readonly own: BrainBatch<Brain>;

  constructor(
    kind: BrainKind,
    private readonly saving: Saving,
  ) {
    this.shared = new Float64Array(kind.instances * SHARED.length);
    this.own = batchOf(kind, saving);
  }

  add(brain: Brain): void {
    const { shared } = this;
    const at = this.count * SHARED.length;
    shared[at] = this.saving.world.serial[brain.entity];
    shared[at + 1] = brain.depth;
    shared[at + 2] = brain.updatedAt;
    shared[at + 3] = brain.restsUntil;
    shared[at + 4] = +brain.restsWhileMoving;
    this.own.add(brain);
    this.count++;
  }

  /** The table, which later jobs fill. A field that is undefined in every row gets no column. */
  toTable(): Table {
    const table: Table = Object.fromEntries(SHARED.map((name) => [name, []]));
    this.saving.laterInSlices(this.count, (first, end) => this.fill(table, first, end));
    return table;
  }

  private fill(table: Table, first: number, end: number): void {
    const { count, shared, own } = this;
    for (const [field, name] of SHARED.entries()) {
      for (let row = first; row < end; row++) {
        const value = shared[row * SHARED.length + field];
        table[name].push(name === "restsWhileMoving" ? value === 1 : value);
      }
    }
    // The fields of the last row, and their columns. Rows are nearly always alike, so few names need looking up.
    const [names, columns]: [string[], unknown[][]] = [[], []];
    for (let row = first; row < end; row++) {
      const fields = own.at(row) as Record<string, unknown>;
      let at = -1;
      for (const name in fields) {
        const value = fields[name];
        at++;
        if (value === undefined) continue;
        if (names[at] !== name) columns[at] = columnOf(table, name, count);
        names[at] = name;
        columns[at][row] = value;
      }
    }
  }
}

function columnOf(table: Table, name: string, rows: number): unknown[] {
  if (SHARED.some((shared) => shared === name)) throw new Error(`a brain may not save a field as "${name}"`);
  table[name] ??= new Array(rows).fill(null);
  return table[name];
}

export function saveBrains(members: Int32Array, roots: readonly (Brain | undefined)[], saving: Saving): BrainTables {
  const byKind = new Map<BrainKind, Rows>();
  for (let i = 0; i < members.length; i++) {
    for (let brain = roots[members[i]]; brain; brain = brain.child) {
      if (!byKind.has(brain.kind)) byKind.set(brain.kind, new Rows(brain.kind, saving));
      byKind.get(brain.kind)?.add(brain);
    }
  }
  return Object.fromEntries(Array.from(byKind, ([kind, rows]) => [kind.savedAs, rows.toTable()]));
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
