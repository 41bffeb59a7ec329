import { defineOperator, giveUpOn, type Npc, Shun, UnreachableTargets } from "@populace/behavior";
import { type Feature, field } from "@populace/content";
import { Component, type Entity, Life, SpatialIndex, type StoresOf } from "@populace/core";
import { z } from "zod";
import { seconds } from "../fields.js";
import { armsLength, Reaching } from "../interaction/reaching.js";
import { defineTrait, Traits } from "../traits.js";
import { HealthRules } from "./health.js";

/** Entities that have had an injection. */
class Patients extends Component {
  readonly savedAs = "patients";
  /** The tick from which it may have another. */
  readonly dueAt: Float64Array = this.floats("dueAt");
}

const treatment = z
  .looseObject({
    quantity: z.number().min(0).default(30),
    minDamage: z.number().default(0),
    maxDamage: z.number().optional(),
  })
  .optional();

const USUAL_TREATMENTS = { Alive: { quantity: 30, minDamage: 0 }, Critical: { quantity: 15, minDamage: 0 } };

const medibot = defineTrait({
  name: "Medibot",
  summary: "Carries the medicine that `MedibotInjectOperator` gives. It never runs out.",
  fields: {
    treatments: z
      .object({ Alive: treatment, Critical: treatment })
      .default(USUAL_TREATMENTS)
      .describe(
        "For `Alive` and for `Critical` patients: the `quantity` of health given, to those whose damage is from `minDamage` to `maxDamage`. A state left out is not treated. Unless given: 30 and 15, at any damage.",
      ),
    cooldown: seconds.default(60).describe("Seconds before anyone injects the same patient again."),
  },
});

const uses = { patients: Patients, traits: Traits };

/** The health that the patient is due, or 0. */
function doseFor(
  { patients, traits }: StoresOf<typeof uses>,
  { world, vitals, bodies, eid }: Npc,
  patient: Entity,
): number {
  const life = vitals.life[patient];
  const damage = vitals.maxHealth[patient] - vitals.health[patient];
  if (damage === 0 || patient === eid || !bodies.has[patient] || world.tick < patients.dueAt[patient]) return 0;
  // An NPC that is no Medibot still picks a patient, so that the injection can tell its author what is missing.
  const { Alive, Critical } = traits.of(medibot, eid)?.treatments ?? USUAL_TREATMENTS;
  const course: z.output<typeof treatment> =
    life === Life.Alive ? Alive : life === Life.Critical ? Critical : undefined;
  return course && damage >= course.minDamage && damage <= (course.maxDamage ?? Infinity) ? course.quantity : 0;
}

const pickNearbyInjectable = defineOperator({
  name: "PickNearbyInjectableOperator",
  summary:
    "Stores the nearest other creature in range that the NPC's `Medibot` would treat now, and that it has a way to. One that it lately failed to get to is passed over. Invalid if there is none.",
  needs: ["Medibot"],
  fields: {
    targetKey: field.output("entity", { default: "Target" }),
    targetMoveKey: field.output("coordinates", {
      default: "TargetCoordinates",
      summary: "Gets the patient's position, which moves with it.",
    }),
    rangeKey: field.key("number", { default: "MedibotInjectRange" }),
  },
  uses: { ...uses, index: SpatialIndex, unreachable: UnreachableTargets },
  plan(given, npc) {
    const { targetKey, targetMoveKey, rangeKey, index, unreachable } = given;
    const { eid, blackboard, transforms } = npc;
    const count = index.around(eid, Math.max(0, blackboard.number(rangeKey) || 0));
    const patient = Array.from(index.found.subarray(0, count), (slot) => index.entity[slot])
      .filter((other) => doseFor(given, npc, other) > 0 && unreachable.levelOf(eid, other) === Shun.None)
      .sort((a, b) => transforms.distance(eid, a) - transforms.distance(eid, b))
      .find((other) => npc.canReach(npc.crossings.footingOf(other), armsLength(npc, other)));
    if (!patient) return false;
    blackboard.setEntity(targetKey, patient);
    blackboard.setEntity(targetMoveKey, patient);
    return true;
  },
});

const medibotInject = defineOperator({
  name: "MedibotInjectOperator",
  summary:
    "Heals the entity under `targetKey` with the NPC's `Medibot`. Fails if the patient is gone, beyond `InteractRange` or due no treatment. Removes the key when it stops.",
  needs: ["Medibot"],
  fields: { targetKey: field.key("entity", { default: "Target" }) },
  uses: { ...uses, reaching: Reaching, rules: HealthRules },
  lasts: () => 0,
  update(given, npc) {
    const { targetKey, reaching, patients, traits, rules } = given;
    const { world, eid } = npc;
    const patient = npc.blackboard.entity(targetKey);
    const medicine = traits.of(medibot, eid);
    if (!medicine) {
      npc.fail("noMedicine", "give it a Medibot component");
      return giveUpOn(npc, patient, npc.failure);
    }
    const status = reaching.reach(npc, patient);
    if (status !== "done") return status;
    const dose = doseFor(given, npc, patient);
    if (dose === 0) return npc.fail("untreatable");
    patients.add(patient);
    patients.dueAt[patient] = world.tick + world.ticks(medicine.cooldown);
    rules.heal(patient, dose, eid);
    return "done";
  },
  stop({ targetKey, reaching }, { eid, blackboard }) {
    reaching.remove(eid);
    blackboard.delete(targetKey);
  },
});

export const medicineFeature: Feature = {
  name: "medicine",
  stores: [Patients],
  components: [medibot],
  tags: [pickNearbyInjectable, medibotInject],
  inspect(world, entity) {
    const ticks = world.use(Patients).dueAt[entity] - world.tick;
    return ticks > 0 ? { nextInjectionIn: ticks * world.dt } : undefined;
  },
};
