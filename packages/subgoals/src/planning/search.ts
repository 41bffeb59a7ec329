import {
  applyEffect,
  type Effect,
  effectOf,
  type Formula,
  Npc,
  subjectOf,
  Targets,
  TaskRunner,
  type Value,
} from "@populace/behavior";
import { Store, separationOf } from "@populace/core";
import { Beliefs, Claims } from "@populace/tactics";
import { Judgement, targetText } from "../explaining/judgement.js";
import type { Action, Requirement, Use } from "../prototypes/action-table.js";
import type { Source } from "../prototypes/fields.js";
import { Step, type SubgoalBrain } from "../subgoal-brain.js";
import { Context } from "./context.js";
import { Overlay } from "./overlay.js";
import { Profit } from "./profit.js";

const MAX_DEPTH = 6;
const MAX_RESOLUTIONS = 3;
const COARSE_SECONDS = 2;
const ABSTRACT_SECONDS = 10;
const NO_TARGET: readonly undefined[] = [undefined];
const ANY = (): boolean => true;

/** An action with the resolvers that go above it. */
export interface Branch {
  steps: Step[];
  effects: Effect[];
  profit: number;
  seconds: number;
  /** The expected gain of its last step, and that step's subject. */
  gain: number;
  subject: number;
  judgement: Judgement | undefined;
}

/** Of equals, the first. */
function better(first: Branch | undefined, second: Branch | undefined): Branch | undefined {
  return second && (!first || second.profit > first.profit) ? second : first;
}

/** Judges one level of candidates, with their resolvers, for the NPC in focus and on an open overlay. */
export class Search extends Store {
  /** For the outermost candidates that were refused: an action's id, and then why. */
  readonly objections: string[] = [];

  private readonly npc = this.writes(Npc);
  private readonly overlay = this.writes(Overlay);
  private readonly context = this.writes(Context);
  private readonly profit = this.reads(Profit);
  private readonly claims = this.reads(Claims);
  private readonly beliefs = this.reads(Beliefs);
  private readonly taskRunner = this.reads(TaskRunner);
  private brain!: SubgoalBrain;
  private owner: Step | undefined;
  private workLimit = 0;
  private isReview = false;
  /** The actions that are being resolved, outermost first, and their subjects. */
  private readonly chain: Action[] = [];
  private readonly subjects: number[] = [];

  /** After `mostWork` it stops, with its best so far. In a review, the owner's last choice is no repeat of itself. */
  begin(brain: SubgoalBrain, owner: Step | undefined, mostWork: number, isReview: boolean): void {
    this.brain = brain;
    this.owner = owner;
    this.workLimit = this.npc.forecast.work + mostWork;
    this.isReview = isReview;
    this.objections.length = 0;
  }

  /** The most profitable viable branch. `start` is the seconds until it could begin. */
  choose(uses: readonly Use[], start: number, trace?: Judgement[]): Branch | undefined {
    let best: Branch | undefined;
    for (const use of uses) {
      if (this.brain.role.without.has(use.action)) continue;
      best = better(
        best,
        this.catching(use, trace, () => this.bestOf(use, start, trace)),
      );
    }
    if (best?.judgement) best.judgement.chosen = true;
    return best;
  }

  /** Judges again a step that is already on a stack. With `binds`, an unbound one is given a target. */
  rejudge({ use, target, unbound }: Step, binds: boolean, start: number, trace?: Judgement[]): Branch | undefined {
    return this.catching(use, trace, () =>
      unbound && binds ? this.bestTarget(use, start, trace) : this.judge(use, target, unbound, start, trace),
    );
  }

  /** Whatever a measure or a finder throws ends only its own branch. */
  private catching(use: Use, trace: Judgement[] | undefined, work: () => Branch | undefined): Branch | undefined {
    const { overlay, chain, subjects } = this;
    const [mark, depth] = [overlay.mark(), chain.length];
    overlay.bindAll(use.properties);
    try {
      return work();
    } catch (error) {
      chain.length = depth;
      subjects.length = depth;
      if (!this.npc.dryRun) this.taskRunner.blame({ name: use.action.id, at: use.action.at }, error);
      return this.refuse(use, this.newJudgement(use, undefined, trace), "it threw");
    } finally {
      overlay.rollBack(mark);
    }
  }

