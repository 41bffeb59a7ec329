import { basename } from "node:path";
import type { Content } from "@populace/content";
import type { Simulation } from "@populace/simulation";

/** Finds the path of any file that a world was made from. A reload brings new content, and so a new one. */
const patterns = new WeakMap<Content, RegExp>();

function patternFor({ content, origin }: Simulation): RegExp {
  let pattern = patterns.get(content);
  if (!pattern) {
    const { builtIn, inherited = [], user } = content.sources;
    const paths = [...origin.world, ...[...builtIn, ...inherited.flat(), ...user].map(({ path }) => path)];
    const escaped = paths
      .sort((a, b) => b.length - a.length)
      .map((path) => path.replace(/[$()*+.?[\\\]^{|}]/g, "\\$&"));
    pattern = new RegExp(escaped.join("|"), "g");
    patterns.set(content, pattern);
  }
  return pattern;
}

/** A copy of plain data in which the world's files go by their names alone. Only an admin is told where they are. */
export function withoutPaths<T>(data: T, simulation: Simulation): T {
  const pattern = patternFor(simulation);
  // A save from another system holds that system's separators.
  const nameOf = (path: string): string => basename(path.replaceAll("\\", "/"));
  const copy = (value: unknown): unknown => {
    if (typeof value === "string") return /[\\/]/.test(value) ? value.replace(pattern, nameOf) : value;
    if (Array.isArray(value)) return value.map(copy);
    if (typeof value !== "object" || value === null || ArrayBuffer.isView(value)) return value;
    return Object.fromEntries(Object.entries(value).map(([key, field]) => [key, copy(field)]));
  };
  return copy(data) as T;
}
