import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";
import { pausedStation, populace, STATION } from "../populace.fixture.js";

const BRAILLE = "[\\u2801-\\u28ff]";

test("-c runs every line, and exits with 1 if one failed", async () => {
  const { lines } = await pausedStation();
  expect(await lines("step 3")).toEqual({ status: 0, stdout: "paused at tick 3\n", stderr: "" });
  expect(await lines("goto nobody 1 1", "step")).toEqual({
    status: 1,
    stdout: "paused at tick 4\n",
    stderr: expect.stringMatching(/^error: .*"nobody"/),
  });
});

test("without a terminal, lines come from standard input", async () => {
  const { url } = await pausedStation();
  const result = await populace(["console", url], { input: "step\n\n# a remark\nstep 2\r\nquit\nstep\n" });
  expect(result).toEqual({ status: 0, stdout: "paused at tick 1\npaused at tick 3\n", stderr: "" });
});

test("a server that is not there is one line", async () => {
  const server = await pausedStation();
  server.child.kill();
  await server.exited;
  expect(await server.lines("list")).toMatchObject({
    status: 1,
    stderr: `error: cannot connect to ${server.url}: nothing is listening there\n`,
  });
});

test("the map shows walls, doors, portals and a turned grid where they are", async () => {
  const { lines } = await pausedStation(STATION.replace(/spawn:.*/s, ""));
  expect((await lines("zoom 1", "map")).stdout.split("\n").slice(0, 5)).toEqual([
    "############      #◊",
    "#.....+...◊#      #.",
    "#.....#..t.#      #.",
    "#.....#....#      #.",
    "############",
  ]);
});

test("the map shows one storey, and that of whoever is followed", async () => {
  const { lines } = await pausedStation(`
grids:
  - { id: hall, tiles: "#.....#" }
  - { id: loft, origin: [0, 0, 3], tiles: "...#" }
portals:
  - { id: stairs, from: [5.5, 0.5], to: [0.5, 0.5, 3] }
spawn:
  - { proto: Walker, name: ann, at: [2.5, 0.5, 3] }
`);
  const { stdout } = await lines("zoom 1", "map", "storey up", "map", "storey 0.4", "follow ann", "map");
  expect(stdout.split("\n")).toEqual([
    "#....▲#",
    expect.stringContaining("storey 0"),
    "showing the storey at z = 3, of 0, 3",
    "▼.@#",
    expect.stringContaining("storey 3"),
    "showing the storey at z = 0, of 0, 3",
    "following ann",
    "▼.@#",
    expect.stringContaining("storey 3"),
    "",
  ]);
  expect(await lines("storey attic")).toMatchObject({ status: 1, stderr: "error: usage: storey [up|down|Z]\n" });
});

test("the map shows kinds of ground, and both ends of a one-way link", async () => {
  const { lines } = await pausedStation(`
grids:
  - { legend: { m: Mud, o: Water, x: Lava }, tiles: "#mox..~..#" }
links:
  - { id: leap, from: [5.5, 0.5], to: [7.5, 0.5], oneWay: true }
`);
  expect((await lines("zoom 1", "map")).stdout.split("\n")[0]).toBe("#,≈≡.◊ ○.#");
});

test("the map shows a mesh's floor near one height, with its stairs", async () => {
  const file = fileURLToPath(new URL("../../../../prototypes/demo/outpost.obj", import.meta.url));
  const { lines } = await pausedStation(JSON.stringify({ meshes: [{ id: "outpost", file }] }));
  const frame = async (storey) => (await lines(`storey ${storey}`, "zoom 2", "map")).stdout;
  const [below, above] = [await frame(0), await frame(3)];
  // The yard is 44 m wide, and the upper floor's rooms are under 10.
  expect([/\.{80}/.test(below), /\^{4}/.test(below), /v{4}/.test(below)]).toEqual([true, true, false]);
  expect([/\.{20}/.test(above), /\.{16}/.test(above), /v{4}/.test(above)]).toEqual([false, true, true]);
});

test.each([
  ["showhtn", /Operator|MoveTo|Wait/],
  ["pathfinding breadcrumbs", /(· ){4}/],
  ["pathfinding chunks", /┌─{8}/],
  ["pathfinding polys", /┼───┼/],
  ["pathfinding neighbors", new RegExp(`${BRAILLE}{4}`)],
  ["pathfinding portals", new RegExp(`${BRAILLE}{8}`)],
  ["pathfinding routes", new RegExp(`${BRAILLE}\\*|\\*${BRAILLE}`)],
  ["pathfinding costs", /\b9\b/],
  ["pathfinding steering", /»/],
])("turning on `%s` prints a frame with it drawn", async (line, drawn) => {
  const { lines } = await pausedStation();
  await lines("goto ann 10.5 3.5", "step 8");
  const { status, stdout } = await lines(line);
  const frame = stdout.slice(stdout.search(/^.*(#{6}|x x x|┌)/m)).replace(/^tick .*/m, "");
  expect([status, frame]).toEqual([0, expect.stringMatching(drawn)]);
  expect((await lines("map")).stdout.replace(/^tick .*/m, "")).not.toMatch(drawn);
});

test("control characters in a name never reach the terminal", async () => {
  const server = await pausedStation(STATION.replace("name: bob", 'name: "b\\e[2J\\x9bob"'));
  const { stdout, stderr } = await server.lines("list", "showhtn", "zoom 4", "map", "inspect \x1b]0;title\x07");
  expect(stdout).toContain("[2J");
  expect(stdout + stderr).not.toMatch(/[^\P{Cc}\n]/u);
  expect((await populace(["console", server.url, "--json", "-c", "list"])).stdout).not.toMatch(/[^\P{Cc}\n]/u);
});
