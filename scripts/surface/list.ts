import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { openEmptyWorld } from "@populace/toolkit";
import { exportLines } from "./exports.ts";
import { programLines } from "./program.ts";
import { servedLines } from "./served.ts";
import { wireLines } from "./wire.ts";
import { yamlLines } from "./yaml.ts";

export const SURFACE_FILE = new URL("../../docs/surface.txt", import.meta.url);

const OPENING = `# All that users can rely on, one fact a line. \`npm run docs\` adds what is new, and never takes a line away.
# After a path, ":" gives one thing that it may be, and "=" its default. "?" marks what may be left out, "[]" the items
# of a list, and "*" any key. "(1)" is a function's first parameter, and "()" its result.
`;

const sorted = (lines: Iterable<string>): string[] => [...new Set(lines)].sort();

/** From the definitions, and the built declarations. */
export async function currentSurface(): Promise<string[]> {
  const { simulation } = await openEmptyWorld({ workers: 0, capacity: 16 });
  try {
    simulation.update({ grids: [{ id: "floor", tiles: "." }] });
    const served = await servedLines(simulation);
    return sorted([...exportLines(), ...programLines(), ...served, ...wireLines(), ...yamlLines(simulation)]);
  } finally {
    simulation.close();
  }
}

export function listedSurface(file: URL | string): string[] {
  const text = existsSync(file) ? readFileSync(file, "utf8") : "";
  return text.split(/\r?\n/).filter((line) => line !== "" && !line.startsWith("#"));
}

/** The listed lines that are true no more. A command that has gained optional parameters has lost nothing. */
export function lostFrom(listed: readonly string[], current: readonly string[]): string[] {
  const kept = new Set(current);
  return listed.filter((line) => !kept.has(line) && !current.some((now) => now.startsWith(`${line} [`)));
}

/** Adds what is new. Lost lines stay in the file, so that only a hand can take them out, and are returned. */
export function updateSurface(file: URL | string, current: readonly string[]): string[] {
  const lost = lostFrom(listedSurface(file), current);
  writeFileSync(file, `${OPENING}${sorted([...current, ...lost]).join("\n")}\n`);
  return lost;
}
