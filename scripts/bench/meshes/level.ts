// What both contestants, and the judge of their crowds, know of a level.
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { MeshData } from "@populace/core";
import { Meshes } from "@populace/navigation";
import { curbHeapGrowth, openWorld, type Simulation } from "@populace/toolkit";
import { init, type NavMesh } from "recast-navigation";
import { generateSoloNavMesh } from "recast-navigation/generators";
import { TICK_RATE } from "../harness/generated-world.js";
import { demand } from "../harness/wrong-answer.js";

export type Point = readonly [x: number, y: number, z: number];
export type Trip = readonly [from: Point, to: Point];
export type Triangles = Pick<MeshData, "levelVertices" | "levelTriangles">;

export const RADIUS_METRES = 0.35;
export const METRES_PER_SECOND = 3;

/** Recast's usual cells, of half the radius, for our default body. */
const RECAST_CONFIG = {
  cs: 0.175,
  ch: 0.1,
  walkableSlopeAngle: 45,
  walkableRadius: 2,
  walkableHeight: 18,
  walkableClimb: 4,
  maxEdgeLen: 69,
  maxSimplificationError: 1.3,
  minRegionArea: 8,
  mergeRegionArea: 20,
};

/** Opens a world of one mesh, as a user would. With `obj`, that text is the file, and is baked already. */
export async function openLevel(
  source: { file: string } | { obj: string },
  spawn: readonly object[] = [],
): Promise<Simulation> {
  curbHeapGrowth();
  const folder = mkdtempSync(join(tmpdir(), "populace-bench-"));
  try {
    if ("obj" in source) writeFileSync(join(folder, "level.obj"), source.obj);
    const mesh = "obj" in source ? { file: "level.obj", baked: true } : source;
    writeFileSync(join(folder, "world.yml"), JSON.stringify({ tickRate: TICK_RATE, meshes: [mesh], spawn }));
    return (await openWorld(join(folder, "world.yml"), { workers: 0 })).simulation;
  } finally {
    rmSync(folder, { recursive: true });
  }
}

export function trianglesOf({ world }: Simulation): Triangles {
  const { levelVertices, levelTriangles } = world.use(Meshes).all()[0].data;
  return { levelVertices, levelTriangles };
}

/** Recast's own mesh, which has Y up. Swapping two axes mirrors the level, so the triangles are turned over. */
export async function bakeForRecast({ levelVertices, levelTriangles }: Triangles): Promise<NavMesh> {
  await init();
  const swapped = (at: number): number => at + [0, 1, -1][at % 3];
  const positions = levelVertices.map((_, at) => levelVertices[swapped(at)]);
  const { navMesh } = generateSoloNavMesh(
    positions,
    levelTriangles.map((_, at) => levelTriangles[swapped(at)]),
    RECAST_CONFIG,
  );
  demand(navMesh !== undefined, "Recast could not bake the level");
  return navMesh;
}

export const toRecast = ([x, y, z]: Point) => ({ x, y: z, z: y });
export const fromRecast = ({ x, y, z }: { x: number; y: number; z: number }): Point => [x, z, y];

export function distance(a: Point, b: Point): number {
  return Math.hypot(a[0] - b[0], a[1] - b[1], a[2] - b[2]);
}

export function lengthOf(points: readonly Point[]): number {
  return points.reduce((sum, point, at) => sum + (at > 0 ? distance(points[at - 1], point) : 0), 0);
}
