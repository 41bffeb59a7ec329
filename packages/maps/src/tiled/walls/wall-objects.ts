import type { Scene } from "../scene.js";
import { hasExtent } from "../shapes.js";
import { marksWall } from "./wall-layers.js";
import type { Obstacle } from "./wall-shapes.js";
import type { WallRules } from "./walls.js";

/** The objects that are walls, or tiles with another character. A generator, so that the budget can stop it. */
export function* obstaclesOf(scene: Scene, rules: WallRules): Generator<Obstacle> {
  for (const object of scene.objects) {
    const { element, tile, properties, templateFault } = object;
    const character = templateFault === undefined ? rules.objectCharacter(object) : undefined;
    if (character === undefined) continue;
    if (tile !== undefined || hasExtent(element)) {
      for (const outline of scene.outlines(object, rules.collisionOf(tile?.info)))
        yield { outline, character, element };
    } else if (marksWall(properties, scene.diagnostics)) {
      scene.diagnostics.warn(element, "a point or a text cannot be a wall", "draw a rectangle in its place");
    }
  }
}
