import {
  type CoveragePoint,
  type Diagnostic,
  FAULT_EVENT,
  type Location,
  type WorldDefinition,
} from "@populace/content";
import { type Entity, NO_ENTITY, type World, type WorldEvent } from "@populace/core";
import { FaultMonitor, type SeenFault } from "../faults/monitor.js";
import type { Simulation } from "../simulation.js";
import { EventTests } from "./event-tests.js";
import { drawPicture, type Picture } from "./picture.js";
import { Sequence } from "./sequence.js";

export interface ScenarioFailure {
  /** The expectation that was not met, or the task or script line that went wrong. */
  readonly at: Location;
  readonly wanted: string;
  readonly actual: string;
  readonly map: Picture;
  /** What `why` says of the entity at fault. Null if there is none, or it has no answer. */
  readonly why: string | null;
}

export interface ScenarioRun {
  readonly seed: number;
  /** The run ends at the tick at which the last expectation is met, or the first fails. */
  readonly tick: number;
  readonly seconds: number;
  readonly failures: readonly ScenarioFailure[];
  readonly warnings: readonly Diagnostic[];
  readonly coverage: readonly CoveragePoint[];
}

/** Steps a freshly loaded world until its `expect` list has a verdict. Until then, it only watches. */
export function runScenario(simulation: Simulation, { scenario, script }: WorldDefinition): ScenarioRun {
  const { world, features } = simulation;
  const steps = scenario?.expectations ?? [];
  const events = new EventTests(simulation);
  const sequences = steps.map((sequence) => new Sequence(sequence, simulation, events));
  const counters = features.flatMap((feature) => feature.coverage?.(world) ?? []);
  const monitor = steps.flat().some(({ fault }) => fault) ? new FaultMonitor(world) : undefined;
  const happened: WorldEvent[] = [];
  const faults: Diagnostic[] = [];
  const warnings: Diagnostic[] = [];
  const types = [...steps.flat().flatMap(({ event }) => event?.type ?? []), "error", "planFailed"];
  world.events.listen((event) => happened.push(event), types);
  world.events.listen(() => events.noteArrivals(), ["spawned"]);
  simulation.onProblem((problem) => {
    const isFault = problem.severity === "error" || script.some(({ at }) => at === problem.at);
    (isFault ? faults : warnings).push(problem);
  });

  const failure = (at: Location, wanted: string, actual: string, subject: Entity): ScenarioFailure => {
    const why = subject ? simulation.execute(`why ${world.serial[subject]}`) : undefined;
    return { at, wanted, actual, map: drawPicture(simulation, subject), why: why?.ok ? why.text : null };
  };
  const judge = (): ScenarioFailure[] => {
    events.noteArrivals();
    const unmet = sequences.flatMap((sequence) => sequence.advance(happened) ?? []);
    return [
      ...faults.map(({ at, message }) =>
        failure(at, "no error", message, culpritOf(simulation, at, message, happened)),
      ),
      ...unmet.map(({ step, wanted, actual, subject }) => failure(step.at, wanted, actual, subject)),
    ];
  };

  let failures = judge();
  while (failures.length === 0 && !sequences.every(({ isMet }) => isMet)) {
    happened.length = 0;
    simulation.step();
    for (const fault of monitor?.update() ?? []) happened.push(eventOf(world, fault));
    failures = judge();
  }
  const coverage = counters.flatMap((counts) => counts());
  return { seed: world.seed, tick: world.tick, seconds: world.time, failures, warnings, coverage };
}

function eventOf({ tick, serial, names }: World, { entity, kind, message }: SeenFault): WorldEvent {
  return { tick, type: FAULT_EVENT, entity: serial[entity], name: names[entity] ?? null, kind, message };
}

/** The entity whose `error` or `planFailed` event tells of the same fault. */
function culpritOf({ world }: Simulation, at: Location, message: string, happened: readonly WorldEvent[]): Entity {
  const event = happened.find(
    (event) => event.message === message || (event.file === at.file && event.line === at.line),
  );
  return event ? world.find(String(event.entity ?? 0)) : NO_ENTITY;
}
