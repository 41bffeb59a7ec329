import { EffectLog, type Formula, Npc, TaskRunner } from "@populace/behavior";
import { Store } from "@populace/core";
import type { Binding } from "../prototypes/action-table.js";
import type { Step, SubgoalBrain } from "../subgoal-brain.js";
import { Context } from "./context.js";

const MARK_FIELDS = 3;

/** The scratch layer on which properties are bound and effects predicted. Closing it leaves the blackboard as it was. */
export class Overlay extends Store {
  private readonly npc = this.writes(Npc);
  private readonly runner = this.reads(TaskRunner);
  private readonly context = this.writes(Context);
  private readonly log = new EffectLog();
  private readonly scope: Binding[] = [];
  private readonly marks: number[] = [];

  /** For the NPC in focus. The running action's own bindings are hidden, so that they affect no other goal. */
  open(brain: SubgoalBrain, bindings: readonly Binding[]): void {
    const { blackboard } = this.npc;
    blackboard.effects = this.log;
    this.context.brain = brain;
    if (brain.run) for (const { key, value } of brain.run.shadowed) blackboard.set(key, value);
    this.bindAll(bindings);
  }

  close(): void {
    const { blackboard, forecast } = this.npc;
    blackboard.undo(this.log, 0);
    blackboard.effects = undefined;
    forecast.rollBack(0);
    this.log.length = 0;
    this.scope.length = 0;
    this.marks.length = 0;
  }

  bind(binding: Binding): void {
    this.scope.push(binding);
    this.npc.blackboard.set(binding.key, binding.value);
  }

  bindAll(bindings: readonly Binding[]): void {
    for (let i = 0; i < bindings.length; i++) this.bind(bindings[i]);
  }

  /** The bindings in force, each key once. */
  bindings(): Binding[] {
    const { scope } = this;
    const found: Binding[] = [];
    for (let i = 0; i < scope.length; i++) {
      let at = 0;
      while (at < found.length && found[at].key !== scope[i].key) at++;
      found[at] = scope[i];
    }
    return found;
  }

  mark(): number {
    return this.marks.push(this.log.length, this.npc.forecast.length, this.scope.length) - MARK_FIELDS;
  }

  rollBack(mark: number): void {
    const { marks, log, npc } = this;
    npc.blackboard.undo(log, marks[mark]);
    log.length = marks[mark];
    npc.forecast.rollBack(marks[mark + 1]);
    this.scope.length = marks[mark + 2];
    marks.length = mark;
  }

  /** A test that throws is false, and is logged once. */
  holds(test: Formula): boolean {
    try {
      return test.value(this.npc) !== 0;
    } catch (error) {
      this.runner.blame({ name: test.text, at: test.at }, error);
      return false;
    }
  }

  /** Does work with a step's bindings in force, and with `runs` and `elapsed` its own. */
  within<T>(brain: SubgoalBrain, step: Step, work: () => T): T {
    this.open(brain, step.bindings);
    this.context.enter(brain, step);
    try {
      return work();
    } finally {
      this.close();
    }
  }
}
