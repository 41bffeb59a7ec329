import {
  type ContentSources,
  Diagnostics,
  type Heading,
  headingsOf,
  plainText,
  type SourceFile,
  type Steps,
  sameBytes,
} from "@populace/content";
import { CommandError } from "@populace/core";
import type { Simulation } from "@populace/simulation";
import { coalesced, inSlices } from "../clock/time-slicing.js";
import { type TextStore, versionOf } from "./text-store.js";

/** Open editors poll the list, so each listing is followed by a cooldown this many times as long, up to a limit. */
const COOLDOWN_FACTOR = 4;
const LONGEST_COOLDOWN_MS = 2000;

export interface ListedFile {
  readonly path: string;
  /** `project`, `save` or `builtIn`. */ readonly origin: string;
  readonly version: string;
  /** The version that the world runs, if it runs this file. */
  readonly running: string | null;
  readonly prototypes: readonly Heading[];
}

type ReadFile = Pick<ListedFile, "version" | "prototypes"> & Pick<SourceFile, "bytes"> & { readonly text: string };

/** Lists a world's prototype files as they are on disk, between its ticks. */
export class FileLister {
  private known = new Map<string, ReadFile>();
  private readonly runningVersions = new WeakMap<SourceFile, string>();

  constructor(
    private readonly simulation: Simulation,
    private readonly texts: TextStore,
  ) {}

  readonly list = coalesced(
    () => inSlices(this.steps()),
    (runMs) => Math.min(LONGEST_COOLDOWN_MS, COOLDOWN_FACTOR * runMs),
  );

  /** The files that the world runs, but that are not among those listed. */
  unsaved(listed: readonly ListedFile[]): Pick<ListedFile, "path" | "running">[] {
    const paths = new Set(listed.map(({ path }) => path));
    const others = this.simulation.content.sources.user.filter(({ path }) => !paths.has(path));
    return others.map((file) => ({ path: file.path, running: this.versionRunning(file) }));
  }

  private *steps(): Steps<ListedFile[]> {
    const { builtIn, inherited = [], user } = yield* this.sources();
    const live = this.simulation.content.sources;
    const running = new Map(
      [...live.builtIn, ...(live.inherited ?? []).flat(), ...live.user].map((file) => [file.path, file]),
    );
    const known = new Map<string, ReadFile>();
    const listed: ListedFile[] = [];
    for (const [origin, files] of Object.entries({ project: user, save: inherited.flat(), builtIn })) {
      for (const file of files) {
        yield;
        const { path } = file;
        const read = known.has(path) ? undefined : this.read(file);
        if (!read) continue;
        known.set(path, read);
        const { version, prototypes } = read;
        listed.push({ path, origin, version, running: this.versionRunning(running.get(path)), prototypes });
      }
    }
    this.known = known;
    this.texts.ofFiles = new Map(Array.from(known.values(), ({ version, text }) => [version, text]));
    return listed;
  }

  private *sources(): Steps<ContentSources> {
    try {
      return yield* this.simulation.reloading.readSources(new Diagnostics());
    } catch (error) {
      // A world that came from a save alone has no files on disk.
      if (!(error instanceof CommandError)) throw error;
      const { builtIn, inherited = [], user } = this.simulation.content.sources;
      return { builtIn, inherited: [user, ...inherited], user: [] };
    }
  }

  private read(file: SourceFile): ReadFile | undefined {
    const earlier = this.known.get(file.path);
    if (earlier && sameBytes(earlier.bytes, file.bytes)) return earlier;
    const text = plainText(file.bytes);
    return text === undefined
      ? undefined
      : { bytes: file.bytes, text, version: versionOf(text), prototypes: headingsOf(file) };
  }

  private versionRunning(file: SourceFile | undefined): string | null {
    if (!file) return null;
    const version = this.runningVersions.get(file) ?? versionOf(plainText(file.bytes) ?? "");
    this.runningVersions.set(file, version);
    return version;
  }
}
