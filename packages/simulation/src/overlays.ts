import { type Area, type DebugView, type Overlay, type Shape, Transforms, type World } from "@populace/core";

const MAX_SHAPES = 20_000;
const EVERYWHERE: Area = [-1e7, -1e7, 2e7, 2e7];

/** Draws a view over an area. `focus` is the public id of the one entity to draw for, or 0 for all in the area. */
export function drawOverlay(world: World, view: DebugView, focus: number, area: Area = EVERYWHERE): Overlay {
  const transforms = world.use(Transforms);
  const { x, y } = transforms;
  const [left, top, width, height] = area;
  const entities = Array.from(transforms.members()).filter((entity) =>
    focus
      ? world.serial[entity] === focus
      : x[entity] >= left && y[entity] >= top && x[entity] <= left + width && y[entity] <= top + height,
  );
  const shapes: Shape[] = [];
  for (const shape of view.draw(world, area, entities)) {
    if (shapes.length === MAX_SHAPES) return { view: view.name, shapes, truncated: true };
    shapes.push(shape);
  }
  return { view: view.name, shapes, truncated: false };
}
