import { subscribe, unsubscribe } from "node:diagnostics_channel";
import { accountsOf, type ServeSettings } from "@populace/embedding";
import type { Log, ServerOptions, WorldServer } from "@populace/server";
import type { Simulation } from "@populace/simulation";
import { writeAtomically } from "../storage/atomic-write.js";
import { orFail } from "../storage/file-errors.js";
import { inputFiles } from "../storage/input-files.js";
import { checkOutputs } from "../storage/output-files.js";
import { RecordingFolder } from "../storage/recording-folder.js";
import { Persistence } from "./persistence.js";
import { checkPublicFolder } from "./public-folder.js";
import type { ResumeOptions } from "./resume.js";

const DEFAULT_SAVES = "saves";
/** An account is stored only with its world, so this is what a kill can lose. */
const ACCOUNTS_AUTOSAVE_SECONDS = 5;
const WORKER_DIED = "populace:workerDied";

export interface ServeWorldOptions extends ServeSettings, ServerOptions, ResumeOptions {
  readonly log: Log;
  /** The files of the plugins, which no output may overwrite. */
  readonly plugin?: readonly string[];
  /** What accounts call this world. By default it is named after its file. */
  readonly worldName?: string;
  /** It shows a recording, so by default it leaves the autosaves and the accounts alone. */
  readonly isReplay?: boolean;
  /** With false no port is opened, and clients come through `server.accept`. */
  readonly listen?: boolean;
}

export interface ServedWorld extends Pick<WorldServer, "loop" | "seating"> {
  /** `ws://HOST:PORT`, or empty if it does not listen. */
  readonly url: string;
  readonly server: WorldServer;
  /** Closes every connection, ends the recording and takes the last autosave. Returns false if that fails. */
  close(): Promise<boolean>;
}

/** Serves a world with its saves, recording and file watching. Throws a `CommandError` if it cannot start. */
export async function serveWorld(simulation: Simulation, given: ServeWorldOptions): Promise<ServedWorld> {
  const { autosave = accountsOf(simulation.features) && !given.isReplay ? ACCOUNTS_AUTOSAVE_SECONDS : undefined } =
    given;
  const options = { ...given, autosave };
  const { log, saves = DEFAULT_SAVES, record, urlFile } = options;
  checkOutputs(inputFiles(simulation), { record, "url-file": urlFile }, options.plugin);
  if (options.public !== undefined) checkPublicFolder(options.public, saves);
  const persistence = new Persistence(simulation, { ...options, saves }, log);
  const logWorkerDeath = (notice: unknown): void => {
    const message = `a worker thread died, and is being replaced: ${(notice as { cause: string }).cause}`;
    log({ level: "warn", event: "workerDied", message });
  };
  let server: (WorldServer & { readonly url?: string }) | undefined;
  let stopWatching: (() => Promise<void>) | undefined;
  const close = async (): Promise<boolean> => {
    unsubscribe(WORKER_DIED, logWorkerDeath);
    await Promise.all([server?.close(), stopWatching?.()]);
    return persistence.close();
  };
  try {
    subscribe(WORKER_DIED, logWorkerDeath);
    await persistence.open();
    // The server's code is slow to load, so only serving loads it. Its clock stays paused until all is ready.
    const { serve, WorldServer } = await import("@populace/server");
    const recordings = new RecordingFolder(saves, whyNoPlayback(options));
    const { accounts } = persistence;
    const settings = { ...options, accounts, recordings, paused: true, notSaving: () => persistence.failing };
    server =
      options.listen === false
        ? new WorldServer(simulation, undefined, settings, log)
        : await serve(simulation, settings);
    await orFail("cannot read the store of accounts", () => (server as WorldServer).seating.recover());
    await persistence.prepare();
    if (options.watch) stopWatching = await (await import("./watch.js")).watchContent(simulation, log);
    if (urlFile !== undefined) await writeAtomically(urlFile, Buffer.from(`${server.url}\n`));
  } catch (error) {
    await close();
    throw error;
  }
  persistence.start(server.seating.accounts.ledger);
  if (!options.paused) simulation.execute("resume");
  let closing: Promise<boolean> | undefined;
  const { url = "", loop, seating } = server;
  return { url, loop, seating, server, close: () => (closing ??= close()) };
}

function whyNoPlayback({ record, autosave, driven, sidecar }: ServeWorldOptions): string | undefined {
  if (driven) return "this world is embedded in a game, and cannot give way to a recording";
  const option = record !== undefined ? "--record" : autosave !== undefined ? "--autosave" : sidecar && "--sidecar";
  return option ? `a server with ${option} keeps to its own world: start one without it` : undefined;
}
