import type { Key, KeyUse, Location, TagDefinition, Tagged } from "@populace/content";
import { type Entity, Life, type World } from "@populace/core";
import { type PathQuery, PathQueue, type PathResult } from "@populace/navigation";
import { Blackboards } from "../blackboard/blackboards.js";
import { Keys } from "../blackboard/keys.js";
import { Npc } from "../running/npc.js";
import { type Condition, type Task, UNKNOWN_OPERATOR } from "../running/task.js";
import { UnreachableTargets } from "../unreachable-targets.js";
import { type Evidence, numberText, type ScoreTable } from "./evidence.js";

const STATES: Readonly<Record<number, string>> = { [Life.Critical]: ", critical", [Life.Dead]: ", dead" };

interface Subject {
  readonly name: string;
  readonly at: Location;
  readonly written: Readonly<Record<string, unknown>>;
  readonly keys: readonly KeyUse[];
  readonly definition: TagDefinition | undefined;
}

/** Tests conditions and plans operators as a brain would, notes the values that each read, and leaves the run as it was. */
export class DryRun {
  readonly npc: Npc;
  /** Path searches so far. They are the expensive part, so a caller should stop after a few. */
  searches = 0;
  private notes: string[] = [];
  private scores: ScoreTable[] = [];

  private constructor(private readonly world: World) {
    this.npc = world.use(Npc);
  }

  /** Whatever `work` plans must be undone by the time that it returns. */
  static question<T>(world: World, entity: Entity, work: (dryRun: DryRun) => T): T {
    const dryRun = new DryRun(world);
    const unreachableTargets = world.use(UnreachableTargets);
    const draws = world.random.draws[entity];
    dryRun.npc.focus(entity).dryRun = dryRun;
    unreachableTargets.frozen = true;
    try {
      return work(dryRun);
    } finally {
      dryRun.npc.dryRun = undefined;
      unreachableTargets.frozen = false;
      world.random.draws[entity] = draws;
    }
  }

  /** The first of the conditions that does not hold. */
  objection(conditions: readonly Condition[]): Evidence | undefined {
    for (const { source, test, fields } of conditions) {
      const evidence = this.observe(source, () => test(fields, this.npc));
      if (!evidence.ok) return evidence;
    }
    return undefined;
  }

  /** Plans the operator alone. Its effects stay on the blackboard. */
  plan(task: Task): Evidence {
    const { operator, fields } = task;
    const definition = operator === UNKNOWN_OPERATOR ? undefined : operator;
    return this.observe({ ...task, definition }, () => (operator.plan?.(fields, this.npc) ?? true) === true);
  }

  /** For a definition to report what its decision rested on, where its fields do not show it: `npc.dryRun?.remark(…)`. */
  remark(text: string): void {
    this.notes.push(text);
  }

  findPath(query: PathQuery): PathResult {
    const result = this.world.use(PathQueue).preview(query);
    const goal = query.kind === "goal" ? `to (${numberText(query.to.x)}, ${numberText(query.to.y)})` : "to anywhere";
    this.searches++;
    if (result.status !== "found") this.notes.push(`there is no path ${goal}`);
    return result;
  }

  scored(sources: readonly Tagged[], table: ScoreTable): void {
    for (const { name, definition } of sources) this.remarkOn(name, definition);
    this.scores.push(table);
  }

  private observe({ name, at, written, keys, definition }: Subject, holds: () => boolean): Evidence {
    const log = this.npc.blackboard.effects;
    const before = log?.length ?? 0;
    const settings = Object.entries(written)
      .filter(([field]) => !keys.some((use) => use.field === field))
      .map(([field, value]) => [field, typeof value === "string" ? value : JSON.stringify(value)]);
    const values = {
      ...this.show(keys.flatMap(({ key, role }) => (role === "reads" ? key : []))),
      ...Object.fromEntries(settings),
    };
    this.notes = [];
    this.scores = [];
    this.remarkOn(name, definition);
    let ok = false;
    try {
      ok = holds();
    } catch (error) {
      this.notes.push(`it threw: ${error instanceof Error ? error.message : String(error)}`);
    }
    const effects = ok && log ? this.show(log.keys.slice(before, log.length)) : {};
    return { name, file: at.file, line: at.line, ok, values, effects, notes: this.notes, scores: this.scores };
  }

  private remarkOn(name: string, definition: TagDefinition | undefined): void {
    if (!definition) this.notes.push(`nothing defines ${name}, and it has no stand-in`);
    else if (definition.standIn) this.notes.push(`a stand-in answered for ${name}`);
  }

  private show(keys: readonly Key[]): Record<string, string> {
    const names = this.world.use(Blackboards).keys;
    return Object.fromEntries(keys.map((key) => [names.name(key), this.valueText(key)]));
  }

  private valueText(key: Key): string {
    const { blackboard } = this.npc;
    const value = blackboard.get(key);
    if (value === undefined) return "absent";
    if (typeof value === "object" && "points" in value) return `a path of ${numberText(value.length)} m`;
    const kind = this.world.use(Blackboards).keys.kind(key);
    if (typeof value !== "object" && kind !== "entity" && kind !== "coordinates") {
      const text = typeof value === "number" ? numberText(value) : JSON.stringify(value);
      return blackboard.has(key) ? text : `${text} (default)`;
    }
    const point = blackboard.point(key);
    const entity = blackboard.entity(key);
    if (!point)
      return typeof value === "object" ? "an entity that has gone" : `${JSON.stringify(value)} (no such entity)`;
    const state = STATES[this.npc.vitals.life[entity]] ?? "";
    const what = entity ? this.world.label(entity) + state : `[${numberText(point.x)}, ${numberText(point.y)}]`;
    if (key === Keys.OwnerCoordinates) return what;
    return `${what} (${numberText(blackboard.distanceTo(key))} m away${blackboard.has(Keys.OwnerCoordinates) ? " by then" : ""})`;
  }
}
