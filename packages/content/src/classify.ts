import { plainText, type SourceFile } from "./files/source-text.js";
import type { YamlNode } from "./yaml/node.js";
import { startsWithList } from "./yaml/sections.js";
import { readYaml } from "./yaml/yaml-file.js";

/** Top-level fields that mark a world file. `script` is not one, since other tools use it; `grid` is a common typo. */
const WORLD_MARKS = [
  "grids",
  "grid",
  "meshes",
  "portals",
  "spawn",
  "seed",
  "tickRate",
  "capacity",
  "prototypes",
  "expect",
];

const TILED_MARKS = [/"tilewidth"\s*:/, /"layers"\s*:/];

/** Tells a file's kind by its name and top level. Broken YAML counts as prototypes, so that its errors are reported. */
export function classify(source: SourceFile): "world" | "cluster" | "prototypes" | "map" | "other" {
  if (/\.(?:map|tmj|tmx)$/i.test(source.path)) return "map";
  const text = plainText(source.bytes);
  if (text !== undefined && /\.json$/i.test(source.path) && TILED_MARKS.every((mark) => mark.test(text))) return "map";
  if (text === undefined || startsWithList(text)) return "prototypes";
  const [top] = readYaml(source).documents;
  if (top === undefined || top.kind === "list" || isLonePrototype(top)) return "prototypes";
  if (isCluster(top)) return "cluster";
  return isWorld(top) ? "world" : "other";
}

export function isWorld(top: YamlNode): boolean {
  return top.kind === "mapping" && WORLD_MARKS.some((name) => top.fields.has(name));
}

/** A prototype whose dash was forgotten. */
export function isLonePrototype(top: YamlNode): boolean {
  return top.kind === "mapping" && top.fields.has("type") && top.fields.has("id");
}

export function isCluster(top: YamlNode): boolean {
  return top.kind === "mapping" && top.fields.has("worlds") && !top.fields.has("grids");
}
