import { CommandError, type CommandResult } from "@populace/core";

export interface Reply {
  readonly ok: boolean;
  readonly text: string;
  readonly data: Readonly<Record<string, unknown>>;
  /** For work that a server spreads over several ticks: the final reply, which replaces this one. It never rejects. */
  readonly later?: Promise<Reply>;
}

export function replyOf({ text, data = {}, later }: CommandResult): Reply {
  return { ok: true, text, data, ...(later && { later: later.then(replyOf, refusalOf) }) };
}

export function refusalOf(error: unknown): Reply {
  if (error instanceof CommandError) return { ok: false, text: error.message, data: error.data };
  return { ok: false, text: `the command threw: ${String(error)}`, data: {} };
}
