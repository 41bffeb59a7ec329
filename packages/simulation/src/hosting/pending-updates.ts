import { Npc, Problems } from "@populace/behavior";
import type { Diagnostic } from "@populace/content";
import { type GameControls, type Space, Store, type World } from "@populace/core";
import { ControlsInRun } from "../game/controls.js";
import { Game, isEndless } from "../game/game.js";
import { applyUpdate } from "./apply-update.js";
import { wordProblems } from "./controls.js";
import { Lookups } from "./lookups.js";
import type { HostUpdate, UpdateProblem } from "./update.js";

const IN_THE_GAME = { file: "game", line: 1, column: 1, length: 0, sourceLine: "" };

/** The changes that operators and damage rules have asked for. They wait for the end of the tick or command, so that no loop over entities is upset. */
export class PendingUpdates extends Store {
  override readonly savedAs = "pendingUpdates";
  private readonly npc = this.reads(Npc);
  private readonly lookups = this.reads(Lookups);
  private readonly problems = this.reads(Problems);
  private readonly game = this.reads(Game);
  private borrowers = 0;
  private updates: HostUpdate[] = [];

  constructor(world: World) {
    super(world);
    this.renewControls();
  }

  /** The operator has already returned, and its request may have been valid then, so a refusal is reported and not thrown. */
  apply(): void {
    if (this.updates.length === 0) return;
    for (let chain = 0, chained = 0; this.updates.length > 0; chain++, chained += this.updates.length) {
      const updates = this.updates.splice(0);
      if (isEndless(chain, chained)) this.game.report("a damage rule", "its changes keep causing more damage");
      else for (const update of updates) this.applyOne(update);
    }
    this.renewControls();
  }

  /** An operator that a reload stops may ask between ticks. */
  override save(): HostUpdate[] | undefined {
    return this.updates.length > 0 ? JSON.parse(JSON.stringify(this.updates)) : undefined;
  }

  override restore(updates: HostUpdate[]): void {
    this.updates = [...updates];
  }

  /** Lets code other than an operator's ask for changes from inside one of our loops. */
  lend<T>(work: (simulation: GameControls) => T): T {
    this.borrowers++;
    try {
      return work(this.npc.simulation as GameControls);
    } finally {
      this.borrowers--;
    }
  }

  private applyOne(update: HostUpdate): void {
    const problems = applyUpdate(this.world, update);
    if (problems.length > 0) this.problems.report(lateRefusal(problems, this.lookups.hosted.space));
  }

  /** The controls count the spawns that wait, and a save does not hold that count. */
  private renewControls(): void {
    this.npc.simulation = new ControlsInRun(this.world, {
      beforeChange: () => this.borrowers > 0 || this.npc.acting("changing the world"),
      defer: (update) => this.updates.push(update),
    });
  }
}

export function lateRefusal(problems: readonly UpdateProblem[], space: Space): Diagnostic {
  const message = `a change that was asked for inside a tick was not made: ${wordProblems(problems, space)}`;
  return { severity: "error", at: IN_THE_GAME, message };
}
