import type { CellCosts } from "../graph/cell-costs.js";
import type { GraphNode, Layer } from "../graph/graph.js";
import { BLOCKED, FURNISHED } from "../graph/layer.js";
import { penaltyAt, splitPattern } from "../graph/links.js";
import { contains, tileAt } from "../grid/grid.js";
import { SQUARE_SIDE } from "./chunk-flood.js";

/** An opening has an entrance for each so many cells. Fewer would make paths longer, and more would slow searches. */
const CELLS_PER_ENTRANCE = 9;

/**
 * The entrances on the column or row that two chunks' squares share, which starts at (x, y). Each stretch of floor of one cost
 * along it has at least one, and so has each node of a furnished cell, so no way between the chunks is lost. A border
 * with no chunk on one side has none.
 */
export function entrancesAlong(costs: CellCosts, layer: Layer, x: number, y: number, isColumn: boolean): GraphNode[] {
  const { grid, cells } = layer;
  const found: GraphNode[] = [];
  if ((isColumn ? x : y) === 0 || !contains(grid, x, y)) return found;
  const [along, across] = isColumn ? [grid.stride, 1] : [1, grid.stride];
  const count = Math.min(SQUARE_SIDE, isColumn ? grid.height - y : grid.width - x);
  const first = tileAt(grid, x, y);
  const nodeAt = (step: number, polygon = 0): GraphNode => ({
    grid: grid.index,
    x: isColumn ? x : x + step,
    y: isColumn ? y + step : y,
    polygon,
  });
  for (let step = 0; step < count; ) {
    const start = step;
    const crossable: number[] = [];
    const penalty = costs.at(layer, first + step * along);
    const isAlike = (cell: number): boolean =>
      (cells[cell] & (BLOCKED | FURNISHED)) === 0 && costs.at(layer, cell) === penalty;
    for (let cell = first + step * along; step < count && isAlike(cell); step++, cell += along)
      if (costs.at(layer, cell - across) + costs.at(layer, cell + across) < Infinity) crossable.push(step);
    if (step > start) {
      for (const chosen of crossable.length > 0 ? spreadOver(crossable) : [(start + step) >> 1])
        found.push(nodeAt(chosen));
      continue;
    }
    const cell = first + step * along;
    const polygons = cells[cell] === FURNISHED ? (splitPattern(costs.graph, layer, cell)?.polygons.length ?? 1) : 0;
    for (let polygon = 0; polygon < polygons; polygon++) {
      const node = nodeAt(step, polygon);
      if (penaltyAt(costs.graph, costs.agent, node) < Infinity) found.push(node);
    }
    step++;
  }
  return found;
}

/** Picks evenly from each opening. One cell that cannot be crossed, as beside a table, does not part an opening. */
function spreadOver(crossable: readonly number[]): number[] {
  const chosen: number[] = [];
  for (let first = 0, end = 1; first < crossable.length; first = end++) {
    while (end < crossable.length && crossable[end] - crossable[end - 1] <= 2) end++;
    const count = Math.ceil((crossable[end - 1] - crossable[first] + 1) / CELLS_PER_ENTRANCE);
    for (let each = 0; each < count; each++)
      chosen.push(crossable[first + Math.floor(((end - first) * (each + 0.5)) / count)]);
  }
  return chosen;
}
