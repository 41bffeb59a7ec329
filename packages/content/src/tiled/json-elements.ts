import type { SourceText } from "../source-text.js";
import { locate, type Span } from "../yaml-node.js";
import { type Element, Fault, type Value, word } from "./element.js";
import { type Json, type JsonObject, readJsonTree } from "./json-tree.js";

type Attributes = (name: string) => Value | undefined;

const NO_ATTRIBUTES: Attributes = () => undefined;

/** A map, tileset or template in Tiled's JSON, old or new, as the elements that its XML would have. */
export function readJsonElements(source: SourceText): Element {
  const top = readJsonTree(source);
  if (top.kind !== "object") return element("", top, NO_ATTRIBUTES);
  const tilesets = objects(top, "tilesets").concat(objects(top, "tileset")).map(tileset);
  const kind = kindOf(top);
  if (kind === "map") return part(kind, top, [...tilesets, ...objects(top, "layers").map(layer)]);
  if (kind === "template") return part(kind, top, [...tilesets, ...objects(top, "object").map(mapObject)]);
  return kind === "tileset" ? tileset(top) : element("", top, NO_ATTRIBUTES);
}

/** Before Tiled 1.0, a file did not say what it was. */
function kindOf(top: JsonObject): string {
  const stated = word(scalar(top.fields.get("type")));
  if (stated !== "" || !top.fields.has("tilewidth")) return stated;
  return top.fields.has("layers") ? "map" : "tileset";
}

function layer(json: JsonObject): Element {
  const type = word(scalar(json.fields.get("type")));
  if (type === "tilelayer") return part("layer", json, [tileData("data", json)]);
  if (type === "group") return part(type, json, objects(json, "layers").map(layer));
  if (type === "objectgroup") return objectGroup(json);
  if (type === "imagelayer") return part(type, json);
  const hint = 'expected the "type" "tilelayer", "objectgroup", "group" or "imagelayer"';
  throw new Fault(locate(json.fields.get("type") ?? json), `layers of type "${type}" are not supported`, hint);
}

function tileData(name: string, json: JsonObject): Element {
  const data = json.fields.get("data");
  const tile = (id: Json): Element => element("tile", id, () => scalar(id) ?? { ...id, text: "" });
  const inner =
    data?.kind === "list" ? data.items.map(tile) : objects(json, "chunks").map((one) => tileData("chunk", one));
  return { ...element(name, data ?? json, attributesOf(json), inner), content: scalar(data) };
}

function objectGroup(json: JsonObject): Element {
  return part("objectgroup", json, objects(json, "objects").map(mapObject));
}

function mapObject(json: JsonObject): Element {
  const flagged = ["point", "ellipse", "capsule"].filter((shape) => word(scalar(json.fields.get(shape))) === "true");
  const drawn = ["polygon", "polyline"].flatMap((shape) => {
    const list = json.fields.get(shape);
    if (list?.kind !== "list") return [];
    const pairs = list.items.map((point) =>
      ["x", "y"].map((axis) => point.kind === "object" && scalar(point.fields.get(axis))?.text).join(","),
    );
    return element(shape, list, () => ({ ...list, text: pairs.join(" ") }));
  });
  if (json.fields.get("text")?.kind === "object") flagged.push("text");
  return part("object", json, [...flagged.map((shape) => element(shape, json, NO_ATTRIBUTES)), ...drawn]);
}

/** Before Tiled 1.2, tiles were keyed by id, and their properties were kept apart from them. */
function tileset(json: JsonObject): Element {
  const keyed = (field: string, parts: (tile: JsonObject) => Element[]): Element[] => {
    const tiles = json.fields.get(field);
    return [...(tiles?.kind === "object" ? tiles.fields : [])].flatMap(([id, tile]) => {
      if (tile.kind !== "object") return [];
      const own = field === "tiles" ? attributesOf(tile) : NO_ATTRIBUTES;
      return element("tile", tile, (name) => (name === "id" ? { ...tile, text: id } : own(name)), parts(tile));
    });
  };
  const shapes = (tile: JsonObject): Element[] => objects(tile, "objectgroup").map(objectGroup);
  const listed = json.fields.get("tiles")?.kind === "object" ? [] : objects(json, "tiles");
  return part("tileset", json, [
    ...listed.map((tile) => part("tile", tile, shapes(tile))),
    ...keyed("tiles", shapes),
    ...keyed("tileproperties", (tile) => [properties(tile)]),
  ]);
}

/** A list since Tiled 1.2, and a mapping of names to values before it. */
function properties(json: Json): Element {
  const named = [...(json.kind === "object" ? json.fields : [])].map(([text, value]) =>
    element("property", value, (name) =>
      name === "name" ? { ...value, text } : name === "value" ? scalar(value) : undefined,
    ),
  );
  const listed = (json.kind === "list" ? json.items : []).flatMap((item) =>
    item.kind === "object" ? element("property", item, attributesOf(item)) : [],
  );
  return element("properties", json, NO_ATTRIBUTES, [...named, ...listed]);
}

function part(name: string, json: JsonObject, inner: readonly Element[] = []): Element {
  const own = json.fields.get("properties");
  return element(name, json, attributesOf(json), own === undefined ? inner : [...inner, properties(own)]);
}

function element(name: string, span: Span, attribute: Attributes, children: readonly Element[] = []): Element {
  return { name, source: span.source, start: span.start, end: span.end, children, content: undefined, attribute };
}

/** A list or an object where a plain value belongs reads as its opening bracket, which is then refused. */
function attributesOf(json: JsonObject): Attributes {
  return (name) => {
    const value = json.fields.get(name);
    if (value?.kind !== "list" && value?.kind !== "object") return scalar(value);
    return { ...value, text: value.kind === "list" ? "[…]" : "{…}" };
  };
}

function scalar(json: Json | undefined): Value | undefined {
  return json === undefined || !("text" in json) || isNull(json) ? undefined : json;
}

function isNull(json: Json): boolean {
  return json.kind === "literal" && json.text === "null";
}

/** The object under a field, or the objects in the list under it. */
function objects(json: JsonObject, field: string): JsonObject[] {
  const value = json.fields.get(field);
  if (value === undefined || isNull(value)) return [];
  return (value.kind === "list" ? value.items : [value]).map((item) => {
    if (item.kind === "object") return item;
    throw new Fault(locate(item), `this does not belong in "${field}"`, "expected an object, in braces");
  });
}
