import { Blackboards, fromLiteral, mismatch, parseLiteral } from "@populace/behavior";
import type { GridDefinition, PathScenario, WorldDefinition } from "@populace/content";
import { DEFAULT_RADIUS } from "@populace/core";
import { Domain, type PlanReport, planOnce } from "@populace/htn";
import { Collider, type Grid, Navigation, PathFlag, PathQueue, Terrain, waypointsOf } from "@populace/navigation";
import type { Simulation } from "./simulation.js";
import { Spawner } from "./spawner.js";

const ROOM_TILES = 41;
const HOST_CAPACITY = 16_384;

export interface PathAnswer {
  found: boolean;
  length: number | null;
  points: [number, number][];
}

/** A world that has one grid and nothing else. */
export function worldOf(grid: GridDefinition): WorldDefinition {
  return {
    file: grid.at.file,
    seed: 0,
    tickRate: 30,
    prototypes: [],
    grids: [grid],
    gridsMissing: false,
    portals: [],
    spawn: [],
    script: [],
  };
}

/** A world with no map, for a host to fill. */
export function emptyWorld(capacity = HOST_CAPACITY): WorldDefinition {
  return { ...emptyRoom(), file: "world", grids: [], capacity };
}

export function emptyRoom(): WorldDefinition {
  return worldOf({
    id: "room",
    at: { file: "room", line: 1, column: 1 },
    width: ROOM_TILES,
    height: ROOM_TILES,
    tiles: new Uint8Array(ROOM_TILES * ROOM_TILES),
    palette: ["."],
    origin: [0, 0],
    rotation: 0,
    legend: new Map(),
  });
}

/** Plans a compound for a lone NPC in the middle of `emptyRoom`, with values as they would be typed at a console. */
export function planAlone(
  { world }: Simulation,
  root: string,
  values: readonly (readonly [string, string])[],
): PlanReport {
  const spawner = world.use(Spawner);
  const blackboards = world.use(Blackboards);
  const entity = spawner.spawn(spawner.prototype("Walker"), ROOM_TILES / 2, ROOM_TILES / 2);
  blackboards.add(entity);
  blackboards.legacy[entity] = world.use(Domain).get(root)?.legacy ? 1 : 0;
  for (const [name, text] of values) {
    const key = blackboards.keys.slot(name);
    // Any value will do for any key: often it is set only so that it exists.
    blackboards.write(entity, key, fromLiteral(parseLiteral(text), blackboards.keys.kind(key)));
  }
  const report = planOnce(world, entity, root);
  const { keys } = blackboards;
  const misfit = values
    .map(([name, text]) => mismatch(name, keys.kind(keys.slot(name)), parseLiteral(text)))
    .find(Boolean);
  return report.plan || misfit === undefined ? report : { problem: misfit, ...report };
}

/** Answers from tile centre to tile centre, through the same queue, search and smoothing as a `Walker`'s. */
export function answerPaths(
  { world }: Simulation,
  scenarios: readonly Pick<PathScenario, "start" | "goal">[],
): PathAnswer[] {
  const queue = world.use(PathQueue);
  const grid = world.use(Terrain).grids[0] as Grid;
  const traveller = world.use(Navigation).traveller(DEFAULT_RADIUS, PathFlag.Interact);
  const tickets = scenarios.map(({ start, goal }) =>
    queue.submit({
      kind: "goal",
      traveller,
      radius: DEFAULT_RADIUS,
      grid: 0,
      fromX: start[0] + 0.5,
      fromY: start[1] + 0.5,
      toX: goal[0] + 0.5,
      toY: goal[1] + 0.5,
      range: 0,
      partial: false,
      roll: 0,
    }),
  );
  while (queue.depth > 0) queue.dispatch();
  return tickets.map(({ result, query }) => {
    // A body is helped out of a wall that it starts in, but a query from there has no answer.
    const found = result?.status === "found" && world.use(Collider).fits(grid, query.fromX, query.fromY, query.radius);
    return found
      ? { found, length: result.path.length, points: waypointsOf(result.path) }
      : { found, length: null, points: [] };
  });
}
