import {
  type Assignment,
  type Course,
  compileOperator,
  courseOf,
  type Formula,
  fromLiteral,
  type Task,
  type Value,
} from "@populace/behavior";
import type { BlackboardEntry, Content, Key, Location, Prototype } from "@populace/content";
import { Registry } from "@populace/core";
import {
  type ActionFields,
  type Forms,
  type GoalFields,
  PRIORITIES,
  type RoleFields,
  type Source,
  TERMS,
  type UseFields,
} from "./fields.js";
import { actionKind, goalKind, roleKind } from "./kinds.js";

export const Priority = { Required: 0, Combat: 1, Mission: 2 } as const;
/** A review does not replace a stack that is younger than this. */
export const SETTLING_SECONDS = 1;
export const LEVELS = ["exact", "coarse", "abstract"] as const;

/** A formula for each of `LEVELS`. */
export type Levelled = readonly [Formula, Formula, Formula];

export interface Binding {
  readonly key: Key;
  readonly value: Value | undefined;
}

/** An action as a candidate, a child or a resolver. */
export interface Use {
  /** Its path in the content, as in `Hunt/children/0`. Saves hold this. */
  readonly id: string;
  readonly at: Location;
  readonly action: Action;
  readonly on: Source | undefined;
  /** The action's properties, and then this use's own. */
  readonly properties: readonly Binding[];
  readonly when: Formula | undefined;
  readonly claims: boolean;
  readonly gain: Formula | undefined;
}

export interface Requirement {
  readonly name: string;
  readonly forms: Levelled;
  readonly resolvers: readonly Use[];
  readonly optional: boolean;
  readonly recheck: boolean;
}

type Terms = Readonly<Record<(typeof TERMS)[number], Levelled | undefined>>;
type AsWritten = "bind" | "remote" | "guards" | "effects" | "done" | "repeat" | "timeout" | "thrifty" | "links";

/** An action or a subgoal. Its lists of uses are filled in once all actions exist. */
export interface Action extends Course, Terms, Pick<ActionFields, AsWritten> {
  readonly id: string;
  readonly key: Key;
  readonly discover: Use[];
  readonly conditions: Requirement[];
  readonly lets: readonly Assignment[];
  readonly tasks: readonly Task[];
  /** By task: it is skipped unless this holds. */
  readonly taskConditions: readonly (Formula | undefined)[];
  readonly children: Use[];
  readonly lastTasks: readonly Task[];
  fingerprint(): string;
}

export interface Goal extends Omit<Prototype<GoalFields>, "priority" | "candidates"> {
  readonly priority: number;
  readonly properties: readonly Binding[];
  readonly candidates: readonly Use[];
  /** Changes with the goal, and with all that it can reach. */
  fingerprint(): string;
}

export interface Role extends Omit<Prototype<RoleFields>, "goals" | "without"> {
  readonly goals: readonly Goal[];
  readonly without: ReadonlySet<Action>;
}

function levelled(forms: Forms): Levelled {
  const { exact, coarse, abstract } = forms;
  return [exact, coarse ?? abstract ?? exact, abstract ?? coarse ?? exact];
}

/** A world's roles, goals and actions. */
export class ActionTable {
  private compiled!: () => CompiledActions;

  get actions(): Registry<Action> {
    return this.compiled().actions;
  }

  get goals(): Registry<Goal> {
    return this.compiled().goals;
  }

  get roles(): Registry<Role> {
    return this.compiled().roles;
  }

  get uses(): Registry<Use> {
    return this.compiled().uses;
  }

  load(content: Content): void {
    this.compiled = content.whenNeeded(() => new CompiledActions(content));
  }
}

class CompiledActions {
  readonly actions = new Registry<Action>("action");
  readonly goals = new Registry<Goal>("goal");
  readonly roles = new Registry<Role>("role");
  readonly uses = new Registry<Use>("candidate");

  constructor(content: Content) {
    const sources = content.all(actionKind);
    for (const source of sources) this.actions.set(source.id, compileAction(source, content));
    for (const { id, discover, conditions, children } of sources) {
      const action = this.actions.need(id);
      action.discover.push(...this.compileUses(`${id}/discover`, discover, content));
      action.children.push(...this.compileUses(`${id}/children`, children, content));
      for (const [index, { name, if: exact, coarse, abstract, resolvers, optional, recheck }] of conditions.entries()) {
        action.conditions.push({
          name: name ?? exact.text,
          forms: levelled({ exact, coarse, abstract }),
          resolvers: this.compileUses(`${id}/conditions/${index}`, resolvers, content),
          optional,
          recheck,
        });
      }
    }
    for (const goal of content.all(goalKind)) {
      this.goals.set(goal.id, {
        // These may be absent. They come first, so that all goals have one layout and reading them stays fast.
        when: undefined,
        on: undefined,
        ...goal,
        priority: PRIORITIES.indexOf(goal.priority),
        properties: bindingsOf(goal.with, content),
        candidates: this.compileUses(`${goal.id}/candidates`, goal.candidates, content),
        fingerprint: () => content.fingerprint(goalKind.type, goal.id),
      });
    }
    for (const role of content.all(roleKind)) {
      const goals = [...new Set(role.goals.map(({ id }) => this.goals.need(id)))];
      this.roles.set(role.id, {
        ...role,
        goals,
        without: new Set(role.without.map(({ id }) => this.actions.need(id))),
      });
    }
  }

  private compileUses(place: string, written: readonly UseFields[], content: Content): Use[] {
    return written.map(({ action: { id, at, value: source }, on, with: given, when, claims, gain }, index) => {
      const use = {
        id: `${place}/${index}`,
        at,
        action: this.actions.need(id),
        on: on ?? source.on,
        properties: bindingsOf([...source.with, ...given], content),
        when,
        claims: claims ?? source.claims,
        gain,
      };
      this.uses.set(use.id, use);
      return use;
    });
  }
}

function bindingsOf(entries: readonly BlackboardEntry[], { keys }: Content): Binding[] {
  return entries.map(({ key, value }) => ({ key, value: fromLiteral(value, keys.kind(key)) }));
}

function compileAction(source: Prototype<ActionFields>, content: Content): Action {
  const { id, at, tasks } = source;
  const terms = Object.fromEntries(TERMS.map((name) => [name, source[name] && levelled(source[name])])) as Terms;
  return {
    // As for goals, what may be absent comes first.
    on: undefined,
    done: undefined,
    timeout: undefined,
    ...terms,
    ...source,
    ...terms,
    ...courseOf(id, at),
    key: source.as,
    discover: [],
    conditions: [],
    children: [],
    lets: source.let,
    tasks: tasks.map((entry) => compileOperator(entry.do)),
    taskConditions: tasks.map((entry) => entry.if),
    lastTasks: source.finally.map(compileOperator),
    fingerprint: () => content.fingerprint(actionKind.type, id),
  } as Action;
}
