import { mkdir } from "node:fs/promises";
import { join } from "node:path";
import { type Command, CommandError } from "@populace/core";
import type { Log } from "@populace/server";
import {
  ContentError,
  formatDiagnostic,
  openEmptyWorld,
  openSave,
  openWorld,
  record,
  SaveFolder,
  type Simulation,
  setAside,
} from "@populace/toolkit";
import type { NodeOptions } from "./settings.js";

/** From its checkpoint, with this node's prototypes on top as by a reload; or, if it has never run, from its file. */
export async function openHostedWorld(
  name: string,
  save: Buffer | undefined,
  options: NodeOptions,
  log: Log,
): Promise<Simulation> {
  const { plan, features, workers = 0 } = options;
  if (!save) {
    const { file, seed } = plan.worlds.find((world) => world.name === name) ?? {};
    const settings = { features, workers, seed, prototypes: plan.prototypes };
    return (await (file === undefined ? openEmptyWorld(settings) : openWorld(file, settings))).simulation;
  }
  const title = `the checkpoint of ${name}`;
  const prototypes = plan.prototypesOf.get(name);
  try {
    return (await openSave(title, save, { features, workers, prototypes })).simulation;
  } catch (error) {
    if (!(error instanceof ContentError) || !prototypes?.length) throw error;
    const { simulation } = await openSave(title, save, { features, workers });
    const message = `it keeps the prototypes that it had, as this node's do not load: ${error.message}`;
    log({ level: "warn", event: "prototypesKept", message });
    return simulation;
  }
}

const noWayBack = (name: string, parameters: string): Command => ({
  name,
  parameters,
  summary: "Is refused in a cluster",
  changesWorld: false,
  run() {
    throw new CommandError(
      "a world in a cluster cannot go back, as the others would not: start the nodes with --record, and replay that",
    );
  },
});

/** What a world has on a single server too, but for going back in time. The result ends its recording. */
export async function equip(
  simulation: Simulation,
  name: string,
  epoch: number,
  options: NodeOptions,
  log: Log,
  onRecordingFailed: () => void,
): Promise<() => void> {
  const folder = join(options.saves, name);
  for (const command of [
    new SaveFolder(simulation, folder).command,
    noWayBack("rewind", "SECONDS"),
    noWayBack("seek", "TICK"),
  ])
    simulation.addCommand(command);
  simulation.onProblem((problem) => log({ level: "warn", event: "problem", message: formatDiagnostic(problem) }));
  const failed = (message: string): void => {
    log({ level: "error", event: "recordingFailed", message });
    onRecordingFailed();
  };
  try {
    if (!options.record) return () => undefined;
    await mkdir(folder, { recursive: true });
    // Epochs start again from 1 when a world does.
    const file = join(folder, `epoch-${epoch}.rec`);
    await setAside(file);
    return await record(simulation, file, failed);
  } catch (error) {
    failed((error as Error).message);
    return () => undefined;
  }
}

/** For a world that ends on this node with state that Redis does not have. */
export async function saveCopy(simulation: Simulation, name: string, { saves }: NodeOptions, log: Log): Promise<void> {
  const stamp = new Date().toISOString().replaceAll(":", "-");
  try {
    const { path, tick } = await new SaveFolder(simulation, join(saves, name)).save(`dropped-${stamp}`);
    log({
      level: "info",
      event: "copySaved",
      message: `this node's copy, at tick ${tick}, is kept as ${path}`,
      path,
      tick,
    });
  } catch (error) {
    log({
      level: "error",
      event: "saveFailed",
      message: `this node's copy could not be kept: ${(error as Error).message}`,
    });
  }
}
