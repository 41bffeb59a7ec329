import { Problems } from "@populace/behavior";
import {
  type Content,
  ContentError,
  type ContentSources,
  type Diagnostic,
  Diagnostics,
  finish,
  formatDiagnostic,
  loadContentInSteps,
  type Steps,
} from "@populace/content";
import { type Command, CommandError, type CommandResult, NO_ENTITY } from "@populace/core";
import { applyRefits, planRefits } from "./refitting.js";
import type { Simulation } from "./simulation.js";

/** Reads the content's files as they are now. */
export type SourceReader = (diagnostics: Diagnostics) => Steps<ContentSources>;

/** Swaps a world's content for what its files say now. The world changes only in the last step, or not at all. */
export class Reloading {
  constructor(
    private readonly simulation: Simulation,
    public content: Content,
    private readonly readSources: SourceReader,
  ) {}

  /** The world may tick between the steps. Throws a `CommandError` that lists the errors, if there are any. */
  *steps(): Steps<CommandResult> {
    const { world, features } = this.simulation;
    const diagnostics = new Diagnostics();
    const sources = yield* this.readSources(diagnostics);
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
    const refits = diagnostics.hasErrors ? undefined : planRefits(world, previous, next, diagnostics);
    if (!refits || diagnostics.hasErrors) throw new ReloadRefused(diagnostics.list());

    this.content = next;
    world.use(Problems).startAfresh();

    for (const feature of features) feature.setUp?.(world, next);
    const updated = applyRefits(world, refits);
    world.events.emit("reloaded", NO_ENTITY, { files: sources.user.length, updated });
    const warnings = diagnostics.list();
    const summary = `reloaded ${sources.user.length} ${sources.user.length === 1 ? "file" : "files"} at tick ${world.tick}`;
    return {
      text: [
        ...warnings.map(formatDiagnostic),
        updated > 0 ? `${summary}, and updated ${updated} living` : summary,
      ].join("\n"),
      data: { files: sources.user.length, updated, diagnostics: warnings.map(diagnosticData) },
    };
  }

  readonly command: Command = {
    name: "reload",
    parameters: "",
    summary: "Reads the prototypes again. If they have errors, the old ones run on",
    changesWorld: true,
    run: () => finish(this.steps()),
  };
}

function diagnosticData({ at: { file, line, column }, severity, message, hint }: Diagnostic): unknown {
  return { file, line, column, severity, message, hint: hint ?? null };
}

class ReloadRefused extends CommandError {
  constructor(diagnostics: readonly Diagnostic[]) {
    super(`${new ContentError(diagnostics).message}\nthe reload is refused, and the old content runs on`, {
      diagnostics: diagnostics.map(diagnosticData),
    });
  }
}
