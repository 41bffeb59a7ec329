import type { EntityTest, Expectation, Wanted } from "@populace/content";
import type { Entity, WorldEvent } from "@populace/core";
import type { Simulation } from "../simulation.js";
import { describeEntities, describeTest, holdsNow, measure, passesAll, subjectsOf } from "./entity-tests.js";
import type { EventTests } from "./event-tests.js";
import { describeWanted, matches } from "./wanted.js";

export interface Unmet {
  readonly step: Expectation;
  readonly wanted: string;
  readonly actual: string;
  /** The entity that is most to blame, if it is there. */
  readonly subject: Entity;
}

type Verdict = "open" | "met" | "unmet";

/** One step, from when the step before it was met until its own verdict. */
class Span {
  readonly opens: number;
  readonly closes: number;
  private count = 0;
  private lastCounted: WorldEvent | undefined;
  /** The last event of the right type and subject that was wrong in some other way. */
  private lastRefused: WorldEvent | undefined;
  private hadSubject: boolean;
  /** The tests that have had nothing to measure so far. */
  private unmeasured: readonly EntityTest[];

  constructor(
    readonly step: Expectation,
    private readonly simulation: Simulation,
    private readonly events: EventTests,
  ) {
    const { world } = simulation;
    this.opens = world.tick + world.ticks(step.after);
    this.closes = this.opens + world.ticks(step.seconds);
    const isAboutAnyone = !step.entity && !step.proto;
    const isAboutPresence = !step.event && step.tests.length === 0;
    this.hadSubject = isAboutAnyone || isAboutPresence;
    this.unmeasured = isAboutAnyone ? [] : step.tests;
  }

  /** Takes from `fresh` the events up to the one that meets the step. The rest are for the step that follows. */
  judge(fresh: WorldEvent[], isFirstLook: boolean): Verdict {
    const { tick } = this.simulation.world;
    if (tick >= this.opens) this.noteSubjects();
    // A tick's events come before its end, which is when a span opens, unless it opens on one of those events.
    const hears = tick > this.opens || (tick === this.opens && isFirstLook);
    const verdict =
      tick < this.opens ? "open" : this.step.event ? this.judgeEvents(hears ? fresh : []) : this.judgeState();
    if (!this.step.event || verdict !== "met") fresh.length = 0;
    if (verdict !== "open" || tick < this.closes) return verdict;
    const { mode, event, count } = this.step;
    const isMet = mode !== "within" || (event !== undefined && matches(count as Wanted, this.count));
    return isMet && this.vacuity() === undefined ? "met" : "unmet";
  }

  unmet(): Unmet {
    const { step, simulation } = this;
    const { world } = simulation;
    const subjects = subjectsOf(world, step);
    const passing = new Set(subjects.filter((entity) => passesAll(simulation, step.tests, entity)));
    const blamesPassing = step.mode === "never";
    const ranked = subjects.toSorted(
      (a, b) => +(passing.has(b) === blamesPassing) - +(passing.has(a) === blamesPassing),
    );
    const event = this.lastCounted ?? this.lastRefused;
    const tally = step.proto ? `${passing.size} of ${subjects.length}${subjects.length > 0 ? "; " : ""}` : "";
    const state = tally + describeEntities(simulation, step.tests, ranked) || `${step.entity?.name} is not there`;
    const actual = (world.tick >= this.closes && this.vacuity()) || (step.event ? this.describeEvents() : state);
    const subject = (event && world.find(String(event.entity ?? 0))) || (ranked[0] ?? 0);
    const from = this.opens > 0 ? ` from ${Number((this.opens / world.tickRate).toFixed(2))} s` : "";
    const span = step.mode === "within" ? "within" : `${step.mode}, for`;
    return { step, wanted: `${span} ${step.seconds} s${from}, ${describeStep(step)}`, actual, subject };
  }

  private judgeState(): Verdict {
    const { mode } = this.step;
    if (holdsNow(this.simulation, this.step)) return mode === "within" ? "met" : mode === "never" ? "unmet" : "open";
    return mode === "always" ? "unmet" : "open";
  }

