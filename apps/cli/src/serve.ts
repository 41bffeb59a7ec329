import { checkOutputs, fallBackFrom, looksStored, openEmptyWorld, openWorld } from "@populace/toolkit";
import { type Exit, Failure } from "./output.js";
import { type ServeOptions, serveUntilStopped } from "./serve-run.js";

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
