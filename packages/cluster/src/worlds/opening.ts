import { mkdir } from "node:fs/promises";
import { join } from "node:path";
import { type Command, CommandError } from "@populace/core";
import type { Log } from "@populace/server";
import {
  ContentError,
  defineCommand,
  field,
  logDiagnostics,
  moveAside,
  openEmptyWorld,
  openSave,
  openWorld,
  record,
  SaveFolder,
  type Simulation,
} from "@populace/toolkit";
import type { WorldOptions } from "../settings.js";

async function openFile({ file, features, workers = 0, seed, prototypes }: WorldOptions): Promise<Simulation> {
  const settings = { features, workers, seed, prototypes };
  return (await (file === undefined ? openEmptyWorld(settings) : openWorld(file, settings))).simulation;
}

async function prototypesOf(options: WorldOptions): Promise<readonly string[] | undefined> {
  const simulation = await openFile({ ...options, workers: 0 });
  simulation.close();
  return simulation.origin.prototypes ?? options.prototypes;
}

/** Opens a world from its checkpoint, reloaded with this process's prototypes; or, if it has never run, from its file. */
export async function openHostedWorld(save: Buffer | undefined, options: WorldOptions, log: Log): Promise<Simulation> {
  if (!save) return openFile(options);
  const { name, features, workers = 0 } = options;
  const title = `the checkpoint of ${name}`;
  const prototypes = options.allPrototypes ?? (await prototypesOf(options));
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

const noTimeTravel = (name: string, word: string): Command =>
  defineCommand({
    name,
    summary: "Is refused in a cluster",
    fields: { [word]: field.text() },
    readOnly: true,
    role: "admin",
    run() {
      throw new CommandError(
        "a world in a cluster cannot go back, as the others would not: start the nodes with --record, and replay that",
      );
    },
  });

/** Adds saving, logging and recording, as on a single server. Returns the function that ends the recording. */
export async function addServices(
  simulation: Simulation,
  epoch: number,
  options: WorldOptions,
  log: Log,
  onRecordingFailed: () => void,
): Promise<() => void> {
  const folder = join(options.saves, options.name);
  simulation.addCommand(new SaveFolder(simulation, folder).command);
  simulation.addCommand(noTimeTravel("rewind", "SECONDS"));
  simulation.addCommand(noTimeTravel("seek", "TICK"));
  simulation.onProblem((problem) => logDiagnostics([problem], log));
  const failed = (message: string): void => {
    log({ level: "error", event: "recordingFailed", message });
    onRecordingFailed();
  };
  try {
    if (!options.record) return () => undefined;
    await mkdir(folder, { recursive: true });
    // Epochs start again from 1 when a world does.
    const file = join(folder, `epoch-${epoch}.rec`);
    await moveAside(file);
    return await record(simulation, file, failed);
  } catch (error) {
    failed((error as Error).message);
    return () => undefined;
  }
}

/** Saves to disk a world that stops on this node with state that Redis does not have. */
export async function saveCopy(simulation: Simulation, { name, saves }: WorldOptions, log: Log): Promise<void> {
  const stamp = new Date().toISOString().replaceAll(":", "-");
  try {
    const { path, tick } = await new SaveFolder(simulation, join(saves, name)).save(`dropped-${stamp}`);
    const message = `this node's copy, at tick ${tick}, is kept as ${path}`;
    log({ level: "info", event: "copySaved", message, path, tick });
  } catch (error) {
    const message = `this node's copy could not be kept: ${(error as Error).message}`;
    log({ level: "error", event: "saveFailed", message });
  }
}
