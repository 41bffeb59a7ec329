import { init, type NavMesh } from "recast-navigation";
import { generateSoloNavMesh } from "recast-navigation/generators";
import type { FloorPlan } from "./floor-plan.js";

const CELL_METRES = 0.25;
const LONGEST_EDGE_METRES = 12;

/** Recast's mesh of a floor plan, whose y is Recast's z. Undefined if the plan is more than one mesh can hold. */
export async function buildNavMesh(plan: FloorPlan, radius: number): Promise<NavMesh | undefined> {
  await init();
  const positions: number[] = [];
  const indices: number[] = [];
  for (const [z, row] of plan.rows.entries()) {
    for (const { index: left, 0: run } of row.matchAll(/[^#]+/g)) {
      const first = positions.length / 3;
      const right = left + run.length;
      positions.push(left, 0, z, left, 0, z + 1, right, 0, z + 1, right, 0, z);
      indices.push(first, first + 1, first + 2, first, first + 2, first + 3);
    }
  }
  return generateSoloNavMesh(positions, indices, {
    cs: CELL_METRES,
    // Recast drops the cells along a ledge before it erodes, which already keeps bodies one cell from the edge.
    walkableRadius: Math.max(0, Math.ceil(radius / CELL_METRES) - 1),
    maxEdgeLen: LONGEST_EDGE_METRES / CELL_METRES,
    minRegionArea: 0,
    bounds: [
      [-1, -1, -1],
      [plan.width + 1, 1, plan.height + 1],
    ],
  }).navMesh;
}
