import type { Reply } from "@populace/client";
import { useEffect, useState } from "preact/hooks";
import { client, epoch, link, mirrorRevision, query } from "./session.js";

/** Calls `run` now, and again `everyMs` after each call ends, while the page is visible. Returns a function to stop. */
export function poll(everyMs: number, run: (stopped: AbortSignal) => Promise<unknown>): () => void {
  const stopping = new AbortController();
  async function loop(): Promise<void> {
    while (!stopping.signal.aborted) {
      if (!document.hidden) await run(stopping.signal);
      await new Promise((wake) => setTimeout(wake, everyMs));
    }
  }
  void loop();
  return () => stopping.abort();
}

/**
 * The latest result of `load`, which is called again when the world has changed, but no more often than `everyMs`.
 * A change of `key` starts afresh, and an undefined one loads nothing.
 */
export function useLive<T>(key: unknown, everyMs: number, load: (previous?: T) => Promise<T>): T | undefined {
  const [latest, setLatest] = useState<{ key: unknown; value: T }>();
  const isConnected = link.value.state === "connected";
  useEffect(() => {
    if (key === undefined || !isConnected) return undefined;
    let [loadedAt, value]: [number, T?] = [-1];
    return poll(everyMs, async (stopped) => {
      if (loadedAt === mirrorRevision.peek()) return;
      loadedAt = mirrorRevision.peek();
      value = await load(value);
      if (!stopped.aborted) setLatest({ key, value });
    });
  }, [key, everyMs, isConnected]);
  return latest?.key === key ? latest?.value : undefined;
}

/** The reply to a console line, kept up to date. */
export function useQuery(line: string | undefined, everyMs = 250): Reply | undefined {
  return useLive(line, everyMs, () => query(line ?? ""));
}

/** The data of a command whose reply changes only with the content, such as `help`. */
export function useContentQuery<Data>(line: string): Partial<Data> {
  const [data, setData] = useState<Partial<Data>>({});
  useEffect(() => {
    const load = (): void => void query(line).then((reply) => reply.ok && setData(reply.data as Data));
    load();
    return client.value?.on("event", ({ type }) => type === "reloaded" && load());
  }, [epoch.value]);
  return data;
}

/** Redraws a component at this interval, for values that change too fast to be signals. */
export function useInterval(everyMs: number): void {
  const [, setCount] = useState(0);
  useEffect(() => poll(everyMs, async () => setCount((count) => count + 1)), [everyMs]);
}
