import type { Diagnostics } from "../diagnostics.js";
import { numberIn } from "../yaml-node.js";
import { attempt, child, children, classOf, type Element, type Value } from "./element.js";
import type { Layer } from "./layers.js";
import { type Properties, readProperties } from "./properties.js";
import { WITHOUT_FLIPS } from "./tile-ids.js";
import type { LinkedFiles } from "./tiled-files.js";
import { findTile, readTilesets, type Tileset } from "./tilesets.js";

/** An object with all that it inherits. Nothing in it is validated yet, since it may be another game's. */
export interface MapObject {
  /** Has its template's attributes and shape where it gives none. */
  readonly element: Element;
  readonly layer: Layer;
  readonly id: number | undefined;
  readonly name: string;
  /** Whether the name is the template's, and so perhaps that of many. */
  readonly nameInherited: boolean;
  readonly class: string;
  readonly properties: Properties;
  /** Set for a tile object. */
  readonly tileset: Tileset | undefined;
}

interface Template {
  readonly object: Element;
  readonly properties: Properties;
  readonly tilesets: readonly Tileset[];
}

/** In the file's order. A template that cannot be read is only a warning: its objects may be none of ours. */
export function readObjects(
  layers: readonly Layer[],
  tilesets: readonly Tileset[],
  linked: LinkedFiles,
  diagnostics: Diagnostics,
): MapObject[] {
  const templates = new Map<string, Template | undefined>();
  const templateOf = (path: Value | undefined): Template | undefined => {
    if (!path?.text) return undefined;
    if (!templates.has(path.text)) {
      templates.set(
        path.text,
        attempt(diagnostics, "warn", () => readTemplate(path, linked)),
      );
    }
    return templates.get(path.text);
  };
  return layers.flatMap((layer) =>
    children(layer.element, "object").map((own) =>
      inherit(own, templateOf(own.attribute("template")), layer, tilesets),
    ),
  );
}

function readTemplate(path: Value, linked: LinkedFiles): Template | undefined {
  const file = linked.open(path, "template");
  const object = child(file, "object");
  return object && { object, properties: readProperties(object), tilesets: readTilesets(file, linked) };
}

/** An object's own values beat its template's, which beat its tile's. */
function inherit(own: Element, template: Template | undefined, layer: Layer, tilesets: readonly Tileset[]): MapObject {
  const { name, source, start, end } = own;
  const element: Element = {
    ...{ name, source, start, end, content: undefined },
    children: [...own.children, ...(template?.object.children ?? [])],
    attribute: (key) => own.attribute(key) ?? template?.object.attribute(key),
  };
  const tileId = (numberIn(element.attribute("gid")?.text ?? "") ?? 0) & WITHOUT_FLIPS;
  const { tileset, notes } = findTile(own.attribute("gid") ? tilesets : (template?.tilesets ?? []), tileId);
  return {
    element,
    layer,
    id: numberIn(own.attribute("id")?.text ?? ""),
    name: element.attribute("name")?.text.trim() ?? "",
    nameInherited: own.attribute("name") === undefined,
    class: classOf(own) || (template && classOf(template.object)) || (notes?.class ?? ""),
    properties: new Map([...(notes?.properties ?? []), ...(template?.properties ?? []), ...readProperties(own)]),
    tileset,
  };
}
