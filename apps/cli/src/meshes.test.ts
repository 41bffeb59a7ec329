import { readdirSync, readFileSync, rmSync, statSync, truncateSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { glbOf, objOf, sheet, TWO_FLOORS } from "../../../packages/maps/src/meshes/levels.fixture.js";
import { connectHost } from "../../../packages/server/src/host/host.fixture.js";
import { examplesOf } from "../../../scripts/manual.fixture.js";
import { folderOf, populace, startServer } from "./populace.fixture.js";

const [WORLD, WITH_LINKS, GATE, WITH_GATE, WITH_REGIONS] = examplesOf("meshes");
const project = (files) => folderOf({ "level.glb": glbOf(TWO_FLOORS), "world.yml": WORLD, ...files });

test("the page's xeno runs up the stairs, and a save of it needs no level", async () => {
  const cwd = project({ "links.yml": WITH_LINKS });
  expect(await populace(["check", ".", "level.glb"], { cwd })).toMatchObject({ status: 0, stderr: "" });
  expect(await populace(["test", "world.yml"], { cwd })).toMatchObject({
    status: 0,
    stdout: expect.stringContaining("1 passed"),
  });
  const whole = await populace(["run", "world.yml", "--seconds", "6", "--json"], { cwd });
  expect(JSON.parse(whole.stdout).entities.find(({ name }) => name === "xeno").z).toBeCloseTo(3);
  await populace(["run", "world.yml", "--seconds", "1", "--save", "a.save"], { cwd });
  rmSync(join(cwd, "level.glb"));
  const resumed = await populace(["run", "a.save", "--seconds", "5", "--json"], { cwd });
  expect(JSON.parse(resumed.stdout).entities).toEqual(JSON.parse(whole.stdout).entities);
});

test("the page's gate is opened, and its stream is crossed at the ford", async () => {
  const walk = (to) => `script: [{ time: 0, run: spawn Walker 1 2 0 ann }, { time: 0, run: goto ann ${to} 0 }]`;
  const cwd = project({
    "gate.yml": GATE,
    "gated.yml": `${WITH_GATE}\nprototypes: [gate.yml]\n${walk("5.2 2")}\nexpect: [{ within: 2, event: opened }]`,
    "stream.yml": `${WITH_REGIONS}\n${walk("5 2")}\nexpect: [{ within: 3, entity: ann, in: [2, 4.2, 2, 1.4] }]`,
  });
  expect((await populace(["test", "gated.yml", "stream.yml"], { cwd })).stdout).toContain("2 passed");
});

test("map describes a level, in the axes and at the scale that it is told", async () => {
  const cwd = folderOf({ "a.obj": objOf(sheet([0, 0, 1], [3, 2]), sheet([5, 0, 1], [1, 1])) });
  const { stdout } = await populace(["map", "a.obj", "--baked", "--scale", "2", "--json"], { cwd });
  expect(JSON.parse(stdout)).toMatchObject({ polygons: 2, islands: 2, bounds: { min: [0, 0, 2], max: [12, 4, 2] } });
  expect((await populace(["map", "a.obj"], { cwd })).stdout).toMatch(
    /^1 polygon in 1 island\nbounds \[0\.\d+, 0\.\d+, 1\]/,
  );
  expect(await populace(["map", "a.obj", "--up", "z"], { cwd })).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/a\.obj.*no walkable surface.*up: y/s),
  });
  expect((await populace(["map", "a.obj", "--walls", "x"], { cwd })).stderr).toContain("--walls is for a Tiled map");
});

test("a bake is cached, and comes out the same whatever befalls the cache", async () => {
  const cwd = folderOf({ "a.obj": TWO_FLOORS, "cache/notes.txt": "mine", blocked: "" });
  const map = async (POPULACE_CACHE, ...args) => {
    const { stdout, ...rest } = await populace(["map", "a.obj", ...args], { cwd, env: { POPULACE_CACHE } });
    expect(rest).toEqual({ status: 0, stderr: "" });
    return stdout;
  };
  const bakes = () =>
    readdirSync(join(cwd, "cache")).flatMap((name) => (name === "notes.txt" ? [] : join(cwd, "cache", name)));
  const [first, second] = await Promise.all([map("cache"), map("cache")]);
  expect([second, bakes().length]).toEqual([first, 1]);
  const [file] = bakes();
  const [bytes, { ino }] = [readFileSync(file), statSync(file)];
  expect([await map("cache"), statSync(file).ino]).toEqual([first, ino]);

  writeFileSync(file, bytes.with(-20, bytes.at(-20) ^ 1));
  expect([await map("cache"), readFileSync(file)]).toEqual([first, bytes]);
  expect([await map("blocked/cache"), await map("off")]).toEqual([first, first]);

  truncateSync(file, 2 ** 28);
  utimesSync(file, 0, 0);
  expect(await map("cache", "--scale", "2")).not.toBe(first);
  expect(bakes()).toEqual([expect.not.stringContaining(file)]);
  expect([readdirSync(cwd).sort(), readFileSync(join(cwd, "cache/notes.txt"), "utf8")]).toEqual([
    ["a.obj", "blocked", "cache"],
    "mine",
  ]);
});

test("a sidecar's host sends a level, and the run replays", async () => {
  const cwd = folderOf();
  const options = ["--sidecar", "--exit-with-parent", "--record", "run.rec", "--workers", "0"];
  const { url, child, exited } = await startServer(options, { cwd });
  const host = await connectHost(url, { lockstep: true });
  await host.update({
    meshes: [{ id: "level", file: { name: "a.glb", base64: glbOf(TWO_FLOORS).toString("base64") } }],
    entities: [
      { id: "bait", proto: "Dummy", x: 14, y: 3, z: 3 },
      { id: "xeno", proto: "Xeno", x: 4, y: 1, z: 0 },
    ],
    step: 150,
  });
  child.stdin.end();
  await exited;
  const { stdout, ...rest } = await populace(["replay", "run.rec", "--json", "--workers", "0"], { cwd });
  expect(rest).toEqual({ status: 0, stderr: "" });
  const [bait, xeno] = JSON.parse(stdout).entities;
  expect([bait.health < 100, xeno.z]).toEqual([true, expect.closeTo(3)]);
});
