import { Blackboards, BrainKind, Brains, Keys, type Npc, type Status, type StopReason } from "@populace/behavior";
import type { Account, Reference } from "@populace/content";
import type { Codec } from "@populace/core";
import { TeamMembers } from "@populace/tactics";
import { type BrainReport, reportOf } from "./explaining/stack-report.js";
import { explainBrain } from "./explaining/why.js";
import { Handler } from "./handler.js";
import { SubgoalPlanner } from "./planning/planner.js";
import { ActionTable, type Role } from "./prototypes/action-table.js";
import { TRAITS } from "./prototypes/fields.js";
import { Stacks } from "./stacks.js";
import { brainCodec } from "./stored-brains.js";
import { SubgoalBrain } from "./subgoal-brain.js";

const THINK_SECONDS = 0.1;
/** With no threat about, it thinks this seldom while its action needs no update, as on a long walk. */
const LONGEST_IDLE_SECONDS = 0.3;

type Fields = { role: Reference<unknown>; goal?: Reference<unknown>; repeat?: boolean };

/** The subgoal kind of brain, and the component of the NPCs whose root brain it is. */
export class SubgoalKind extends BrainKind<SubgoalBrain, Fields> {
  readonly savedAs = "subgoals";
  readonly codec: Codec<SubgoalBrain> = brainCodec(this);

  private readonly brains = this.writes(Brains);
  private readonly handler = this.writes(Handler);
  private readonly planner = this.writes(SubgoalPlanner);
  private readonly stacks = this.writes(Stacks);
  private readonly blackboards = this.writes(Blackboards);
  private readonly teamMembers = this.reads(TeamMembers);
  private readonly table = this.reads(ActionTable);
  private readonly period = this.world.ticks(THINK_SECONDS);

  start(npc: Npc, { role, goal, repeat = false }: Fields): SubgoalBrain | undefined {
    if (!this.teamMembers.has[npc.eid]) return void npc.fail("noTeam", "give it a TeamMember component");
    const brain = new SubgoalBrain(this, npc.eid, this.table.roles.need(role.id));
    brain.assigned = goal && { goal: this.table.goals.need(goal.id), repeats: repeat, outcome: undefined };
    this.setRole(brain, brain.role);
    return brain;
  }

  override refit(brain: SubgoalBrain, { role }: Fields): void {
    this.setRole(brain, this.table.roles.need(role.id));
  }

  update(brain: SubgoalBrain, npc: Npc): Status {
    const { world } = this;
    const { entity, assigned } = brain;
    const { period } = this;
    // NPCs take turns to think, by their spawn order.
    brain.restsUntil = (world.tick + period - ((world.tick + world.serial[entity]) % period)) | 0;
    if (assigned?.repeats && assigned.outcome !== "discarded") assigned.outcome = undefined;
    if (!assigned?.outcome && (this.teamMembers.threats[0][entity] !== 0 || world.tick >= brain.idleUntil)) {
      const idle = Math.min(this.handler.think(brain), LONGEST_IDLE_SECONDS);
      brain.idleUntil = world.tick + Math.floor(idle * world.tickRate + 1e-9);
    }
    if (!assigned?.outcome) return "running";
    if (assigned.repeats) return assigned.outcome === "discarded" ? "done" : "running";
    if (assigned.outcome === "achieved") return "done";
    return npc.fail(assigned.outcome === "failed" ? "failed" : "noPlan");
  }

  /** The planner's answers are acted on in the tick in which they come. */
  override afterUpdates(): void {
    for (const brain of this.planner.run(this.instances)) {
      if (brain.hasEnded) continue;
      this.brains.focus(brain);
      if (brain.stacksChanged) this.handler.catchUp(brain);
      // Its parent's task is to end without delay.
      if (brain.assigned?.outcome) this.brains.wake(brain);
    }
  }

  stop(brain: SubgoalBrain, reason: StopReason, cause: string): void {
    // Its running action has not itself finished or failed, so its `finally` must not run.
    this.handler.stopAction(brain, reason === "betterPlan" ? reason : "interrupted");
    // The lowest goal goes first, so that no link restarts one of the others.
    for (const pursuit of brain.pursuits.toReversed()) this.stacks.cancel(brain, pursuit, cause);
    brain.stacksChanged = false;
  }

  /** Only the goals that can reach a change are given up. */
  rebind(brain: SubgoalBrain): boolean {
    const { actions, goals, roles, uses } = this.table;
    const { run, assigned } = brain;
    const role = roles.get(brain.role.id);
    if (!role || (assigned && !goals.has(assigned.goal.id))) return false;
    const action = run && actions.get(run.action.id);
    if (run && action?.fingerprint() === run.action.fingerprint()) Object.assign(run, { action, tasks: action.tasks });
    else this.handler.stopAction(brain, "interrupted");
    const excluded = ({ without }: Role): string => Array.from(without, ({ id }) => id).join();
    for (const pursuit of brain.pursuits.toReversed()) {
      if (!brain.pursuits.includes(pursuit)) continue;
      const goal = goals.get(pursuit.goal.id);
      const isWanted = goal && (role.goals.includes(goal) || assigned?.goal.id === goal.id);
      if (isWanted && excluded(role) === excluded(brain.role) && goal.fingerprint() === pursuit.goal.fingerprint()) {
        pursuit.goal = goal;
        for (const step of pursuit.stacks.flatMap(({ steps }) => steps)) step.use = uses.need(step.use.id);
      } else this.stacks.cancel(brain, pursuit, "reloaded");
    }
    if (assigned) assigned.goal = goals.need(assigned.goal.id);
    this.setRole(brain, role);
    if (brain.stacksChanged) {
      brain.idleUntil = 0;
      this.brains.wake(brain);
    }
    return true;
  }

  explain(brain: SubgoalBrain, hindrance: string | undefined): Account {
    return explainBrain(this.world, brain, hindrance);
  }

  override describe(brain: SubgoalBrain): BrainReport {
    return reportOf(this.world, brain);
  }

  /** Its goal, and the subgoals down to its action. */
  override label({ assigned, leading }: SubgoalBrain): string {
    const goal = (leading ?? assigned)?.goal;
    return [goal ? `goal ${goal.id}` : "no goal", ...(leading?.activeActions ?? [])].join(" > ");
  }

  task({ run }: SubgoalBrain): string | undefined {
    return run?.action.id;
  }

  /** Draws the traits that the NPC lacks, and those that came from a range which the new role does not have. */
  private setRole(brain: SubgoalBrain, role: Role): void {
    const { entity } = brain;
    for (const trait of TRAITS) {
      const [[low, high], [wasLow, wasHigh]] = [role.personality[trait], brain.role.personality[trait]];
      const present = this.blackboards.read(entity, Keys[trait]);
      const wasDrawn = Number(present) >= Math.min(wasLow, wasHigh) && Number(present) <= Math.max(wasLow, wasHigh);
      if (present === undefined || (wasDrawn && (low !== wasLow || high !== wasHigh)))
        this.blackboards.write(entity, Keys[trait], low === high ? low : this.world.random.between(entity, low, high));
    }
    brain.role = role;
  }
}
