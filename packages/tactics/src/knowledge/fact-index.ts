import { type Overlaps, type Place, PointSet } from "@populace/core";
import type { Fact } from "./facts.js";

/** So few facts are quicker to look through than to sort. */
const FEW = 48;

/** Facts by place. Every list is in the order of ids, so that nothing depends on the order of learning. */
export class FactIndex {
  readonly all: Fact[] = [];
  private points: PointSet | undefined;
  /** The facts that `points` was filled with, until too many have changed. */
  private sorted: readonly Fact[] | undefined;
  /** Those added or moved (true), or removed (false), since then. */
  private readonly changed = new Map<Fact, boolean>();

  constructor(private readonly overlaps: Overlaps) {}

  add(fact: Fact): void {
    insert(this.all, fact);
    this.noteChange(fact, true);
  }

  remove(fact: Fact): void {
    this.all.splice(positionIn(this.all, fact), 1);
    this.noteChange(fact, false);
  }

  move(fact: Fact, { surface, x, y }: Place): void {
    if (x !== fact.x || y !== fact.y) this.noteChange(fact, true);
    fact.surface = surface;
    fact.x = x;
    fact.y = y;
  }

  /** It leaves out surfaces that overlap the place's. */
  near({ surface, x, y }: Place, range: number): Fact[] {
    const { all, changed, overlaps } = this;
    const isNear = (fact: Fact): boolean =>
      (fact.x - x) * (fact.x - x) + (fact.y - y) * (fact.y - y) <= range * range &&
      !overlaps.separates(surface, fact.surface);
    if (all.length <= FEW) return all.filter(isNear);
    this.points ??= new PointSet(16, 6);
    if (!this.sorted) {
      this.sorted = [...all];
      this.points.fillWith(all);
    }
    const { points, sorted } = this;
    const hits = points.itemsNear(x, y, range);
    const found: Fact[] = [];
    for (const hit of hits.sort()) if (!changed.has(sorted[hit]) && isNear(sorted[hit])) found.push(sorted[hit]);
    for (const [fact, isKnown] of changed) if (isKnown && isNear(fact)) insert(found, fact);
    return found;
  }

  private noteChange(fact: Fact, isKnown: boolean): void {
    if (!this.sorted || this.changed.set(fact, isKnown).size <= FEW) return;
    this.sorted = undefined;
    this.changed.clear();
  }
}

function positionIn(facts: readonly Fact[], { id }: Fact): number {
  let low = 0;
  for (let high = facts.length; low < high; ) {
    const middle = (low + high) >> 1;
    if (facts[middle].id < id) low = middle + 1;
    else high = middle;
  }
  return low;
}

function insert(facts: Fact[], fact: Fact): void {
  facts.splice(positionIn(facts, fact), 0, fact);
}