  private judgeEvents(fresh: WorldEvent[]): Verdict {
    const { step, events } = this;
    const wanted = step.count as Wanted;
    // A count with a ceiling can be met only when the span is over, but can be lost before.
    const ceiling: Wanted = { below: wanted.below, atMost: (wanted.is as number | undefined) ?? wanted.atMost };
    const hasCeiling = ceiling.below !== undefined || ceiling.atMost !== undefined;
    for (const [index, event] of fresh.entries()) {
      if (!events.concerns(step, event)) continue;
      this.hadSubject = true;
      if (!events.fits(step, event)) {
        this.lastRefused = event;
        continue;
      }
      this.count++;
      this.lastCounted = event;
      if (step.mode === "never" ? matches(wanted, this.count) : !matches(ceiling, this.count)) return "unmet";
      if (step.mode === "never" || hasCeiling || !matches(wanted, this.count)) continue;
      fresh.splice(0, index + 1);
      return "met";
    }
    fresh.length = 0;
    return step.mode === "never" && matches(wanted, this.count) ? "unmet" : "open";
  }

  private noteSubjects(): void {
    if (this.hadSubject && this.unmeasured.length === 0) return;
    const { simulation } = this;
    const subjects = subjectsOf(simulation.world, this.step);
    this.hadSubject ||= subjects.length > 0;
    this.unmeasured = this.unmeasured.filter((test) =>
      subjects.every((entity) => measure(simulation, test, entity) === undefined),
    );
  }

  /** Why the whole span tested nothing, if that is so. */
  private vacuity(): string | undefined {
    const { entity, proto } = this.step;
    if (!this.hadSubject)
      return `${entity ? `${entity.name} was not` : `no ${proto?.name} was`} there at any time in the span`;
    const [test] = this.unmeasured;
    return test && `there was nothing to measure for "${describeTest(test)}" at any time in the span`;
  }

  private describeEvents(): string {
    const { count, lastCounted, lastRefused, events } = this;
    if (this.step.fault) return lastCounted ? events.describeFault(lastCounted) : "no such fault";
    if (lastCounted) return `${count > 1 ? `${count} such events; the last was ` : ""}${events.describe(lastCounted)}`;
    return lastRefused ? `no such event; the last of its type was ${events.describe(lastRefused)}` : "no such event";
  }
}

function describeStep({ entity, proto, count, event, fault, tests }: Expectation): string {
  const amount = count === "all" ? count : describeWanted(count);
  const asked = tests.map(describeTest).join(", ");
  if (event) {
    const whom = entity ? ` for ${entity.name}` : proto ? ` for any ${proto.name}` : "";
    const fields = event.fields.map(({ field, wanted }) => `${field} ${describeWanted(wanted)}`).join(", ");
    const times = amount === "at least 1" ? "" : `, ${amount} times`;
    const what = fault
      ? `the fault ${fault.name}${whom}`
      : `the event ${event.type}${whom}${fields && `, with ${fields}`}`;
    return `${what}${asked && `, while ${asked}`}${times}`;
  }
  if (entity) return `${entity.name}: ${asked || (amount === "0" ? "is not there" : "is there")}`;
  return `${amount} of prototype ${proto?.name}${asked && `: ${asked}`}`;
}

/** One entry of an `expect` list, followed through its steps. */
export class Sequence {
  private span: Span | undefined;
  private next = 0;

  constructor(
    private readonly steps: readonly Expectation[],
    private readonly simulation: Simulation,
    private readonly events: EventTests,
  ) {}

  get isMet(): boolean {
    return this.span === undefined && this.next === this.steps.length;
  }

  /** Looks at the world as a tick has left it. `happened` are that tick's events. */
  advance(happened: readonly WorldEvent[]): Unmet | undefined {
    const fresh = [...happened];
    while (!this.isMet) {
      const isFirstLook = this.span === undefined;
      this.span ??= new Span(this.steps[this.next++], this.simulation, this.events);
      const verdict = this.span.judge(fresh, isFirstLook);
      if (verdict !== "met") return verdict === "unmet" ? this.span.unmet() : undefined;
      this.span = undefined;
    }
    return undefined;
  }
}
