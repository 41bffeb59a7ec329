import type { Diagnostics, Literal, Location } from "@populace/content";
import { CommandError, type World } from "@populace/core";
import { Surfaces } from "@populace/navigation";

/**
 * Reports the points among blackboard values that mean no one floor of this world. With `isShared` they are a prototype's, so
 * one whose height has no floor only warns: it may be meant for another world.
 */
export function checkPoints(
  world: World,
  entries: readonly { readonly value: Literal; readonly at: Location }[],
  diagnostics: Diagnostics,
  isShared: boolean,
): void {
  for (const { value, at } of entries) {
    try {
      if (typeof value === "object") world.use(Surfaces).locate(...value);
    } catch (error) {
      if (!(error instanceof CommandError)) throw error;
      if (isShared && (value as readonly number[]).length > 2) diagnostics.warn(at, error.message);
      else diagnostics.error(at, error.message);
    }
  }
}
