import {
  blackboardValues,
  type ComponentDefinition,
  type Content,
  defineComponent,
  type Feature,
  type Tagged,
} from "@populace/content";
import type { StoreClass } from "@populace/core";
import type { z } from "zod";
import { Blackboards } from "../blackboard/blackboards.js";
import { reviewNeeds } from "../review/needs.js";
import { reviewKeysRead } from "../review/own-prototypes.js";
import type { Brain, BrainKind } from "./brain.js";
import { Brains } from "./brains.js";
import { type ChildBrainOperator, childBrainOperator, type FieldsOf } from "./child-brain-operator.js";

/**
 * A kind of brain, with whatever else its feature brings, such as kinds of prototype and commands. Without a
 * `review` of its own, `check` warns of the keys that those prototypes read and nothing sets.
 */
export interface BrainDefinition<C extends z.ZodRawShape, O extends z.ZodRawShape> extends Feature {
  readonly kind: StoreClass<BrainKind<Brain, FieldsOf<C> | FieldsOf<O>>>;
  /** The YAML component that makes it an NPC's root brain. It also gets the field `blackboard`. */
  readonly component: Pick<ComponentDefinition, "name" | "aliases" | "summary" | "implies"> & {
    readonly fields: C;
    /** For `check`: the tags that the brain may run. */
    tagsOf(fields: FieldsOf<C>, content: Content): Tagged[];
  };
  readonly operator: ChildBrainOperator<O>;
}

export function defineBrain<C extends z.ZodRawShape, O extends z.ZodRawShape>({
  kind: Kind,
  component,
  operator,
  ...feature
}: BrainDefinition<C, O>): Feature {
  const root = defineComponent({
    ...component,
    brain: true,
    implies: ["Body", "Health", ...(component.implies ?? [])],
    // The vocabulary page lists `blackboard` after the field that names what the brain runs.
    fields: {
      ...Object.fromEntries(Object.entries(component.fields).slice(0, 1)),
      blackboard: blackboardValues(),
      ...(component.fields as object),
    },
    uses: { brains: Brains, brainKind: Kind, blackboards: Blackboards },
    add(_world, entity, fields) {
      const { brains, brainKind, blackboards } = fields;
      blackboards.fill(entity, fields.blackboard);
      brains.setRoot(entity, (npc) => brainKind.start(npc, fields as never, undefined));
    },
    update(_world, entity, fields, before) {
      const { brains, brainKind, blackboards } = fields;
      const brain = brains.root[entity];
      // A command has removed or replaced it.
      if (brain?.kind !== brainKind) return;
      // It is stopped first, since its tasks may put back blackboard values as they stop.
      brains.stop(brain, "interrupted", "reloaded");
      blackboards.refill(entity, fields.blackboard, before.blackboard);
      if (brainKind.refit) brainKind.refit(brain, fields as never, before as never);
      else brains.setRoot(entity, (npc) => brainKind.start(npc, fields as never, undefined));
    },
  });
  return {
    ...feature,
    stores: [...(feature.stores ?? []), Kind],
    components: [root, ...(feature.components ?? [])],
    tags: [...(feature.tags ?? []), childBrainOperator(Kind, operator)],
    setUp(world, content) {
      world.use(Brains).register(world.use(Kind));
      feature.setUp?.(world, content);
    },
    review(content, worlds, diagnostics) {
      if (feature.review) feature.review(content, worlds, diagnostics);
      else reviewKeysRead(feature.kinds ?? [], content, worlds, diagnostics);
      reviewNeeds(component.name, component.tagsOf, content, worlds, diagnostics);
    },
    stats: (world) => ({ brains: world.use(Kind).count, ...feature.stats?.(world) }),
  };
}
