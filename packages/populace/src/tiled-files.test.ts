import { expect, test } from "vitest";
import { createSimulation } from "./index.js";

const layer = (name, ids) => `<layer name="${name}"><data encoding="csv">${ids}</data></layer>`;
const file = {
  name: "maps/level.tmx",
  text: `<map width="5" height="1" tilewidth="16" tileheight="16"><tileset firstgid="1" source="../stone.tsx"/>
    ${layer("House", "1,0,0,0,0")}${layer("River", "0,0,0,0,1")}${layer("Rugs", "0,0,1,0,0")}</map>`,
};
const files = { "stone.tsx": '<tileset tilewidth="16" tileheight="16"/>' };
const walls = ["House", "River"];

test("a map's tilesets can be handed in with it, and its walls can be several layers", () => {
  const laid = createSimulation();
  laid.setGrid({ id: "map", file, files, walls });
  const world = { grids: [{ file: file.name, walls }] };
  for (const map of [laid, createSimulation({ world, files: { ...files, [file.name]: file.text } })]) {
    const reached = [0, 1, 2, 3, 4].map((x) => map.findPath({ x: 1.4, y: 0.5 }, { x: x + 0.5, y: 0.5 }) !== undefined);
    expect(reached).toEqual([false, true, true, true, false]);
  }
  expect(() => laid.setGrid({ id: "map", file, walls })).toThrow(/there is no file or folder "stone.tsx"/);
});