  private bestOf(use: Use, start: number, trace: Judgement[] | undefined): Branch | undefined {
    this.context.enter(this.brain, this.owner);
    this.context.repeats = this.chain.length === 0 ? this.repeatsOf(use.action) : 0;
    if (use.when && use.when.value(this.npc) === 0) {
      const judgement = this.newJudgement(use, undefined, trace);
      judgement?.note(use.when, this.npc);
      return this.refuse(use, judgement, "it is left off", use.when);
    }
    const known = this.bestTarget(use, start, trace);
    const mayDiscover = use.action.discover.length > 0 && typeof use.on === "object";
    return mayDiscover ? better(known, this.judge(use, undefined, true, start, trace)) : known;
  }

  private bestTarget(use: Use, start: number, trace: Judgement[] | undefined): Branch | undefined {
    const { action, on, claims } = use;
    const { brain, npc } = this;
    const allows = (subject: number): boolean =>
      !brain.isBarred(false, action.id, subject) &&
      !(claims && subject !== 0 && this.claims.isTakenFrom(npc.eid, subject));
    const inherited = on === undefined ? npc.blackboard.target(action.key) : undefined;
    const targets = on !== undefined ? this.find(on, allows) : inherited === undefined ? NO_TARGET : [inherited];
    if (targets.length === 0)
      return this.refuse(use, this.newJudgement(use, undefined, trace), "no target is known and free");
    let best: Branch | undefined;
    for (const target of targets) {
      const branch = allows(subjectOf(target))
        ? this.judge(use, target, false, start, trace)
        : this.refuse(use, this.newJudgement(use, target, trace), "it is barred for now, or claimed");
      best = better(best, branch);
    }
    return best;
  }

  private find(source: Source, allows: (subject: number) => boolean): readonly Value[] {
    if (typeof source === "number") {
      const value = this.npc.blackboard.target(source);
      return value === undefined ? [] : [value];
    }
    if (!source.definition) return [];
    const targets = new Targets((source.fields as { most: number }).most, allows);
    this.npc.forecast.work++;
    source.definition.find(source.fields, this.npc, targets);
    return targets.values;
  }

  private judge(
    use: Use,
    target: Value | undefined,
    unbound: boolean,
    start: number,
    trace: Judgement[] | undefined,
  ): Branch | undefined {
    const { overlay, chain, subjects, npc } = this;
    const { action } = use;
    const subject = subjectOf(target);
    const judgement = this.newJudgement(use, target, trace);
    if (npc.forecast.work >= this.workLimit)
      return this.refuse(use, judgement, "the work allowed for one request is used up");
    if (chain.length > MAX_DEPTH) return this.refuse(use, judgement, "resolvers nest no deeper");
    for (let i = 0; i < chain.length; i++)
      if (chain[i] === action && subjects[i] === subject)
        return this.refuse(use, judgement, "it would be resolving itself");
    npc.forecast.work++;
    const mark = overlay.mark();
    if (use.on !== undefined) overlay.bind({ key: action.key, value: target });
    const branch: Branch = { steps: [], effects: [], profit: 0, seconds: 0, gain: 0, subject, judgement };
    chain.push(action);
    subjects.push(subject);
    const objection = this.objectionTo(action, unbound, branch, start);
    if (objection === undefined) this.addStep(use, target, unbound, branch, start);
    chain.pop();
    subjects.pop();
    overlay.rollBack(mark);
    return objection === undefined ? branch : this.refuse(use, judgement, objection);
  }

  /** Adds to the branch the resolvers that the action needs. Returns why it cannot be planned, if it cannot. */
  private objectionTo(action: Action, unbound: boolean, branch: Branch, start: number): string | undefined {
    if (unbound)
      return this.resolve("a target to be found", action.discover, branch, start)
        ? undefined
        : "no target can be discovered";
    for (const { key, to } of action.bind) {
      const [value] = this.find(to, ANY);
      if (value === undefined) return "a key that it binds has nothing to hold";
      this.overlay.bind({ key, value });
    }
    this.context.enter(this.brain, undefined);
    if (action.done && this.test(action.done, branch)) return "it is done already";
    for (const condition of action.conditions) if (!this.meet(condition, action, branch, start)) return condition.name;
    return undefined;
  }

