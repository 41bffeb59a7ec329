import type { WorldEvent } from "@populace/client";
import { useLive } from "../shell/polling.js";
import { epoch, query } from "../shell/session.js";

const EVERY_MS = 250;
const MAX_EVENTS = 4000;
const NONE: readonly WorldEvent[] = [];

interface Decisions {
  readonly events: readonly WorldEvent[];
  /** The server's revision of the list, and the page's epoch. If either changes, the events must be fetched anew. */
  readonly revision?: unknown;
  readonly epoch?: number;
}

async function catchUp(id: number | undefined, known: Decisions = { events: NONE }): Promise<Decisions> {
  const now = epoch.peek();
  const since = known.epoch === now ? (known.events.at(-1)?.tick ?? 0) : 0;
  const { ok, data } = await query(`decisions #${id} ${since}`);
  if (!ok) return known;
  if (since > 0 && data.revision !== known.revision) return catchUp(id, { events: known.events });
  const events = [...known.events.filter(({ tick }) => tick < since), ...(data.events as WorldEvent[])];
  return { events: events.slice(-MAX_EVENTS), revision: data.revision, epoch: now };
}

/** An entity's decisions. After the first reply, only new ones are asked for. */
export function useDecisions(id: number | undefined): readonly WorldEvent[] {
  return useLive<Decisions>(id, EVERY_MS, (known) => catchUp(id, known))?.events ?? NONE;
}
