import type { Diagnostics } from "@populace/content";
import { type Properties, property, truthOf } from "../properties.js";

const WALL_NAME = /^(?:walls?|collisions?)$/i;
const WALL_PROPERTIES = ["wall", "solid", "collide", "collides", "collidable", "collision", "blocked"];
/** The one wall property that says the opposite. */
const WALKABLE = "walkable";

/** Whether a layer's name, or the name of a class, says that it is of walls. */
export function isWallName(name: string): boolean {
  return WALL_NAME.test(name.trim());
}

/** Undefined when no property speaks of it. One that is set on the owner beats an inherited one of any name. */
export function marksWall(properties: Properties, diagnostics: Diagnostics): boolean | undefined {
  const marks = [...WALL_PROPERTIES, WALKABLE].flatMap((name) => {
    const given = property(properties, name);
    const truth = truthOf(given, diagnostics);
    if (given === undefined || truth === undefined) return [];
    return { isWall: name === WALKABLE ? !truth : truth, precedence: given.precedence };
  });
  const highest = Math.max(...marks.map(({ precedence }) => precedence));
  return marks.length === 0 ? undefined : marks.some(({ isWall, precedence }) => isWall && precedence === highest);
}
