import { length, type Overlaps, type Place, PointSet } from "@populace/core";
import type { Fact } from "./facts.js";

/** So few facts are quicker to look through than to sort. */
const FEW = 48;
/** A fact may move this far and still be found where it was sorted, since searches reach that much further. */
const SLACK_METRES = 3;

/** Facts by place. Every list is in the order of ids, so that nothing depends on the order of learning. */
export class FactIndex {
  readonly all: Fact[] = [];
  private points: PointSet | undefined;
  /** The facts that `points` was filled with, until there are too many strays. */
  private sorted: readonly Fact[] | undefined;
  /** The facts that have been added since then, or have moved past the slack. */
  private strays: Fact[] = [];

  constructor(private readonly overlaps: Overlaps) {}

  add(fact: Fact): void {
    this.all.splice(positionIn(this.all, fact), 0, fact);
    this.addStray(fact);
  }

  remove(fact: Fact): void {
    this.all.splice(positionIn(this.all, fact), 1);
    const slot = this.slotOf(fact);
    if (slot >= 0) this.points?.drop(slot);
    else this.strays = this.strays.filter((stray) => stray !== fact);
  }

  move(fact: Fact, { surface, x, y }: Place): void {
    if (fact.x === x && fact.y === y && fact.surface === surface) return;
    fact.surface = surface;
    fact.x = x;
    fact.y = y;
    const { points } = this;
    const slot = this.slotOf(fact);
    if (!points || slot < 0 || length(points.hash.x[slot] - x, points.hash.y[slot] - y) < SLACK_METRES) return;
    points.drop(slot);
    this.addStray(fact);
  }

  /** It leaves out surfaces that overlap the place's. */
  near({ surface, x, y }: Place, range: number): Fact[] {
    const { all, overlaps } = this;
    const found: Fact[] = [];
    const consider = (fact: Fact): void => {
      const isNear = (fact.x - x) * (fact.x - x) + (fact.y - y) * (fact.y - y) <= range * range;
      if (isNear && !overlaps.separates(surface, fact.surface)) insert(found, fact);
    };
    if (all.length <= FEW) {
      for (const fact of all) consider(fact);
      return found;
    }
    this.points ??= new PointSet(16, 6);
    if (!this.sorted) {
      this.sorted = [...all];
      this.points.fillWith(all);
    }
    const { points, sorted } = this;
    for (let i = points.near(x, y, range + SLACK_METRES) - 1; i >= 0; i--)
      consider(sorted[points.hash.item[points.found[i]]]);
    for (const fact of this.strays) consider(fact);
    return found;
  }

  /** Its slot in `points`, or -1 if it has none. */
  private slotOf(fact: Fact): number {
    const { sorted, points } = this;
    const item = sorted ? positionIn(sorted, fact) : 0;
    if (!points || sorted?.[item] !== fact) return -1;
    const slot = points.hash.slotOf[item];
    return Number.isNaN(points.hash.x[slot]) ? -1 : slot;
  }

  private addStray(fact: Fact): void {
    if (!this.sorted || this.strays.push(fact) <= FEW) return;
    this.sorted = undefined;
    this.strays = [];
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
  let at = facts.length;
  for (; at > 0 && facts[at - 1].id > fact.id; at--) facts[at] = facts[at - 1];
  facts[at] = fact;
}
