import { CommandError } from "@populace/core";
import {
  describeMap,
  describeMesh,
  isMeshFile,
  type MapReport,
  type MeshOptions,
  printDiagnostics,
} from "@populace/toolkit";
import { counted, Exit, printJson, printNotice, printRaw } from "../output.js";

interface Options extends MeshOptions {
  readonly walls?: string[];
  readonly json?: boolean;
}

/** Standard output holds only the rows, so that they can be compared or pasted into a world. */
export default async function printMap(file: string, options: Options): Promise<Exit> {
  const isLevel = isMeshFile(file);
  const stray = (isLevel ? (["walls"] as const) : (["scale", "up", "baked"] as const)).find((name) => options[name]);
  if (stray)
    throw new CommandError(
      `--${stray} is for ${isLevel ? "a Tiled map" : "an .obj, .glb or .gltf file"}, and not for ${file}`,
    );
  if (isLevel) return printMesh(file, options);
  const { warnings, ...map } = describeMap(file, options);
  printDiagnostics(warnings);
  if (options.json) await printJson(map);
  else {
    await printRaw(map.rows.join("\n"));
    for (const note of notes(map)) printNotice(note);
  }
  return Exit.Done;
}

async function printMesh(file: string, options: Options): Promise<Exit> {
  const { warnings, ...mesh } = describeMesh(file, options);
  const { polygons, islands, bounds, triangles, cellSize } = mesh;
  printDiagnostics(warnings);
  const lines = [
    `${counted(polygons, "polygon")} in ${counted(islands, "island")}`,
    `bounds ${shown(bounds.min)} to ${shown(bounds.max)}`,
    ...(cellSize === undefined
      ? []
      : [`baked from ${counted(triangles, "triangle")}, with cells of ${shown(cellSize)} m`]),
  ];
  await (options.json ? printJson(mesh) : printRaw(lines.join("\n")));
  return Exit.Done;
}

function* notes({ rows, spawn, portals, links, tiled }: Omit<MapReport, "warnings">): Generator<string> {
  if (tiled === undefined) return;
  const { firstTile, tileLayers, wallLayers, doors, ignoredObjects } = tiled;
  if (wallLayers.length === 0 && tileLayers.length > 0 && !rows.some((row) => row.includes("#"))) {
    yield `no walls: --walls can name one of the layers ${tileLayers.map((path) => `"${path}"`).join(", ")}`;
  }
  if (firstTile.some(Boolean)) yield `the first tile is Tiled's ${shown(firstTile)}`;
  for (const { proto, name, at, in: area, count, speed, radius, blackboard } of spawn) {
    const who = [count === 1 ? undefined : count, proto, name && `"${name}"`].filter((word) => word !== undefined);
    const values = [...Object.entries({ speed, radius }), ...Object.entries(blackboard)];
    const given = values.flatMap(([key, value]) => (value === undefined ? [] : `, ${key} ${shown(value)}`));
    yield `spawn ${who.join(" ")} ${at ? "at" : "in"} ${shown(at ?? area)}${given.join("")}`;
  }
  for (const door of doors) yield `door on tile ${shown(door)}`;
  for (const { id, from, to } of portals) yield `portal "${id}" from ${shown(from)} to ${shown(to)}`;
  for (const { id, from, to } of links) yield `link "${id}" from ${shown(from)} to ${shown(to)}`;
  if (ignoredObjects > 0) yield `${counted(ignoredObjects, "other object")} ignored`;
}

function shown(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(shown).join(", ")}]`;
  return typeof value === "number" ? String(Number(value.toFixed(3))) : JSON.stringify(value);
}
