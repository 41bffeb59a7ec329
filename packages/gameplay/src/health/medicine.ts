import { defineOperator, giveUpOn, type Npc, Shun, UnreachableTargets } from "@populace/behavior";
import { type Feature, field } from "@populace/content";
import { Component, type Entity, Life, SpatialIndex } from "@populace/core";
import { z } from "zod";
import { seconds } from "../durations.js";
import { armsLength, Reaching } from "../interaction/reaching.js";
import { defineTrait } from "../prototypes.js";
import { heal } from "./health.js";

/** Those that have had an injection. */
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

type Treatments = NonNullable<ReturnType<typeof medibot.of>>["treatments"];

/** The health that the patient is due, or 0. */
function doseFor({ world, vitals, bodies, eid }: Npc, treatments: Treatments, patient: Entity): number {
  const life = vitals.life[patient];
  const damage = vitals.maxHealth[patient] - vitals.health[patient];
  const course = life === Life.Alive ? treatments.Alive : life === Life.Critical ? treatments.Critical : undefined;
  if (!course || damage === 0 || patient === eid || !bodies.has[patient]) return 0;
  const isDue = world.tick >= world.use(Patients).dueAt[patient];
  return isDue && damage >= course.minDamage && damage <= (course.maxDamage ?? Infinity) ? course.quantity : 0;
}

/** Those in range who are due a dose and are not shunned, nearest first. */
function patientsNear(npc: Npc, range: number): Entity[] {
  const { world, eid, transforms } = npc;
  const index = world.use(SpatialIndex);
  const unreachableTargets = world.use(UnreachableTargets);
  // One that lacks the component still picks, so that its author is told what is missing when it tries to inject.
  const treatments = medibot.of(world, world.prototypes[eid])?.treatments ?? USUAL_TREATMENTS;
  const patients: Entity[] = [];
  const count = index.around(eid, range);
  for (let i = 0; i < count; i++) {
    const other = index.entity[index.found[i]];
    if (doseFor(npc, treatments, other) > 0 && unreachableTargets.levelOf(eid, other) === Shun.None)
      patients.push(other);
  }
  return patients.sort((a, b) => transforms.distance(eid, a) - transforms.distance(eid, b));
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
  plan({ targetKey, targetMoveKey, rangeKey }, npc) {
    const { blackboard, transforms } = npc;
    const patient = patientsNear(npc, Math.max(0, blackboard.number(rangeKey) || 0)).find((other) =>
      npc.canReach(transforms.placeOf(other), armsLength(npc, other)),
    );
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
  uses: { reaching: Reaching, patients: Patients },
  lasts: () => 0,
  update({ targetKey, reaching, patients }, npc) {
    const { world, eid } = npc;
    const patient = npc.blackboard.entity(targetKey);
    const medicine = medibot.of(world, world.prototypes[eid]);
    if (!medicine) {
      npc.fail("noMedicine", "give it a Medibot component");
      return giveUpOn(npc, patient, npc.failure);
    }
    const status = reaching.reach(npc, patient);
    if (status !== "done") return status;
    const dose = doseFor(npc, medicine.treatments, patient);
    if (dose === 0) return npc.fail("untreatable");
    patients.add(patient);
    patients.dueAt[patient] = world.tick + world.ticks(medicine.cooldown);
    heal(world, patient, dose, eid);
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
