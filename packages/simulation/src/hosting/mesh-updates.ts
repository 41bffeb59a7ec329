import { Diagnostics, isFoundOn, memoryFiles, type WorldDefinition } from "@populace/content";
import { CommandError, type World } from "@populace/core";
import { fromBase64, readWorld, writeObj } from "@populace/maps";
import { Meshes, Navigation, TileGrids } from "@populace/navigation";
import { replaceMesh } from "../layout/replace-mesh.js";
import { refuseOnErrors, setLink } from "./map-updates.js";
import type { UpdatePart } from "./update.js";

type SentMesh = UpdatePart<"meshes">;

export function removeMesh(world: World, id: string): void {
  const meshes = world.use(Meshes);
  meshes.remove(CommandError.need("mesh", id, meshes.all()));
}

/** It is read as a world file's mesh is, from no file but the one that it brings. */
export function readSentMesh(sent: SentMesh): WorldDefinition {
  const { file, vertices, triangles, polygons, level, ...fields } = sent;
  const [name, bytes] = file ? [file.name, contentsOf(sent)] : [`${sent.id.replace(/[\\/]/g, "-")}.obj`, objOf(sent)];
  if (level && file) throw new CommandError('"level" goes with "vertices", and not with "file"');
  const levelName = level && `level-of-${name}`;
  const files = { [name]: bytes, ...(levelName && { [levelName]: objOf({ id: sent.id, ...level }) }) };
  const diagnostics = new Diagnostics();
  const source = { path: "mesh", bytes: JSON.stringify({ meshes: [{ ...fields, file: name, level: levelName }] }) };
  const definition = readWorld(source, memoryFiles(files), diagnostics);
  refuseOnErrors(diagnostics);
  return definition as WorldDefinition;
}

function contentsOf({ file, vertices, triangles, polygons }: SentMesh): string | Uint8Array {
  if (vertices || triangles || polygons)
    throw new CommandError('a mesh cannot have both "file" and geometry of its own');
  if ((file?.text === undefined) === (file?.base64 === undefined))
    throw new CommandError('a mesh\'s file needs either "text" or "base64"');
  try {
    return file?.text ?? fromBase64(file?.base64 as string);
  } catch {
    throw new CommandError(`the "base64" of ${file?.name} is not Base64`);
  }
}

function objOf({ vertices, triangles = [], polygons = [], up }: SentMesh): string {
  if (!vertices || triangles.length + polygons.length === 0)
    throw new CommandError('a mesh needs "file", or "vertices" with "triangles" or "polygons"');
  if (up) throw new CommandError('"up" is for a file: "vertices" are in the world\'s axes');
  for (const [name, { length }] of Object.entries({ vertices, triangles }))
    if (length % 3 !== 0) throw new CommandError(`"${name}" has ${length} numbers, and needs three for each`);
  const faces = [
    ...Array.from({ length: triangles.length / 3 }, (_, at) => triangles.slice(3 * at, 3 * at + 3)),
    ...polygons,
  ];
  const missing = faces.flat().find((vertex) => 3 * vertex >= vertices.length);
  if (missing !== undefined)
    throw new CommandError(`there is no vertex ${missing}: there are ${vertices.length / 3}, counted from 0`);
  return writeObj(vertices, faces);
}

/** Adds a mesh, or replaces the one with its id. The drops and jumps that were found on that one go with it. */
export function layMesh(world: World, sent: SentMesh): void {
  const { id } = sent;
  if (world.use(TileGrids).named(id)) throw new CommandError(`a grid is called "${id}" already`);
  const { meshes, portals } = readSentMesh(sent);
  const navigation = world.use(Navigation);
  for (const portal of navigation.graph.portals) if (isFoundOn(id, portal.id)) navigation.removePortal(portal);
  replaceMesh(world, id, meshes[0].data);
  for (const { id, from, to, link } of portals) setLink(world, { id, from: [...from], to: [...to], ...link });
}
