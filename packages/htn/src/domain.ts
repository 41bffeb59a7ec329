import {
  type Condition,
  compileConditions,
  compileTask,
  type Defaults,
  defaultsWith,
  type Task,
  type TaskFields,
} from "@populace/behavior";
import type { Content, Location, Prototype } from "@populace/content";
import { CommandError } from "@populace/core";
import { type CompoundFields, compoundKind, type TaskEntry } from "./prototypes.js";

/** Those of Space Station 14 at the time of the legacy dialect. */
const LEGACY_DEFAULTS = defaultsWith({ VisionRadius: 7, RangedRange: 7, RotateSpeed: Math.PI });

export interface Compound {
  readonly id: string;
  readonly at: Location;
  /** The blackboard defaults of an NPC that is rooted at it, if they are not the usual ones. */
  readonly defaults: Defaults | undefined;
  /** Changes with the compound, and with all that it can reach. */
  fingerprint(): string;
  readonly branches: Branch[];
}

export interface Branch {
  readonly at: Location;
  readonly preconditions: readonly Condition[];
  /** Those of the preconditions that must go on holding while the branch's tasks run. */
  readonly held: readonly Condition[];
  readonly steps: readonly Step[];
}

/** Exactly one of the two is set. */
export interface Step {
  readonly compound: Compound | undefined;
  readonly task: Task | undefined;
}

/** A world's compounds, each compiled once, with every id turned into a direct link. */
export class Domain {
  private content!: Content;
  private readonly compiled = new Map<string, Compound>();
  /** All the ids, sorted. */
  ids!: () => string[];

  load(content: Content): void {
    this.content = content;
    this.compiled.clear();
    this.ids = content.whenNeeded(() => content.all(compoundKind).map(({ id }) => this.need(id).id));
  }

  get(id: string): Compound | undefined {
    return this.compiled.get(id) ?? this.compileFrom(id);
  }

  /** Throws a `CommandError`, which suggests a similar id, if there is none. */
  need(id: string): Compound {
    const found = this.get(id);
    if (found === undefined) throw CommandError.unknown("compound", id, this.ids());
    return found;
  }

  /** Compiles a compound and all that it reaches. It keeps a list and does not recurse, since a chain may be long. */
  private compileFrom(rootId: string): Compound | undefined {
    const { content, compiled } = this;
    const pending: [Compound, Prototype<CompoundFields>][] = [];

    function compoundOf(id: string): Compound | undefined {
      const source = compiled.has(id) ? undefined : content.get(compoundKind, id);
      if (source === undefined) return compiled.get(id);
      const isLegacy = source.branches.some(({ tasks }) => tasks.some((entry) => "named" in entry && entry.legacy));
      const fingerprint = (): string => content.fingerprint(compoundKind.type, id);
      const compound = {
        id,
        at: source.at,
        defaults: isLegacy ? LEGACY_DEFAULTS : undefined,
        fingerprint,
        branches: [],
      };
      compiled.set(id, compound);
      pending.push([compound, source]);
      return compound;
    }

    function stepOf(entry: TaskEntry): Step {
      if ("primitive" in entry) return { compound: undefined, task: compileTask(entry.primitive) };
      const { kind, id, value } = entry.named;
      if (kind === compoundKind.type) return { compound: compoundOf(id), task: undefined };
      return { compound: undefined, task: compileTask(value as TaskFields) };
    }

    const root = compoundOf(rootId);
    for (const [compound, { branches }] of pending) {
      for (const branch of branches) {
        const preconditions = compileConditions(branch.preconditions);
        const held = preconditions.filter(({ held }) => held);
        compound.branches.push({ at: branch.at, preconditions, held, steps: branch.tasks.map(stepOf) });
      }
    }
    return root;
  }
}
