import { subscribe } from "node:diagnostics_channel";
import { ListenError, type Log, type Server, serve } from "@populace/server";
import type { Diagnostic } from "@populace/toolkit";
import {
  curbHeapGrowth,
  RecordingFolder,
  record,
  SaveFolder,
  type Simulation,
  writeAtomically,
} from "@populace/toolkit";
import { autosave } from "./autosave.js";
import { logDiagnostics } from "./diagnostics.js";
import { counted, Exit, Failure, print } from "./output.js";
import { watchParent } from "./parent-watch.js";
import type { ServeOptions } from "./serve.js";
import { openLog } from "./serve-log.js";
import { DEFAULT_HOST, DEFAULT_PORT } from "./shared-options.js";

export async function runServer(
  simulation: Simulation,
  title: string,
  options: ServeOptions,
  warnings: readonly Diagnostic[] | undefined,
  parent: number,
): Promise<Exit> {
  curbHeapGrowth();
  const log = await openLog(options.log);
  if (warnings) logProblems(simulation, warnings, log);
  logWorkerDeaths(log);
  const saves = new SaveFolder(simulation, options.saves);
  simulation.addCommand(saves.command);
  if (options.autosave !== undefined) await saves.prepare();
  // Paused until all is ready. A port that is in use must not cost an earlier recording its file.
  const server = await listen(simulation, options, log);
  let stopWatchingParent: (() => void) | undefined;
  // The listeners stay, because npm repeats the signal that the terminal has already sent.
  const stopped = new Promise<void>((stop) => {
    process.on("SIGINT", stop).on("SIGTERM", stop);
    if (options.exitWithParent) stopWatchingParent = watchParent(parent, stop);
  });
  let endRecording: (() => void) | undefined;
  let stopWatching: (() => Promise<void>) | undefined;
  let saveOnceMore: (() => Promise<boolean>) | undefined;
  try {
    const onFailure = (message: string): void => log({ level: "error", event: "recordingFailed", message });
    if (options.record !== undefined) endRecording = await record(simulation, options.record, onFailure);
    if (options.watch) stopWatching = await (await import("./watch.js")).watchContent(simulation, log);
    if (options.autosave !== undefined) saveOnceMore = autosave(saves, options.autosave, log);
    if (!options.paused) simulation.execute("resume");
    if (options.urlFile !== undefined) await writeAtomically(options.urlFile, Buffer.from(`${server.url}\n`));
    await announce(simulation, title, server.url, options, log);
    await stopped;
  } finally {
    stopWatchingParent?.();
    await stopWatching?.();
    await server.close();
    endRecording?.();
  }
  await saves.settled();
  const isSaved = (await saveOnceMore?.()) ?? true;
  const { tick } = simulation.world;
  log({ level: "info", event: "stopped", message: `Stopped at tick ${tick}.`, tick });
  return isSaved ? Exit.Done : Exit.WrongInput;
}

async function listen(simulation: Simulation, options: ServeOptions, log: Log): Promise<Server> {
  const { host, port, token, hostToken, playerToken, viewerToken, maxClients, maxPlayers } = options;
  try {
    return await serve(simulation, {
      ...{ host, port, token, hostToken, playerToken, viewerToken, maxClients, maxPlayers, log },
      recordings: new RecordingFolder(options.saves, whyNoPlayback(options)),
      origins: options.allowOrigin,
      playerPrototype: options.playerProto,
      graceSeconds: options.grace,
      possession: options.possess,
      playerSees: options.playerSees,
      // Under a host there is no rewinding, so keeping the past would only slow it.
      rewindMegabytes: options.rewindMemory ?? (options.sidecar ? 0 : undefined),
      awaitsHost: options.sidecar,
      edit: options.edit,
      paused: true,
    });
  } catch (error) {
    throw error instanceof ListenError ? new Failure(error.message) : error;
  }
}

function whyNoPlayback({ record, autosave, sidecar }: ServeOptions): string | undefined {
  const option = record !== undefined ? "--record" : autosave !== undefined ? "--autosave" : sidecar && "--sidecar";
  return option ? `a server with ${option} keeps to its own world: start one without it` : undefined;
}

function logProblems(simulation: Simulation, warnings: readonly Diagnostic[], log: Log): void {
  logDiagnostics(warnings, log);
  simulation.onProblem((problem) => logDiagnostics([problem], log));
}

function logWorkerDeaths(log: Log): void {
  subscribe("populace:workerDied", (notice) => {
    const message = `a worker thread died, and is being replaced: ${(notice as { cause: string }).cause}`;
    log({ level: "warn", event: "workerDied", message });
  });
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
