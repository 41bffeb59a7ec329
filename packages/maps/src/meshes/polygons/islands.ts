import type { MeshData } from "@populace/core";
import { Sets } from "./sets.js";

/** The polygons of each part of a mesh from which no other can be reached on foot. */
export function islandsOf({ firstCorner, neighbours }: Pick<MeshData, "firstCorner" | "neighbours">): number[][] {
  const count = firstCorner.length - 1;
  const sets = new Sets(count);
  for (let polygon = 0; polygon < count; polygon++) {
    for (let corner = firstCorner[polygon]; corner < firstCorner[polygon + 1]; corner++)
      if (neighbours[corner] >= 0) sets.join(polygon, neighbours[corner]);
  }
  const islands: number[][] = [];
  for (let polygon = 0; polygon < count; polygon++) {
    islands[sets.find(polygon)] ??= [];
    islands[sets.find(polygon)].push(polygon);
  }
  return islands.filter(Boolean);
}
