import { CommandError } from "../definitions/command.js";
import { UsageError } from "../text/usage-error.js";
import type { Space } from "./game-space.js";

/** Does work for a game's call, to which a refusal is a `UsageError`. */
export function asUsage<T>(space: Space, work: () => T): T {
  try {
    return work();
  } catch (error) {
    throw error instanceof CommandError ? new UsageError(space.withUnitsNote(error.message)) : error;
  }
}
