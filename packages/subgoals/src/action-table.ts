import {
  type Assignment,
  type Course,
  compileOperator,
  type Formula,
  fromLiteral,
  type Task,
  type Value,
} from "@populace/behavior";
import type { BlackboardEntry, Content, Key, Location, Prototype } from "@populace/content";
import { Digest, Registry } from "@populace/core";
import {
  type ActionFields,
  type BindFields,
  type Forms,
  type LinkFields,
  PRIORITIES,
  type RoleFields,
  type Source,
  type UseFields,
} from "./fields.js";
import { actionKind, goalKind, roleKind } from "./prototypes.js";

export const Priority = { Required: 0, Combat: 1, Mission: 2 } as const;
/** A stack younger than this is not outbid. */
export const SETTLING_SECONDS = 1;
export const LEVELS = ["exact", "coarse", "abstract"] as const;

/** By level of detail. */
export type Levelled = readonly [Formula, Formula, Formula];

export interface Binding {
  readonly key: Key;
  readonly value: Value | undefined;
}

export interface Use {
  /** Where it stands, as in `Hunt/children/0`. Saves hold this. */
  readonly id: string;
  readonly at: Location;
  readonly action: Action;
  readonly on: Source | undefined;
  /** The action's, and then its own. */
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

/** An action or a subgoal. Its lists of uses are filled in once all actions exist. */
export interface Action extends Course {
  readonly id: string;
  readonly key: Key;
  readonly discover: Use[];
  readonly bind: readonly BindFields[];
  readonly remote: boolean;
  readonly conditions: Requirement[];
  readonly guards: readonly Formula[];
  readonly lets: readonly Assignment[];
  readonly seconds: Levelled | undefined;
  readonly chance: Levelled | undefined;
  readonly gain: Levelled | undefined;
  readonly bonus: Levelled | undefined;
  readonly harm: Levelled | undefined;
  readonly spent: Levelled | undefined;
  readonly effects: readonly Assignment[];
  readonly done: Formula | undefined;
  readonly tasks: readonly { readonly when: Formula | undefined; readonly task: Task }[];
  readonly repeat: boolean;
  readonly timeout: number | undefined;
  readonly children: Use[];
  readonly thrifty: boolean;
  readonly lastTasks: readonly Task[];
  readonly links: readonly LinkFields[];
  fingerprint(): string;
}

export interface Goal {
  readonly id: string;
  readonly at: Location;
  readonly priority: number;
  readonly urgency: number;
  readonly when: Formula | undefined;
  readonly every: number;
  readonly on: Key | undefined;
  readonly key: Key;
  readonly properties: readonly Binding[];
  readonly candidates: readonly Use[];
  /** Changes with the goal, and with all that it can reach. */
  fingerprint(): string;
}

export interface Role extends Pick<RoleFields, "personality" | "secondCost" | "healthCost"> {
  readonly id: string;
  readonly at: Location;
  readonly goals: readonly Goal[];
  readonly without: ReadonlySet<Action>;
}

function levelled(forms: Forms): Levelled {
  const { exact, coarse, abstract } = forms;
  return [exact, coarse ?? abstract ?? exact, abstract ?? coarse ?? exact];
}

/** A world's roles, goals and actions, compiled once. */
export class ActionTable {
  readonly actions = new Registry<Action>("action");
  readonly goals = new Registry<Goal>("goal");
  readonly roles = new Registry<Role>("role");
  readonly uses = new Registry<Use>("candidate");

  load(content: Content): void {
    for (const table of [this.actions, this.goals, this.roles, this.uses]) table.clear();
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
    for (const { id, at, priority, urgency, when, every, on, as: key, with: given, candidates } of content.all(
      goalKind,
    )) {
      this.goals.set(id, {
        id,
        at,
        priority: PRIORITIES.indexOf(priority),
        urgency,
        when,
        every,
        on,
        key,
        properties: bindingsOf(given, content),
        candidates: this.compileUses(`${id}/candidates`, candidates, content),
        fingerprint: () => content.fingerprint(goalKind.type, id),
      });
    }
    for (const { id, at, goals, without, personality, secondCost, healthCost } of content.all(roleKind)) {
      const [wanted, shunned] = [
        goals.map((goal) => this.goals.need(goal.id)),
        without.map((action) => this.actions.need(action.id)),
      ];
      this.roles.set(id, {
        id,
        at,
        goals: [...new Set(wanted)],
        without: new Set(shunned),
        personality,
        secondCost,
        healthCost,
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
  const { id, at, bind, remote, guards, effects, done, repeat, timeout, thrifty, links } = source;
  const digest = new Digest();
  digest.text(id);
  return {
    id,
    label: id,
    signature: digest.small,
    at,
    key: source.as,
    discover: [],
    bind,
    remote,
    conditions: [],
    guards,
    lets: source.let,
    seconds: source.seconds && levelled(source.seconds),
    chance: source.chance && levelled(source.chance),
    gain: source.gain && levelled(source.gain),
    bonus: source.bonus && levelled(source.bonus),
    harm: source.harm && levelled(source.harm),
    spent: source.spent && levelled(source.spent),
    effects,
    done,
    tasks: source.tasks.map((entry) => ({ when: entry.if, task: compileOperator(entry.do) })),
    repeat,
    timeout,
    children: [],
    thrifty,
    lastTasks: source.finally.map(compileOperator),
    links,
    fingerprint: () => content.fingerprint(actionKind.type, id),
  };
}
