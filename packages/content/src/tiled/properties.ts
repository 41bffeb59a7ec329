import { child, children, type Element, isTrue, type Value, word } from "./element.js";

export interface Property extends Value {
  readonly name: string;
  /** Tiled's: `string`, `int`, `object` and so on. */
  readonly type: string;
}

/** By name as written. */
export type Properties = ReadonlyMap<string, Property>;

const WALL_PROPERTIES = ["wall", "solid", "collides", "collision", "blocked"];

export function readProperties(owner: Element): Map<string, Property> {
  const properties = new Map<string, Property>();
  for (const element of children(child(owner, "properties"), "property")) {
    const name = element.attribute("name")?.text.trim();
    const { source, start, end } = element.attribute("value") ?? element;
    const text = (element.attribute("value") ?? element.content)?.text ?? "";
    const type = word(element.attribute("type")) || "string";
    if (name) properties.set(name, { source, start, end, text, name, type });
  }
  return properties;
}

/** One of ours, in any letter case. The last wins, as an object's own come after those that it inherits. */
export function property(properties: Properties, name: string): Property | undefined {
  return [...properties.values()].findLast((other) => other.name.toLowerCase() === name);
}

/** Undefined when no property speaks of it. */
export function marksWall(properties: Properties): boolean | undefined {
  const marks = WALL_PROPERTIES.flatMap((name) => property(properties, name) ?? []);
  if (marks.some(isTrue)) return true;
  return marks.some((mark) => word(mark) === "false" || word(mark) === "0") ? false : undefined;
}