  private meet(condition: Requirement, action: Action, branch: Branch, start: number): boolean {
    const { forms, resolvers, optional, recheck, name } = condition;
    const form = forms[this.levelOf(action, branch, start)];
    if (this.test(form, branch)) return true;
    const mark = this.overlay.mark();
    const before = optional ? { ...branch, steps: [...branch.steps], effects: [...branch.effects] } : undefined;
    for (let round = 0; round < MAX_RESOLUTIONS && this.resolve(name, resolvers, branch, start); round++)
      if (!recheck || this.test(form, branch)) return true;
    this.overlay.rollBack(mark);
    Object.assign(branch, before);
    return optional;
  }

  private resolve(condition: string, resolvers: readonly Use[], branch: Branch, start: number): boolean {
    if (resolvers.length === 0) return false;
    const tried: Judgement[] | undefined = branch.judgement && [];
    if (tried) branch.judgement?.resolvers.push({ condition, tried });
    const fix = this.choose(resolvers, start + branch.seconds, tried);
    if (!fix) return false;
    branch.steps.push(...fix.steps);
    branch.effects.push(...fix.effects);
    branch.seconds += fix.seconds;
    // A resolver's gain on the same subject is not counted twice.
    branch.profit += fix.profit - (fix.subject !== 0 && fix.subject === branch.subject ? fix.gain : 0);
    for (const effect of fix.effects) applyEffect(effect, this.npc);
    return true;
  }

  private repeatsOf({ id }: Action): number {
    const { owner } = this;
    return owner?.lastChoice === id ? owner.repeats - +this.isReview : 0;
  }

  /** Ends the branch with the action itself, and adds its profit. */
  private addStep(use: Use, target: Value | undefined, unbound: boolean, branch: Branch, start: number): void {
    const { npc, context } = this;
    const { action } = use;
    const { judgement } = branch;
    const level = this.levelOf(action, branch, start);
    const queries = npc.forecast.exactQueries;
    context.enter(this.brain, undefined);
    context.repeats = this.chain.length === 1 ? this.repeatsOf(action) : 0;
    const terms = this.profit.of(use, this.brain.role, level, judgement);
    branch.steps.push(new Step(use, this.overlay.bindings(), target, unbound, terms.seconds, terms.profit));
    if (!unbound) for (const effect of action.effects) branch.effects.push(effectOf(effect, npc));
    branch.seconds += terms.seconds;
    branch.profit += terms.profit;
    branch.gain = terms.profit + terms.time + terms.harm + terms.spent;
    if (!judgement) return;
    judgement.queries += npc.forecast.exactQueries - queries;
    judgement.terms = terms;
    judgement.total = branch.profit;
  }

  /** The level of detail, which goes by when the action will begin: after all earlier steps, and a straight walk to its target. */
  private levelOf({ remote, key }: Action, { seconds, subject, judgement }: Branch, start: number): number {
    const { npc, beliefs } = this;
    const place = remote || subject === 0 ? undefined : beliefs.place(npc, key);
    const activation =
      start + seconds + (place ? separationOf(beliefs.here(npc), place) / (npc.bodies.speed[npc.eid] || 1) : 0);
    const level = +(activation >= COARSE_SECONDS) + +(activation >= ABSTRACT_SECONDS);
    judgement?.at(activation, level);
    return level;
  }

  private test(formula: Formula, { judgement }: Branch): boolean {
    const { npc } = this;
    const queries = npc.forecast.exactQueries;
    const holds = formula.value(npc) !== 0;
    if (judgement) judgement.queries += npc.forecast.exactQueries - queries;
    if (!holds) judgement?.note(formula, npc);
    return holds;
  }

  private newJudgement(use: Use, target: Value | undefined, trace: Judgement[] | undefined): Judgement | undefined {
    if (!trace) return undefined;
    trace.push(new Judgement(use, targetText(this.world, target)));
    return trace.at(-1);
  }

  private refuse({ action }: Use, judgement: Judgement | undefined, objection: string, cause?: Formula): undefined {
    const isOutermost = this.chain.length === 0;
    if (!judgement && !isOutermost) return undefined;
    const isCondition = action.conditions.some(({ name }) => name === objection);
    const text = isCondition ? `it needs ${objection}` : cause ? `${objection} unless ${cause.text}` : objection;
    if (judgement) judgement.objection = text;
    if (isOutermost) this.objections.push(action.id, text);
    return undefined;
  }
}
