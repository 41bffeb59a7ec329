import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Feature } from "@populace/content";
import { ContentError, curbHeapGrowth, openWorld, type Simulation } from "@populace/toolkit";
import type { FloorPlan } from "./floor-plan.js";

export const TICK_RATE = 30;

export interface WorldRecipe {
  readonly plan: FloorPlan;
  /** The entries of a world file's `spawn`. */
  readonly spawn?: readonly object[];
  /** The text of a prototype file. */
  readonly prototypes?: string;
  readonly features?: readonly Feature[];
  readonly workers: number;
}

/** Writes a world's files and opens them as a user would. A warning means a mistake in the benchmark, so it throws. */
export async function openGenerated({
  plan,
  spawn = [],
  prototypes = "[]",
  features,
  workers,
}: WorldRecipe): Promise<Simulation> {
  // As `serve` does.
  curbHeapGrowth();
  const folder = mkdtempSync(join(tmpdir(), "populace-bench-"));
  const lines = [
    "seed: 1",
    `tickRate: ${TICK_RATE}`,
    "prototypes: [./prototypes.yml]",
    `spawn: ${JSON.stringify(spawn)}`,
    "grids:",
    "  - id: field",
    "    tiles: |",
    ...plan.rows.map((row) => `      ${row}`),
  ];
  try {
    writeFileSync(join(folder, "prototypes.yml"), prototypes);
    writeFileSync(join(folder, "world.yml"), `${lines.join("\n")}\n`);
    const { simulation, warnings } = await openWorld(join(folder, "world.yml"), { workers, features });
    if (warnings.length > 0) throw new ContentError(warnings);
    return simulation;
  } finally {
    rmSync(folder, { recursive: true });
  }
}
