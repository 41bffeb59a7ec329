import { describeMap, openWorld } from "@populace/toolkit";
import { expect, test } from "vitest";
import { manualPage } from "../../../scripts/manual.fixture.js";
import { folderOf, populace } from "./populace.fixture.js";

const PAGE = manualPage("maps");
const block = (language) => new RegExp(`^\`\`\`${language}\n(.*?)^\`\`\``, "ms").exec(PAGE)[1];

test("the maps page's command prints what it shows, with only the rows on standard output", async () => {
  const cwd = folderOf({ "level.tmx": block("xml") });
  const [command, ...lines] = block("text").split(/(?<=\n)/);
  const result = await populace(command.trim().split(" ").slice(2), { cwd });
  expect(result).toMatchObject({ status: 0, stdout: lines.slice(0, 3).join(""), stderr: lines.slice(3).join("") });
  expect(() => describeMap(`${cwd}/level.tmx`, { walls: "Roof" })).toThrow(/no layer is called "Roof"/);
});

test("the maps page's world runs: its walker goes through the door", async () => {
  const cwd = folderOf({
    "level.tmx": block("xml"),
    "w.yml": `${block("yaml")}script: [{time: 0, run: goto ann 5.5 1.5}]`,
  });
  const { entities } = JSON.parse(
    (await populace(["run", "w.yml", "--seconds", "4", "--json", "--workers", "0"], { cwd })).stdout,
  );
  expect(entities).toMatchObject([{ name: "ann", proto: "Walker" }]);
  expect(entities[0].x).toBeGreaterThan(5);
});

test("a crowd fills its shape and no more, on a turned grid", async () => {
  const cwd = folderOf({
    "m.tmx": `<map width="9" height="9" tilewidth="1" tileheight="1"><objectgroup><object type="spawn" x="0" y="0">
      <properties><property name="proto" value="Dummy"/><property name="count" value="10"/></properties>
      <polygon points="0,0 4.5,0 0,4.5"/></object></objectgroup></map>`,
    "w.yml": "grids: [{file: m.tmx, rotation: 45}]",
  });
  const { simulation } = await openWorld(`${cwd}/w.yml`, { workers: 0 });
  const tiles = simulation
    .summary()
    .map(({ x, y }) => [y + x, y - x].map((sum) => Math.floor(sum * Math.SQRT1_2)).join(""));
  expect(tiles.sort().join(" ")).toBe("00 01 02 03 10 11 12 20 21 30");
});
