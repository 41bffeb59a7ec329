import type { ServeSettings } from "@populace/embedding";
import {
  checkOutputs,
  fallBackFrom,
  type LogFormat,
  looksStored,
  type OpenOptions,
  openEmptyWorld,
  openWorld,
  type WorldSettings,
} from "@populace/toolkit";
import { type Exit, Failure } from "./output.js";
import { serveUntilStopped } from "./serve-run.js";

/** What is undefined takes the server's default. */
export interface ServeOptions extends ServeSettings, OpenOptions, WorldSettings {
  readonly saves: string;
  readonly plugin?: readonly string[];
  readonly log: LogFormat;
  readonly sidecar?: boolean;
  readonly exitWithParent?: boolean;
  readonly rewindMemory?: number;
}

export async function serveCommand(named: string | undefined, options: ServeOptions): Promise<Exit> {
  const file = named === undefined || options.autosave === undefined ? named : fallBackFrom(named, options.saves);
  // The world's other files are known only once it has been opened, which may be slow.
  if (file !== undefined) checkOutputs([file], { record: options.record, "url-file": options.urlFile });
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
    return await serveUntilStopped(simulation, file ?? (isEmpty ? "an empty world" : "the demo"), options, warnings);
  } finally {
    simulation.close();
  }
}
