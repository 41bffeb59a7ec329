import { CommandError, type Controls, type GameValues, Hosted, only, UsageError } from "@populace/core";
import { planOnce } from "@populace/htn";
import { type CreateOptions, createSimulation } from "./create.js";
import { type Simulation, workingsOf } from "./simulation.js";

const ROOM_TILES = 41;

export type Pathfinder = Pick<Simulation, "findPath"> &
  Pick<Controls, "setGrid" | "removeGrid" | "setTile" | "setDoor" | "setPortal">;

/** The pathfinder alone, on rows of tile characters or on a world's map. */
export function createPathfinder(
  options: Pick<CreateOptions, "world" | "files" | "prototypes" | "space"> & {
    readonly tiles?: string | readonly string[];
  } = {},
): Pathfinder {
  const { tiles, ...rest } = only(options, "tiles world files prototypes space", "createPathfinder");
  const simulation = createSimulation(
    tiles === undefined ? rest : { ...rest, world: { grids: [{ id: "map", tiles: [tiles].flat().join("\n") }] } },
  );
  return {
    findPath: (...args) => simulation.findPath(...args),
    setGrid: (...args) => simulation.setGrid(...args),
    removeGrid: (...args) => simulation.removeGrid(...args),
    setTile: (...args) => simulation.setTile(...args),
    setDoor: (...args) => simulation.setDoor(...args),
    setPortal: (...args) => simulation.setPortal(...args),
  };
}

export interface Plan {
  /** The operators in order, each with the fields that were written for it. Null if there is no plan. */
  readonly tasks: readonly { readonly operator: string; readonly fields: Readonly<Record<string, unknown>> }[] | null;
  /** The branch taken in each compound. */
  readonly traversal: readonly number[] | null;
  /** Each branch tried, and why it failed. */
  readonly explanation: string;
}

export interface Planner {
  /** Plans a compound for a lone NPC with this blackboard, in an empty room, and runs nothing. */
  plan(root: string, blackboard?: GameValues): Plan;
}

/** The HTN planner alone. */
export function createPlanner(
  options: Pick<CreateOptions, "prototypes" | "definitions" | "seed" | "onProblem"> = {},
): Planner {
  const simulation = createSimulation({
    ...only(options, "prototypes definitions seed onProblem", "createPlanner"),
    world: { grids: [{ tiles: `${".".repeat(ROOM_TILES)}\n`.repeat(ROOM_TILES) }] },
  });
  const { world } = workingsOf(simulation).engine;
  return {
    plan(root, blackboard) {
      const id = simulation.spawn("Walker", { x: ROOM_TILES / 2, y: ROOM_TILES / 2 }, { blackboard });
      try {
        const { plan, traversal, explanation } = planOnce(world, world.use(Hosted).need(id), root);
        return { tasks: plan, traversal, explanation: explanation.text };
      } catch (error) {
        throw error instanceof CommandError ? new UsageError(error.message) : error;
      } finally {
        simulation.remove(id);
      }
    },
  };
}
