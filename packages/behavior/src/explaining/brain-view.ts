import { type DebugView, type Entity, Transforms, type World } from "@populace/core";

/** A debug view that writes a line at each NPC for which `captionOf` has one. */
export function brainView(
  name: string,
  summary: string,
  captionOf: (world: World, entity: Entity) => string | undefined,
): DebugView {
  return {
    name,
    group: "brains",
    perEntity: true,
    summary,
    *draw(world, _area, entities) {
      const { x, y } = world.use(Transforms);
      for (const entity of entities) {
        const text = captionOf(world, entity);
        if (text !== undefined)
          yield { kind: "label", tone: "info", points: [x[entity], y[entity]], entity: world.serial[entity], text };
      }
    },
  };
}
