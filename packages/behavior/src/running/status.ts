/** What `update` returns. */
export type Status = "running" | "done" | "failed";

/** What `plan` returns: whether the operator can be done, or that it is waiting for `npc.findPath`. */
export type Verdict = boolean | "waiting";

/** `interrupted` is everything from outside the plan: death, an order, a held condition, the brain's removal. */
export type StopReason = "finished" | "failed" | "betterPlan" | "interrupted";
