import type { AgentProfile } from "../barrier.js";
import type { Graph, Layer } from "./graph.js";
import { BLOCKED, SPECIAL } from "./layer.js";
import { penaltyOf } from "./polygons.js";

/** In place of a penalty: the cell has several nodes, which only `linksFrom` can tell apart. */
export const SPLIT = -1;

/** What whole cells cost one agent profile. It gives what `penaltyAt` does, from a table, for loops over many cells. */
export class CellCosts {
  /** By pattern. */
  private readonly penalties: number[] = [];

  constructor(
    readonly graph: Graph,
    readonly agent: AgentProfile,
  ) {}

  /** What it costs to enter a cell, beyond the distance: Infinity if the agent cannot, or `SPLIT`. */
  at({ grid, size, cells }: Layer, cell: number): number {
    if (cells[cell] !== SPECIAL) return cells[cell] === BLOCKED ? Infinity : 0;
    if (size === 1) return this.ofPattern(grid.patterns[cell]);
    let worst = 0;
    for (let row = 0; row < size; row++) {
      for (let column = 0; column < size; column++)
        worst = Math.max(worst, this.ofPattern(grid.patterns[cell + row * grid.stride + column]));
    }
    return worst / size;
  }

  private ofPattern(index: number): number {
    if (index >= this.penalties.length) this.extend();
    return this.penalties[index];
  }

  private extend(): void {
    const { agent, penalties } = this;
    for (const { polygons } of this.graph.patterns.slice(penalties.length)) {
      const isSplit = agent.size === 1 && polygons.length > 1;
      penalties.push(isSplit ? SPLIT : Math.max(...polygons.map((polygon) => penaltyOf(polygon, agent))));
    }
  }
}
