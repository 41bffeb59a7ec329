import { type Content, type SourceFile, sameBytes } from "@populace/content";
import { hashWorld } from "@populace/core";
import { Surfaces } from "@populace/navigation";
import type { HostUpdate } from "../hosting/index.js";
import type { RunObserver, Simulation } from "../simulation.js";
import { pulseOf } from "./pulse.js";
import type { Snapshot } from "./snapshot.js";

/** A whole hash costs about as much as a few ticks, so one is taken each tick for a world this small, and ever less often. */
const ENTITIES_A_TICK = 16;
const TILES_AN_ENTITY = 256;

/** A file that a reload found. Without `bytes`, it is as it was before. */
export interface ReloadedFile extends Omit<SourceFile, "bytes"> {
  readonly bytes?: SourceFile["bytes"];
}

/** One thing that happened in a run. A command, an update or a reload comes after its `tick`, and before the next. */
export type RecordedEntry = { readonly tick: number } & (
  | { readonly command: string }
  | { readonly update: HostUpdate }
  /** `builtIn` has those of the built-in files that are not as they were at the start. */
  | { readonly reload: readonly ReloadedFile[]; readonly builtIn?: readonly SourceFile[] }
  /** The tick has been run. */
  | { readonly pulse: number; readonly hash?: string }
  /** The run went back to this tick, and all that had come after it is void. */
  | { readonly rewound: true }
  /** The run was ended in good order. */
  | { readonly end: true; readonly hash: string }
);

export interface Recording {
  readonly start: Snapshot;
  /** With what was rewound taken out, and every file of a reload given in full. */
  readonly entries: readonly RecordedEntry[];
  /** The version of Populace that made it, unless that is the running one. Its NPCs may have behaved otherwise. */
  readonly otherVersion?: string;
}

/** Tells `write` of everything that a replay needs beyond the start. */
export class Recorder implements RunObserver {
  private hashAt = 0;
  private files: readonly SourceFile[];
  private readonly builtIn: ReadonlyMap<string, SourceFile["bytes"]>;

  constructor(
    private readonly simulation: Simulation,
    private readonly write: (entry: RecordedEntry) => void,
  ) {
    this.files = simulation.content.sources.user;
    this.builtIn = new Map(simulation.content.sources.builtIn.map(({ path, bytes }) => [path, bytes]));
    simulation.observers.add(this);
  }

  commanded(command: string): void {
    this.write({ tick: this.simulation.world.tick, command });
  }

  updated(update: HostUpdate): void {
    this.write({ tick: this.simulation.world.tick, update });
  }

  reloaded({ sources }: Content): void {
    const known = new Map(this.files.map(({ path, bytes }) => [path, bytes]));
    const reload = sources.user.map(({ bytes, ...file }) =>
      sameBytes(known.get(file.path) ?? "\0", bytes) ? file : { ...file, bytes },
    );
    this.files = sources.user;
    const builtIn = sources.builtIn.filter(({ path, bytes }) => !sameBytes(this.builtIn.get(path) ?? "\0", bytes));
    this.write({ tick: this.simulation.world.tick, reload, ...(builtIn.length > 0 && { builtIn }) });
  }

  ticked(): void {
    const { world } = this.simulation;
    const isDue = world.tick >= this.hashAt;
    if (isDue) {
      const tiles = world.use(Surfaces).all.reduce((sum, surface) => sum + (surface?.size ?? 0), 0);
      this.hashAt = world.tick + Math.ceil((world.population + tiles / TILES_AN_ENTITY) / ENTITIES_A_TICK);
    }
    this.write({ tick: world.tick, pulse: pulseOf(world), ...(isDue && { hash: hashWorld(world) }) });
  }

  rewound(): void {
    this.hashAt = 0;
    this.write({ tick: this.simulation.world.tick, rewound: true });
  }

  end(): void {
    this.simulation.observers.delete(this);
    this.write({ tick: this.simulation.world.tick, end: true, hash: this.simulation.hash() });
  }
}

/** Makes a recording of entries in the order that they were written. */
export function settle(start: Snapshot, written: Iterable<RecordedEntry>): Recording {
  const entries: RecordedEntry[] = [];
  let files = start.sources.user;
  for (const entry of written) {
    if ("rewound" in entry) {
      entries.length =
        entries.findLastIndex((kept) => kept.tick < entry.tick || (kept.tick === entry.tick && "pulse" in kept)) + 1;
    } else if ("reload" in entry) {
      const known = new Map(files.map(({ path, bytes }) => [path, bytes]));
      files = entry.reload.map((file) => ({ ...file, bytes: file.bytes ?? known.get(file.path) ?? "" }));
      entries.push({ ...entry, reload: files });
    } else entries.push(entry);
  }
  return { start, entries };
}
