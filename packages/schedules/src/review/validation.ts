import type { Content, Diagnostics, LocatedName, Prototype, Tagged } from "@populace/content";
import { didYouMean } from "@populace/core";
import { SCENTS, Signal } from "@populace/perception";
import {
  type ArchetypeFields,
  archetypeKind,
  type ClauseFields,
  clausesOf,
  lineageOf,
  type ScheduleFields,
  scheduleKind,
} from "../prototypes.js";

// An unknown name is an error and not a warning, since it would leave an NPC with nothing to run.

const NOUNS = { type: "schedule type", activity: "activity" } as const;
type Names = Readonly<Record<keyof typeof NOUNS, ReadonlySet<string>>>;
const namesByContent = new WeakMap<Content, Names>();

/** A schedule's id is also a type, which stands for that schedule unless it is overridden. */
function namesIn(content: Content): Names {
  const archetypes = (): ArchetypeFields[] => content.all(archetypeKind);
  const names = namesByContent.get(content) ?? {
    type: new Set([
      ...content.all(scheduleKind).map(({ id }) => id),
      ...archetypes().flatMap(({ types }) => Object.keys(types)),
    ]),
    activity: new Set(
      archetypes()
        .flatMap(({ activities }) => Object.keys(activities))
        .concat(archetypes().flatMap(abilitiesAskedAbout)),
    ),
  };
  namesByContent.set(content, names);
  return names;
}

/** The activities that `HasActivityPrecondition` tests for. An archetype may leave those to the ones that inherit from it. */
export function abilitiesAskedAbout(archetype: ArchetypeFields): string[] {
  return clausesOf(archetype)
    .flatMap(({ when }) => when)
    .flatMap(({ name, fields }) => (name === "HasActivityPrecondition" ? (fields as { name: string }).name : []));
}

export function checkName(
  sort: keyof typeof NOUNS,
  given: LocatedName | undefined,
  diagnostics: Diagnostics,
  content: Content,
): void {
  const known = namesIn(content)[sort];
  if (given === undefined || known.has(given.name)) return;
  const hint =
    sort === "type"
      ? 'a type is the id of a schedule, or a name under an archetype\'s "types"'
      : 'list it under an archetype\'s "activities"';
  diagnostics.error(given.at, `no ${NOUNS[sort]} is called "${given.name}"`, didYouMean(given.name, known) ?? hint);
}

/** The type that a task jumps to or falls back on, and the activity that it asks for. */
export function namedBy({ fields }: Pick<Tagged, "fields">): { to?: LocatedName; activity?: LocatedName } {
  const { to, activity } = fields as { to?: Partial<LocatedName>; activity?: Partial<LocatedName> };
  return { to: to?.at && (to as LocatedName), activity: activity?.at && (activity as LocatedName) };
}

function checkTags(tags: readonly Tagged[], diagnostics: Diagnostics, content: Content): void {
  for (const tag of tags) {
    const { to, activity } = namedBy(tag);
    if (!tag.definition)
      diagnostics.error(
        tag.at,
        `a schedule brain cannot use "${tag.name}", which nothing defines`,
        'define it, or give it a "standIn"',
      );
    checkName("type", to, diagnostics, content);
    checkName("activity", activity, diagnostics, content);
  }
}

export function checkSchedule(schedule: Prototype<ScheduleFields>, diagnostics: Diagnostics, content: Content): void {
  const { id, at, tasks, interruptWhen, sounds } = schedule;
  const interrupts = schedule.interrupts.reduce((all, mask) => all | mask, 0);
  checkTags([...tasks, ...interruptWhen], diagnostics, content);
  checkName("type", schedule.onFail, diagnostics, content);
  const senses = [
    { kinds: sounds & ~SCENTS, noun: "sound", signals: Signal.HearSound | Signal.HearDanger, name: "HearSound" },
    { kinds: sounds & SCENTS, noun: "scent", signals: Signal.Smell | Signal.SmellFood, name: "Smell" },
  ];
  for (const { kinds, noun, signals, name } of senses) {
    if (kinds === 0 && interrupts & signals)
      diagnostics.warn(at, `"${id}" can notice no ${noun}, so none will interrupt it`, 'list the kinds under "sounds"');
    if (kinds !== 0 && !(interrupts & signals) && interruptWhen.length === 0)
      diagnostics.warn(at, `"${id}" can notice a ${noun}, but none interrupts it`, `list ${name} under "interrupts"`);
  }
  const endless = tasks.find(({ definition, fields }) => definition?.isIndefinite?.(fields));
  if (endless && interrupts === 0 && interruptWhen.length === 0 && !schedule.indefinite) {
    diagnostics.warn(
      endless.at,
      `${endless.name} may wait for ever, and nothing interrupts "${id}"`,
      'add "interrupts" or, if that is meant, "indefinite: true"',
    );
  }
}

export function checkArchetype(
  archetype: Prototype<ArchetypeFields>,
  diagnostics: Diagnostics,
  content: Content,
): void {
  if (lineageOf(archetype).at(-1)?.parent?.value === archetype) {
    diagnostics.error(archetype.parent?.at ?? archetype.at, `the archetype "${archetype.id}" inherits from itself`);
  }
  for (const clause of clausesOf(archetype)) {
    checkTags([...clause.when, ...(clause.do ?? [])], diagnostics, content);
    checkName("type", clause.type, diagnostics, content);
  }
  for (const rule of archetype.rules)
    checkOutcomes(rule, ["type", "defer", "again"], rule.do?.length === 0, diagnostics);
  for (const entry of Object.values(archetype.types).flat())
    checkOutcomes(entry, ["schedule", "type"], true, diagnostics);
  for (const [name, { at, seconds, events, instead }] of Object.entries(archetype.activities)) {
    checkTags([...events.map((event) => event.do), ...instead.flatMap(({ when }) => when)], diagnostics, content);
    for (const other of instead) checkName("activity", other.activity, diagnostics, content);
    if (events.some((event) => event.at > seconds))
      diagnostics.error(at, `an event of "${name}" comes after its end`, `it lasts ${seconds} s`);
  }
}

function checkOutcomes(
  clause: ClauseFields,
  outcomes: readonly (keyof ClauseFields)[],
  needsOne: boolean,
  diagnostics: Diagnostics,
): void {
  const given = outcomes.filter((field) => clause[field]);
  if (given.length > 1) diagnostics.error(clause.at, `this cannot have both "${given[0]}" and "${given[1]}"`);
  if (given.length === 0 && needsOne)
    diagnostics.error(
      clause.at,
      "this leads to nothing",
      `give it ${outcomes.map((field) => `"${field}"`).join(" or ")}`,
    );
}
