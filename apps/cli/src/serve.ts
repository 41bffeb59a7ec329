import { type OpenOptions, openWorld } from "@populace/populace";
import { DEFAULT_HOST, DEFAULT_PORT, serve } from "@populace/server";
import { counted, Exit, print, printDiagnostics, printNotice } from "./output.js";
import { watchContent } from "./watch.js";

interface ServeOptions extends OpenOptions {
  readonly port: number;
  readonly host: string;
  readonly token?: string;
  readonly allowOrigin?: readonly string[];
  readonly paused?: boolean;
  readonly watch?: boolean;
}

export async function serveCommand(file: string | undefined, options: ServeOptions): Promise<Exit> {
  const { host, port, token, paused, allowOrigin: origins, seed, workers, prototypes } = options;
  const { simulation, warnings } = await openWorld(file, { seed, workers, prototypes });
  try {
    printDiagnostics(warnings);
    simulation.onProblem((problem) => printDiagnostics([problem]));
    const server = await serve(simulation, { host, port, token, origins, paused, onNotice: printNotice });
    const stopped = stopSignal();
    const stopWatching = options.watch ? await watchContent(simulation) : undefined;
    const { population, tickRate } = simulation.world;
    await print(
      [
        `Serving ${file ?? "the demo"} on ${server.url} (${counted(population, "entity", "entities")}, ${tickRate} ticks a second)`,
        `Watch and command it from another terminal:  ${consoleInvocation(server.url, token)}`,
        "Ctrl-C stops it.",
      ].join("\n"),
    );
    await stopped;
    await stopWatching?.();
    await server.close();
    printNotice(`Stopped at tick ${simulation.world.tick}.`);
    return Exit.Done;
  } finally {
    simulation.close();
  }
}

/** The listeners stay, because npm repeats the signal that the terminal has already sent. */
function stopSignal(): Promise<unknown> {
  return new Promise((resolve) => process.on("SIGINT", resolve).on("SIGTERM", resolve));
}

/** Spelt the way that this program was itself started. */
function consoleInvocation(url: string, token: string | undefined): string {
  const { npm_lifecycle_script: script = "", npm_command: npmCommand } = process.env;
  const viaNpx = npmCommand === "exec" ? "npx populace" : "populace";
  const program = script.includes("scripts/run.mjs") ? "npm run -s populace --" : viaNpx;
  const address = url === `ws://${DEFAULT_HOST}:${DEFAULT_PORT}` ? "" : ` ${url}`;
  return `${program} console${address}${token ? " --token TOKEN" : ""}`;
}
