import type { ServeSettings } from "@populace/embedding";
import type { Log } from "@populace/server";
import type { LogFormat, OpenOptions, WorldSettings } from "@populace/toolkit";
import { curbHeapGrowth, type Diagnostic, openLog, type Simulation, serveWorld } from "@populace/toolkit";
import { logDiagnostics } from "./diagnostics.js";
import { counted, Exit, print } from "./output.js";
import { FIRST_PARENT, watchParent } from "./parent-watch.js";
import { DEFAULT_HOST, DEFAULT_PORT } from "./shared-options.js";
import { stopSignal } from "./stop-signals.js";

/** What is undefined takes the server's default. */
export interface ServeOptions extends ServeSettings, OpenOptions, WorldSettings {
  readonly saves: string;
  readonly plugin?: readonly string[];
  readonly log: LogFormat;
  readonly sidecar?: boolean;
  readonly exitWithParent?: boolean;
  readonly rewindMemory?: number;
}

/** With `warnings`, it logs those and all that the run finds later. */
export async function serveUntilStopped(
  simulation: Simulation,
  title: string,
  options: ServeOptions,
  warnings?: readonly Diagnostic[],
): Promise<Exit> {
  curbHeapGrowth();
  const log = await openLog(options.log);
  if (warnings) {
    logDiagnostics(warnings, log);
    simulation.onProblem((problem) => logDiagnostics([problem], log));
  }
  const signalled = stopSignal();
  const server = await serveWorld(simulation, options, {
    log,
    plugins: options.plugin,
    awaitsHost: options.sidecar,
    // Under a host there is no rewinding, so keeping the past would only slow it.
    rewindMegabytes: options.rewindMemory ?? (options.sidecar ? 0 : undefined),
  });
  let stopWatchingParent: (() => void) | undefined;
  const orphaned = new Promise<void>((stop) => {
    if (options.exitWithParent) stopWatchingParent = watchParent(FIRST_PARENT, stop);
  });
  await announce(simulation, title, server.url, options, log);
  await Promise.race([signalled, orphaned]);
  stopWatchingParent?.();
  const isSaved = await server.close();
  const { tick } = simulation.world;
  log({ level: "info", event: "stopped", message: `Stopped at tick ${tick}.`, tick });
  return isSaved ? Exit.Done : Exit.WrongInput;
}

function announce({ world }: Simulation, title: string, url: string, options: ServeOptions, log: Log): Promise<void> {
  const { population: entities, tickRate, tick } = world;
  const message = `Serving ${title} on ${url} (${counted(entities, "entity", "entities")}, ${tickRate} ticks a second)`;
  const invocation = consoleInvocation(
    url,
    options.token || options.hostToken || options.playerToken || options.viewerToken,
  );
  log({ level: "info", event: "started", message, url, entities, tickRate, tick });
  return print(
    [
      message,
      `Open the inspector in a browser:  ${url.replace("ws:", "http:")}`,
      `Or watch and command it from another terminal:  ${invocation}`,
      "Ctrl-C stops it.",
    ].join("\n"),
  );
}

/** Spelt the way that this program was itself started. */
function consoleInvocation(url: string, token: string | undefined): string {
  const { npm_lifecycle_script: script = "", npm_command: npmCommand } = process.env;
  const viaNpx = npmCommand === "exec" ? "npx populace" : "populace";
  const program = script.includes("scripts/run.mjs") ? "npm run -s populace --" : viaNpx;
  const address = url === `ws://${DEFAULT_HOST}:${DEFAULT_PORT}` ? "" : ` ${url}`;
  return `${program} console${address}${token ? " --token TOKEN" : ""}`;
}
