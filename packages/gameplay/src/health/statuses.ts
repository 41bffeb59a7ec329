import { Blackboards, defineCondition, defineConsideration, type Npc, type Value } from "@populace/behavior";
import type { Feature } from "@populace/content";
import { field } from "@populace/content";
import type { Entity } from "@populace/core";
import { z } from "zod";
import { defineTrait } from "../prototypes.js";

// Nothing here stuns, burns, chills or hides anyone. A component gives the state that an entity starts in, and the game
// changes it by setting a key on that entity's blackboard.

/** Under this, a target cannot be made out. */
const LEAST_VISIBILITY = 0.5;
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

function storedOn({ world }: Npc, entity: Entity, name: string): Value | undefined {
  const blackboards = world.use(Blackboards);
  const key = blackboards.keys.find(name);
  return key === undefined ? undefined : blackboards.read(entity, key);
}

const considerations = [
  defineConsideration({
    name: "TargetIsVisibleCon",
    summary: "1, unless the target has `Stealth` and a visibility under 0.5. It is no test of sight.",
    score(_, npc) {
      const cloak = stealth.of(npc.world, npc.world.prototypes[npc.candidate]);
      return +!(
        cloak?.enabled && Number(storedOn(npc, npc.candidate, "Visibility") ?? cloak.lastVisibility) < LEAST_VISIBILITY
      );
    },
  }),
  defineConsideration({
    name: "TargetIsStunnedCon",
    summary: "1 if the target has the component `Stunned`, or its key `Stunned` is true; else 0.",
    score: (_, npc) =>
      +(
        (storedOn(npc, npc.candidate, "Stunned") ??
          stunned.of(npc.world, npc.world.prototypes[npc.candidate]) !== undefined) === true
      ),
  }),
  defineConsideration({
    name: "TargetOnFireCon",
    summary: "1 if the target is `Flammable` and on fire, else 0.",
    score(_, npc) {
      const fuel = flammable.of(npc.world, npc.world.prototypes[npc.candidate]);
      return +(fuel !== undefined && (storedOn(npc, npc.candidate, "OnFire") ?? fuel.onFire) === true);
    },
  }),
  defineConsideration({
    name: "TargetLowTempCon",
    summary: "1 if the target has a `Temperature` of `minTemp` kelvin or less, else 0.",
    fields: { minTemp: field.number({ default: 0 }) },
    score({ minTemp }, npc) {
      const heat = temperature.of(npc.world, npc.world.prototypes[npc.candidate]);
      return +(
        heat !== undefined && Number(storedOn(npc, npc.candidate, "Temperature") ?? heat.currentTemperature) <= minTemp
      );
    },
  }),
  defineConsideration({
    name: "TurretTargetingCon",
    summary: "1, unless the NPC has `TurretTargetSettings` and the target has one of its `exemptAccessLevels`.",
    score(_, { world, eid, agentProfiles, candidate }) {
      const exempt = turretTargetSettings.of(world, world.prototypes[eid])?.exemptAccessLevels;
      return +!exempt?.some((tag) => agentProfiles.accessOf(candidate).includes(tag));
    },
  }),
];

const hasStatusEffect = defineCondition({
  name: "HasStatusEffectPrecondition",
  summary: "The blackboard flag that is named `statusEffect` is true. It is for the game to set.",
  fields: { statusEffect: field.text() },
  test: ({ statusEffect }, npc) => storedOn(npc, npc.eid, statusEffect) === true,
});

export const statusesFeature: Feature = {
  name: "statuses",
  components: [stealth, stunned, flammable, temperature, turretTargetSettings],
  tags: [...considerations, hasStatusEffect],
};
