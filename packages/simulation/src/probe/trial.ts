import type { GridDefinition, Literal, MeshDefinition, PortalDefinition, WorldDefinition } from "@populace/content";
import { DEGREE, Overlaps, type Point3, type PointTuple, tupleOf, type World } from "@populace/core";

/** An entry of a world's `spawn` list, as the file writes it. */
export interface Spawn {
  readonly proto: string;
  readonly name?: string;
  readonly at: PointTuple;
  /** Degrees. */
  readonly facing?: number;
  readonly speed?: number;
  readonly radius?: number;
  readonly blackboard?: Readonly<Record<string, Literal>>;
}

export interface Line {
  readonly time: number;
  readonly run: string;
  /** It prepares a player, and must stay in the script for as long as that player is in the world. */
  readonly isSetUp?: boolean;
}

/** One run of a world. It holds all that a scenario file needs to repeat the run. */
export interface Trial {
  readonly seed: number;
  readonly seconds: number;
  readonly grids: readonly GridDefinition[];
  readonly meshes: readonly MeshDefinition[];
  readonly portals: readonly PortalDefinition[];
  readonly spawn: readonly Spawn[];
  /** In order of time. */
  readonly script: readonly Line[];
}

/** A point to the centimetre, so that it reads back from a file as it was. */
export function coordinatesOf(point: Point3, world: World): PointTuple {
  const [x, y, z] = world.use(Overlaps).tupleOf(point);
  const round = (metres: number): number => Number(metres.toFixed(2));
  return tupleOf(round(x), round(y), z === undefined ? z : round(z) + 0);
}

/** The trial as a world. All else is as in the world that is being probed. */
export function definitionOf(
  { seed, grids, meshes, portals, spawn, script }: Trial,
  world: WorldDefinition,
): WorldDefinition {
  const at = { file: world.file, line: 1, column: 1 };
  return {
    ...world,
    seed,
    grids,
    meshes,
    portals,
    scenario: undefined,
    script: script.map(({ time, run }) => ({ time, run, at })),
    spawn: spawn.map(({ at: position, facing, blackboard = {}, ...same }) => ({
      ...same,
      position,
      count: 1,
      facing: facing === undefined ? undefined : facing * DEGREE,
      blackboard: Object.entries(blackboard).map(([key, value]) => ({ key, value, at })),
      at,
      protoAt: at,
    })),
  };
}
