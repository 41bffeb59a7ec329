import { only, type Simulation, UsageError, workingsOf } from "@populace/embedding";

const SERVED = "this simulation is being served already: close that server first";

export interface ServeOptions {
  /** 7777 by default; 0 takes a free one. */
  readonly port?: number;
  /** Loopback by default. Any other needs a token. */
  readonly host?: string;
  readonly token?: string;
}

export interface DebugServer {
  /** `ws://HOST:PORT` */
  readonly url: string;
  close(): Promise<void>;
}

/** Lets the console and other clients watch and command a simulation. The game goes on stepping it, unless a client pauses it. */
export async function serve(simulation: Simulation, options: ServeOptions = {}): Promise<DebugServer> {
  const { port, host, token } = only(options, "port host token", "serve");
  const workings = workingsOf(simulation);
  const { serve: listen } = await import("@populace/server");
  if (workings.advance) throw new UsageError(SERVED);
  // A rewind would run the game's operators again, and could not take the game back with it.
  const server = await listen(workings.engine, { port, host, token, driven: true, rewindMegabytes: 0 });
  if (workings.advance) {
    await server.close();
    throw new UsageError(SERVED);
  }
  workings.advance = server.advance;
  return {
    url: server.url,
    close() {
      if (workings.advance === server.advance) workings.advance = undefined;
      return server.close();
    },
  };
}
