import { Blackboards, type Operator } from "@populace/behavior";
import {
  choiceHint,
  type Diagnostics,
  type EntityTest,
  type Expectation,
  type FieldTest,
  type Location,
  nearMiss,
  nearMissOfOwnName,
  typoHint,
  type WorldDefinition,
} from "@populace/content";
import {
  type Area,
  Arguments,
  CommandError,
  didYouMean,
  type Entity,
  type EventDefinition,
  type PointTuple,
} from "@populace/core";
import { FLOOR_REACH_METRES, Surfaces } from "@populace/navigation";
import { FAULT_KINDS } from "../faults/kinds.js";
import { builtInFeatures } from "../features.js";
import { Spawner } from "../population/spawner.js";
import type { Simulation } from "../simulation.js";
import { follow, holdsNow, inspect, subjectsOf } from "./entity-tests.js";
import { surfaceBoxes } from "./picture.js";
import { REASONS } from "./reasons.js";
import { namesIn } from "./wanted.js";

/** Reports expectations that name what is not there, or that could not fail. The world must not have been stepped. */
export function checkScenario(simulation: Simulation, definition: WorldDefinition, diagnostics: Diagnostics): void {
  // A world with errors is left unpopulated, so every name would seem wrong.
  if (!definition.scenario || diagnostics.hasErrors) return;
  const checker = new Checker(simulation, definition, diagnostics);
  for (const steps of definition.scenario.expectations) {
    for (const step of steps) checker.checkStep(step);
    const [first] = steps;
    const waits = steps.length === 1 && first.mode === "within" && first.seconds > 0 && first.after === 0;
    if (waits && !first.event && holdsNow(simulation, first)) {
      diagnostics.warn(first.at, "this holds before the first tick, so it cannot fail", 'use "always", or add "after"');
    }
  }
}

class Checker {
  private readonly names: Set<string>;
  private readonly protos: Set<string>;
  private readonly keys: Set<string>;
  private readonly operators: Map<string, Operator>;
  private readonly otherTasks: readonly string[];
  /** A game's own features may have events and tasks of which we know nothing. */
  private readonly isExtended: boolean;

  constructor(
    private readonly simulation: Simulation,
    { script }: WorldDefinition,
    private readonly diagnostics: Diagnostics,
  ) {
    const { world, features, commandLine } = simulation;
    const { content } = world.use(Spawner);
    content.readAll();
    const { keys } = world.use(Blackboards);
    const entities = Array.from(world.entities());
    const lines = script.map(({ run }) => commandLine.parse(run));
    const scripted = (name: string, word: number): string[] =>
      lines.flatMap(({ command, words }) => (command.name === name ? (words[word] ?? []) : []));
    const tags = features.flatMap(({ tags = [], kinds = [] }) => [
      ...kinds.flatMap((kind) => content.all(kind).flatMap((prototype) => kind.tag?.(prototype) ?? [])),
      ...tags,
    ]);
    this.names = new Set([
      ...entities.flatMap((entity) => world.names[entity] ?? []),
      ...scripted("spawn", 3).filter((word) => !Arguments.isNumber(word)),
      ...scripted("spawn", 4),
      ...scripted("join", 1),
    ]);
    this.protos = new Set([
      ...entities.map((entity) => world.prototypes[entity]),
      ...scripted("spawn", 0),
      ...scripted("join", 0),
    ]);
    this.keys = new Set([...keys.names, ...scripted("set", 1)]);
    this.operators = new Map(tags.filter(({ family }) => family === "operator").map((tag) => [tag.name, tag]));
    this.otherTasks = features.flatMap((feature) => feature.taskNames?.(content) ?? []);
    this.isExtended = features.some((feature) => !builtInFeatures.includes(feature));
  }

  checkStep(step: Expectation): void {
    const { entity, proto, event, fault, tests } = step;
    if (entity) this.checkName(entity.name, entity.at);
    if (proto) this.checkProto(proto.name, proto.at);
    if (fault) this.checkFault(fault.name, fault.at);
    else if (event) this.checkEvent(event.type, event.at, event.fields);
    const subjects = subjectsOf(this.simulation.world, step);
    for (const test of tests) this.checkTest(test, subjects);
  }

  private checkTest(test: EntityTest, subjects: readonly Entity[]): void {
    if (test.kind === "in") this.checkArea(test.area, test.at, test.z);
    else if (test.kind === "near") {
      const { to, at, wanted } = test;
      const reach = wanted.atMost ?? wanted.below ?? Number.MAX_SAFE_INTEGER;
      if (typeof to === "string") this.checkName(to, at);
      else this.checkPoint(to, reach, at);
    } else if (test.kind === "task") for (const name of namesIn(test.wanted)) this.checkRunningTask(name, test.at);
    else if (test.kind === "key") this.checkKey(test);
    else if (test.kind === "inspect" && subjects.length > 0) this.checkPath(test, subjects[0]);
  }

  private checkName(name: string, at: Location): void {
    if (this.names.has(name) || this.simulation.world.find(name)) return;
    const hint = didYouMean(name, this.names) ?? 'give a spawn that "name"';
    this.diagnostics.error(at, `no entity in this world is called "${name}"`, hint);
  }

  private checkProto(id: string, at: Location): void {
    if (!this.protos.has(id) && this.checkPrototypeId(id, at))
      this.diagnostics.warn(at, `this world spawns no ${id}`, "its children do not count");
  }

