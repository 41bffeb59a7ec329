import { locate } from "@populace/content";
import type { Scene } from "../scene.js";
import { hasExtent } from "../shapes.js";
import type { Canvas } from "./canvas.js";
import { marksWall } from "./wall-marks.js";
import { type Obstacle, type PaintBudget, paintShapes } from "./wall-shapes.js";
import type { WallRules } from "./walls.js";

/** Paints the objects that are walls, or tiles with another character, over all tile layers. */
export function paintObjects(scene: Scene, rules: WallRules, canvas: Canvas, budget: PaintBudget): void {
  paintShapes(obstaclesOf(scene, rules), canvas, budget);
}

/** One at a time, so that the budget can stop them. */
function* obstaclesOf(scene: Scene, rules: WallRules): Generator<Obstacle> {
  for (const object of scene.objects) {
    const { element, tile, properties, templateFault } = object;
    const character = templateFault === undefined ? rules.objectCharacter(object) : undefined;
    if (character === undefined) continue;
    if (tile !== undefined || hasExtent(element)) {
      for (const outline of scene.outlines(object, rules.collisionOf(tile?.notes)))
        yield { outline, character, element };
    } else if (marksWall(properties, scene.diagnostics)) {
      scene.diagnostics.warn(locate(element), "a point or a text cannot be a wall", "draw a rectangle in its place");
    }
  }
}
