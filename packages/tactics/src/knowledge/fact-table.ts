import type { Fact } from "./facts.js";

const PAGE_IDS = 128;

/** Facts by id, in a sparse array. Ids are given out in a row, so this finds one in fewer reads than a `Map` does. */
export class FactTable {
  size = 0;
  /** A page is dropped with its last fact. */
  private readonly pages: ((Fact | undefined)[] | undefined)[] = [];
  private readonly counts: number[] = [];

  get(id: number): Fact | undefined {
    const page = Math.floor(id / PAGE_IDS);
    return page >= 0 && page < this.pages.length ? this.pages[page]?.[id - page * PAGE_IDS] : undefined;
  }

  /** For a fact whose id has none. */
  add(fact: Fact): void {
    const page = Math.floor(fact.id / PAGE_IDS);
    this.pages[page] ??= new Array(PAGE_IDS).fill(undefined);
    this.pages[page][fact.id % PAGE_IDS] = fact;
    this.counts[page] = (this.counts[page] ?? 0) + 1;
    this.size++;
  }

  remove({ id }: Fact): void {
    const page = Math.floor(id / PAGE_IDS);
    (this.pages[page] as (Fact | undefined)[])[id % PAGE_IDS] = undefined;
    if (--this.counts[page] === 0) this.pages[page] = undefined;
    this.size--;
  }

  /** In the order of ids. */
  all(): Fact[] {
    return this.pages.flat().filter((fact) => fact !== undefined);
  }
}
