import type { GridDefinition, Literal, PortalDefinition, WorldDefinition } from "@populace/content";
import { DEGREE, type Point, type PointTuple } from "@populace/core";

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
  readonly portals: readonly PortalDefinition[];
  readonly spawn: readonly Spawn[];
  /** In order of time. */
  readonly script: readonly Line[];
}

/** A point to the centimetre, so that it reads back from a file as it was. */
export function coordinatesOf({ x, y }: Point): [number, number] {
  return [Number(x.toFixed(2)), Number(y.toFixed(2))];
}

/** The trial as a world. All else is as in the world that is being probed. */
export function definitionOf({ seed, grids, portals, spawn, script }: Trial, world: WorldDefinition): WorldDefinition {
  const at = { file: world.file, line: 1, column: 1 };
  return {
    ...world,
    seed,
    grids,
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
