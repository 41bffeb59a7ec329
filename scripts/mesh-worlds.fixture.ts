// Turns a world file's tiles into a level's geometry, for running the same world on a mesh.

import { readFileSync, writeFileSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { parse, stringify } from "yaml";

const WALL_METRES = 3;
const FURNITURE = { "+": "Door", L: "LockedDoor", w: "Window", t: "Table", _: "Barricade" };
const GROUND = ["Mud", "Water", "Lava"];
const VOID = [" ", "~", undefined];
/** Each side of a tile: the way out through it, and its two ends. */
const SIDES = [
  [0, -1, 0, 0, 1, 0],
  [1, 0, 1, 0, 1, 1],
  [0, 1, 1, 1, 0, 1],
  [-1, 0, 0, 1, 0, 0],
];

/** A quad for each floor tile and for each bare side of a wall, as lists of [x, y, z]; a spawn for each fixture; and the ground. */
function partsOf({ tiles, legend = {}, origin: [left, top, height = 0] = [0, 0] }) {
  const rows = tiles.replace(/\n+$/, "").split("\n");
  const [faces, furniture, regions] = [[], [], []];
  for (const [row, line] of rows.entries()) {
    for (const [column, tile] of [...line].entries()) {
      const corner = (x, y, z) => [left + column + x, top + row + y, height + z];
      if (tile === "#") {
        for (const [dx, dy, x, y, toX, toY] of SIDES) {
          if (rows[row + dy]?.[column + dx] === "#") continue;
          faces.push([corner(x, y, 0), corner(toX, toY, 0), corner(toX, toY, WALL_METRES), corner(x, y, WALL_METRES)]);
        }
      } else if (!VOID.includes(tile)) {
        faces.push([corner(0, 0, 0), corner(0, 1, 0), corner(1, 1, 0), corner(1, 0, 0)]);
        for (const proto of [legend[tile] ?? FURNITURE[tile] ?? []].flat()) {
          if (GROUND.includes(proto)) regions.push({ ground: proto, in: [left + column, top + row, 1, 1] });
          else furniture.push({ proto, at: corner(0.5, 0.5, 0) });
        }
      }
    }
  }
  return { faces, furniture, regions };
}

/** The text of an OBJ file, with Y up. */
function objOf(faces) {
  const lines = faces.flatMap((face) => [...face.map(([x, y, z]) => `v ${x} ${z} ${y}`), "f -4 -3 -2 -1"]);
  return `${lines.join("\n")}\n`;
}

/** Writes into a folder a world like the given one, with a mesh in place of each grid. Returns its path. */
export function writeOnMeshes(path, folder) {
  const { grids, spawn = [], prototypes = [], ...rest } = parse(readFileSync(path, "utf8"));
  const name = basename(path, ".yml");
  const parts = grids.map(partsOf);
  const meshes = parts.map(({ faces, regions }, index) => {
    const file = `${name}-${index}.obj`;
    writeFileSync(join(folder, file), objOf(faces));
    return { id: grids[index].id ?? `level${index}`, file, regions };
  });
  const world = {
    prototypes: prototypes.map((each) => resolve(dirname(path), each)),
    meshes,
    spawn: [...spawn, ...parts.flatMap(({ furniture }) => furniture)],
    ...rest,
  };
  writeFileSync(join(folder, `${name}.yml`), stringify(world));
  return join(folder, `${name}.yml`);
}
