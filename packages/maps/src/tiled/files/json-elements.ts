import { Fault, type SourceText, type Span, type TextSpan } from "@populace/content";
import { type Element, word } from "./element.js";
import { type Json, readJsonTree } from "./json-tree.js";

type Attributes = Element["attribute"];

const NO_ATTRIBUTES: Attributes = () => undefined;
const LAYER_ELEMENTS: ReadonlyMap<string, string> = new Map([
  ["tilelayer", "layer"],
  ...["objectgroup", "group", "imagelayer"].map((type) => [type, type] as const),
]);

/** By the name of an XML element: where JSON keeps its children. Project files have no XML form, so we chose theirs. */
const CHILDREN: Readonly<Record<string, (json: Json) => Element[]>> = {
  map: (json) => [...each(json, "tilesets", "tileset"), ...objects(json, "layers").map(layer)],
  template: (json) => [...each(json, "tileset"), ...each(json, "object")],
  group: (json) => objects(json, "layers").map(layer),
  layer: (json) => [tileData("data", json)],
  objectgroup: (json) => each(json, "objects", "object"),
  object: shapes,
  tileset: (json) => [...tiles(json), ...each(json, "tileoffset"), ...each(json, "grid")],
  tile: (json) => [...each(json, "objectgroup"), ...image(json)],
  project: (json) => [...each(json, "propertyTypes", "propertytype"), ...entries(json, "folders")],
  propertytype: (json) => [
    ...objects(json, "members").map(listedProperty),
    ...entries(json, "useAs"),
    ...entries(json, "values"),
  ],
  objecttype: (json) => objects(json, "properties").map(listedProperty),
};

/** A file in Tiled's JSON, old or new, as the elements that its XML would have. `expected` names its top element. */
export function readJsonElements(source: SourceText, expected: string): Element {
  const top = readJsonTree(source);
  if (top.kind !== (expected === "objecttypes" ? "list" : "object")) return element("", top);
  if (expected === "project") return convert(expected, top);
  if (top.kind === "list")
    return element(
      expected,
      top,
      objectsIn(top, "this list").map((type) => convert("objecttype", type)),
    );
  // Before Tiled 1.0, a file did not say what it was.
  const guess = top.fields.has("tilewidth") ? (top.fields.has("layers") ? "map" : "tileset") : "";
  const name = word(scalar(top.fields.get("type"))) || guess;
  return ["map", "template", "tileset"].includes(name) ? convert(name, top) : element("", top);
}

function convert(name: string, json: Json): Element {
  const own = json.fields.get("properties");
  return element(
    name,
    json,
    [...(CHILDREN[name]?.(json) ?? []), ...(own ? [properties(own)] : [])],
    attributesOf(json),
  );
}

function each(json: Json, field: string, name = field): Element[] {
  return objects(json, field).map((one) => convert(name, one));
}

function layer(json: Json): Element {
  const type = word(scalar(json.fields.get("type")));
  const name = LAYER_ELEMENTS.get(type);
  if (name !== undefined) return convert(name, json);
  const hint = 'expected the "type" "tilelayer", "objectgroup", "group" or "imagelayer"';
  throw new Fault(json.fields.get("type") ?? json, `layers of type "${type}" are not supported`, hint);
}

function tileData(name: string, json: Json): Element {
  const data = json.fields.get("data");
  const tile = (id: Json): Element => element("tile", id, [], () => scalar(id) ?? { ...id, text: "" });
  const inner =
    data?.kind === "list" ? data.items.map(tile) : objects(json, "chunks").map((one) => tileData("chunk", one));
  return element(name, data ?? json, inner, attributesOf(json), scalar(data));
}

