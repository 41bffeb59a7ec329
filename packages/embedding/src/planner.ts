import { CommandError, type GameValues, Hosted, only, UsageError } from "@populace/core";
import { planOnce } from "@populace/htn";
import { type CreateOptions, createSimulation } from "./create.js";
import { workingsOf } from "./simulation.js";

const ROOM_TILES = 41;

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
