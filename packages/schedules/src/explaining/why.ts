import { Blackboards, DryRun, evidenceLines, placeText } from "@populace/behavior";
import type { Account, Key } from "@populace/content";
import type { World } from "@populace/core";
import { signalNames } from "@populace/perception";
import { Squads } from "@populace/tactics";
import { ASSESSED, STATES } from "../prototypes.js";
import type { ScheduleBrain } from "../schedule-brain.js";
import type { Clause } from "../schedule-table.js";
import { layersOf } from "../selection.js";
import { historyOf, signalsOf } from "./progress.js";

/** What one rule, or one of the archetype's own conditions, comes to now. Plain JSON. */
export interface Finding {
  readonly subject: string;
  readonly file: string;
  readonly line: number;
  readonly holds: boolean;
  readonly reason: string;
}

/** What a schedule brain is doing, how it came to, and what its rules would select now. */
export function explainBrain(world: World, brain: ScheduleBrain, hindrance: string | undefined): Account {
  const { schedule } = brain.run ?? {};
  const history = historyOf(world, brain);
  const selects = !hindrance && brain.only === undefined;
  const findings = selects ? DryRun.question(world, brain.entity, (dryRun) => dryRunRules(dryRun, brain)) : [];
  const conditions = signalNames(signalsOf(world, brain));
  const interrupts = schedule ? [...signalNames(schedule.interrupts), ...schedule.interruptWhen.map(nameOf)] : [];
  const tasks = schedule?.tasks.map(({ name, written, at: { file, line } }) => ({ name, fields: written, file, line }));
  return {
    lines: [
      ...(brain.parent ? [purposeOf(brain)] : []),
      ...scheduleLines(brain, interrupts, conditions),
      ...(selects ? ["", "If it chose now:"] : []),
      ...findings.map((each) => `  ${each.holds ? "✓" : "✗"} ${each.subject}: ${each.reason}  ${placeText(each)}`),
      ...(history.lines.length > 0 ? ["", "Its schedules:", ...history.lines] : []),
    ],
    data: { tasks: tasks ?? [], interrupts, conditions, hindrance: hindrance ?? null, findings, changes: history.data },
  };
}

const nameOf = ({ name }: { readonly name: string }): string => name;

function purposeOf({ only, states }: ScheduleBrain): string {
  const kept = STATES.filter((_, state) => (states >> state) & 1);
  const task = only === undefined ? "It selects schedule after schedule" : `It runs ${only}, and selects no other`;
  return `${task}${kept.length < STATES.length ? `, while it is in the state ${kept.join(" or ")}` : ""}.`;
}

function scheduleLines({ run, state }: ScheduleBrain, interrupts: string[], conditions: string[]): string[] {
  if (!run) return [`It is ${STATES[state]}, with no schedule.`];
  return [
    `It is in the state ${STATES[state]}, running ${run.schedule.id}:`,
    ...run.tasks.map(({ name, at }, index) => `  ${index === run.index ? ">" : " "} ${name}  ${placeText(at)}`),
    `The schedule is kept until it ends or fails${interrupts.length > 0 ? `, or until ${interrupts.join(", ")}` : ": nothing interrupts it"}.`,
    `What holds: ${conditions.join(", ") || "nothing"}.`,
  ];
}

/** Goes through the rules as selection would, but draws no random number, claims no slot and runs no task. */
function dryRunRules(dryRun: DryRun, brain: ScheduleBrain): Finding[] {
  const findings: Finding[] = [];
  let signals = signalsOf(dryRun.npc.world, brain);
  const judge = (subject: string, clause: Clause, otherwise: string): Finding => {
    const objection = objectionTo(clause, brain.state, signals, dryRun);
    const { file, line } = clause.at;
    return { subject, file, line, holds: objection === undefined, reason: objection ?? otherwise };
  };
  for (const { signal, number, clauses } of brain.archetype.assessments) {
    const tried = clauses.map((clause) => judge(ASSESSED[number], clause, "it holds"));
    const holding = tried.find(({ holds }) => holds);
    signals = holding ? signals | signal : signals & ~signal;
    findings.push(...(holding ? [holding] : tried));
  }
  for (const rules of layersOf(brain)) {
    for (const rule of rules.filter(({ states }) => (states >> brain.state) & 1)) {
      const next = rule.type ?? (rule.defer ? "its parent's rules" : rule.again ? "selecting again" : "the next rule");
      const odds = rule.chance < 1 ? `, ${Math.round(100 * rule.chance)} times in 100` : "";
      findings.push(judge(`rule "${rule.name}" of ${rule.layer}`, rule, `it leads to ${next}${odds}`));
      if (!findings.at(-1)?.holds || rule.chance < 1) continue;
      if (rule.defer) break;
      if (rule.again || rule.type !== undefined) return findings;
    }
  }
  return findings;
}

function objectionTo(clause: Clause, state: number, signals: number, dryRun: DryRun): string | undefined {
  const { states, needs, forbids, has, lacks, when, slot } = clause;
  const { blackboard, world, eid: entity } = dryRun.npc;
  const keyName = (key: Key): string => world.use(Blackboards).keys.name(key);
  const missing = needs.find((mask) => (signals & mask) === 0);
  const [unset, set] = [has.find((key) => !blackboard.isSet(key)), lacks.find((key) => blackboard.isSet(key))];
  if (((states >> state) & 1) === 0) return `not in the state ${STATES[state]}`;
  if (missing) return `it needs ${signalNames(missing).join(" or ")}`;
  if (signals & forbids) return `${signalNames(signals & forbids).join(" and ")} holds`;
  if (unset !== undefined) return `${keyName(unset)} is not set`;
  if (set !== undefined) return `${keyName(set)} is set`;
  const evidence = dryRun.objection(when);
  if (evidence) return [`${evidence.name} is false`, ...evidenceLines(evidence)].join("; ");
  return slot !== undefined && !world.use(Squads).isFree(entity, slot) ? `no ${slot} slot is free` : undefined;
}
