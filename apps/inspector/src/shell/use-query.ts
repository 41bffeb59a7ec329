import type { Reply } from "@populace/client";
import { useEffect, useState } from "preact/hooks";
import { ask, link, pulse } from "./session.js";

/** The reply to a line, which is asked again when the world has changed, but no more often than `everyMs`. */
export function useQuery(line: string | undefined, everyMs = 250): Reply | undefined {
  const [answer, setAnswer] = useState<{ line: string; reply: Reply }>();
  const isConnected = link.value.state === "connected";
  useEffect(() => {
    let timer: ReturnType<typeof setTimeout>;
    let isOver = false;
    let askedAt = -1;
    async function poll(): Promise<void> {
      if (line !== undefined && askedAt !== pulse.peek() && !document.hidden) {
        askedAt = pulse.peek();
        const reply = await ask(line);
        if (!isOver) setAnswer({ line, reply });
      }
      if (!isOver) timer = setTimeout(poll, everyMs);
    }
    if (isConnected) void poll();
    return () => {
      isOver = true;
      clearTimeout(timer);
    };
  }, [line, everyMs, isConnected]);
  return answer?.line === line ? answer?.reply : undefined;
}
