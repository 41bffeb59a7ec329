import { Fault, getOrInsert, locate, numberIn, place, quote } from "@populace/content";
import { children, type Element, isTrue, word } from "./files/element.js";
import type { LinkedFiles } from "./files/tiled-files.js";
import { inheritProperties, NO_PROPERTIES, type Properties, type Property, propertiesIn } from "./properties.js";

/** The things that we read and that Tiled lets have a class. */
export type ClassUse = "object" | "tile" | "layer" | "property";

export const OUR_CLASSES: readonly string[] = ["spawn", "door", "portal", "link"];

interface CustomType {
  readonly element: Element;
  /** What the class may be used for. Undefined allows everything. */
  readonly uses: readonly string[] | undefined;
  /** For a class: its members, with their default values. */
  readonly members: Properties;
  /** For an enum: its values. Empty for flags, whose number is not an index. */
  readonly values: readonly string[];
}

/** The classes and enums of a map's project. No file is looked for until the map names one. */
export class Project {
  /** By name: what each project file that has the type says of it. */
  private types: Map<string, CustomType[]> | undefined;
  private readonly found = new Map<string, CustomType | undefined>();

  constructor(
    private readonly mapPath: string,
    private readonly linked: LinkedFiles,
  ) {}

  /** The default values of a class, or undefined if the project has no such class for that use. */
  defaults(name: string, use: ClassUse): Properties | undefined {
    return this.find(name, use)?.members;
  }

  /** An element's own properties, over the defaults of its class. */
  withDefaults(name: string, use: ClassUse, own: Properties): Properties {
    return inheritProperties(this.defaults(name, use) ?? NO_PROPERTIES, own);
  }

  /** A property's text or, for an enum that is saved as a number, the name of that value. */
  label(given: Property): string {
    if (given.type !== "int") return given.text;
    return this.find(given.customType, "property")?.values[numberIn(given.text) ?? -1] ?? given.text;
  }

  private find(name: string, use: ClassUse): CustomType | undefined {
    if (name === "") return undefined;
    return getOrInsert(this.found, `${use} ${name}`, () => {
      this.types ??= this.read();
      const [first, ...others] = this.types.get(keyOf(name))?.filter(({ uses }) => uses?.includes(use) ?? true) ?? [];
      const conflicting = others.find((other) => contentOf(other) !== contentOf(first));
      if (conflicting === undefined) return first;
      const hint = `the other is at ${place(locate(first.element))}; keep one of them`;
      throw new Fault(conflicting.element, `${quote(name)} is defined twice, with different values`, hint);
    });
  }

  private read(): Map<string, CustomType[]> {
    const types = new Map<string, CustomType[]>();
    for (const project of this.linked.openProjects(this.mapPath)) {
      // Until Tiled 1.9, the classes of objects and tiles had a file of their own.
      const path = project.attribute("objectTypesFile");
      const older = path?.text ? children(this.linked.open(path, "objecttypes"), "objecttype") : [];
      for (const element of [...children(project, "propertytype"), ...older]) {
        const key = keyOf(element.attribute("name")?.text.trim() ?? "");
        getOrInsert(types, key, () => []).push(readCustomType(element));
      }
    }
    return types;
  }
}

/** Letter case counts in Tiled, but not in the names of our own classes. */
function keyOf(name: string): string {
  return OUR_CLASSES.includes(name.toLowerCase()) ? name.toLowerCase() : name;
}

function readCustomType(element: Element): CustomType {
  const listed = (name: string) => children(element, name).map(({ content }) => content);
  return {
    element,
    uses: element.name === "objecttype" ? ["object", "tile"] : element.attribute("useAs") && listed("useAs").map(word),
    members: propertiesIn(element),
    values: isTrue(element.attribute("valuesAsFlags")) ? [] : listed("values").map((value) => value?.text ?? ""),
  };
}

/** A string that is equal for two definitions with the same values. */
function contentOf({ members, values }: CustomType): string {
  const plain = (set: Properties): unknown[] =>
    [...set.keys()].sort().map((name) => {
      const { type, customType, text, members } = set.get(name) as Property;
      return [name, type, customType, text, plain(members)];
    });
  return JSON.stringify([plain(members), values]);
}
