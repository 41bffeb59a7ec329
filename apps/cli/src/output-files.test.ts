import { linkSync, readdirSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { folderOf, populace, startServer } from "./populace.fixture.js";

const FILES = {
  "game/world.yml": `
    prototypes: [npcs]
    grids: [{ file: level.tmx }]
    spawn: [{ proto: Cook, name: cook, at: [0.5, 0.5] }]
    expect: [{ within: 0.1, entity: cook, life: alive }]`,
  "game/npcs/cook.yml": "- { type: entity, id: Cook, parent: Walker }",
  "game/level.tmx": `<map orientation="orthogonal" width="2" height="1" tilewidth="8" tileheight="8">
    <tileset firstgid="1" source="tiles.tsx"/>
    <layer name="floor" width="2" height="1"><data encoding="csv">1,1</data></layer></map>`,
  "game/tiles.tsx": '<tileset name="tiles" tilewidth="8" tileheight="8" tilecount="1" columns="1"/>',
  "later.yml": "start: base.save",
  "plugin.mjs": 'export * from "./rules.mjs";',
  "rules.mjs": `import { defineCondition } from "populace";
    export const never = defineCondition({ name: "NeverPrecondition", fields: {}, test: () => false });`,
};

const contentsOf = (cwd) =>
  readdirSync(cwd, { recursive: true })
    .filter((name) => name.includes("."))
    .map((name) => [name, readFileSync(join(cwd, name), "latin1")]);

test("no output takes the place of a file that is read, under any of its names", async () => {
  const cwd = folderOf(FILES);
  await populace("run game/world.yml --seconds 0.1 --save base.save --record base.rec".split(" "), { cwd });
  linkSync(join(cwd, "game/npcs/cook.yml"), join(cwd, "hard.link"));
  symlinkSync(join(cwd, "game/npcs"), join(cwd, "soft"), "junction");
  const before = contentsOf(cwd);
  for (const line of [
    "run game/world.yml --seconds 1 --trace soft/cook.yml",
    "run game/world.yml --seconds 1 --record hard.link",
    "run game/world.yml --seconds 1 --save game/tiles.tsx",
    "run game/world.yml --seconds 1 --plugin plugin.mjs --trace rules.mjs",
    "run later.yml --seconds 1 --save base.save",
    "serve game/world.yml --port 0 --url-file game/level.tmx",
    "test game/world.yml --junit game/npcs/cook.yml",
    "replay base.rec --trace game/npcs/cook.yml",
    "replay base.rec --test game/world.yml",
    "replay base.rec --test base.yml",
  ]) {
    const result = await populace([...line.split(" "), "--workers", "0"], { cwd });
    expect(result, line).toMatchObject({ status: 1, stderr: expect.stringMatching(/^error: .* would overwrite /m) });
    expect(contentsOf(cwd), line).toEqual(before);
  }
  const { lines } = await startServer(["later.yml", "--saves", ".", "--workers", "0"], { cwd });
  expect((await lines("save base")).status).toBe(1);
  expect(contentsOf(cwd)).toEqual(before);
}, 120_000);

test("an earlier output is replaced, even while another program has it open for a moment", async () => {
  const inUse = `import fs from "node:fs";
    import { syncBuiltinESMExports } from "node:module";
    const { rename } = fs.promises;
    let tries = 0;
    fs.promises.rename = (from, to) =>
      ++tries % 3 ? Promise.reject(Object.assign(new Error("in use"), { code: "EPERM" })) : rename(from, to);
    syncBuiltinESMExports();`;
  const cwd = folderOf({ ...FILES, "in-use.mjs": inUse, "old.save": "old", "old.jsonl": "old" });
  const line = "run game/world.yml --seconds 0 --workers 0 --plugin plugin.mjs --save old.save --trace old.jsonl";
  expect(await populace(line.split(" "), { cwd, nodeArgs: ["--import", "./in-use.mjs"] })).toMatchObject({ status: 0 });
  expect(readFileSync(join(cwd, "old.save"), "latin1")).toMatch(/^populace save/);
  expect(readFileSync(join(cwd, "old.jsonl"), "utf8")).not.toContain("old");
});
