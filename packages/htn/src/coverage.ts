import type { CoveragePoint } from "@populace/content";
import type { World } from "@populace/core";

export function coverBranches(_world: World): () => CoveragePoint[] {
  return () => [];
}
