import {
  type Definition,
  define,
  type GameControls,
  PHASES,
  type Phase,
  refusePromise,
  SpatialIndex,
  type System,
  UsageError,
} from "@populace/core";
import { ControlsInRun } from "./controls.js";
import { Game } from "./game.js";

export interface GameSystemDefinition {
  /** For `stats`, and for errors. */
  readonly name: string;
  readonly summary?: string;
  /** It runs at the end of this phase of the tick: by default `rules`, the last. */
  readonly phase?: Phase;
  update(simulation: GameControls): void;
}

export type GameSystem = Definition & GameSystemDefinition & { readonly phase: Phase };

/** In these phases every body is where the spatial index has it, and steering relies on that. */
const BEFORE_MOVEMENT: readonly Phase[] = ["senses", "brains", "steering"];

/** Declares code of a game's own that runs once a tick. */
export function defineGameSystem(given: GameSystemDefinition): Definition {
  return define<GameSystem>("system", given, { required: "update", others: "phase" }, () => {
    const { phase = "rules" } = given;
    if (!PHASES.includes(phase))
      throw new UsageError(`the phase of the system ${given.name} is one of ${PHASES.join(", ")}`);
    return { ...given, family: "system", phase };
  });
}

export function systemOf(given: GameSystem): System<{ game: typeof Game }, { index: typeof SpatialIndex }> {
  const { name, phase } = given;
  const keepsIndex = BEFORE_MOVEMENT.includes(phase);
  return {
    name,
    phase,
    reads: { game: Game },
    writes: { index: SpatialIndex },
    update({ game, index }, world) {
      if (!keepsIndex) index.invalidate();
      // No loop of ours is under way, so the world can be changed as it is between ticks.
      world.isTicking = false;
      try {
        refusePromise(given.update(new ControlsInRun(world)), "update");
      } catch (error) {
        game.report(`the system ${name}`, error);
      }
      world.isTicking = true;
      if (keepsIndex && index.isOutOfDate) index.rebuild();
    },
  };
}
