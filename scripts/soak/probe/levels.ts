import { copyFileSync, mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { openEmptyWorld } from "@populace/toolkit";
import { generateLevel, LEGEND } from "./level-generator.js";

const CAST = fileURLToPath(new URL("cast.yml", import.meta.url));

/** Writes a generated level into the folder as a world with no one in it, and gives its path. */
export function writeLevel(folder: string, seed: number): string {
  const rows = generateLevel(seed).map((row) => `      ${row}`);
  const lines = [`seed: ${seed}`, "prototypes: [cast.yml]", "grids:", `  - legend: ${LEGEND}`, "    tiles: |", ...rows];
  const path = join(folder, `level-${seed}.yml`);
  mkdirSync(folder, { recursive: true });
  copyFileSync(CAST, join(folder, "cast.yml"));
  writeFileSync(path, `${lines.join("\n")}\n`);
  return path;
}

/** The built-in NPCs that belong to a faction: all the fighters, and those that follow a player. */
export async function builtInNpcs(): Promise<string[]> {
  const { simulation } = await openEmptyWorld({ workers: 0 });
  const { content } = simulation;
  simulation.close();
  return content.brainIds().filter((id) => {
    const prototype = content.entity(id);
    return prototype && !prototype.abstract && prototype.componentNames.has("NpcFactionMember");
  });
}
