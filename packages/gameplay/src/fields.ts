import { z } from "zod";

const SECONDS_IN: Readonly<Record<string, number>> = { ms: 0.001, s: 1, m: 60, h: 3600 };
const WITH_UNIT = /^(\d+\.?\d*|\.\d+) ?(ms|s|m|h)$/;

/** A number of seconds, or a time with its unit, such as `2s` or `1.5m`, which is how Space Station 14 may write one. */
export const seconds: z.ZodType<number> = z.union([
  z.number().min(0),
  z
    .string()
    .regex(WITH_UNIT)
    .transform((text) => Number.parseFloat(text) * SECONDS_IN[text.replace(WITH_UNIT, "$2")]),
]);

export const secondsUpToADay = z.number().min(0).max(86_400);
/** How far a sound, a blast or a throw carries. */
export const metres = z.number().min(0).max(500);
export const lockName = z.string().min(1);
/** Limited so that the sum over a full world is still exact. */
export const coins = z.number().min(0).max(1e9);
