import { Npc, Problems } from "@populace/behavior";
import type { Diagnostic } from "@populace/content";
import { type Space, Store, type World } from "@populace/core";
import { applyUpdate } from "./apply-update.js";
import { WorldControls, wordProblems } from "./controls.js";
import { Lookups } from "./lookups.js";
import { type HostUpdate, readUpdate, type UpdateProblem } from "./update.js";

const IN_THE_GAME = { file: "game", line: 1, column: 1, length: 0, sourceLine: "" };

/** The changes that operators have asked of `npc.simulation`. They wait for the end of the tick, so that no loop over entities is upset. */
export class PendingUpdates extends Store {
  override readonly savedAs = "pendingUpdates";
  private readonly npc = this.reads(Npc);
  private readonly lookups = this.reads(Lookups);
  private readonly problems = this.reads(Problems);
  private updates: HostUpdate[] = [];

  constructor(world: World) {
    super(world);
    this.renewControls();
  }

  /** The operator has already returned, and its request may have been valid then, so a refusal is reported and not thrown. */
  apply(): void {
    if (this.updates.length === 0) return;
    for (let update = this.updates.shift(); update; update = this.updates.shift()) {
      const problems = applyUpdate(this.world, update);
      if (problems.length > 0) this.problems.report(lateRefusal(problems, this.lookups.hosted.space));
    }
    this.renewControls();
  }

  /** An operator that a command stops may ask between ticks. */
  override save(): HostUpdate[] | undefined {
    return this.updates.length > 0 ? JSON.parse(JSON.stringify(this.updates)) : undefined;
  }

  override restore(updates: HostUpdate[]): void {
    this.updates = [...updates];
  }

  /** The controls count the spawns that wait, and a save does not hold that count. */
  private renewControls(): void {
    this.npc.simulation = new WorldControls(
      () => this.lookups,
      (update) => {
        this.npc.acting("changing the world");
        const read = readUpdate(update);
        if ("problems" in read) return read.problems;
        this.updates.push(read.update);
        return [];
      },
    );
  }
}

export function lateRefusal(problems: readonly UpdateProblem[], space: Space): Diagnostic {
  const message = `a change that was asked for inside a tick was not made: ${wordProblems(problems, space)}`;
  return { severity: "error", at: IN_THE_GAME, message };
}
