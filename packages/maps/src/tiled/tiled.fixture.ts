import { deflateSync, gzipSync } from "node:zlib";
import { Diagnostics, memoryFiles } from "@populace/content";
import { readMapContents } from "../index.js";
import { brief, rowsOf } from "../worlds.fixture.js";

/** A writer of Tiled's formats that shares no code with the reader. Maps are given in the shape of Tiled's JSON. */
export const ENCODINGS = ["plain", "csv", "base64", "zlib", "gzip", "zstd"];

export function read(bytes, { walls = undefined, others = {}, path = "maps/level.tmx" } = {}) {
  const diagnostics = new Diagnostics();
  const map = readMapContents({ path, bytes }, diagnostics, { files: memoryFiles(others), walls });
  return { ...map, rows: map && rowsOf(map.grid), said: diagnostics.list().map(brief), diagnostics };
}

/** In rows, "." is no tile, and a digit is that id. */
export function tileLayer(name, rows, more = {}) {
  const data = [...rows.join("")].map((tile) => Number(tile) || 0);
  return { type: "tilelayer", name, width: rows[0].length, height: rows.length, data, ...more };
}

export function objectLayer(objects, more = {}) {
  const numbered = objects.map((object, index) => ({ id: index + 1, ...object }));
  return { type: "objectgroup", name: "Objects", objects: numbered, ...more };
}

export function group(name, layers, more = {}) {
  return { type: "group", name, layers, ...more };
}

/** `{ ref: 3 }` refers to the object with that id. */
export function properties(values) {
  return Object.entries(values).map(([name, value]) => {
    if (value.ref !== undefined) return { name, type: "object", value: value.ref };
    return { name, type: { boolean: "bool", number: "float", string: "string" }[typeof value], value };
  });
}

export function mapOf(width, height, layers, more = {}) {
  const tilesets = [{ firstgid: 1, name: "all", tilewidth: 16, tileheight: 16 }];
  return {
    type: "map",
    orientation: "orthogonal",
    width,
    height,
    tilewidth: 16,
    tileheight: 16,
    tilesets,
    layers,
    ...more,
  };
}

/** A frame of run-length blocks, each `[byte, times]`. */
export function zstdRuns(runs, windowLog = 17) {
  const blocks = runs.flatMap(([byte, times], index) => {
    const header = (times << 3) | 2 | (index === runs.length - 1 ? 1 : 0);
    return [header & 255, (header >> 8) & 255, header >> 16, byte];
  });
  return Buffer.from([0x28, 0xb5, 0x2f, 0xfd, 0, (windowLog - 10) << 3, ...blocks]);
}

function zstdStored(bytes) {
  const header = Buffer.from([0x28, 0xb5, 0x2f, 0xfd, 0xa0, 0, 0, 0, 0, 0, 0, 0]);
  header.writeUInt32LE(bytes.length, 5);
  header.writeUIntLE((bytes.length << 3) | 1, 9, 3);
  return Buffer.concat([header, bytes]);
}

function base64(ids, encoding) {
  const bytes = Buffer.alloc(4 * ids.length);
  for (const [index, id] of ids.entries()) bytes.writeUInt32LE(id, 4 * index);
  const pack = { base64: (same) => same, zlib: deflateSync, gzip: gzipSync, zstd: zstdStored }[encoding];
  return pack(bytes).toString("base64");
}

const labels = (encoding) =>
  encoding === "plain"
    ? {}
    : /csv|base64/.test(encoding)
      ? { encoding }
      : { encoding: "base64", compression: encoding };

export function toJson(top, encoding = "plain") {
  const encoded = (key, value) => {
    if (value?.type === "tilelayer") return { ...labels(encoding), ...value };
    return key === "data" && Array.isArray(value) && !/plain|csv/.test(encoding) ? base64(value, encoding) : value;
  };
  return JSON.stringify(top, encoded, 1);
}

export function toXml(top, encoding = "csv") {
  const tag = (name, attributes, inner = "") => {
    const escaped = (value) => String(value).replace(/[&<"]/g, (character) => `&#${character.charCodeAt(0)};`);
    const plain = Object.entries(attributes).filter(([, value]) => typeof value !== "object" && value !== undefined);
    return `<${name}${plain.map(([key, value]) => ` ${key}="${escaped(value)}"`).join("")}${inner ? `>\n${inner}</${name}>` : "/>"}\n`;
  };
  const each = (list, write) => [list ?? []].flat().map(write).join("");
  const property = ({ value, ...rest }) => {
    if (Array.isArray(value))
      return tag(
        "property",
        rest,
        each(value, (item) => tag("item", item)),
      );
    if (typeof value !== "object") return tag("property", { ...rest, value });
    const members = Object.entries(value).map(([name, value]) => ({
      name,
      value,
      type: typeof value === "object" ? "class" : undefined,
    }));
    return tag("property", rest, tag("properties", {}, each(members, property)));
  };
  const owned = (name, part, inner = "") =>
    tag(name, part, (part.properties ? tag("properties", {}, each(part.properties, property)) : "") + inner);
  const ids = (data) => {
    if (typeof data === "string") return data;
    if (encoding === "plain") return each(data, (gid) => tag("tile", { gid: gid || undefined }));
    return `${encoding === "csv" ? data.join(",") : base64(data, encoding)}\n`;
  };
  const object = ({ point, ellipse, polygon, polyline, ...rest }) => {
    const line = (name, points) =>
      points ? tag(name, { points: points.map(({ x, y }) => `${x},${y}`).join(" ") }) : "";
    return owned(
      "object",
      rest,
      (point ? "<point/>" : "") + (ellipse ? "<ellipse/>" : "") + line("polygon", polygon) + line("polyline", polyline),
    );
  };
  const layer = ({ type, data, chunks, ...rest }) => {
    if (type !== "tilelayer") return owned(type, rest, each(rest.layers, layer) + each(rest.objects, object));
    const inner = chunks ? each(chunks, ({ data, ...chunk }) => tag("chunk", chunk, ids(data))) : ids(data);
    return owned("layer", rest, tag("data", labels(encoding), inner));
  };
  const tile = ({ image, imagewidth: width, imageheight: height, ...rest }) =>
    owned("tile", rest, (image ? tag("image", { source: image, width, height }) : "") + each(rest.objectgroup, layer));
  const tiles = (set) =>
    each(set.tileoffset, (offset) => tag("tileoffset", offset)) +
    each(set.grid, (grid) => tag("grid", grid)) +
    each(set.tiles, tile);
  const { type, infinite, ...rest } = top;
  const inner =
    each(top.tilesets ?? top.tileset, (set) => tag("tileset", set, tiles(set))) +
    tiles(top) +
    each(top.layers, layer) +
    each(top.object, object);
  return `<?xml version="1.0" encoding="UTF-8"?>\n${tag(type, { ...rest, infinite: infinite ? 1 : undefined }, inner)}`;
}

export const FORMATS = [
  ["XML", toXml],
  ["JSON", toJson],
];
