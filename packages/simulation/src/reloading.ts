import { Brains, Problems } from "@populace/behavior";
import {
  type Content,
  ContentError,
  type ContentSources,
  type Diagnostic,
  Diagnostics,
  defineCommand,
  type Feature,
  finish,
  formatDiagnostic,
  loadContentInSteps,
  type Steps,
} from "@populace/content";
import { type Command, CommandError, type CommandResult, NO_ENTITY, type World } from "@populace/core";
import { reloadedEvent } from "./events.js";
import { checkPoints } from "./population/blackboard-points.js";
import { applyRefits, checkGroundKinds, planRefits } from "./population/refitting.js";

/** Reads the content's files as they are now. */
export type SourceReader = (diagnostics: Diagnostics) => Steps<ContentSources>;

export function given(sources: ContentSources): SourceReader {
  return function* () {
    yield;
    return sources;
  };
}

/** The parts of a `Simulation` that a reload needs. */
interface Reloadable {
  readonly world: World;
  readonly features: readonly Feature[];
  readonly observers: Iterable<{ reloaded?(content: Content): void }>;
}

/** Swaps a world's content for what its files say now. The world changes only in the last step, or not at all. */
export class Reloading {
  private warned = new Set<string>();

  constructor(
    private readonly simulation: Reloadable,
    public content: Content,
    readonly readSources: SourceReader,
  ) {}

  /** The world may tick between the steps. Throws a `CommandError` that lists the errors, if there are any. */
  *steps(readSources: SourceReader = this.readSources): Steps<CommandResult> {
    const diagnostics = new Diagnostics();
    const { files, updated } = yield* this.attempt(readSources, diagnostics);
    if (diagnostics.hasErrors) throw new ReloadRefused(diagnostics.list());
    const warnings = diagnostics.list();
    const summary = `reloaded ${files} ${files === 1 ? "file" : "files"} at tick ${this.simulation.world.tick}`;
    return {
      text: [
        ...this.news(warnings).map(formatDiagnostic),
        updated > 0 ? `${summary}, and updated ${updated} living` : summary,
      ].join("\n"),
      data: { files, updated, diagnostics: warnings.map(diagnosticData) },
    };
  }

  /** Those of the warnings that the last content did not have, wherever they have moved to in their file. */
  news(warnings: readonly Diagnostic[]): Diagnostic[] {
    const gist = ({ at, message }: Diagnostic): string => `${at.file} ${message}`;
    const fresh = warnings.filter((warning) => !this.warned.has(gist(warning)));
    this.warned = new Set(warnings.map(gist));
    return fresh;
  }

  /** With errors in `diagnostics`, nothing has changed. */
  *attempt(readSources: SourceReader, diagnostics: Diagnostics): Steps<{ files: number; updated: number }> {
    const { features } = this.simulation;
    const sources = yield* readSources(diagnostics);
    let next: Content;
    let previous: Content;
    let keys: number;
    // A key first set meanwhile has taken a slot that the new content may have given to another.
    do {
      previous = this.content;
      keys = previous.keys.size;
      next = yield* loadContentInSteps({ ...sources, features, previous }, diagnostics);
      yield;
    } while (previous !== this.content || previous.keys.size !== keys);
    return { files: sources.user.length, updated: diagnostics.hasErrors ? 0 : this.swap(next, diagnostics) };
  }

  /** For content that was loaded to follow the present one. Returns how many living entities it changed. */
  swap(next: Content, diagnostics: Diagnostics): number {
    const { world, features, observers } = this.simulation;
    const refits = planRefits(world, this.content, next, diagnostics);
    checkPoints(world, next.points, diagnostics, true);
    checkGroundKinds(world, this.content, next, diagnostics);
    if (diagnostics.hasErrors) return 0;
    this.content = next;
    world.use(Problems).startAfresh();

    for (const feature of features) feature.setUp?.(world, next);
    // Refits go first, since a prototype may now name another root in place of one that is gone.
    const updated = applyRefits(world, refits);
    world.use(Brains).rebind();
    world.events.emit(reloadedEvent, NO_ENTITY, { files: next.sources.user.length, updated });
    for (const observer of observers) observer.reloaded?.(next);
    return updated;
  }

  /** A recording stores the reloaded content, and not the command line. */
  readonly command: Command = defineCommand({
    name: "reload",
    summary: "Reads the prototypes again. If they have errors, the old ones run on",
    readOnly: true,
    role: "admin",
    run: () => finish(this.steps()),
  });
}

function diagnosticData({ at: { file, line, column }, severity, message, hint }: Diagnostic): unknown {
  return { file, line, column, severity, message, hint: hint ?? null };
}

class ReloadRefused extends CommandError {
  constructor(diagnostics: readonly Diagnostic[]) {
    super(`${new ContentError(diagnostics).message}\nthe reload is refused, and the old content runs on`, {
      diagnostics: diagnostics.map(diagnosticData),
    });
    this.cause = new ContentError(diagnostics);
  }
}
