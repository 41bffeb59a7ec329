import { type DebugView, Transforms } from "@populace/core";
import type { Brain } from "../brains/brain.js";
import { Brains } from "../brains/brains.js";

/** A debug view that labels each thinking NPC by its innermost brain of one class. */
export function brainView<B extends Brain>(
  name: string,
  summary: string,
  type: new (...parameters: never[]) => B,
  captionOf: (brain: B) => string | undefined,
): DebugView {
  return {
    name,
    group: "brains",
    perEntity: true,
    summary,
    *draw(world, _area, entities) {
      const { x, y } = world.use(Transforms);
      const brains = world.use(Brains);
      for (const entity of entities) {
        const brain = brains.mayThink(entity) ? brains.ofClass(entity, type).at(-1) : undefined;
        const text = brain && captionOf(brain);
        if (text !== undefined)
          yield { kind: "label", tone: "info", points: [x[entity], y[entity]], entity: world.serial[entity], text };
      }
    },
  };
}
