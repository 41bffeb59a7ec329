import type { Diagnostic } from "@populace/toolkit";
import {
  inputFiles,
  looksStored,
  type OpenOptions,
  openEmptyWorld,
  openWorld,
  type Simulation,
  type WorldSettings,
} from "@populace/toolkit";
import { type Exit, Failure } from "./output.js";
import { checkOutputs } from "./output-files.js";
import { FIRST_PARENT } from "./parent-watch.js";
import type { LogFormat } from "./serve-log.js";

/** What is undefined takes the server's default. */
export interface ServeOptions extends OpenOptions, WorldSettings {
  readonly plugin?: readonly string[];
  readonly port: number;
  readonly host: string;
  readonly token?: string;
  readonly hostToken?: string;
  readonly playerToken?: string;
  readonly viewerToken?: string;
  readonly allowOrigin?: readonly string[];
  readonly maxClients?: number;
  readonly maxPlayers?: number;
  readonly playerProto?: string;
  readonly grace?: number;
  readonly possess?: boolean;
  readonly playerSees?: "perceived" | "all";
  readonly log: LogFormat;
  readonly paused?: boolean;
  readonly sidecar?: boolean;
  readonly exitWithParent?: boolean;
  readonly urlFile?: string;
  readonly watch?: boolean;
  readonly edit?: boolean;
  readonly record?: string;
  readonly saves: string;
  readonly autosave?: number;
  readonly rewindMemory?: number;
}

export async function serveCommand(file: string | undefined, options: ServeOptions): Promise<Exit> {
  const { capacity, tickRate, sidecar } = options;
  if ((capacity ?? tickRate) !== undefined && file !== undefined && looksStored(file))
    throw new Failure("a save keeps its own capacity and tick rate: leave those options out");
  const isEmpty = sidecar && file === undefined;
  const open: typeof openWorld = isEmpty ? (_, settings) => openEmptyWorld(settings) : openWorld;
  const { simulation, warnings } = await open(file, {
    capacity,
    tickRate,
    seed: options.seed,
    workers: options.workers,
    prototypes: options.prototypes,
    features: options.features,
  });
  try {
    checkOutputs(inputFiles(simulation), { record: options.record, "url-file": options.urlFile }, options.plugin);
    return await serveUntilStopped(simulation, file ?? (isEmpty ? "an empty world" : "the demo"), options, warnings);
  } finally {
    simulation.close();
  }
}

/** With `warnings`, it logs those and all that the run finds later. The server is loaded only now, as that is slow. */
export async function serveUntilStopped(
  simulation: Simulation,
  title: string,
  options: ServeOptions,
  warnings?: readonly Diagnostic[],
): Promise<Exit> {
  const { runServer } = await import("./serve-run.js");
  return runServer(simulation, title, options, warnings, FIRST_PARENT);
}
