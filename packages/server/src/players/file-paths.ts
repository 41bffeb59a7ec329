import { basename } from "node:path";
import type { Content } from "@populace/content";
import type { Simulation } from "@populace/simulation";

/** A pattern that matches the path of any of a world's files. It is cached by content, which a reload replaces. */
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

/** Copies plain data, with the world's file paths cut to their base names. Only an admin is told full paths. */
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
