import { DryRun, type Npc, numberText, partsOf, placeText, Readiness, subjectOf } from "@populace/behavior";
import type { Account } from "@populace/content";
import type { World } from "@populace/core";
import { type Goal, Priority } from "./action-table.js";
import { Context } from "./context.js";
import { Deliberation, MOST_WORK } from "./deliberation.js";
import { type Judgement, judgementLines } from "./judgement.js";
import { chosenOf, type Mind, Pursuit } from "./mind.js";
import { MARGIN_COINS, MARGIN_SHARE, outbids } from "./planner.js";
import { reportLines, reportOf } from "./stack-report.js";
import { ownerName } from "./stacks.js";

/** What one goal or subgoal would make of its candidates now. Plain JSON. */
interface Weighing {
  readonly owner: string;
  readonly verdict: string;
  readonly candidates: readonly Judgement[];
}

/** A mind's stacks, and every candidate's profit at each level of the running chain and for each goal that it does not hold. */
export function accountOf(world: World, mind: Mind): Account {
  const entity = world.resolve(mind.owner);
  const report = reportOf(world, mind);
  const hindrance = world.use(Readiness).hindrance(entity);
  const weighings = hindrance ? [] : DryRun.question(world, entity, ({ npc }) => weighAll(npc, mind));
  world.use(Context).leave(world);
  return {
    lines: [
      `Its stacks, as a ${report.role}:`,
      ...reportLines(report).map((line) => `  ${line}`),
      ...(hindrance ? [`It is not thinking: ${hindrance}.`] : []),
      ...weighings.flatMap(({ owner, verdict, candidates }) => [
        "",
        `${owner}: ${verdict}`,
        ...judgementLines(candidates, "  "),
      ]),
    ],
    data: { subgoals: { ...report, weighings } },
  };
}

function weighAll(npc: Npc, mind: Mind): Weighing[] {
  const { leading, errand, role } = mind;
  const goals = errand
    ? [...role.goals.filter(({ priority }) => priority === Priority.Required), errand.goal]
    : role.goals;
  const unheld = goals.filter(
    (goal) => !mind.pursuits.some((pursuit) => pursuit.goal === goal && pursuit.stacks.length > 0),
  );
  return [
    ...(leading?.stacks.map((_, index) => weighLevel(npc.world, mind, leading, index)) ?? []),
    ...unheld.map((goal) => weighGoal(npc, mind, goal)),
  ];
}

function weighLevel(world: World, mind: Mind, pursuit: Pursuit, index: number): Weighing {
  const deliberation = world.use(Deliberation);
  const candidates: Judgement[] = [];
  const best = deliberation.choose(mind, pursuit, index, MOST_WORK, candidates);
  const present = chosenOf(pursuit.stacks[index]);
  const remaining = deliberation.remaining(mind, pursuit, index);
  const rival = best?.steps.at(-1);
  const kept = `${present.use.action.id}, worth ${numberText(remaining)} now,`;
  let verdict = `${kept} is ${best ? "still the best" : "all that it has"}.`;
  if (best && rival && (rival.use !== present.use || best.subject !== subjectOf(present.target))) {
    verdict = outbids(best.profit, remaining)
      ? `${kept} will give way to ${rival.use.action.id} at the next review.`
      : `${kept} is kept: ${rival.use.action.id} is not better by both ${MARGIN_COINS} coins and ${100 * MARGIN_SHARE}%.`;
  }
  return { owner: ownerName(pursuit, index), verdict, candidates };
}

function weighGoal(npc: Npc, mind: Mind, goal: Goal): Weighing {
  const { world } = npc;
  const { when, on, id: owner } = goal;
  const target = on === undefined ? undefined : npc.blackboard.target(on);
  const isAsked = goal === mind.errand?.goal || mind.pursuits.some((pursuit) => pursuit.goal === goal);
  world.use(Context).leave(world);
  world.use(Context).mind = mind;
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
  const best = deliberation.choose(mind, pursuit, 0, MOST_WORK, candidates);
  return {
    owner,
    verdict: best ? "wanted, and can be planned." : `wanted, but is discarded: ${deliberation.refusal()}.`,
    candidates,
  };
}
