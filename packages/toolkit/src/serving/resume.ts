import { ContentError, formatDiagnostic } from "@populace/content";
import { CommandError } from "@populace/core";
import type { Log } from "@populace/server";
import { prepareToResume, type Resumption, type Simulation, type WorldIdentity } from "@populace/simulation";
import { FIRST_SERIES, type LoadedAutosave, type UnreadableSave } from "../storage/autosave-series.js";
import type { Claim } from "./find-autosaves.js";
import { logDiagnostics } from "./log.js";
import { resumeLayout } from "./running-layout.js";

const START_OVER = "--fresh moves the autosaves aside and starts over";

export interface ResumeResult {
  /** What later autosaves are marked with. Undefined if the world's origin is unknown. */
  readonly identity: WorldIdentity | undefined;
  /** The files to move aside, once the server is sure to start. */
  readonly obsolete: readonly string[];
}

export interface ResumeOptions {
  readonly fresh?: boolean;
  readonly watch?: boolean;
  /** Returns a reason if the simulation's world must not be replaced by an autosave. */
  readonly whyNotReplaceable?: () => string | undefined;
}

/** Replaces the simulation's world with the newest autosave that can be read. Changes no file. */
export function resume(
  simulation: Simulation,
  identity: WorldIdentity,
  { series, opened }: Claim,
  { fresh, watch, whyNotReplaceable }: ResumeOptions,
  log: Log,
): ResumeResult {
  const files = series.files();
  if (opened !== undefined) {
    if (fresh) throw new CommandError(`--fresh starts from a world file, and ${opened} is an autosave`);
    const { newest, unreadable } = series.read();
    logDamage(unreadable, opened, log);
    return { identity: newest?.snapshot.autosaveOf, obsolete: files.slice(0, files.indexOf(opened)) };
  }
  if (files.length === 0 && series.name !== FIRST_SERIES) {
    const message = `warning: the autosaves in the save folder are not this world's, so it does not carry on from them, and its own go to ${series.path}. To carry on from one, serve it by name`;
    log({ level: "warn", event: "autosaveOfOtherWorld", message, path: series.path });
  }
  if (fresh || files.length === 0) return { identity, obsolete: files };

  const { newest, unreadable } = series.read();
  if (!newest || unreadable.some(({ isDamaged }) => !isDamaged)) {
    const causes = unreadable.map(({ path, cause }) => `\n  ${path}: ${cause}`).join("");
    throw new CommandError(`cannot carry on from this world's autosaves; ${START_OVER}${causes}`);
  }
  const { path, snapshot } = newest;
  const obstacle = whyNotReplaceable?.();
  if (obstacle) throw new CommandError(`cannot carry on from ${path}: ${obstacle}`);
  const { isReloaded, warnings, swapIn } = resumption(simulation, newest);
  const { capacity } = simulation.world;
  swapIn();

  logDamage(unreadable, path, log);
  const { tick } = simulation.world;
  const message = `Carrying on from ${path}, at tick ${tick}${isReloaded ? ", with the prototypes as they are now" : ""}.`;
  log({ level: "info", event: "resumed", message, path, tick });
  logDiagnostics(warnings, log);
  const { digest, spawnDigest } = snapshot.autosaveOf ?? identity;
  const warnOfChange = (change: string): void =>
    log({ level: "warn", event: "worldChanged", message: `warning: ${change}; ${START_OVER}`, path });
  for (const change of resumeLayout(simulation, identity, snapshot.autosaveOf ?? identity, watch)) warnOfChange(change);
  if (simulation.world.capacity !== capacity)
    warnOfChange(`the autosave keeps its capacity of ${simulation.world.capacity}, which cannot shrink to ${capacity}`);
  return { identity: { ...identity, digest, spawnDigest }, obsolete: unreadable.map((damaged) => damaged.path) };
}

function logDamage(unreadable: UnreadableSave[], opened: string, log: Log): void {
  for (const { path, cause } of unreadable) {
    const message = `${path} cannot be read, so all that happened after ${opened} is lost: ${cause}`;
    log({ level: "error", event: "autosaveDamaged", message, path });
  }
}

function resumption(simulation: Simulation, { path, snapshot }: LoadedAutosave): Resumption {
  const [saved, wanted] = [snapshot.state.tickRate, simulation.world.tickRate];
  if (saved !== wanted)
    throw new CommandError(
      `cannot carry on from ${path}, which has ${saved} ticks a second and not ${wanted}; ${START_OVER}`,
    );
  try {
    return prepareToResume(simulation, snapshot, path);
  } catch (error) {
    if (!(error instanceof ContentError)) throw error;
    const errors = error.diagnostics.filter(({ severity }) => severity === "error").map(formatDiagnostic);
    throw new CommandError([`cannot carry on from ${path}; ${START_OVER}`, ...errors].join("\n"));
  }
}
