import type { GridDefinition, WorldDefinition } from "@populace/content";
import { printable } from "@populace/core";
import type { Reproduction } from "./shrink.js";

const COMMENT_COLUMNS = 118;
const DEFAULT_TICK_RATE = 30;

/** A value in YAML's flow style. Fields that are undefined or empty are left out. */
function flow(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(flow).join(", ")}]`;
  if (typeof value === "string") {
    const isPlain = /^[A-Za-z][\w ./-]*$/.test(value) && !/^(true|false|null)$| $/i.test(value);
    return isPlain ? value : JSON.stringify(value);
  }
  if (typeof value !== "object" || value === null) return String(value);
  const fields = Object.entries(value).filter(([, field]) => field !== undefined && flow(field) !== "{}");
  return fields.length === 0 ? "{}" : `{ ${fields.map(([key, field]) => `${flow(key)}: ${flow(field)}`).join(", ")} }`;
}

function list(name: string, entries: readonly object[]): string[] {
  return entries.length === 0 ? [] : [`${name}:`, ...entries.map((entry) => `  - ${flow(entry)}`)];
}

function comment(text: string): string[] {
  const lines = printable(text).match(new RegExp(`\\S.{0,${COMMENT_COLUMNS - 1}}(?= |$)|\\S+`, "gm")) ?? [];
  return lines.map((line) => `# ${line}`);
}

function gridLines({
  id,
  origin: [x, y],
  z = 0,
  rotation,
  legend,
  palette,
  tiles,
  width,
  height,
}: GridDefinition): string[] {
  const rows = Array.from({ length: height }, (_, y) =>
    Array.from(tiles.subarray(y * width, (y + 1) * width), (tile) => palette[tile]).join(""),
  );
  const origin = z === 0 ? [x, y] : [x, y, z];
  const entries = [...legend].map(([character, { prototypes }]) => [character, prototypes] as const);
  return [
    `  - id: ${flow(id)}`,
    ...(origin.some((part) => part !== 0) ? [`    origin: ${flow(origin)}`] : []),
    ...(rotation === 0 ? [] : [`    rotation: ${rotation}`]),
    ...(entries.length > 0 ? [`    legend: ${flow(Object.fromEntries(entries))}`] : []),
    "    tiles: |",
    ...rows.map((row) => `      ${row}`),
  ];
}

/**
 * A scenario test that fails for as long as the trial shows its fault. `comments` head the file, and `pathTo` gives a
 * file's path as this one must write it.
 */
export function scenarioText(
  { trial, fault }: Reproduction,
  { tickRate, capacity }: Pick<WorldDefinition, "tickRate" | "capacity">,
  prototypes: readonly string[],
  pathTo: (file: string) => string,
  comments: readonly string[],
): string {
  const lines = [
    ...comments.flatMap(comment),
    `seed: ${trial.seed}`,
    ...(tickRate === DEFAULT_TICK_RATE ? [] : [`tickRate: ${tickRate}`]),
    ...(capacity === undefined ? [] : [`capacity: ${capacity}`]),
    ...(prototypes.length > 0 ? [`prototypes: ${flow(prototypes.map(pathTo))}`] : []),
    ...(trial.grids.length > 0 ? ["grids:", ...trial.grids.flatMap(gridLines)] : []),
    ...list(
      "meshes",
      // The links that were found on it are among the trial's.
      trial.meshes.map(({ id, path, levelPath, written }) => ({
        ...written,
        id,
        file: pathTo(path),
        level: levelPath && pathTo(levelPath),
        links: undefined,
      })),
    ),
    ...list(
      "portals",
      trial.portals.flatMap(({ id, from, to, world, link }) => (link ? [] : { id, from, to, world })),
    ),
    ...list(
      "links",
      trial.portals.flatMap(({ id, from, to, link }) => (link ? { id, from, to, ...link } : [])),
    ),
    ...list("spawn", trial.spawn),
    ...list(
      "script",
      trial.script.map(({ time, run }) => ({ time, run })),
    ),
    ...list("expect", [{ never: trial.seconds, proto: fault.proto, fault: fault.kind }]),
  ];
  return `${lines.join("\n")}\n`;
}
