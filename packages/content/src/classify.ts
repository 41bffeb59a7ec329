import { Diagnostics } from "./diagnostics/diagnostics.js";
import { decode, type SourceFile } from "./files/source-text.js";
import type { YamlNode } from "./yaml/node.js";
import { readYaml, startsWithList } from "./yaml/yaml-file.js";

/** Without `script`, which many other tools' files have at their top too, and with the likeliest slip for `grids`. */
const WORLD_MARKS = ["grids", "grid", "portals", "spawn", "seed", "tickRate", "capacity", "prototypes", "expect"];

const TILED_MARKS = [/"tilewidth"\s*:/, /"layers"\s*:/];

/** What a file is, by its name and its top level. YAML that cannot be read counts as prototypes, to be reported. */
export function classify(source: SourceFile): "world" | "cluster" | "prototypes" | "map" | "other" {
  if (/\.(?:map|tmj|tmx)$/i.test(source.path)) return "map";
  const text = decode(source, new Diagnostics())?.text;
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
