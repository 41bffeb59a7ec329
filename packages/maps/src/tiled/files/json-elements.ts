import { locate, type SourceText, type Span } from "@populace/content";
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

/** A project file has no XML form. Each class or enum is a `propertytype`, with a child for each entry of its lists. */
export function readProjectElements(source: SourceText): Element {
  const top = readJsonTree(source);
  if (top.kind !== "object") return element("", top, NO_ATTRIBUTES);
  const types = objects(top, "propertyTypes").map((type) =>
    element("propertytype", type, attributesOf(type), [
      ...objects(type, "members").map(listedProperty),
      ...entries(type, "useAs"),
      ...entries(type, "values"),
    ]),
  );
  return element("project", top, attributesOf(top), [...types, ...entries(top, "folders")]);
}

/** The JSON form of an object types file is a bare list. */
export function readObjectTypeElements(source: SourceText): Element {
  const top = readJsonTree(source);
  if (top.kind !== "list") return element("", top, NO_ATTRIBUTES);
  const types = objectsIn(top, "this list").map((type) =>
    element("objecttype", type, attributesOf(type), objects(type, "properties").map(listedProperty)),
  );
  return element("objecttypes", top, NO_ATTRIBUTES, types);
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
  const parts = (tile: JsonObject): Element[] => [...objects(tile, "objectgroup").map(objectGroup), ...image(tile)];
  const listed = json.fields.get("tiles")?.kind === "object" ? [] : objects(json, "tiles");
  return part("tileset", json, [
    ...listed.map((tile) => part("tile", tile, parts(tile))),
    ...["tileoffset", "grid"].flatMap((name) => objects(json, name).map((one) => part(name, one))),
    ...keyed("tiles", parts),
    ...keyed("tileproperties", (tile) => [properties(tile)]),
  ]);
}

function image(tile: JsonObject): Element[] {
  const path = tile.fields.get("image");
  const own = attributesOf(tile);
  return path === undefined ? [] : [element("image", path, (name) => own(`image${name}`))];
}

/** A list since Tiled 1.2, and a mapping of names to values before it. The value of a class is such a mapping too. */
function properties(json: Json): Element {
  const named = [...(json.kind === "object" ? json.fields : [])].map(([text, value]) => {
    const type = value.kind === "object" ? "class" : value.kind === "list" ? "list" : "";
    const attribute: Attributes = (name) => {
      if (name === "value") return scalar(value);
      return name === "name" ? { ...value, text } : name === "type" ? { ...value, text: type } : undefined;
    };
    return element("property", value, attribute, insideOf(value));
  });
  const listed = (json.kind === "list" ? json.items : []).flatMap((item) =>
    item.kind === "object" ? listedProperty(item) : [],
  );
  return element("properties", json, NO_ATTRIBUTES, [...named, ...listed]);
}

/** A project file spells `propertytype` with a capital. */
function listedProperty(json: JsonObject): Element {
  const own = attributesOf(json);
  const attribute: Attributes = (name) => own(name) ?? (name === "propertytype" ? own("propertyType") : undefined);
  return element("property", json, attribute, insideOf(json.fields.get("value")));
}

function insideOf(value: Json | undefined): Element[] {
  if (value?.kind === "object") return [properties(value)];
  return value?.kind === "list" ? value.items.map((item) => element("item", item, NO_ATTRIBUTES)) : [];
}

/** An element for each plain value of a list, with that value as its content. */
function entries(json: JsonObject, field: string): Element[] {
  const list = json.fields.get(field);
  const items = list?.kind === "list" ? list.items : [];
  return items.map((item) => ({ ...element(field, item, NO_ATTRIBUTES), content: scalar(item) }));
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
  return value === undefined || isNull(value) ? [] : objectsIn(value, `"${field}"`);
}

function objectsIn(value: Json, label: string): JsonObject[] {
  return (value.kind === "list" ? value.items : [value]).map((item) => {
    if (item.kind === "object") return item;
    throw new Fault(locate(item), `this does not belong in ${label}`, "expected an object, in braces");
  });
}
