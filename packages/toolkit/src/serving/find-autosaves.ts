import { parse } from "node:path";
import { Diagnostics } from "@populace/content";
import { CommandError } from "@populace/core";
import { loadSnapshot, type Simulation, type WorldIdentity } from "@populace/simulation";
import { nodePlatform } from "../platform.js";
import { AutosaveSeries, FIRST_SERIES, type LoadedAutosave } from "../storage/autosave-series.js";
import { inputFiles, isOneOf } from "../storage/input-files.js";
import { LockFile, type LockHolder } from "../storage/lock-file.js";
import { isAlike, Match, matchOf } from "./world-identity.js";

export interface Claim {
  readonly series: AutosaveSeries;
  readonly lock: LockFile;
  /** The autosave that the simulation was itself opened from, if there is one. */
  readonly opened?: string;
}

export function inUse(series: AutosaveSeries, { pid, host }: LockHolder): CommandError {
  return new CommandError(
    `another server (process ${pid} on ${host}) is autosaving to ${series.path}: stop it, or choose another folder with --saves`,
  );
}

/** Finds the series that is this world's, or else a free one, and locks it. Worlds may share a folder. */
export async function claimAutosaves(simulation: Simulation, identity: WorldIdentity, folder: string): Promise<Claim> {
  const own = findOwn(simulation, identity, folder);
  for (let attempt = 0; ; attempt++) {
    const series = own?.series ?? new AutosaveSeries(folder, seriesName(identity, attempt));
    if (!own && series.files().length > 0) continue;
    const lock = new LockFile(series.lockPath, identity.file);
    const holder = await lock.take();
    if (!holder) return { series, lock, opened: own?.opened };
    // A different world may hold the lock of a series that it has yet to save to, so try the next name.
    if (own || holder.purpose === identity.file) throw inUse(series, holder);
  }
}

/** The file to open. If `file` is a series' newest autosave, and is damaged or missing, returns the one before it. */
export function fallBackFrom(file: string, folder: string): string {
  const head = AutosaveSeries.allIn(folder)
    .find(({ path }) => isOneOf(file, [path]))
    ?.read();
  if (!head?.newest || head.unreadable.some(({ isDamaged }) => !isDamaged)) return file;
  return isOneOf(file, [head.newest.path]) ? file : head.newest.path;
}

function seriesName({ file }: WorldIdentity, attempt: number): string {
  if (attempt === 0) return FIRST_SERIES;
  const world = parse(file ?? "world").name.replace(/[^\p{L}\p{N}_-]/gu, "_");
  return `${FIRST_SERIES}@${world.slice(0, 60)}${attempt > 1 ? `-${attempt}` : ""}`;
}

function findOwn(simulation: Simulation, identity: WorldIdentity, folder: string): Omit<Claim, "lock"> | undefined {
  const all = AutosaveSeries.allIn(folder);
  const inputs = inputFiles(simulation);
  for (const series of all) {
    const opened = series.files().find((path) => isOneOf(path, inputs));
    if (opened !== undefined) return { series, opened };
  }
  let best: { series?: AutosaveSeries; match: Match } = { match: Match.None };
  const unreadable: AutosaveSeries[] = [];
  for (const series of all) {
    const { newest, unreadable: failures } = series.read();
    if (!newest && failures.length > 0) unreadable.push(series);
    const match = newest ? matchOfSave(simulation, identity, newest, folder) : Match.None;
    if (match > best.match) best = { series, match };
    if (match === Match.SameFile) break;
  }
  // An unreadable series does not name its world, so it counts as ours if this world could have been given its name.
  const possibleNames = Array.from({ length: all.length + 1 }, (_, attempt) => seriesName(identity, attempt));
  const series = best.series ?? unreadable.findLast(({ name }) => possibleNames.includes(name));
  return series && { series };
}

/** An autosave of version 0.1.0 does not name its world, so its contents are compared. */
function matchOfSave(
  simulation: Simulation,
  identity: WorldIdentity,
  { path, snapshot }: LoadedAutosave,
  folder: string,
): Match {
  if (snapshot.autosaveOf) return matchOf(identity, snapshot.autosaveOf, folder);
  const saved = loadSnapshot(nodePlatform(), snapshot, path, { features: simulation.features }, new Diagnostics());
  return saved && isAlike(simulation, saved) ? Match.Alike : Match.None;
}
