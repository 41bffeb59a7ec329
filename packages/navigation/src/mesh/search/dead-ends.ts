import { WALL } from "../polygon-table.js";
import type { AgentMesh } from "./agent-mesh.js";

/**
 * Fills in `deadEnds`, by taking away each polygon that has only one neighbour left until there is none. A search need enter
 * such a branch only if its goal is there. A polygon from which a link leads is no dead end.
 */
export function markDeadEnds({ floors, table, firstLink, deadEnds }: AgentMesh): void {
  const { firstPiece, endPiece, firstEdge, endEdge, neighbours } = table;
  deadEnds.fill(0);
  for (let floor = 0; floor < floors.count; floor++) {
    for (let first = firstPiece[floor]; first < endPiece[floor]; first++) {
      for (let polygon = first; polygon !== WALL && deadEnds[polygon] === 0 && firstLink[polygon] === 0; ) {
        let only = WALL;
        let edge = firstEdge[polygon];
        for (; edge < endEdge[polygon]; edge++) {
          const next = neighbours[edge];
          if (next === WALL || next === only || deadEnds[next] !== 0) continue;
          if (only !== WALL) break;
          only = next;
        }
        if (edge < endEdge[polygon]) break;
        deadEnds[polygon] = only + 1;
        polygon = only;
      }
    }
  }
}
