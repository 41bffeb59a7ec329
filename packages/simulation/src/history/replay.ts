import { ContentError, Diagnostics, finish, type SourceFile } from "@populace/content";
import { hashWorld } from "@populace/core";
import { given } from "../reloading.js";
import type { Simulation } from "../simulation.js";
import { withoutFolder } from "../storage/save-format.js";
import { pulseOf } from "./pulse.js";
import type { Recording } from "./recording.js";
import { underEdits } from "./snapshot.js";

export interface Difference {
  readonly tick: number;
  readonly message: string;
}

interface ReplayOptions {
  /** The simulation's own prototypes stand on top of all that were reloaded. */
  readonly isEdited?: boolean;
  readonly ignoresHashes?: boolean;
}

/** Runs a recording again on a simulation that is in its start state, and checks it as it goes. */
export class Replay {
  /** The first that was found. */
  difference: Difference | undefined;
  readonly lastTick: number;
  /** The commands so far that worked. */
  readonly obeyed: { readonly tick: number; readonly command: string }[] = [];
  private next = 0;
  private hashedAt: number;

  constructor(
    private readonly simulation: Simulation,
    private readonly recording: Recording,
    private readonly options: ReplayOptions = {},
  ) {
    this.hashedAt = simulation.world.tick;
    this.lastTick = recording.entries.at(-1)?.tick ?? this.hashedAt;
  }

  get isOver(): boolean {
    return this.next === this.recording.entries.length;
  }

  /** Applies what came before the next tick, and runs that tick if it was recorded. */
  step(): void {
    const { simulation } = this;
    while (!this.isOver) {
      const entry = this.recording.entries[this.next++];
      if ("command" in entry) {
        if (simulation.execute(entry.command).ok) this.obeyed.push(entry);
      } else if ("update" in entry) simulation.update(entry.update);
      else if ("reload" in entry) this.reload(entry.reload as readonly SourceFile[], entry.builtIn);
      else if ("end" in entry) this.compare(undefined, entry.hash);
      else if ("pulse" in entry) {
        simulation.step();
        this.compare(entry.pulse, entry.hash);
        return;
      }
    }
  }

  private reload(files: readonly SourceFile[], tried: readonly SourceFile[] = []): void {
    const { reloading, content } = this.simulation;
    const { inherited = [] } = this.recording.start.sources;
    const builtIn = this.recording.start.sources.builtIn.map(
      (file) => tried.map(withoutFolder).find(({ path }) => path === withoutFolder(file).path) ?? file,
    );
    const edited = content.sources.user;
    const sources = this.options.isEdited
      ? underEdits({ builtIn, inherited, user: files }, edited)
      : { ...content.sources, builtIn, user: files };
    const diagnostics = new Diagnostics();
    finish(reloading.attempt(given(sources), diagnostics));
    if (diagnostics.hasErrors) throw new ContentError(diagnostics.list());
  }

  private compare(pulse: number | undefined, hash: string | undefined): void {
    const { world } = this.simulation;
    const { tick } = world;
    if (this.difference) return;
    if (pulse !== undefined && pulse !== pulseOf(world)) {
      this.differ(`tick ${tick} is the first that differs, in positions, health or random draws`);
    } else if (hash !== undefined && !this.options.ignoresHashes && hash !== hashWorld(world)) {
      const since =
        tick - this.hashedAt > 1 ? `; nothing shows yet, and tick ${this.hashedAt} was the last with a hash` : "";
      this.differ(`tick ${tick} is the first that differs: its hash is ${hashWorld(world)}, not ${hash}${since}`);
    } else if (hash !== undefined) this.hashedAt = tick;
  }

  private differ(how: string): void {
    const { otherVersion } = this.recording;
    const cause = `. Another version of Populace, ${otherVersion}, made this recording. Its commands play on under this version's rules`;
    this.difference = { tick: this.simulation.world.tick, message: otherVersion === undefined ? how : how + cause };
  }
}