  /** Gives whether there is such a prototype. */
  private checkPrototypeId(id: string, at: Location): boolean {
    const { content } = this.simulation.world.use(Spawner);
    if (content.hasEntity(id)) return true;
    this.diagnostics.error(at, `no entity prototype is called "${id}"`, didYouMean(id, content.entityIds()));
    return false;
  }

  private checkPoint([x, y, z]: PointTuple, reach: number, at: Location): void {
    this.checkArea([x - reach, y - reach, 2 * reach, 2 * reach], at);
    try {
      this.simulation.world.use(Surfaces).locate(x, y, z);
    } catch (error) {
      if (!(error instanceof CommandError)) throw error;
      this.diagnostics.error(at, error.message);
    }
  }

  private checkArea(area: Area, at: Location, z?: number): void {
    const { world } = this.simulation;
    const [x, y, width, height] = area;
    const touches = surfaceBoxes(world).some(
      ([[left, right], [top, bottom]]) => x <= right && x + width >= left && y <= bottom && y + height >= top,
    );
    const surfaces = world.use(Surfaces);
    if (!touches) this.diagnostics.error(at, "this place is off the map");
    else if (
      z !== undefined &&
      !surfaces.all.some((each) => each?.someFloor(area, (spot) => surfaces.isAtHeight(spot, z)))
    )
      this.diagnostics.error(at, `this area has no floor within ${FLOOR_REACH_METRES} m of z = ${z}`);
  }

  private checkTask(name: string, at: Location): void {
    if (this.operators.has(name) || this.otherTasks.includes(name)) return;
    const known = [...this.operators.keys(), ...this.otherTasks];
    const hint = didYouMean(name, known) ?? 'a task goes by its operator, such as "WaitOperator"';
    this.reportUnknown(name, known, at, `no task is called "${name}"`, hint);
  }

  private checkRunningTask(name: string, at: Location): void {
    const operator = this.operators.get(name);
    this.checkTask(name, at);
    if (!operator || operator.update) return;
    const hint = `write "event: task" and "with: { task: ${name} }"`;
    this.diagnostics.error(at, `${name} is over as soon as it starts, so it is never the running task`, hint);
  }

  private checkKey({ field, wanted, at }: FieldTest): void {
    const { keys } = this.simulation.world.use(Blackboards);
    const key = keys.find(field);
    if (!this.keys.has(field))
      this.diagnostics.error(at, `nothing uses the key "${field}"`, didYouMean(field, this.keys));
    else if (key !== undefined && ["entity", "coordinates"].includes(keys.kind(key))) {
      for (const name of namesIn(wanted)) this.checkName(name, at);
    }
  }

  /** Only a warning, because an entity can gain a field. One that it never gains fails the run. */
  private checkPath({ field, at }: FieldTest, entity: Entity): void {
    const reply = inspect(this.simulation, entity);
    const path = field.split(".");
    const wrong = path.findIndex((_, index) => follow(reply, path.slice(0, index + 1)) === undefined);
    if (wrong < 0) return;
    const hint = didYouMean(path[wrong], Object.keys(follow(reply, path.slice(0, wrong)) ?? {}));
    this.diagnostics.warn(at, `inspect shows no "${field}" for ${this.simulation.world.label(entity)}`, hint);
  }

  private checkFault(kind: string, at: Location): void {
    if (FAULT_KINDS.some((known) => known === kind)) return;
    this.diagnostics.error(at, `no kind of fault is called "${kind}"`, choiceHint(kind, FAULT_KINDS));
  }

  private checkEvent(type: string, at: Location, tests: readonly FieldTest[]): void {
    const known = this.simulation.world.events.types.get(type);
    const types = [...this.simulation.world.events.types.keys()];
    if (!known) this.reportUnknown(type, types, at, `no event is called "${type}"`, didYouMean(type, types));
    else for (const test of tests) this.checkEventField(known, test);
  }

  private checkEventField(
    { name: type, fields, entityFields }: EventDefinition,
    { field, wanted, at }: FieldTest,
  ): void {
    const known = Object.keys(fields);
    if (!known.includes(field)) {
      const hint = known.length > 0 ? `its fields are ${known.join(", ")}` : "it has no fields of its own";
      this.reportUnknown(field, known, at, `the event ${type} has no field "${field}"`, hint);
      return;
    }
    for (const value of namesIn(wanted)) {
      if (entityFields.includes(field)) this.checkName(value, at);
      if (field === "task") this.checkTask(value, at);
      if (field === "proto") this.checkPrototypeId(value, at);
      if (field === "reason" && !REASONS.includes(value)) this.checkReason(value, at);
    }
  }

  /** An operator may give any reason, so only one that is like a common one is suspect. */
  private checkReason(reason: string, at: Location): void {
    const message = `"${reason}" looks like a misspelt reason`;
    const hint = didYouMean(reason, REASONS);
    if (!this.reportTypo(reason, REASONS, at, message) && hint) this.diagnostics.warn(at, message, hint);
  }

  private reportUnknown(name: string, known: readonly string[], at: Location, message: string, hint?: string): void {
    if (!this.isExtended) this.diagnostics.error(at, message, hint);
    else if (!this.reportTypo(name, known, at, message)) this.diagnostics.warn(at, message, hint);
  }

  /** Gives whether the name is a typo. */
  private reportTypo(name: string, known: readonly string[], at: Location, message: string): boolean {
    const find = this.isExtended ? nearMissOfOwnName : nearMiss;
    const meant = this.simulation.content.excusesTypo(name) ? undefined : find(name, known);
    if (meant !== undefined) this.diagnostics.error(at, message, typoHint(meant));
    return meant !== undefined;
  }
}
