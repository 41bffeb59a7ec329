import { type Content, Diagnostics, defineComponent, type EntityPrototype } from "@populace/content";
import { LINK_NEEDS } from "@populace/core";
import { z } from "zod";
import { NEED_FLAGS } from "../path-flags.js";
import { AgentProfiles } from "../paths/agent-profiles.js";
import type { GroundKind } from "./ground-kind.js";
import type { GroundKinds } from "./ground-kinds.js";

const MOST_COST = 1000;
const cost = z.number().min(1).max(MOST_COST);

const fields = {
  speed: z.number().min(0.05).max(2).default(1).describe("Multiplies the speed of whoever is on it."),
  cost: cost.optional().describe("What a metre of it counts as in a path. By default 1 / `speed`, and at least 1."),
  damage: z.number().min(0).max(1e9).default(0).describe("Health lost each second by whoever is on it."),
  needs: z.enum(LINK_NEEDS).optional().describe("The ability without which it stops a body."),
  avoid: z
    .boolean()
    .optional()
    .describe("Whether paths, steering and shoves keep off it. By default they do if it has `damage`."),
};

export const groundComponent = defineComponent({
  name: "Ground",
  summary: "Makes the prototype a kind of ground, for a grid's legend or a mesh's regions. It is never an entity.",
  fields,
  add() {},
});

export const groundCostsComponent = defineComponent({
  name: "GroundCosts",
  summary: "Weighs kinds of ground its own way.",
  fields: {
    costs: z
      .record(
        z.string(),
        z.union([cost, z.literal("avoid")], { error: `expected a cost from 1 to ${MOST_COST}, or "avoid"` }),
      )
      .default({})
      .describe('By the id of a kind of ground: what a metre of it counts as, or "avoid".'),
  },
  mergedByKey: ["costs"],
  uses: { profiles: AgentProfiles },
  add: (_, entity, { costs, profiles }) => profiles.setGroundCosts(entity, costs),
  update: (_, entity, { costs, profiles }) => profiles.setGroundCosts(entity, costs),
});

/** The kind of ground that a prototype is, if it is one. */
export function groundKindOf(prototype: EntityPrototype | undefined): GroundKind | undefined {
  const given: z.output<z.ZodObject<typeof fields>> | undefined = prototype?.components.find(
    ({ definition }) => definition === groundComponent,
  )?.fields;
  if (!prototype || !given) return undefined;
  const { speed, damage, needs, cost = Math.max(1, 1 / speed), avoid = damage > 0 } = given;
  return { id: prototype.id, speed, cost, damage, needs: needs ? NEED_FLAGS[needs] : 0, avoid };
}

/** Gives the world's kinds the numbers that their prototypes have now. One that is no longer ground keeps its old ones. */
export function reloadGroundKinds(kinds: GroundKinds, content: Content): void {
  for (const { id } of kinds.all.slice(1)) {
    const kind = groundKindOf(content.entity(id, new Diagnostics()));
    if (kind) kinds.define(kind);
  }
}
