import { Blackboards, DryRun, evidenceLines, placeText, Readiness } from "@populace/behavior";
import type { Account, Key } from "@populace/content";
import type { Entity, World } from "@populace/core";
import { signalNames } from "@populace/perception";
import { Squads } from "@populace/tactics";
import { ScheduleBrains } from "./brains.js";
import { describeChange } from "./changes.js";
import { changeText, progressOf, signalsOf } from "./progress.js";
import { ASSESSED, STATES } from "./prototypes.js";
import type { Archetype, Clause, Schedule } from "./schedule-table.js";
import { layersIn } from "./selection.js";

/** What one rule, or one of the archetype's own conditions, comes to now. Plain JSON. */
interface Finding {
  readonly subject: string;
  readonly file: string;
  readonly line: number;
  readonly holds: boolean;
  readonly reason: string;
}

export function whySchedule(world: World, entity: Entity): Account | undefined {
  const brains = world.use(ScheduleBrains);
  if (!brains.archetype[entity]) return undefined;
  const { lines, data } = explainBrain(brains, entity, true);
  return { lines, data: { schedules: data } };
}

/** What a schedule brain is doing, how it came to, and, if it `selects`, what its rules would make of things now. */
export function explainBrain(brains: ScheduleBrains, entity: Entity, selects: boolean): Account {
  const { world } = brains;
  const changes = brains.changes.of(entity);
  const hindrance = world.use(Readiness).hindrance(entity);
  const findings =
    hindrance || !selects ? [] : DryRun.question(world, entity, (dryRun) => new Rehearsal(dryRun, brains).findings());
  return {
    lines: [
      ...scheduleLines(brains, entity),
      ...(hindrance ? [`It is not thinking: ${hindrance}.`] : selects ? ["", "If it chose now:"] : []),
      ...findings.map(
        (finding) => `  ${finding.holds ? "✓" : "✗"} ${finding.subject}: ${finding.reason}  ${placeText(finding)}`,
      ),
      ...(changes.length > 0 ? ["", "Its schedules:"] : []),
      ...changes.map((change) => `  ${changeText(world, change)}`),
    ],
    data: {
      ...progressOf(brains, entity),
      ...scheduleData(brains, entity),
      conditions: signalNames(signalsOf(brains, entity)),
      hindrance: hindrance ?? null,
      findings,
      changes: changes.map((change) => ({ tick: change.tick, ...describeChange(change) })),
    },
  };
}

function interruptsOf({ interrupts, interruptWhen }: Schedule): string[] {
  return [...signalNames(interrupts), ...interruptWhen.map(({ name }) => name)];
}

function scheduleData(brains: ScheduleBrains, entity: Entity): Record<string, unknown> {
  const schedule = brains.schedule[entity];
  return {
    tasks:
      schedule?.tasks.map(({ name, written, at: { file, line } }) => ({ name, fields: written, file, line })) ?? [],
    interrupts: schedule ? interruptsOf(schedule) : [],
  };
}

function scheduleLines(brains: ScheduleBrains, entity: Entity): string[] {
  const schedule = brains.schedule[entity];
  const state = STATES[brains.state[entity]];
  if (!schedule) return [`It is ${state}, with no schedule.`];
  const interrupts = interruptsOf(schedule);
  return [
    `It is in the state ${state}, running ${schedule.id}:`,
    ...schedule.tasks.map(
      ({ name, at }, step) => `  ${step === brains.step[entity] ? ">" : " "} ${name}  ${placeText(at)}`,
    ),
    `The schedule is kept until it ends or fails${interrupts.length > 0 ? `, or until ${interrupts.join(", ")}` : ": nothing interrupts it"}.`,
    `What holds: ${signalNames(signalsOf(brains, entity)).join(", ") || "nothing"}.`,
  ];
}

/** Goes through the rules as selection would, but rolls no dice, claims no slot and runs no task. */
class Rehearsal {
  private readonly world: World;
  private readonly entity: Entity;
  private readonly archetype: Archetype;
  private readonly state: number;
  private signals: number;

  constructor(
    private readonly dryRun: DryRun,
    brains: ScheduleBrains,
  ) {
    this.world = dryRun.npc.world;
    this.entity = dryRun.npc.eid;
    this.archetype = brains.archetype[this.entity] as Archetype;
    this.state = brains.state[this.entity];
    this.signals = signalsOf(brains, this.entity);
  }

  findings(): Finding[] {
    const findings: Finding[] = [];
    for (const { signal, number, clauses } of this.archetype.assessments) {
      const tried = clauses.map((clause) => this.judge(ASSESSED[number], clause, "it holds"));
      const holding = tried.find(({ holds }) => holds);
      this.signals = holding ? this.signals | signal : this.signals & ~signal;
      findings.push(...(holding ? [holding] : tried));
    }
    for (const rules of layersIn(this.archetype, this.state)) {
      for (const rule of rules.filter(({ states }) => (states >> this.state) & 1)) {
        const outcome =
          rule.type ?? (rule.defer ? "its parent's rules" : rule.again ? "selecting again" : "the next rule");
        const odds = rule.chance < 1 ? `, ${Math.round(100 * rule.chance)} times in 100` : "";
        findings.push(this.judge(`rule "${rule.name}" of ${rule.layer}`, rule, `it leads to ${outcome}${odds}`));
        if (!findings.at(-1)?.holds || rule.chance < 1) continue;
        if (rule.defer) break;
        if (rule.again || rule.type !== undefined) return findings;
      }
    }
    return findings;
  }

  private judge(subject: string, clause: Clause, otherwise: string): Finding {
    const objection = this.objectionTo(clause);
    return {
      subject,
      file: clause.at.file,
      line: clause.at.line,
      holds: objection === undefined,
      reason: objection ?? otherwise,
    };
  }

  private objectionTo({ states, needs, forbids, has, lacks, when, slot }: Clause): string | undefined {
    const { blackboard } = this.dryRun.npc;
    const nameOf = (key: Key): string => this.world.use(Blackboards).keys.name(key);
    const missing = needs.find((mask) => (this.signals & mask) === 0);
    const [unset, set] = [has.find((key) => !blackboard.isSet(key)), lacks.find((key) => blackboard.isSet(key))];
    if (((states >> this.state) & 1) === 0) return `not in the state ${STATES[this.state]}`;
    if (missing) return `it needs ${signalNames(missing).join(" or ")}`;
    if (this.signals & forbids) return `${signalNames(this.signals & forbids).join(" and ")} holds`;
    if (unset !== undefined) return `${nameOf(unset)} is not set`;
    if (set !== undefined) return `${nameOf(set)} is set`;
    const evidence = this.dryRun.objection(when);
    if (evidence) return [`${evidence.name} is false`, ...evidenceLines(evidence)].join("; ");
    return slot !== undefined && !this.world.use(Squads).isFree(this.entity, slot)
      ? `no ${slot} slot is free`
      : undefined;
  }
}
