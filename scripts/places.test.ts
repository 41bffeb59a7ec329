import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { filesIn, root } from "./workspace.mjs";

const ENGINE =
  "core navigation steering behavior perception tactics htn schedules subgoals gameplay simulation embedding";

/** The engine's source files that match, as `package/path`, without navigation's own unless asked for. */
function filesMatching(pattern, { navigation = false } = {}) {
  return ENGINE.split(" ")
    .filter((name) => navigation || name !== "navigation")
    .flatMap((name) => filesIn(`packages/${name}/src`))
    .filter((path) => pattern.test(readFileSync(join(root, path), "utf8")))
    .map((path) => path.replace(/packages\/|src\//g, ""))
    .sort();
}

test("no package above navigation can reach a grid's arrays or its coordinates", async () => {
  const exported = Object.keys(await import("../packages/navigation/dist/index.js"));
  expect(exported.filter((name) => /^(Terrain|tile[A-Z]|local[XY]|world[XY]|boxUnder|SOLID)/.test(name))).toEqual([]);
  expect(filesMatching(/\.(tile[XY]|stride|graph\.(grids|layers|patterns))\b|\.live\[|\bgridAt\b/)).toEqual([]);
});

test("only the files and commands that are about tiles know a surface to be a grid", () => {
  expect(filesMatching(/\bTileGrids?\b|\bstoredGridsAt\b/)).toEqual([
    "simulation/hosting/map-updates.ts",
    "simulation/hosting/mesh-updates.ts",
    "simulation/layout/edit-layout.ts",
    "simulation/layout/edit-meshes.ts",
    "simulation/layout/grid-edit.ts",
    "simulation/layout/relocation.ts",
    "simulation/map-summary.ts",
    "simulation/population/map-commands.ts",
    "simulation/population/populate.ts",
    "simulation/population/tiles.ts",
    "simulation/storage/first-format-places.ts",
    "simulation/trials/answer-paths.ts",
    "simulation/visibility/player-visibility.ts",
  ]);
});

test("a surface is looked up from a bare point only where points come in from outside", () => {
  const isCommand = (file) =>
    /: Command\b|\bdefineCommand\(/.test(readFileSync(join(root, "packages", file.replace("/", "/src/")), "utf8"));
  const others = filesMatching(/\.(locate|floorAt)\(/, { navigation: true }).filter(
    (file) => !isCommand(file) && !file.startsWith("simulation/hosting/"),
  );
  expect(others).toEqual([
    // Points that are given for a blackboard.
    "behavior/blackboard/host-values.ts",
    "behavior/blackboard/value.ts",
    // The library's `moveTo`.
    "behavior/running/npc.ts",
    // The library's `findPath` and its edits of the map, and a host's portals.
    "navigation/paths/game-path.ts",
    "navigation/portal-edits.ts",
    "navigation/standalone/standalone-map.ts",
    "navigation/surfaces.ts",
    "navigation/tile-grids.ts",
    // The spawns of a world file whose map was edited.
    "simulation/layout/layout.ts",
    "simulation/population/blackboard-points.ts",
    "simulation/population/populate.ts",
    "simulation/population/spawner.ts",
    // The spawns of the world file that is being probed.
    "simulation/probe/level.ts",
    "simulation/scenario/check.ts",
    // The points in a script's lines, which are checked on loading.
    "simulation/script.ts",
    "simulation/trials/plan-alone.ts",
  ]);
});

test("nothing but `Transforms.move` and the crowd's last pass casts away the compiler's ban on writing a position", () => {
  expect(filesMatching(/\b(x|y|z|surface) as (Float64|Int32)Array/, { navigation: true })).toEqual([
    "core/components/transforms.ts",
    "steering/kernel/commit.ts",
  ]);
});
