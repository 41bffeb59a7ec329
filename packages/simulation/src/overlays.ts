import { type Area, type DebugView, type Overlay, type Shape, Transforms, type World } from "@populace/core";

const MAX_SHAPES = 20_000;
const EVERYWHERE: Area = [-1e7, -1e7, 2e7, 2e7];

/** Gives a shape as few heights as will do: none on the ground floor. */
function settled(world: World, transforms: Transforms, shape: Shape): Shape {
  const { heights: given, ...flat } = shape;
  const heights = given ?? (shape.entity === undefined ? [] : [transforms.z[world.withId(shape.entity)]]);
  if (heights.some((z) => z !== heights[0])) return shape;
  return heights[0] ? { ...flat, heights: [heights[0]] } : flat;
}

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
    shapes.push(shape.heights || transforms.overlaps.hasHeights ? settled(world, transforms, shape) : shape);
  }
  return { view: view.name, shapes, truncated: false };
}
