import { execFile } from "node:child_process";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { expect, test } from "vitest";
import { examplesOf } from "../../../scripts/manual.fixture.js";
import { folderOf, populace, startServer } from "./populace.fixture.js";

const [arena, components, cast, ...rest] = examplesOf("game");
const [client, migration] = rest.splice(-2);
const FILES = {
  "arena.yml": arena,
  "cast.yml": cast,
  "game.js": [components, ...rest].join("\n"),
  "package.json": '{ "type": "module" }',
};

async function expectPrintsItsComments(code) {
  const source = code.replace('"populace"', '"@populace/populace"').replace('"populace/client"', '"@populace/client"');
  const cwd = fileURLToPath(new URL("../../../packages/populace", import.meta.url));
  const { stdout } = await promisify(execFile)(process.execPath, ["--input-type=module", "-e", source], { cwd });
  expect(stdout.trim().split("\n")).toEqual(Array.from(code.matchAll(/; \/\/ (.*)/g), ([, line]) => line));
}

test("the page's game is served, and its client prints what its comments say", async () => {
  const { url } = await startServer(["arena.yml", "--plugin", "game.js"], { cwd: folderOf(FILES) });
  await expectPrintsItsComments(client.replace("ws://127.0.0.1:7777", url));
});

test("the page's listener pays for a kill, in a scenario test", async () => {
  const scenario = `${arena}  - { proto: Mage, name: pat, at: [1.5, 0.5] }
script: [{ time: 0, run: scorch pat imp 40 }, { time: 3, run: scorch pat imp 20 }]
expect: [{ within: 4, entity: pat, event: slain }]`;
  const cwd = folderOf({ ...FILES, "kill.yml": scenario });
  expect((await populace(["test", "kill.yml", "--plugin", "game.js"], { cwd })).stdout).toContain("1 passed");
});

test("the page's component is migrated", () => expectPrintsItsComments(migration));
