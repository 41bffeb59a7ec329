import { ContentError } from "@populace/content";
import { crop } from "./crop.js";
import type { Level } from "./level.js";
import { type Outcome, play, type TimedFault } from "./play.js";
import type { Trial } from "./trial.js";

/** The most runs that are spent on dropping spawns, and then on dropping script lines. */
const SPAWN_RUNS = 30;
const SCRIPT_RUNS = 14;
/** Tiles that a cropped map keeps round the action. The first margin that keeps the fault is taken. */
const MARGINS = [2, 5, 10];
/** A scenario runs for at least this long after its fault, so that a small delay does not hide the fault. */
const SPARE_SECONDS = 2;

/** A trial, and the fault that it shows. */
export interface Reproduction {
  readonly trial: Trial;
  readonly fault: TimedFault;
}

/** Cuts a trial down, by delta debugging, to a smaller one in which the same prototype shows the same kind of fault. */
export function shrink(level: Level, found: Reproduction): Reproduction {
  const isSame = ({ kind, proto }: TimedFault): boolean => kind === found.fault.kind && proto === found.fault.proto;
  let best = found;
  let visited: Outcome["visited"] = [];

  /** Takes the trial as the best so far, if it still shows the fault. */
  const attempt = (trial: Trial): boolean => {
    const outcome = playIfSound(level, trial, isSame);
    const fault = outcome?.faults.find(isSame);
    if (!outcome || !fault) return false;
    const seconds = Math.min(found.trial.seconds, Math.ceil(fault.time + SPARE_SECONDS));
    best = { trial: { ...outcome.trial, seconds }, fault };
    visited = outcome.visited;
    return true;
  };

  if (!attempt(found.trial)) return found;
  dropChunks(best.trial.spawn, SPAWN_RUNS, (spawn) => attempt({ ...best.trial, spawn }));
  const { script } = best.trial;
  dropChunks(
    script.filter(({ isSetUp }) => !isSetUp),
    SCRIPT_RUNS,
    (kept) => attempt({ ...best.trial, script: script.filter((line) => line.isSetUp || kept.includes(line)) }),
  );
  if (best.trial.portals.length > 0) attempt({ ...best.trial, portals: [] });
  const { grids, meshes } = best.trial;
  if (grids.length + meshes.length > 1) {
    // The meshes are numbered after the grids.
    const isUsed = (index: number): boolean => visited.some(({ surface }) => surface === index);
    attempt({
      ...best.trial,
      grids: grids.filter((_, index) => isUsed(index)),
      meshes: meshes.filter((_, index) => isUsed(grids.length + index)),
    });
  }
  MARGINS.some((margin) => attempt(crop(best.trial, visited, margin)));
  return best;
}

/** Gives undefined if cutting the trial down has made a world that cannot be loaded. */
function playIfSound(level: Level, trial: Trial, until: (fault: TimedFault) => boolean): Outcome | undefined {
  try {
    return play(level, trial, { until });
  } catch (error) {
    if (error instanceof ContentError) return undefined;
    throw error;
  }
}

/** Tries the list without each half, then without each quarter, and so on. It goes on from each list that is accepted. */
function dropChunks<T>(items: readonly T[], runs: number, accepts: (kept: readonly T[]) => boolean): void {
  let kept = items;
  let left = runs;
  for (let size = Math.ceil(items.length / 2); size > 0; size = size === 1 ? 0 : Math.ceil(size / 2)) {
    // From the end, since dropping a spawn changes the ids, and so the random draws, of all that come after it.
    for (let end = kept.length; end > 0 && left-- > 0; end -= size) {
      const without = [...kept.slice(0, Math.max(0, end - size)), ...kept.slice(end)];
      if (accepts(without)) kept = without;
    }
  }
}
