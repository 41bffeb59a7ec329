import { subscribe, unsubscribe } from "node:diagnostics_channel";
import { CommandError } from "@populace/core";
import type { ServeSettings } from "@populace/embedding";
import type { Log, Server, ServerOptions } from "@populace/server";
import type { Simulation } from "@populace/simulation";
import { writeAtomically } from "../storage/atomic-write.js";
import { inputFiles } from "../storage/input-files.js";
import { checkOutputs } from "../storage/output-files.js";
import { RecordingFolder } from "../storage/recording-folder.js";
import type { StartOptions } from "./carry-on.js";
import { Persistence } from "./persistence.js";

const DEFAULT_SAVES = "saves";
const WORKER_DIED = "populace:workerDied";

/** What differs between the command and the library. */
export interface ServingContext
  extends Pick<ServerOptions, "driven" | "awaitsHost" | "rewindMegabytes">,
    Pick<StartOptions, "whyNotReplaceable"> {
  readonly log: Log;
  /** The files of the plugins, which no output may overwrite. */
  readonly plugins?: readonly string[];
}

export interface ServedWorld extends Pick<Server, "url" | "advance" | "removePlayers"> {
  /** Closes every connection, ends the recording and takes the last autosave. False if that fails. */
  close(): Promise<boolean>;
}

/** Serves a world with its saves, recording and file watching. Throws a `CommandError` if it cannot start. */
export async function serveWorld(
  simulation: Simulation,
  settings: ServeSettings,
  context: ServingContext,
): Promise<ServedWorld> {
  const { log, whyNotReplaceable } = context;
  const { saves = DEFAULT_SAVES, record, urlFile } = settings;
  checkOutputs(inputFiles(simulation), { record, "url-file": urlFile }, context.plugins);
  const persistence = new Persistence(simulation, { ...settings, saves, whyNotReplaceable }, log);
  const logWorkerDeath = (notice: unknown): void => {
    const message = `a worker thread died, and is being replaced: ${(notice as { cause: string }).cause}`;
    log({ level: "warn", event: "workerDied", message });
  };
  let server: Server | undefined;
  let stopWatching: (() => Promise<void>) | undefined;
  const close = async (): Promise<boolean> => {
    unsubscribe(WORKER_DIED, logWorkerDeath);
    await Promise.all([server?.close(), stopWatching?.()]);
    return persistence.close();
  };
  try {
    subscribe(WORKER_DIED, logWorkerDeath);
    await persistence.open();
    server = await listen(simulation, { ...settings, saves }, context, () => persistence.failing);
    await persistence.prepare();
    if (settings.watch) stopWatching = await (await import("./watch.js")).watchContent(simulation, log);
    if (urlFile !== undefined) await writeAtomically(urlFile, Buffer.from(`${server.url}\n`));
  } catch (error) {
    await close();
    throw error;
  }
  persistence.start();
  if (!settings.paused) simulation.execute("resume");
  let closing: Promise<boolean> | undefined;
  const { url, advance, removePlayers } = server;
  return { url, advance, removePlayers, close: () => (closing ??= close()) };
}

/** Paused, until all is ready. The server's code is loaded only now, as that is slow. */
async function listen(
  simulation: Simulation,
  settings: ServeSettings & { readonly saves: string },
  context: ServingContext,
  notSaving: () => readonly string[],
): Promise<Server> {
  const { ListenError, serve } = await import("@populace/server");
  const { host, port, token, hostToken, playerToken, viewerToken, maxClients, maxPlayers, playerSees, edit } = settings;
  const { log, driven, awaitsHost, rewindMegabytes } = context;
  try {
    return await serve(simulation, {
      ...{ host, port, token, hostToken, playerToken, viewerToken, maxClients, maxPlayers, playerSees, edit },
      ...{ log, driven, awaitsHost, rewindMegabytes, notSaving },
      recordings: new RecordingFolder(settings.saves, whyNoPlayback(settings, context)),
      origins: settings.allowOrigin,
      playerPrototype: settings.playerProto,
      graceSeconds: settings.grace,
      possession: settings.possess,
      paused: true,
    });
  } catch (error) {
    throw error instanceof ListenError ? new CommandError(error.message) : error;
  }
}

function whyNoPlayback(
  { record, autosave }: ServeSettings,
  { driven, awaitsHost }: ServingContext,
): string | undefined {
  if (driven) return "this world is embedded in a game, and cannot give way to a recording";
  const option = record !== undefined ? "--record" : autosave !== undefined ? "--autosave" : awaitsHost && "--sidecar";
  return option ? `a server with ${option} keeps to its own world: start one without it` : undefined;
}
