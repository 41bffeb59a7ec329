import type { AgentProfile } from "../barrier.js";
import type { Graph, Layer } from "./graph.js";
import { BLOCKED, SPECIAL } from "./layer.js";
import { barriersCost, surchargeOf } from "./polygons.js";

/** In place of a penalty: the cell has several nodes, which only `linksFrom` can tell apart. */
export const SPLIT = -1;

/** What whole cells cost one agent profile. It gives what `penaltyAt` does, from a table, for loops over many cells. */
export class CellCosts {
  /** By pattern. */
  private readonly penalties: number[] = [];
  private readonly barriers: number[] = [];
  private readonly surcharges: number[] = [];

  constructor(
    readonly graph: Graph,
    readonly agent: AgentProfile,
  ) {}

  /** What it costs to enter a cell, beyond the distance: Infinity if the agent cannot, or `SPLIT`. */
  at({ grid, size, cells }: Layer, cell: number): number {
    if ((cells[cell] & SPECIAL) === 0) return cells[cell] === BLOCKED ? Infinity : 0;
    if (size === 1) return this.ofPattern(grid.patterns[cell]);
    let [worst, ground] = [0, 0];
    for (let row = 0; row < size; row++) {
      for (let column = 0; column < size; column++) {
        const pattern = grid.patterns[cell + row * grid.stride + column];
        if (pattern >= this.penalties.length) this.extend();
        worst = Math.max(worst, this.barriers[pattern]);
        ground += this.surcharges[pattern];
      }
    }
    return worst / size + ground / (size * size);
  }

  /** By pattern: what each metre of its ground costs beyond 1. */
  groundSurcharges(): readonly number[] {
    if (this.penalties.length < this.graph.patterns.length) this.extend();
    return this.surcharges;
  }

  private ofPattern(index: number): number {
    if (index >= this.penalties.length) this.extend();
    return this.penalties[index];
  }

  private extend(): void {
    const { agent, penalties } = this;
    for (const { polygons } of this.graph.patterns.slice(penalties.length)) {
      const isSplit = agent.size === 1 && polygons.length > 1;
      const barriers = Math.max(...polygons.map((polygon) => barriersCost(polygon, agent)));
      const surcharge = surchargeOf(polygons[0], agent);
      this.barriers.push(barriers);
      this.surcharges.push(surcharge);
      penalties.push(isSplit ? SPLIT : surcharge + barriers);
    }
  }
}
