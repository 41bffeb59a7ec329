import { length } from "@populace/core";
import type { AgentProfile } from "../barrier.js";
import { type Grid, localX, localY, worldX, worldY } from "../grid/grid.js";
import type { Graph } from "./graph.js";
import { mouthOf } from "./links.js";

/** A step on one grid, in world coordinates. */
export interface Step {
  readonly grid: number;
  readonly fromX: number;
  readonly fromY: number;
  readonly toX: number;
  readonly toY: number;
}

/**
 * Where an agent comes out, if the step has brought it within `reach` of a docked portal that it can use. One that
 * was that near already has just come through, and must step off first.
 */
export function exitAfter(
  graph: Graph,
  agentProfile: AgentProfile,
  step: Step,
  reach: number,
): { x: number; y: number; grid: number } | undefined {
  const grid = graph.grids[step.grid];
  if (!grid) return undefined;
  const [fromX, fromY] = [localX(grid, step.fromX, step.fromY), localY(grid, step.fromX, step.fromY)];
  const [toX, toY] = [localX(grid, step.toX, step.toY), localY(grid, step.toX, step.toY)];
  for (const { ends, docked } of graph.portals) {
    for (let side = 0; docked && side < 2; side++) {
      const [entry, exit] = [ends[side], ends[1 - side]];
      if (entry.grid !== step.grid || length(entry.x - toX, entry.y - toY) > reach) continue;
      if (length(entry.x - fromX, entry.y - fromY) <= reach) continue;
      if (!mouthOf(graph, agentProfile, entry) || !mouthOf(graph, agentProfile, exit)) continue;
      const far = graph.grids[exit.grid] as Grid;
      return { x: worldX(far, exit.x, exit.y), y: worldY(far, exit.x, exit.y), grid: exit.grid };
    }
  }
  return undefined;
}
