import { useEffect, useState } from "preact/hooks";

/** Has a component drawn again this often, for what changes too fast to be a signal. */
export function useBeat(everyMs: number): void {
  const [, setBeat] = useState(0);
  useEffect(() => {
    const timer = setInterval(() => setBeat((beat) => beat + 1), everyMs);
    return () => clearInterval(timer);
  }, [everyMs]);
}
