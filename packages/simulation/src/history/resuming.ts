import {
  ContentError,
  type ContentSources,
  type Diagnostic,
  Diagnostics,
  finish,
  loadContent,
  type SourceFile,
  sameBytes,
} from "@populace/content";
import { upgradeGame } from "../game/upgrading.js";
import { given } from "../reloading.js";
import type { Simulation } from "../simulation.js";
import { refusal } from "../storage/envelope.js";
import { buildBeside } from "./beside.js";
import type { Snapshot } from "./snapshot.js";

export interface Resumption {
  /** Whether the prototypes had changed since the save. */
  readonly isReloaded: boolean;
  /** About changes that cannot reach the entities of the save. */
  readonly warnings: readonly Diagnostic[];
  /** Puts the saved world in the place of the simulation's own. */
  swapIn(): void;
}

/**
 * Builds a saved world beside a simulation that has just been opened. The simulation's prototypes are loaded into it as
 * by a reload, and it gets the simulation's seed, and its capacity if that is larger. Throws a `ContentError`.
 */
export function prepareToResume(simulation: Simulation, snapshot: Snapshot, file: string): Resumption {
  const { features, world, content } = simulation;
  const attempt = <T>(open: () => T): T => {
    try {
      return open();
    } catch (error) {
      throw refusal(file, `this save cannot be opened: ${(error as Error).message}`);
    }
  };
  const { state, sources, seats = [], accounts = [] } = attempt(() => upgradeGame(snapshot, features));
  const ofSave = new Diagnostics();
  const savedContent = loadContent({ features, ...sources }, ofSave);
  if (ofSave.hasErrors) throw new ContentError(ofSave.list());
  const capacity = Math.max(state.capacity, world.capacity);
  const beside = attempt(() => buildBeside(simulation, { ...state, seed: world.seed, capacity }, savedContent));
  const isReloaded = !sameSources(sources, content.sources);
  const ofReload = new Diagnostics();
  if (isReloaded) finish(beside.other.reloading.attempt(given(content.sources), ofReload));
  if (ofReload.hasErrors) throw new ContentError(ofReload.list());
  return {
    isReloaded,
    warnings: isReloaded ? simulation.reloading.news(ofReload.list()) : [],
    swapIn() {
      beside.swapIn();
      simulation.seats = () => seats;
      simulation.accounts = () => accounts;
    },
  };
}

function sameSources(a: ContentSources, b: ContentSources): boolean {
  // A save does not keep the folder that the built-in files were in.
  const filesOf = ({ builtIn, inherited = [], user }: ContentSources): SourceFile[] => [
    ...builtIn.map((file) => ({ ...file, path: "" })),
    ...inherited.flat(),
    ...user,
  ];
  const [ours, theirs] = [filesOf(a), filesOf(b)];
  return (
    ours.length === theirs.length &&
    ours.every(({ path, bytes }, index) => path === theirs[index].path && sameBytes(bytes, theirs[index].bytes))
  );
}
