import { DryRun, type Npc, numberText, partsOf, placeText, subjectOf } from "@populace/behavior";
import type { Account } from "@populace/content";
import type { World } from "@populace/core";
import { Context } from "../planning/context.js";
import { Deliberation, MAX_WORK } from "../planning/deliberation.js";
import { MARGIN_COINS, MARGIN_SHARE, outbids } from "../planning/planner.js";
import { type Goal, Priority } from "../prototypes/action-table.js";
import { chosenOf, Pursuit, type SubgoalBrain } from "../subgoal-brain.js";
import { type Judgement, judgementLines } from "./judgement.js";
import { reportLines, reportOf } from "./stack-report.js";

/** What one goal or subgoal would make of its candidates now. Plain JSON. */
export interface Weighing {
  readonly owner: string;
  readonly verdict: string;
  readonly candidates: readonly Judgement[];
}

/** A brain's stacks, and each candidate's profit: at each level of the leading goal, and for each goal that has no stack. */
export function explainBrain(world: World, brain: SubgoalBrain, hindrance: string | undefined): Account {
  const report = reportOf(world, brain);
  const weighings = hindrance ? [] : DryRun.question(world, brain.entity, ({ npc }) => weighAll(npc, brain));
  world.use(Context).leave();
  return {
    lines: [
      `Its stacks, as a ${report.role}:`,
      ...reportLines(report).map((line) => `  ${line}`),
      ...weighings.flatMap(({ owner, verdict, candidates }) => [
        "",
        `${owner}: ${verdict}`,
        ...judgementLines(candidates, "  "),
      ]),
    ],
    data: { weighings },
  };
}

function weighAll(npc: Npc, brain: SubgoalBrain): Weighing[] {
  const { leading, assigned, role } = brain;
  const goals = assigned
    ? [...role.goals.filter(({ priority }) => priority === Priority.Required), assigned.goal]
    : role.goals;
  const unheld = goals.filter(
    (goal) => !brain.pursuits.some((pursuit) => pursuit.goal === goal && pursuit.stacks.length > 0),
  );
  return [
    ...(leading?.stacks.map((_, index) => weighLevel(npc.world, brain, leading, index)) ?? []),
    ...unheld.map((goal) => weighGoal(npc, brain, goal)),
  ];
}

function weighLevel(world: World, brain: SubgoalBrain, pursuit: Pursuit, index: number): Weighing {
  const deliberation = world.use(Deliberation);
  const candidates: Judgement[] = [];
  const best = deliberation.choose(brain, pursuit, index, MAX_WORK, candidates);
  const present = chosenOf(pursuit.stacks[index]);
  const remaining = deliberation.remaining(brain, pursuit, index);
  const rival = best?.steps.at(-1);
  const kept = `${present.use.action.id}, worth ${numberText(remaining)} now,`;
  let verdict = `${kept} is ${best ? "still the best" : "all that it has"}.`;
  if (best && rival && (rival.use !== present.use || best.subject !== subjectOf(present.target))) {
    verdict = outbids(best.profit, remaining)
      ? `${kept} will give way to ${rival.use.action.id} at the next review.`
      : `${kept} is kept: ${rival.use.action.id} is not better by both ${MARGIN_COINS} coins and ${100 * MARGIN_SHARE}%.`;
  }
  return { owner: pursuit.ownerName(index), verdict, candidates };
}

function weighGoal(npc: Npc, brain: SubgoalBrain, goal: Goal): Weighing {
  const { world } = npc;
  const { when, on, id: owner } = goal;
  const target = on === undefined ? undefined : npc.blackboard.target(on);
  const isAsked = goal === brain.assigned?.goal || brain.pursuits.some((pursuit) => pursuit.goal === goal);
  world.use(Context).enter(brain, undefined);
  if (!isAsked && on !== undefined && target === undefined)
    return { owner, verdict: "not wanted, as it has no target.", candidates: [] };
  if (!isAsked && when && when.value(npc) === 0) {
    const values = Object.entries(partsOf(when, npc)).map(([part, value]) => `${part} = ${value}`);
    return {
      owner,
      verdict: `not wanted unless ${when.text}${values.length > 0 ? `, with ${values.join(", ")}` : ""}  ${placeText(when.at)}`,
      candidates: [],
    };
  }
  const deliberation = world.use(Deliberation);
  const candidates: Judgement[] = [];
  const pursuit = new Pursuit(goal, target);
  const best = deliberation.choose(brain, pursuit, 0, MAX_WORK, candidates);
  return {
    owner,
    verdict: best ? "wanted, and can be planned." : `wanted, but is discarded: ${deliberation.refusal()}.`,
    candidates,
  };
}
