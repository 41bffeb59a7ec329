import { defineOperator, giveUpOn, type Npc, type Status } from "@populace/behavior";
import { columnComponent, type Feature, field } from "@populace/content";
import { Component, type Entity, type StoresOf } from "@populace/core";
import { seconds } from "../fields.js";
import { Traits } from "../traits.js";
import { Reaching } from "./reaching.js";

const DEFAULT_IDLE_SECONDS = 1;
/** The wait after an act that takes time is longer than the act by this much. */
const IDLE_MARGIN_SECONDS = 0.5;

/** One thing that using a target can mean, such as picking it up or eating it. It keeps no state. */
export interface Use {
  readonly name: string;
  /** True for `AltInteractOperator`, in place of `InteractWithOperator`. */
  readonly secondary?: boolean;
  /** Also asked while planning, so it only looks. */
  suits(npc: Npc, target: Entity): boolean;
  /** Writes the effects that later tasks are planned with. */
  predict?(npc: Npc, target: Entity): void;
  /** Removes those effects, as the task starts. */
  forget?(npc: Npc): void;
  /** How long a secondary use keeps the NPC busy. */
  seconds?(npc: Npc, target: Entity): number;
  /** The target is in reach. Returns `"done"`, or `npc.fail(…)`. */
  perform(npc: Npc, target: Entity): Status;
}

/** The uses that features offer in their `setUp`. Of those that suit a target, the last offered is taken. */
export class Interactions {
  private readonly uses: Use[] = [];

  /** It takes the place of one of the same name. */
  offer(use: Use): void {
    const at = this.uses.findIndex(({ name }) => name === use.name);
    this.uses[at < 0 ? this.uses.length : at] = use;
  }

  find(npc: Npc, target: Entity, secondary: boolean): Use | undefined {
    return this.uses.findLast((use) => (use.secondary ?? false) === secondary && use.suits(npc, target));
  }

  predict(npc: Npc, target: Entity, secondary: boolean): void {
    if (target) this.find(npc, target, secondary)?.predict?.(npc, target);
  }

  forgetEffects(npc: Npc): void {
    for (const use of this.uses) use.forget?.(npc);
  }
}

class UseDelays extends Component {
  readonly savedAs = "useDelays";
  readonly delay: Float64Array = this.floats("seconds");
  /** The tick at which it can next use something. */
  readonly readyAt: Float64Array = this.floats("readyAt");
}

/** A target that is of no use, or that refuses, is avoided for a while, so that the NPC picks another. */
function perform(npc: Npc, target: Entity, use: Use | undefined): Status {
  if (!use) return giveUpOn(npc, target, "noUse");
  const handle = npc.world.handle(target);
  return use.perform(npc, target) === "done" ? "done" : giveUpOn(npc, npc.world.resolve(handle), npc.failure);
}

const uses = { interactions: Interactions, reaching: Reaching, useDelays: UseDelays };
const interacting = {
  uses,
  start: ({ interactions }: StoresOf<typeof uses>, npc: Npc) => interactions.forgetEffects(npc),
  lasts: () => 0,
  stop: ({ reaching }: StoresOf<typeof uses>, { eid }: Npc) => reaching.remove(eid),
};

const interactWith = defineOperator({
  name: "InteractWithOperator",
  summary:
    "Uses the entity under `targetKey`, once the NPC's `UseDelay` is over: mops a puddle, loads its gun from rounds that fit, or picks up an item, which later tasks are planned as holding. Fails if the target is gone, beyond `InteractRange` or of no use.",
  needs: [["Hands", "Absorbent", "Gun"]],
  fields: { targetKey: field.key("entity", { default: "Target" }) },
  ...interacting,
  plan({ targetKey, interactions }, npc) {
    interactions.predict(npc, npc.blackboard.entity(targetKey), false);
    return true;
  },
  update({ targetKey, useDelays, reaching, interactions }, npc) {
    const { world, eid } = npc;
    const target = npc.blackboard.entity(targetKey);
    const status = reaching.reach(npc, target);
    if (status !== "done") return status;
    if (world.tick < useDelays.readyAt[eid]) return "running";
    if (useDelays.has[eid]) useDelays.readyAt[eid] = world.tick + world.ticks(useDelays.delay[eid]);
    return perform(npc, target, interactions.find(npc, target, false));
  },
});

const altInteract = defineOperator({
  name: "AltInteractOperator",
  summary:
    "Makes the secondary use of the entity under `targetKey`: eats or drinks one portion of it. Fails if the target is gone, beyond `InteractRange` or of no use.",
  needs: [["Hunger", "Thirst", "Satiation"]],
  fields: {
    targetKey: field.key("entity", { default: "Target" }),
    idleKey: field.output("number", {
      default: "IdleTime",
      summary:
        "Gets the seconds for a `WaitOperator` to spend on it: the portion's `delay` and half a second, or with no delay 1.",
    }),
  },
  ...interacting,
  plan({ targetKey, idleKey, interactions }, npc) {
    interactions.predict(npc, npc.blackboard.entity(targetKey), true);
    npc.blackboard.set(idleKey, DEFAULT_IDLE_SECONDS);
    return true;
  },
  update({ targetKey, idleKey, reaching, interactions }, npc) {
    const { blackboard } = npc;
    const target = blackboard.entity(targetKey);
    const status = reaching.reach(npc, target);
    if (status !== "done") return status;
    const use = interactions.find(npc, target, true);
    const duration = use?.seconds?.(npc, target) ?? 0;
    if (duration > 0) blackboard.set(idleKey, duration + IDLE_MARGIN_SECONDS);
    return perform(npc, target, use);
  },
});

const useDelay = columnComponent(UseDelays, {
  name: "UseDelay",
  summary: "On an NPC: `InteractWithOperator` waits until `delay` seconds have passed since it last used something.",
  fields: { delay: seconds.default(1) },
});

export const interactionFeature: Feature = {
  name: "interaction",
  stores: [Traits, Interactions, Reaching, UseDelays],
  components: [useDelay],
  tags: [interactWith, altInteract],
};
