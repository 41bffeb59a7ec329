import type { WorldEvent } from "@populace/client";
import { useEffect, useState } from "preact/hooks";
import { ask, epoch, link, pulse } from "../shell/session.js";

const EVERY_MS = 250;
const MOST_EVENTS = 4000;
const NONE: readonly WorldEvent[] = [];

/** An entity's decisions. After the first answer, only what is new is asked for. */
export function useDecisions(id: number | undefined): readonly WorldEvent[] {
  const [known, setKnown] = useState({ id, events: NONE });
  const isConnected = link.value.state === "connected";
  useEffect(() => {
    let events = NONE;
    let held: { revision: unknown; epoch: number } | undefined;
    let askedAt = -1;
    let isOver = false;
    async function catchUp(): Promise<void> {
      askedAt = pulse.peek();
      const asked = epoch.peek();
      const since = held?.epoch === asked ? (events.at(-1)?.tick ?? 0) : 0;
      const { ok, data } = await ask(`decisions #${id} ${since}`);
      if (!ok || isOver) return;
      if (since > 0 && data.revision !== held?.revision) {
        held = undefined;
        return catchUp();
      }
      held = { revision: data.revision, epoch: asked };
      events = [...events.filter(({ tick }) => tick < since), ...(data.events as WorldEvent[])].slice(-MOST_EVENTS);
      setKnown({ id, events });
    }
    async function poll(): Promise<void> {
      if (!isOver && askedAt !== pulse.peek() && !document.hidden) await catchUp();
      if (!isOver) setTimeout(poll, EVERY_MS);
    }
    if (id !== undefined && isConnected) void poll();
    return () => {
      isOver = true;
    };
  }, [id, isConnected]);
  return known.id === id ? known.events : NONE;
}
