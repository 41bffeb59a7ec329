import {
  accountsOf,
  curbHeapGrowth,
  type Diagnostic,
  type LogFormat,
  logDiagnostics,
  type OpenOptions,
  openLog,
  type ServeWorldOptions,
  type Simulation,
  serveWorld,
} from "@populace/toolkit";
import { DEFAULT_HOST, DEFAULT_PORT } from "./options.js";
import { counted, Exit, print } from "./output.js";
import { stopSignal, watchParent } from "./stop-requests.js";

/** An option that is undefined takes the server's default. */
export interface ServeOptions extends Omit<ServeWorldOptions, "log">, OpenOptions {
  readonly saves: string;
  readonly log: LogFormat;
  readonly exitWithParent?: boolean;
}

/** If `warnings` is given, it logs those, and every problem that the run finds later. */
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
  // A hosted world cannot be rewound, so keeping its past would only slow it.
  const rewindMemory = options.rewindMemory ?? (options.sidecar ? 0 : undefined);
  const { url, close } = await serveWorld(simulation, { ...options, log, rewindMemory });
  let stopWatchingParent: (() => void) | undefined;
  const orphaned = new Promise<void>((stop) => {
    if (options.exitWithParent) stopWatchingParent = watchParent(stop);
  });
  const { population: entities, tickRate } = simulation.world;
  const message = `Serving ${title} on ${url} (${counted(entities, "entity", "entities")}, ${tickRate} ticks a second)`;
  log({ level: "info", event: "started", message, url, entities, tickRate, tick: simulation.world.tick });
  const site = url.replace("ws:", "http:");
  const isLockedOut = accountsOf(simulation.features) && !(options.token || options.hostToken || options.viewerToken);
  const ways = isLockedOut
    ? ["This game has accounts, so to use the inspector or the console, start it with --token."]
    : [
        `Open the inspector in a browser:  ${site}`,
        `Or watch and command it from another terminal:  ${consoleInvocation(url, options)}`,
      ];
  const play = options.public === undefined ? [] : [`Play it in a browser:  ${site}/play/`];
  await print([message, ...play, ...ways, "Ctrl-C stops it."].join("\n"));
  await Promise.race([signalled, orphaned]);
  stopWatchingParent?.();
  const isSaved = await close();
  const { tick } = simulation.world;
  log({ level: "info", event: "stopped", message: `Stopped at tick ${tick}.`, tick });
  return isSaved ? Exit.Done : Exit.WrongInput;
}

/** The `console` command for this server, spelt the way that this program was started. */
function consoleInvocation(url: string, { token, hostToken, playerToken, viewerToken }: ServeOptions): string {
  const { npm_lifecycle_script: script = "", npm_command: npmCommand } = process.env;
  const viaNpx = npmCommand === "exec" ? "npx populace" : "populace";
  const program = script.includes("scripts/run.mjs") ? "npm run -s populace --" : viaNpx;
  const address = url === `ws://${DEFAULT_HOST}:${DEFAULT_PORT}` ? "" : ` ${url}`;
  return `${program} console${address}${token || hostToken || playerToken || viewerToken ? " --token TOKEN" : ""}`;
}
