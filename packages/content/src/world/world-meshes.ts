import { DEFAULT_RADIUS, type MeshData } from "@populace/core";
import { z } from "zod";
import type { Diagnostics } from "../diagnostics/diagnostics.js";
import type { Location } from "../diagnostics/locations.js";
import { type Files, readNamedFile } from "../files/files.js";
import type { SourceFile } from "../files/source-text.js";
import { LIMITS } from "../limits.js";
import type { Reading } from "../schema/reading.js";
import { plainValue, type YamlNode } from "../yaml/node.js";
import type { PortalDefinition } from "./map-contents.js";
import { REGION, type RegionDefinition, readRegions } from "./world-regions.js";
import { type ClaimName, coordinate, entries, name, readSection, type Section, uniqueNames } from "./world-section.js";

/** The body that a mesh is baked for. */
export interface MeshBody {
  readonly radius: number;
  readonly height: number;
  /** The highest step that it walks up. */
  readonly step: number;
  /** The steepest slope that it walks up, in degrees. */
  readonly slope: number;
}

export const DEFAULT_BODY: MeshBody = { radius: DEFAULT_RADIUS, height: 1.8, step: 0.4, slope: 45 };

/** The deepest drop and the widest jump to look for. */
export interface LinkReach {
  readonly drop?: number;
  readonly jump?: number;
}

export interface FoundLink {
  readonly kind: "drop" | "jump";
  readonly from: readonly [x: number, y: number, z: number];
  readonly to: readonly [x: number, y: number, z: number];
}

/** How a world asks for a level's file to be read. */
export interface MeshRequest {
  readonly files: Files;
  /** Where a fault of the level as a whole is reported. */
  readonly at: Location;
  readonly up: "y" | "z";
  readonly scale: number;
  readonly origin: readonly [x: number, y: number, z: number];
  readonly flipFaces?: boolean;
  readonly baked: boolean;
  /** For a baked file: the level that it was baked from. */
  readonly level?: SourceFile;
  readonly links?: LinkReach;
  readonly body: MeshBody;
  readonly cellSize?: number;
}

export interface MeshContents {
  readonly data: MeshData;
  /** The cells that it was baked with, unless it came baked. */
  readonly cellSize?: number;
  readonly links: readonly FoundLink[];
  /** The triangles that it was made from, in the world's axes. */
  readonly geometry: { readonly vertices: Float64Array; readonly triangles: Int32Array };
  /** Those of the request's `level`. */
  readonly level?: MeshContents["geometry"];
}

export type MeshReader = (file: SourceFile, request: MeshRequest, diagnostics: Diagnostics) => MeshContents | undefined;

export interface MeshDefinition extends MeshContents {
  readonly id: string;
  readonly regions: readonly RegionDefinition[];
  /** Of its file. */
  readonly path: string;
  readonly levelPath?: string;
  /** Its fields as the world file has them, for writing it into another. */
  readonly written: Readonly<Record<string, unknown>>;
  /** With its geometry, these make the same mesh again. */
  readonly settings: MeshBody & Pick<MeshRequest, "baked" | "cellSize">;
  readonly at: Location;
}

const metres = (least: number, most: number): z.ZodNumber => z.number().min(least).max(most);

export const MESH = {
  id: name.optional(),
  file: name.describe("An .obj, .glb or .gltf file."),
  baked: z.boolean().default(false).describe("Whether the file is the walkable surface already."),
  level: name.optional().describe("With `baked`: the file of the level itself, whose triangles stop sight and shots."),
  scale: z.number().gt(0).max(LIMITS.coordinate).default(1).describe("Metres for each of the file's units."),
  up: z.enum(["y", "z"]).default("y").describe("The file's up axis."),
  origin: z.array(coordinate).min(2).max(3).default([0, 0, 0]).describe("Where the file's origin lies in the world."),
  flipFaces: z.boolean().default(false).describe("Turns every face over, for a file whose floors run clockwise."),
  radius: metres(0.01, 10).default(DEFAULT_BODY.radius).describe("How far the floor keeps from walls."),
  height: metres(0.1, 50).default(DEFAULT_BODY.height).describe("The headroom that the floor needs."),
  step: metres(0.01, 50).default(DEFAULT_BODY.step).describe("The highest step that is walked up."),
  slope: z.number().min(1).max(85).default(DEFAULT_BODY.slope).describe("The steepest floor, in degrees."),
  regions: entries("a list of regions", REGION).optional(),
  cellSize: metres(0.01, 10).optional().describe("The side of the cells that the level is baked with."),
  links: z
    .strictObject({ drop: metres(0, 50).optional(), jump: metres(0, 20).optional() })
    .optional()
    .describe("Finds links that need `jump`: drops up to this deep, and jumps up to this wide."),
};

