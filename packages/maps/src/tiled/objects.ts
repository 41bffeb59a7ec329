import { catchFault, Fault, getOrInsert, numberIn, type TextSpan } from "@populace/content";
import { child, children, classOf, type Element } from "./files/element.js";
import type { LinkedFiles } from "./files/tiled-files.js";
import type { Layer } from "./layers.js";
import type { Project } from "./project.js";
import { inheritProperties, NO_PROPERTIES, type Properties, readProperties } from "./properties.js";
import { findTile, readTilesets, type Tile, type Tileset } from "./tilesets.js";

/** An object with all that it inherits. Nothing in it is validated yet, since it may be another game's. */
export interface ResolvedObject {
  /** Attributes and a shape that the object does not set come from its template. */
  readonly element: Element;
  readonly id: number | undefined;
  readonly name: string;
  /** Whether the name comes from the template, which many objects may share. */
  readonly nameInherited: boolean;
  /** In lower case. */
  readonly class: string;
  readonly properties: Properties;
  /** Set for a tile object. */
  readonly tile: Tile | undefined;
  /** Why its template could not be read. Not reported yet. */
  readonly templateFault: Fault | undefined;
}

export interface MapObject extends ResolvedObject {
  readonly layer: Layer;
}

interface Template {
  readonly object: Element;
  readonly properties: Properties;
  readonly tilesets: readonly Tileset[];
}

const SHAPES = ["point", "ellipse", "capsule", "polygon", "polyline", "text"];

/** Reads the objects of layers and of tiles, with their templates and the defaults of their classes. */
export class ObjectReader {
  private readonly templates = new Map<string, Template | Fault>();

  constructor(
    private readonly linked: LinkedFiles,
    private readonly project: Project,
  ) {}

  /** In the file's order. */
  readLayers(layers: readonly Layer[], tilesets: readonly Tileset[]): MapObject[] {
    return layers.flatMap((layer) =>
      children(layer.element, "object").map((own) => ({ ...this.inherit(own, tilesets), layer })),
    );
  }

  /** An object's own values beat its template's, which beat its tile's, which beat the defaults of its class. */
  inherit(own: Element, tilesets: readonly Tileset[]): ResolvedObject {
    const linked = this.templateAt(own.attribute("template"));
    const template = linked instanceof Fault ? undefined : linked;
    const element = template === undefined ? own : overTemplate(own, template.object);
    const id = numberIn(element.attribute("gid")?.text ?? "") ?? 0;
    const tile = id > 0 ? findTile(own.attribute("gid") ? tilesets : (template?.tilesets ?? []), id) : undefined;
    const ownClass = classOf(own) || (template ? classOf(template.object) : "");
    const className = ownClass || (tile?.info?.class ?? "");
    const defaults =
      this.project.defaults(className, "object") ?? (ownClass ? undefined : this.project.defaults(className, "tile"));
    const inherited = [defaults, tile?.info?.properties, template?.properties].map((set) => set ?? NO_PROPERTIES);
    return {
      element,
      id: numberIn(own.attribute("id")?.text ?? ""),
      name: element.attribute("name")?.text.trim() ?? "",
      nameInherited: own.attribute("name") === undefined,
      class: className.toLowerCase(),
      properties: inheritProperties(...inherited, readProperties(own)),
      tile,
      templateFault: linked instanceof Fault ? linked : undefined,
    };
  }

  private templateAt(path: TextSpan | undefined): Template | Fault | undefined {
    if (!path?.text) return undefined;
    const key = `${path.source.path}\n${path.text}`;
    return getOrInsert(this.templates, key, () => catchFault(() => this.readTemplate(path)));
  }

  private readTemplate(path: TextSpan): Template {
    const file = this.linked.open(path, "template");
    const object = child(file, "object");
    if (object === undefined) throw new Fault(file, "this template has no object");
    return { object, properties: readProperties(object), tilesets: readTilesets(file, this.linked) };
  }
}

function overTemplate(own: Element, template: Element): Element {
  const { name, source, start, end } = own;
  const isReshaped = own.children.some((part) => SHAPES.includes(part.name));
  return {
    ...{ name, source, start, end, content: undefined },
    children: isReshaped ? own.children : template.children,
    attribute: (key) => own.attribute(key) ?? template.attribute(key),
  };
}
