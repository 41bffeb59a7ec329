import { flags } from "@populace/content";
import { Life } from "@populace/core";
import { z } from "zod";

type ShutdownState = "TaskFinished" | "PlanFinished";

/** When an operator cleans up. With `PlanFinished`, it runs in the background. */
export function shutdownState(fallback: ShutdownState): z.ZodType<readonly ShutdownState[]> {
  return flags<ShutdownState>(["TaskFinished", "PlanFinished"], [fallback]).describe(
    "With `PlanFinished` alone, it runs in the background.",
  );
}

export function outlastsTask(fields: { readonly shutdownState: readonly ShutdownState[] }): boolean {
  return fields.shutdownState.includes("PlanFinished") && !fields.shutdownState.includes("TaskFinished");
}

export function lifeState(fallback: keyof typeof Life): z.ZodType<Life> {
  return z
    .enum(["Invalid", "Alive", "Critical", "Dead"])
    .default(fallback)
    .transform((name) => Life[name]);
}

/** Space Station 14's name, though it is a flag and no key. */
export function opaqueKey(fallback: boolean): z.ZodType<boolean> {
  return z
    .boolean()
    .default(fallback)
    .describe("True if only what is opaque blocks its sight. If false, so does glass, and all else that stops a shot.");
}

/** A list of `- type: Name`. Only the names count. */
export const componentList: z.ZodType<string[]> = z
  .array(z.looseObject({ type: z.string() }))
  .transform((components) => components.map(({ type }) => type));
