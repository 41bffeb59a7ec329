import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { createSimulation, record } from "@populace/populace";
import { openRecording } from "@populace/toolkit";
import { expect, onTestFinished, test } from "vitest";
import { examplesOf } from "../../../scripts/manual.fixture.js";
import { box, glbOf, objOf, sheet, TWO_FLOORS } from "../../maps/src/meshes/levels.fixture.js";

function geometryOf(faces, toGame = (corner) => corner) {
  let next = 0;
  return { vertices: faces.flat().flatMap(toGame), polygons: faces.map((face) => face.map(() => next++)) };
}

function run(simulation, seconds) {
  for (let tick = 0; tick < 30 * seconds; tick++) simulation.step();
}

test("the page's examples run, and hold nothing open", () => {
  const fetch = `globalThis.fetch = async () => new Response(Buffer.from("${glbOf(TWO_FLOORS).toString("base64")}", "base64"));`;
  const printed = examplesOf("meshes")
    .slice(5, 7)
    .map((code) => {
      const input = `${fetch}\n${code.replaceAll('"populace', '"@populace/populace')}`;
      const cwd = fileURLToPath(new URL("..", import.meta.url));
      return Number(execFileSync(process.execPath, ["--input-type=module"], { input, cwd, timeout: 50_000 }));
    });
  expect(printed).toEqual([expect.closeTo(3), expect.closeTo(5)]);
});

test.each([
  [{}, ([x, y, z]) => [x, y, z], false],
  [{ up: "y" }, ([x, y, z]) => [x, z, y], true],
  [{ up: "y", flip: "z" }, ([x, y, z]) => [x, z, -y], false],
  [
    { up: "z", flip: "y", unitsPerTile: 100, origin: { x: 50, y: 0, z: 7 } },
    ([x, y, z]) => [50 + 100 * x, -100 * y, 7 + 100 * z],
    true,
  ],
])("geometry is taken in the space %j", (space, toGame, isMirrored) => {
  const simulation = createSimulation({ space });
  const faces = box([0, 0, 0], [8, 6, 1]).map((face) => (isMirrored ? face.toReversed() : face));
  simulation.setMesh({ id: "slab", ...geometryOf(faces, toGame), radius: 0.5 * (space.unitsPerTile ?? 1) });
  const point = (...place) =>
    Object.fromEntries(toGame(place).map((value, axis) => ["xyz"[axis], expect.closeTo(value)]));
  const given = (...place) => Object.fromEntries(toGame(place).map((value, axis) => ["xyz"[axis], value]));
  expect(simulation.findPath(given(1, 1, 0), given(7, 5, 0)).points.at(-1)).toEqual(point(7, 5, 1));
});

test("a mesh that is replaced keeps what is on it and has its own links, and the run replays", async () => {
  const folder = mkdtempSync(join(tmpdir(), "populace-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const simulation = createSimulation();
  const stop = await record(simulation, join(folder, "a.rec"));
  const apart = [...sheet([0, 0, 0], [4, 4]), ...sheet([5.5, 0, 0], [4, 4])];
  const across = (can) => simulation.findPath({ x: 1, y: 1, z: 0 }, { x: 8, y: 1, z: 0 }, { can }) !== undefined;
  simulation.setMesh({ id: "level", ...geometryOf(apart), links: { jump: 2 } });
  expect([across([]), across(["jump"])]).toEqual([false, true]);
  const ann = simulation.spawn("Walker", { x: 1, y: 1 }, { name: "ann" });
  simulation.command("set ann NavJump true");
  simulation.command("goto ann 8 3");
  run(simulation, 5);
  expect(simulation.entity(ann).x).toBeGreaterThan(7.5);

  simulation.setMesh({ id: "level", ...geometryOf(apart) });
  expect(across(["jump"])).toBe(false);
  simulation.setMesh({
    id: "level",
    file: { name: "a.glb", base64: glbOf(objOf(sheet([0, 0, 1], [6, 4]))).toString("base64") },
    baked: true,
  });
  expect(simulation.entity(ann)).toMatchObject({ x: expect.closeTo(6, 0), y: expect.closeTo(3, 0), z: 1 });
  simulation.command("goto ann 1 1");
  run(simulation, 3);
  expect(simulation.entity(ann).x).toBeLessThan(1.5);
  stop();
  const { replay, simulation: replayed } = await openRecording(join(folder, "a.rec"), { workers: 0 });
  while (!replay.isOver) replay.step();
  expect([replay.difference, replayed.hash()]).toEqual([undefined, simulation.hash()]);
  simulation.removeMesh("level");
  expect(simulation.entity(ann)).toBeUndefined();
});

test.each([
  [{}, 'a mesh needs "file", or "vertices"'],
  [{ vertices: [0, 0, 0, 1], triangles: [0, 0, 0] }, "vertices is a flat list"],
  [{ vertices: [0, 0, 0], triangles: [0, 0] }, '"triangles" has 2 numbers'],
  [{ vertices: [0, 0, 0], triangles: [0, 0, 1] }, "there is no vertex 1"],
  [{ file: { name: "a.obj" } }, 'needs either "text" or "base64"'],
  [{ file: { name: "a.glb", base64: "?" } }, "is not Base64"],
  [{ file: { name: "a.obj", text: "v 1 2" } }, "a.obj:1:1"],
  [{ ...geometryOf(sheet([0, 0, 0], [5, 5])), flipFaces: true }, "no walkable surface"],
  [{ id: "hall", file: { name: "a.obj", text: TWO_FLOORS } }, 'a grid is called "hall" already'],
])("%j is refused, and changes nothing", (mesh, message) => {
  const simulation = createSimulation({ world: { grids: [{ id: "hall", tiles: "..." }] } });
  const before = simulation.hash();
  expect(() => simulation.setMesh({ id: "level", ...mesh })).toThrow(message);
  expect(simulation.hash()).toBe(before);
});
