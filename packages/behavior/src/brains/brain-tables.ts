// Brains are saved in a table for each kind, with a column for each field, which packs and hashes faster than objects.
import type { Loading, Saving } from "@populace/core";
import type { Brain, BrainKind } from "./brain.js";

type Table = Record<string, unknown[]>;
export type BrainTables = Readonly<Record<string, Table>>;

/** What is saved of a brain of any kind. A kind's codec may not use these names. */
type Shared = { id: number } & Pick<Brain, "depth" | "updatedAt" | "restsUntil" | "restsWhileMoving">;

export function saveBrains(members: Int32Array, roots: readonly (Brain | undefined)[], saving: Saving): BrainTables {
  const tables: Record<string, Table> = {};
  for (let i = 0; i < members.length; i++) {
    for (let brain = roots[members[i]]; brain; brain = brain.child) {
      const { kind, entity } = brain;
      tables[kind.savedAs] ??= { id: [], depth: [], updatedAt: [], restsUntil: [], restsWhileMoving: [] };
      const table = tables[kind.savedAs];
      const row = table.id.push(saving.world.serial[entity]) - 1;
      table.depth.push(brain.depth);
      table.updatedAt.push(brain.updatedAt);
      table.restsUntil.push(brain.restsUntil);
      table.restsWhileMoving.push(brain.restsWhileMoving);
      const own = kind.codec.save(brain, saving, entity) as Record<string, unknown>;
      for (const name in own) {
        const value = own[name];
        if (value === undefined) continue;
        table[name] ??= [];
        const column = table[name];
        if (column.length > row) throw new Error(`a brain may not save a field as "${name}"`);
        while (column.length < row) column.push(null);
        column.push(value);
      }
    }
  }
  return tables;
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
