import { Diagnostics, memoryFiles, type SourceFile } from "@populace/content";
import { brief } from "../../content/src/game.fixture.js";
import { readWorld } from "./index.js";

export { brief, CORPUS, NO_CORPUS } from "../../content/src/game.fixture.js";

export function world(text: SourceFile["bytes"], others: Record<string, string | Uint8Array> = {}) {
  const diagnostics = new Diagnostics();
  const definition = readWorld({ path: "worlds/w.yml", bytes: text }, memoryFiles(others), diagnostics);
  return { definition, diagnostics, said: diagnostics.list().map(brief) };
}

export function rowsOf(grid: { width: number; height: number; tiles: ArrayLike<number>; palette: readonly string[] }) {
  const characters = Array.from(grid.tiles, (index) => grid.palette[index]);
  return Array.from({ length: grid.height }, (_, y) => characters.slice(y * grid.width, (y + 1) * grid.width).join(""));
}

/** Reads a world of one mesh. `files` has the level first. */
export function level(files, fields = {}) {
  const [file] = Object.keys(files);
  const inWorlds = Object.fromEntries(Object.entries(files).map(([name, bytes]) => [`worlds/${name}`, bytes]));
  const { definition, diagnostics } = world(JSON.stringify({ meshes: [{ id: "level", file, ...fields }] }), inWorlds);
  const said = diagnostics.list().map(({ message, hint }) => `${message} | ${hint}`);
  return { mesh: definition.meshes[0]?.data, definition, diagnostics, said };
}
