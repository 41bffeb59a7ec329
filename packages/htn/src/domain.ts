import {
  type Condition,
  compileConditions,
  compileTask,
  type Defaults,
  defaultsWith,
  type Task,
  type TaskFields,
} from "@populace/behavior";
import type { Content, Location } from "@populace/content";
import { Registry } from "@populace/core";
import { compoundKind, type TaskEntry } from "./prototypes.js";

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

/** A world's compounds, compiled once, with every id turned into a direct link. */
export class Domain extends Registry<Compound> {
  constructor() {
    super("compound");
  }

  load(content: Content): void {
    const sources = content.all(compoundKind);
    this.clear();
    for (const { id, at, branches } of sources) {
      const isLegacy = branches.some(({ tasks }) => tasks.some((entry) => "named" in entry && entry.legacy));
      const fingerprint = (): string => content.fingerprint(compoundKind.type, id);
      this.set(id, { id, at, defaults: isLegacy ? LEGACY_DEFAULTS : undefined, fingerprint, branches: [] });
    }
    for (const { id, branches } of sources) {
      for (const branch of branches) {
        const preconditions = compileConditions(branch.preconditions);
        const steps = branch.tasks.map((entry) => this.compile(entry));
        const { at } = branch;
        this.get(id)?.branches.push({ at, preconditions, held: preconditions.filter(({ held }) => held), steps });
      }
    }
  }

  private compile(entry: TaskEntry): Step {
    if ("primitive" in entry) return { compound: undefined, task: compileTask(entry.primitive) };
    const { kind, id, value } = entry.named;
    if (kind === compoundKind.type) return { compound: this.get(id), task: undefined };
    return { compound: undefined, task: compileTask(value as TaskFields) };
  }
}