function shapes(json: Json): Element[] {
  const flagged = ["point", "ellipse", "capsule"].filter((shape) => word(scalar(json.fields.get(shape))) === "true");
  if (json.fields.get("text")?.kind === "object") flagged.push("text");
  const drawn = ["polygon", "polyline"].flatMap((shape) => {
    const list = json.fields.get(shape);
    if (list?.kind !== "list") return [];
    const pairs = list.items.map(({ fields }) => ["x", "y"].map((axis) => scalar(fields.get(axis))?.text).join(","));
    return element(shape, list, [], () => ({ ...list, text: pairs.join(" ") }));
  });
  return [...flagged.map((shape) => element(shape, json)), ...drawn];
}

/** Before Tiled 1.2, tiles were keyed by id, and their properties were kept apart from them. */
function tiles(json: Json): Element[] {
  const keyed = (field: string, read: (tile: Json) => Element): Element[] =>
    [...(json.fields.get(field)?.fields ?? [])].flatMap(([id, tile]) => {
      if (tile.kind !== "object") return [];
      const { children, attribute } = read(tile);
      return element("tile", tile, children, (name) => (name === "id" ? { ...tile, text: id } : attribute(name)));
    });
  return [
    ...(json.fields.get("tiles")?.kind === "object" ? [] : each(json, "tiles", "tile")),
    ...keyed("tiles", (tile) => convert("tile", tile)),
    ...keyed("tileproperties", (tile) => element("tile", tile, [properties(tile)])),
  ];
}

function image(tile: Json): Element[] {
  const path = tile.fields.get("image");
  return path === undefined ? [] : [element("image", path, [], (name) => attributesOf(tile)(`image${name}`))];
}

/** A list since Tiled 1.2, and a mapping of names to values before it. The value of a class is such a mapping too. */
function properties(json: Json): Element {
  const named = [...json.fields].map(([name, value]) => {
    const type = value.kind === "object" ? "class" : value.kind === "list" ? "list" : "";
    const attributes = { name: { ...value, text: name }, type: { ...value, text: type }, value: scalar(value) };
    return element("property", value, insideOf(value), (key) => attributes[key as "name"]);
  });
  return element("properties", json, [
    ...named,
    ...json.items.filter(({ kind }) => kind === "object").map(listedProperty),
  ]);
}

/** A project file spells `propertytype` with a capital. */
function listedProperty(json: Json): Element {
  const own = attributesOf(json);
  const attribute: Attributes = (name) => own(name) ?? (name === "propertytype" ? own("propertyType") : undefined);
  return element("property", json, insideOf(json.fields.get("value")), attribute);
}

function insideOf(value: Json | undefined): Element[] {
  return value?.kind === "object" ? [properties(value)] : (value?.items ?? []).map((item) => element("item", item));
}

/** An element for each item of a list, with the item as its content. */
function entries(json: Json, field: string): Element[] {
  return (json.fields.get(field)?.items ?? []).map((item) => element(field, item, [], NO_ATTRIBUTES, scalar(item)));
}

function element(
  name: string,
  at: Span,
  children: Element["children"] = [],
  attribute = NO_ATTRIBUTES,
  content?: TextSpan,
): Element {
  return { name, source: at.source, start: at.start, end: at.end, children, content, attribute };
}

/** A list or an object where a plain value belongs reads as its placeholder text, which is then refused. */
function attributesOf({ fields }: Json): Attributes {
  return (name) => (fields.get(name)?.kind === "null" ? undefined : fields.get(name));
}

function scalar(json: Json | undefined): TextSpan | undefined {
  return json?.kind === "scalar" ? json : undefined;
}

/** The object under a field, or the objects in the list under it. */
function objects(json: Json, field: string): Json[] {
  const value = json.fields.get(field);
  return value === undefined || value.kind === "null" ? [] : objectsIn(value, `"${field}"`);
}

function objectsIn(value: Json, label: string): Json[] {
  const items = value.kind === "list" ? value.items : [value];
  const other = items.find(({ kind }) => kind !== "object");
  if (other) throw new Fault(other, `this does not belong in ${label}`, "expected an object, in braces");
  return items;
}
