import { ownPrototypes, reviewHeld, reviewKeysRead, reviewNeeds, reviewObstacles } from "@populace/behavior";
import type { Content, Diagnostics, Prototype, Reference, WorldDefinition } from "@populace/content";
import {
  type ArchetypeFields,
  archetypeKind,
  type ClauseFields,
  lineageOf,
  STATES,
  scheduleKind,
  typeRunBy,
} from "../prototypes.js";
import { eventsOf } from "./reach.js";
import { reviewUnusedNames } from "./unused-names.js";
import { checkName, namedBy } from "./validation.js";

/** Warns of what loads but cannot be meant: clauses that are never reached, circles of types, and keys that nothing sets. */
export function reviewSchedules(content: Content, worlds: readonly WorldDefinition[], diagnostics: Diagnostics): void {
  const archetypes = ownPrototypes(content, archetypeKind);
  for (const archetype of archetypes) {
    reviewOrder("rule", archetype.rules, diagnostics);
    for (const overrides of Object.values(archetype.types)) reviewOrder("override", overrides, diagnostics);
    reviewRedirects(archetype, diagnostics);
  }
  reviewUnusedNames(archetypes, content, diagnostics);
  reviewNamedTypes(content, diagnostics);
  reviewStandIns(content, diagnostics);
  reviewHeld([scheduleKind, archetypeKind], 'a schedule\'s "interruptWhen"', content, diagnostics);
  reviewKeysRead([scheduleKind, archetypeKind], content, worlds, diagnostics);
  type Fields = { archetype: Reference<ArchetypeFields> };
  reviewNeeds<Fields>("Activities", ({ archetype }) => eventsOf(archetype.value), content, worlds, diagnostics);
}

function reviewNamedTypes(content: Content, diagnostics: Diagnostics): void {
  for (const tag of content.listedTags()) {
    checkName("type", typeRunBy(tag) ?? namedBy(tag).to, diagnostics, content);
    checkName("activity", namedBy(tag).activity, diagnostics, content);
  }
  for (const { id, tasks } of content.all(scheduleKind)) {
    const again = tasks.find((tag) => typeRunBy(tag)?.name === id && !tag.written.until && !tag.written.while);
    if (!again || content.all(archetypeKind).some(({ types }) => id in types)) continue;
    diagnostics.warn(again.at, `"${id}" runs itself with no way out`, "to go round again, use SetScheduleOperator");
  }
}

function reviewStandIns(content: Content, diagnostics: Diagnostics): void {
  for (const { id, tasks } of ownPrototypes(content, scheduleKind))
    reviewObstacles(`the schedule "${id}" can never finish`, tasks, diagnostics);
  for (const { id, rules } of ownPrototypes(content, archetypeKind))
    for (const { when } of rules) reviewObstacles(`this rule of "${id}" can never match`, when, diagnostics);
}

function reviewOrder(noun: string, clauses: readonly ClauseFields[], diagnostics: Diagnostics): void {
  for (const [index, clause] of clauses.entries()) {
    const earlier = clauses.slice(0, index).find((other) => decides(other) && covers(other, clause));
    if (!earlier) continue;
    const hint = `the one on line ${earlier.at.line} matches whenever it would: put this one first`;
    diagnostics.warn(clause.at, `this ${noun} can never be reached`, hint);
  }
}

function decides({ type, schedule, defer, again }: ClauseFields): boolean {
  return Boolean(type ?? schedule) || defer === true || again === true;
}

function covers(first: ClauseFields, second: ClauseFields): boolean {
  const within = <T>(some: readonly T[], all: readonly T[]): boolean => some.every((one) => all.includes(one));
  return (
    first.chance === 1 &&
    first.slot === undefined &&
    first.when.length === 0 &&
    within(second.state, first.state) &&
    first.if.every((mask) => second.if.some((other) => (other & ~mask) === 0)) &&
    within(first.unless, second.unless) &&
    within(first.has, second.has) &&
    within(first.lacks, second.lacks)
  );
}

const ANY_TIME = { state: STATES, if: [], unless: [], has: [], lacks: [] };

/** Follows the overrides that always redirect. */
function reviewRedirects(archetype: Prototype<ArchetypeFields>, diagnostics: Diagnostics): void {
  const lineage = lineageOf(archetype);
  for (const [start, [own]] of Object.entries(archetype.types)) {
    const path: string[] = [];
    let type: string | undefined = start;
    while (type !== undefined && !path.includes(type)) {
      path.push(type);
      const [first]: ClauseFields[] = lineage.flatMap(({ types }) => types[type as string] ?? []);
      type = first && covers(first, { ...first, ...ANY_TIME }) ? first.type?.name : undefined;
    }
    if (type !== start) continue;
    const hint = 'end it with a "schedule"';
    diagnostics.warn(own.at, `the type "${start}" leads round in a circle: ${[...path, start].join(", ")}`, hint);
  }
}