/** The meshes that could be read and baked. */
export function readMeshes(
  nodes: readonly YamlNode[],
  files: Files,
  claim: ClaimName,
  reading: Reading,
  readMesh: MeshReader,
): MeshDefinition[] {
  const { diagnostics } = reading;
  const claimRegion = uniqueNames("regions", diagnostics);
  return nodes.flatMap((node, index) => {
    const mesh = readSection(MESH, node, reading, "a mesh");
    if (mesh === undefined) return [];
    const [{ id = `mesh${index + 1}`, file }, at] = [mesh.values, mesh.place("id")];
    claim(id, at);
    const regions = readRegions(mesh.values.regions ?? [], id, claimRegion, reading);
    const request = requestOf(mesh, files, diagnostics);
    if (file === undefined || request === undefined) return [];
    const [path, written] = [files.resolve(at.file, file), plainValue(node) as MeshDefinition["written"]];
    const source = readNamedFile(files, path, request.at, diagnostics, LIMITS.meshBytes);
    const levelPath = mesh.values.level && files.resolve(at.file, mesh.values.level);
    const level = levelPath
      ? readNamedFile(files, levelPath, mesh.place("level"), diagnostics, LIMITS.meshBytes)
      : undefined;
    const contents = source && (level || !levelPath) ? readMesh(source, { ...request, level }, diagnostics) : undefined;
    const { body, baked, cellSize } = request;
    return contents
      ? { id, path, levelPath, written, regions, ...contents, settings: { ...body, baked, cellSize }, at }
      : [];
  });
}

/** The drops and jumps that were found on a mesh. */
export function linksOf({ id, links, at }: MeshDefinition): PortalDefinition[] {
  return links.map(({ kind, from, to }, index) => ({
    id: `${id}:${kind}${index + 1}`,
    from: [...from],
    to: [...to],
    link: { kind, needs: "jump", oneWay: kind === "drop" },
    at,
  }));
}

export function isFoundOn(mesh: string, link: string): boolean {
  return link.startsWith(mesh) && /^:(?:drop|jump)\d+$/.test(link.slice(mesh.length));
}

function requestOf(mesh: Section<typeof MESH>, files: Files, diagnostics: Diagnostics): MeshRequest | undefined {
  const fields = Object.keys(MESH) as (keyof typeof MESH)[];
  if (fields.some((field) => mesh.given(field) && mesh.values[field] === undefined)) return undefined;
  const { up, scale, origin, flipFaces, links, baked, radius, height, step, slope, cellSize } = mesh.values as z.output<
    z.ZodObject<typeof MESH>
  >;
  if (step >= height) {
    const at = mesh.place(mesh.given("step") ? "step" : "height");
    return diagnostics.error(
      at,
      `a body ${height} m high cannot step up ${step} m`,
      '"step" must be less than "height"',
    );
  }
  if (!baked && cellSize !== undefined && radius > LIMITS.cellsInRadius * cellSize) {
    const hint = `the radius may be at most ${LIMITS.cellsInRadius} cells`;
    return diagnostics.error(mesh.place("cellSize"), `these cells are too small for a radius of ${radius} m`, hint);
  }
  if (!baked && mesh.given("level"))
    return diagnostics.error(
      mesh.place("level"),
      '"level" goes with "baked: true"',
      'without that, "file" is the level',
    );
  if (baked && links && !mesh.given("level")) {
    const hint =
      'a baked file has no walls, so they would pass through them; list links in the world, or name the level in "level"';
    return diagnostics.error(
      mesh.place("links"),
      "drops and jumps cannot be found on a mesh that is baked already",
      hint,
    );
  }
  for (const field of ["slope", "cellSize"] as const)
    if (baked && mesh.given(field))
      diagnostics.warn(mesh.place(field), `"${field}" is ignored here`, "the mesh is baked already");
  const [x, y, z = 0] = origin;
  const body = { radius, height, step, slope };
  return { files, at: mesh.place("file"), up, scale, origin: [x, y, z], flipFaces, baked, body, cellSize, links };
}
