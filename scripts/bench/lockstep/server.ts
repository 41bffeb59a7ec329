import { serve } from "@populace/server";
import { openEmptyWorld } from "@populace/toolkit";

export interface Sidecar {
  url(): string;
  /** How long each tick took, since the last call. */
  tickMs(): number[];
}

/** A server as `populace serve --sidecar` sets it up, with a stopwatch round its tick. */
export async function enter({ workers }: { workers: number }): Promise<Sidecar> {
  const { simulation } = await openEmptyWorld({ workers });
  const server = await serve(simulation, { port: 0, sidecar: true, rewindMemory: 0 });
  const times: number[] = [];
  const step = simulation.step.bind(simulation);
  simulation.step = () => {
    const start = performance.now();
    step();
    times.push(performance.now() - start);
  };
  return { url: () => server.url, tickMs: () => times.splice(0) };
}
