import { type Diagnostics, quote, type TextSpan } from "@populace/content";
import { child, children, type Element, isTrue, word } from "./files/element.js";

export interface Property extends TextSpan {
  readonly name: string;
  /** Tiled's: `string`, `int`, `object`, `class` and so on. */
  readonly type: string;
  /** The name of its class or enum in the project file, or "". */
  readonly customType: string;
  /** Of a property of type `class`: the members that it sets. */
  readonly members: Properties;
  /** Of a property of type `list`: its length. */
  readonly items: number;
  /** Its place in a chain of inheritance. The highest was set on the owner itself. */
  readonly precedence: number;
}

/** By name as written. */
export type Properties = ReadonlyMap<string, Property>;

export const NO_PROPERTIES: Properties = new Map();

export function readProperties(owner: Element): Properties {
  const list = child(owner, "properties");
  return list === undefined ? NO_PROPERTIES : propertiesIn(list);
}

/** The `property` elements directly inside one. Those of an object types file have a `default` for their `value`. */
export function propertiesIn(list: Element): Properties {
  const properties = new Map<string, Property>();
  for (const element of children(list, "property")) {
    const name = element.attribute("name")?.text.trim();
    if (!name) continue;
    const type = word(element.attribute("type")) || "string";
    const written = element.attribute("value") ?? element.attribute("default") ?? element.content;
    const value = type === "class" || type === "list" ? undefined : written;
    const { source, start, end } = value ?? element;
    properties.set(name, {
      ...{ source, start, end, name, type, text: value?.text ?? "" },
      customType: element.attribute("propertytype")?.text ?? "",
      members: readProperties(element),
      items: children(element, "item").length,
      precedence: 0,
    });
  }
  return properties;
}

/** Each set overrides those before it. Values of one class are merged member by member. */
export function inheritProperties(...sets: readonly Properties[]): Properties {
  if (sets.every(({ size }) => size === 0)) return NO_PROPERTIES;
  const merged = new Map<string, Property>();
  for (const [precedence, set] of sets.entries()) {
    for (const [name, given] of set) {
      const inherited = merged.get(name);
      const isSameClass = inherited?.type === "class" && ["", inherited.customType].includes(given.customType);
      const members = isSameClass ? inheritProperties(inherited.members, given.members) : given.members;
      // Deleting first moves it to the end, where `property` looks first.
      merged.delete(name);
      merged.set(name, { ...given, members, precedence });
    }
  }
  return merged;
}

/** Finds a property by its lower-case name, in any letter case. The last wins, so an object's own beats an inherited one. */
export function property(properties: Properties, name: string): Property | undefined {
  if (properties.size === 0) return undefined;
  return [...properties.values()].findLast((other) => other.name.toLowerCase() === name);
}

/** A property as a boolean. Undefined if it is absent or empty, and with a warning if it is anything else. */
export function truthOf(given: Property | undefined, diagnostics: Diagnostics): boolean | undefined {
  if (given === undefined || given.type === "object" || word(given) === "") return undefined;
  if (isTrue(given)) return true;
  if (word(given) === "false" || word(given) === "0") return false;
  diagnostics.warn(given, `${quote(given.name)} is neither true nor false, and is ignored`, "make it a bool");
  return undefined;
}
