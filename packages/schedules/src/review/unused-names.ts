import {
  type Content,
  Diagnostics,
  type Location,
  nearMiss,
  nearMissOfOwnName,
  type Prototype,
  typoHint,
} from "@populace/content";
import { didYouMean } from "@populace/core";
import { type ArchetypeFields, archetypeKind, clausesOf, scheduleKind, typeRunBy } from "../prototypes.js";
import { abilitiesAskedAbout, namedBy } from "./validation.js";

/** Reports the types, activities and slots that archetypes name and nothing else does. A misspelt one would silently do nothing. */
export function reviewUnusedNames(
  archetypes: readonly Prototype<ArchetypeFields>[],
  content: Content,
  diagnostics: Diagnostics,
): void {
  if (archetypes.length === 0) return;
  const { types, activities } = namesAskedFor(content);
  const slots = slotsOf(content);
  const report = (name: string, known: readonly string[], at: Location, message: string, remedy: string): void => {
    const meant = nearMiss(name, known);
    if (meant) diagnostics.typo(name, at, message, typoHint(meant));
    else diagnostics.warn(at, message, didYouMean(name, known) ?? remedy);
  };
  for (const archetype of archetypes) {
    for (const [name, [first]] of Object.entries(archetype.types)) {
      if (!first || types.includes(name)) continue;
      report(name, types, first.at, `nothing asks for the type "${name}"`, 'give a rule this "type"');
    }
    // A key may name any activity, so only a name that looks like a typo is reported.
    for (const [name, { at }] of Object.entries(archetype.activities)) {
      const meant = activities.includes(name) ? undefined : nearMiss(name, activities);
      if (!meant || archetype.activities[meant]) continue;
      const message = `nothing plays the activity "${name}"`;
      if (nearMissOfOwnName(name, [meant])) diagnostics.typo(name, at, message, typoHint(meant));
      else diagnostics.warn(at, message, `did you mean "${meant}"?`);
    }
    for (const { slot } of clausesOf(archetype)) {
      if (!slot || slots.includes(slot.name)) continue;
      const message = `no squad has the slot "${slot.name}", so it is always free`;
      report(slot.name, slots, slot.at, message, 'give it a count under the "slots" of a SquadMember');
    }
  }
}

function namesAskedFor(content: Content): Record<"types" | "activities", string[]> {
  const [schedules, archetypes] = [content.all(scheduleKind), content.all(archetypeKind)];
  const tags = content.listedTags();
  const named = tags.map(namedBy);
  const types = [
    ...named.map(({ to }) => to),
    ...tags.map(typeRunBy),
    ...schedules.map(({ onFail }) => onFail),
    ...archetypes.flatMap(clausesOf).map(({ type }) => type),
  ];
  const standIns = archetypes.flatMap(({ activities }) => Object.values(activities).flatMap(({ instead }) => instead));
  return {
    types: [...schedules.map(({ id }) => id), ...types.flatMap((type) => type?.name ?? [])],
    activities: [
      ...[...named, ...standIns].flatMap(({ activity }) => activity?.name ?? []),
      ...archetypes.flatMap(abilitiesAskedAbout),
    ],
  };
}

function slotsOf(content: Content): string[] {
  // Loading reports their errors.
  return [...content.brainIds()]
    .flatMap((id) => content.entity(id, new Diagnostics())?.components ?? [])
    .flatMap(({ definition, fields }) =>
      definition.name === "SquadMember" ? Object.keys((fields as { slots: object }).slots) : [],
    );
}
