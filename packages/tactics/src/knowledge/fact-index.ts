import type { Fact } from "./facts.js";

const CELL_SPAN = 2 ** 15;

/** Facts by place. Every list is in the order of ids, so that nothing depends on the order of learning. */
export class FactIndex {
  readonly all: Fact[] = [];
  private readonly cells = new Map<number, Fact[]>();

  constructor(private readonly cellMetres: number) {}

  add(fact: Fact): void {
    insert(this.all, fact);
    this.enter(fact);
  }

  remove(fact: Fact): void {
    this.all.splice(placeOf(this.all, fact), 1);
    this.leave(fact);
  }

  move(fact: Fact, x: number, y: number): void {
    const changesCell = this.cellAt(x, y) !== this.cellAt(fact.x, fact.y);
    if (changesCell) this.leave(fact);
    fact.x = x;
    fact.y = y;
    if (changesCell) this.enter(fact);
  }

  near(x: number, y: number, range: number): Fact[] {
    const { cellMetres, all } = this;
    const found: Fact[] = [];
    const [left, right] = [Math.floor((x - range) / cellMetres), Math.floor((x + range) / cellMetres)];
    const [top, bottom] = [Math.floor((y - range) / cellMetres), Math.floor((y + range) / cellMetres)];
    if (!((right - left + 1) * (bottom - top + 1) * 4 < all.length)) gather(all, x, y, range, found);
    else {
      for (let row = top; row <= bottom; row++) {
        for (let column = left; column <= right; column++) {
          const cell = this.cells.get(keyOf(column, row));
          if (cell) gather(cell, x, y, range, found);
        }
      }
    }
    return found;
  }

  private cellAt(x: number, y: number): number {
    return keyOf(Math.floor(x / this.cellMetres), Math.floor(y / this.cellMetres));
  }

  private enter(fact: Fact): void {
    const key = this.cellAt(fact.x, fact.y);
    const cell = this.cells.get(key);
    if (cell) insert(cell, fact);
    else this.cells.set(key, [fact]);
  }

  private leave(fact: Fact): void {
    const key = this.cellAt(fact.x, fact.y);
    const cell = this.cells.get(key) as Fact[];
    cell.splice(placeOf(cell, fact), 1);
    if (cell.length === 0) this.cells.delete(key);
  }
}

function keyOf(column: number, row: number): number {
  return (row & (CELL_SPAN - 1)) * CELL_SPAN + (column & (CELL_SPAN - 1));
}

function gather(facts: readonly Fact[], x: number, y: number, range: number, found: Fact[]): void {
  for (let i = 0; i < facts.length; i++) {
    const fact = facts[i];
    if ((fact.x - x) * (fact.x - x) + (fact.y - y) * (fact.y - y) <= range * range) found.push(fact);
  }
}

function placeOf(facts: readonly Fact[], { id }: Fact): number {
  let low = 0;
  for (let high = facts.length; low < high; ) {
    const middle = (low + high) >> 1;
    if (facts[middle].id < id) low = middle + 1;
    else high = middle;
  }
  return low;
}

function insert(facts: Fact[], fact: Fact): void {
  facts.splice(placeOf(facts, fact), 0, fact);
}
