import { Blackboards, defineCondition, defineConsideration, type Value } from "@populace/behavior";
import { type Feature, field } from "@populace/content";
import type { Entity } from "@populace/core";
import { z } from "zod";
import { defineTrait, Traits } from "../traits.js";

// Nothing here stuns, burns, chills or hides anyone. A component gives the state that an entity starts in, and the game
// changes it by setting a key on that entity's blackboard.

/** Under this, a target cannot be made out. */
const MIN_VISIBILITY = 0.5;
const ROOM_KELVIN = 293.15;

const stealth = defineTrait({
  name: "Stealth",
  summary: "Is hard to see, for `TargetIsVisibleCon`. Its key `Visibility` overrides `lastVisibility`.",
  fields: { enabled: z.boolean().default(true), lastVisibility: z.number().default(1) },
});

const stunned = defineTrait({
  name: "Stunned",
  summary: "Counts as stunned, for `TargetIsStunnedCon`, unless its key `Stunned` is false. It acts as usual.",
  fields: {},
});

const flammable = defineTrait({
  name: "Flammable",
  summary: "Can be on fire, for `TargetOnFireCon`, which does it no harm. Its key `OnFire` overrides `onFire`.",
  fields: { onFire: z.boolean().default(false) },
});

const temperature = defineTrait({
  name: "Temperature",
  summary: "Has a temperature, for `TargetLowTempCon`. Its key `Temperature` overrides `currentTemperature`.",
  fields: { currentTemperature: z.number().default(ROOM_KELVIN).describe("Kelvin.") },
});

const turretTargetSettings = defineTrait({
  name: "TurretTargetSettings",
  summary: "Spares those with one of these `Access` tags, for `TurretTargetingCon`.",
  fields: { exemptAccessLevels: z.array(z.string()).default([]) },
});

const uses = { traits: Traits, blackboards: Blackboards };

function storedOn(blackboards: Blackboards, entity: Entity, name: string): Value | undefined {
  const key = blackboards.keys.find(name);
  return key === undefined ? undefined : blackboards.read(entity, key);
}

const considerations = [
  defineConsideration({
    name: "TargetIsVisibleCon",
    summary: "1, unless the target has `Stealth` and a visibility under 0.5. It is no test of sight.",
    uses,
    score({ traits, blackboards }, { candidate }) {
      const cloak = traits.of(stealth, candidate);
      if (!cloak?.enabled) return 1;
      return +!(Number(storedOn(blackboards, candidate, "Visibility") ?? cloak.lastVisibility) < MIN_VISIBILITY);
    },
  }),
  defineConsideration({
    name: "TargetIsStunnedCon",
    summary: "1 if the target has the component `Stunned`, or its key `Stunned` is true; else 0.",
    uses,
    score: ({ traits, blackboards }, { candidate }) =>
      +((storedOn(blackboards, candidate, "Stunned") ?? traits.of(stunned, candidate) !== undefined) === true),
  }),
  defineConsideration({
    name: "TargetOnFireCon",
    summary: "1 if the target is `Flammable` and on fire, else 0.",
    uses,
    score({ traits, blackboards }, { candidate }) {
      const fuel = traits.of(flammable, candidate);
      return +(fuel !== undefined && (storedOn(blackboards, candidate, "OnFire") ?? fuel.onFire) === true);
    },
  }),
  defineConsideration({
    name: "TargetLowTempCon",
    summary: "1 if the target has a `Temperature` of `minTemp` kelvin or less, else 0.",
    fields: { minTemp: field.number({ default: 0 }) },
    uses,
    score({ minTemp, traits, blackboards }, { candidate }) {
      const heat = traits.of(temperature, candidate);
      return heat
        ? +(Number(storedOn(blackboards, candidate, "Temperature") ?? heat.currentTemperature) <= minTemp)
        : 0;
    },
  }),
  defineConsideration({
    name: "TurretTargetingCon",
    summary: "1, unless the NPC has `TurretTargetSettings` and the target has one of its `exemptAccessLevels`.",
    uses,
    score({ traits }, { eid, agentProfiles, candidate }) {
      const exempt = traits.of(turretTargetSettings, eid)?.exemptAccessLevels;
      return +!exempt?.some((tag) => agentProfiles.accessOf(candidate).includes(tag));
    },
  }),
];

const hasStatusEffect = defineCondition({
  name: "HasStatusEffectPrecondition",
  summary: "The blackboard flag that is named `statusEffect` is true. It is for the game to set.",
  fields: { statusEffect: field.text() },
  uses,
  test: ({ statusEffect, blackboards }, { eid }) => storedOn(blackboards, eid, statusEffect) === true,
});

export const statusesFeature: Feature = {
  name: "statuses",
  components: [stealth, stunned, flammable, temperature, turretTargetSettings],
  tags: [...considerations, hasStatusEffect],
};
