import { CommandError } from "@populace/core";
import { checkOutputs, fallBackFrom, looksStored, openEmptyWorld, openWorld } from "@populace/toolkit";
import type { Exit } from "../output.js";
import { type ServeOptions, serveUntilStopped } from "../serve-until-stopped.js";

export default async function serve(named: string | undefined, options: ServeOptions): Promise<Exit> {
  const file = named === undefined || options.autosave === undefined ? named : fallBackFrom(named, options.saves);
  // The world's other files are known only once it has been opened, which may be slow.
  if (file !== undefined) checkOutputs([file], { record: options.record, "url-file": options.urlFile });
  if ((options.capacity ?? options.tickRate) !== undefined && file !== undefined && looksStored(file))
    throw new CommandError("a save keeps its own capacity and tick rate: leave those options out");
  const isEmpty = options.sidecar && file === undefined;
  const { simulation, warnings } = await (isEmpty ? openEmptyWorld(options) : openWorld(file, options));
  const title = file ?? (isEmpty ? "an empty world" : "the demo");
  return serveUntilStopped(simulation, title, options, warnings).finally(() => simulation.close());
}
