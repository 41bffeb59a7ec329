import { mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, sep } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { testWorlds } from "../packages/toolkit/dist/index.js";
import { writeOnMeshes } from "./mesh-worlds.fixture.ts";
import { root } from "./workspace.mjs";

const TESTS = join(root, "prototypes/tests");
/** The scenarios that no mesh can stand in for, each with the error that it gives there. */
const ONLY_ON_GRIDS = {
  // Its script takes out a window by laying a tile.
  "subgoals/behind-glass.yml": "(12, 1) is on no grid",
  // Its script floods the floor by laying tiles.
  "ground-flood.yml": "(0, 0) is on no grid",
  // A grunt is walled in on one square metre, and baking drops so small an island.
  "schedules/leader-dies-unseen.yml": "(0.5, 0.5) is off the floor",
};

const isScenarioOnGrids = (text) => /^expect:/m.test(text) && /^grids:/m.test(text);
const scenarios = readdirSync(TESTS, { recursive: true })
  .map((name) => name.replaceAll(sep, "/"))
  .filter((name) => name.endsWith(".yml") && isScenarioOnGrids(readFileSync(join(TESTS, name), "utf8")))
  .sort();

/** All that goes wrong when a scenario is run on meshes made from its own maps. */
async function problemsOf(name) {
  const folder = mkdtempSync(join(tmpdir(), "populace-"));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  const { worlds } = await testWorlds([writeOnMeshes(join(TESTS, name), folder)], { seeds: 2 });
  const [{ diagnostics, runs }] = worlds;
  return [
    ...diagnostics.filter(({ severity }) => severity === "error").map(({ message }) => message),
    ...runs.flatMap(({ failures }) => failures.map(({ wanted, actual }) => `${wanted}: ${actual}`)),
    ...(runs.length === 2 ? [] : ["it did not run"]),
  ];
}

test.each(scenarios.filter((name) => !(name in ONLY_ON_GRIDS)))("%s passes on a mesh", async (name) => {
  expect(await problemsOf(name)).toEqual([]);
});

test.each(Object.entries(ONLY_ON_GRIDS))("%s needs a grid", async (name, error) => {
  expect((await problemsOf(name))[0]).toContain(error);
});
