import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { folderOf, populace, STATION, start, startServer } from "./populace.fixture.js";

const ERRAND = `${STATION}script:\n  - { time: 0, run: goto ann 8.5 3.5 }\n`;
const NAP = `
- type: htnCompound
  id: Nap
  branches:
    - preconditions:
        - !type:KeyExistsPrecondition
          key: NapTime
      tasks:
        - !type:HTNPrimitiveTask
          operator: !type:WaitOperator
            key: NapTime
`;
const MAP = "type octile\nheight 3\nwidth 5\nmap\n...@.\n...@.\n...@.\n";
const query = (x, y, optimal) => `0\ta.map\t5\t3\t0\t0\t${x}\t${y}\t${optimal}\n`;

test.each([
  [[]],
  [["dance"]],
  [["run", "world.yml"]],
  [["run", "world.yml", "--seconds", "-1"]],
  [["run", "world.yml", "--seconds", "1", "--workers", "many"]],
  [["serve", "--port", "65536"]],
  [["plan", "Nap", "--set", "NapTime"]],
  [["check"]],
])("%j is wrong usage", async (args) => {
  expect(await populace(args)).toEqual({ status: 2, stdout: "", stderr: expect.stringMatching(/error:|Usage:/) });
});

test("--version prints the package's version", async () => {
  const { version } = JSON.parse(readFileSync(new URL("../../../package.json", import.meta.url), "utf8"));
  expect(await populace(["--version"])).toEqual({ status: 0, stdout: `${version}\n`, stderr: "" });
});

describe("run", () => {
  test("--json prints the outcome alone, and --trace the events", async () => {
    const cwd = folderOf({ "world.yml": ERRAND });
    const result = await populace(["run", "world.yml", "--seconds", "10", "--json", "--trace", "t.jsonl"], { cwd });
    expect(result).toMatchObject({ status: 0, stderr: "" });
    const { tick, hash, tickMs, entities } = JSON.parse(result.stdout);
    expect([tick, typeof hash]).toEqual([300, "string"]);
    expect(0 < tickMs.p50 && tickMs.p50 <= tickMs.p99 && tickMs.p99 <= tickMs.max).toBe(true);
    const ann = entities.find(({ name }) => name === "ann");
    expect(Object.keys(ann)).toEqual(["id", "name", "proto", "x", "y", "z", "health", "task"]);
    const events = readFileSync(join(cwd, "t.jsonl"), "utf8").trimEnd().split("\n").map(JSON.parse);
    expect(events).toContainEqual(expect.objectContaining({ type: "arrived", entity: ann.id, name: "ann" }));
  });

  test("the hash follows the seed, and not the number of workers", async () => {
    const cwd = folderOf({ "world.yml": ERRAND });
    const hash = async (...flags) =>
      JSON.parse((await populace(["run", "world.yml", "--seconds", "3", "--json", ...flags], { cwd })).stdout).hash;
    const alone = await hash("--workers", "0");
    expect(await hash("--workers", "2")).toBe(alone);
    expect(await hash("--workers", "0", "--seed", "5")).not.toBe(alone);
  });

  test("output larger than a pipe holds arrives whole", async () => {
    const tiles = `${".".repeat(90)}\n`.repeat(90);
    const world = { grids: [{ id: "hall", tiles }], spawn: [{ proto: "Dummy", count: 4000, in: [0, 0, 90, 90] }] };
    const cwd = folderOf({ "world.yml": JSON.stringify(world) });
    const { stdout } = await populace(["run", "world.yml", "--seconds", "0", "--json"], { cwd });
    expect(JSON.parse(stdout)).toMatchObject({ tick: 0, entities: { length: 4000 } });
  });

  test.each([
    [["bad.yml"], /^bad\.yml:\d+:\d+ error: .*Wlaker/],
    [["absent.yml"], /absent\.yml/],
    [["world.yml", "--trace", "no/such/folder"], /^error: cannot write the trace to no\/such\/folder: no such/],
  ])("%j is wrong input, and is told so without a stack", async (args, message) => {
    const cwd = folderOf({ "world.yml": STATION, "bad.yml": STATION.replace("Walker", "Wlaker") });
    const result = await populace(["run", ...args, "--seconds", "1", "--json"], { cwd });
    expect(result).toEqual({ status: 1, stdout: "", stderr: expect.stringMatching(message) });
    expect(result.stderr).not.toContain("    at ");
  });
});

test("check fails on an error and passes on a warning", async () => {
  const cwd = folderOf({
    "warns/nap.yml": `${NAP}  colour: blue\n- { type: checkSettings, id: Game, setByGame: [NapTime] }\n`,
    "fails/nap.yml": NAP + NAP,
  });
  expect(await populace(["check", "warns"], { cwd })).toEqual({
    status: 0,
    stdout: "1 file checked: 0 errors, 1 warning\n",
    stderr: expect.stringMatching(/^warns\/nap\.yml:12:\d+ warning: /),
  });
  const { status, stdout } = await populace(["check", "fails", "--json"], { cwd });
  expect(status).toBe(1);
  expect(JSON.parse(stdout).diagnostics[0]).toMatchObject({ file: "fails/nap.yml", severity: "error" });
});

test("plan prints the plan, or nulls with status 1", async () => {
  const cwd = folderOf({ "nap.yml": NAP });
  const plan = (...args) => populace(["plan", ...args, "--prototypes", "nap.yml", "--json"], { cwd });
  const planned = await plan("Nap", "--set", "NapTime=2");
  expect([planned.status, JSON.parse(planned.stdout)]).toEqual([
    0,
    { plan: [{ operator: "WaitOperator", fields: { key: "NapTime" } }], traversal: [0] },
  ]);
  expect(await plan("Nap")).toMatchObject({ status: 1, stdout: '{"plan":null,"traversal":null}\n' });
  expect(await plan("Nip")).toMatchObject({ status: 1, stderr: expect.stringContaining('"Nap"') });
});

describe("path", () => {
  test("answers each query on a line", async () => {
    const cwd = folderOf({ "a.map": MAP, "a.scen": `version 1\n${query(2, 0, 2)}${query(4, 0, 4)}` });
    const { status, stdout } = await populace(["path", "a.map", "--scen", "a.scen", "--json"], { cwd });
    expect([status, stdout]).toEqual([
      0,
      '{"found":true,"length":2,"points":[[0.5,0.5],[2.5,0.5]]}\n{"found":false,"length":null,"points":[]}\n',
    ]);
  });

  test("stops quietly when its reader does", async () => {
    const cwd = folderOf({ "a.map": MAP, "a.scen": `version 1\n${query(2, 0, 2).repeat(20_000)}` });
    const { child, exited } = start(["path", "a.map", "--scen", "a.scen", "--json"], { cwd });
    child.stdout.once("data", () => child.stdout.destroy());
    expect(await exited).toMatchObject({ status: 0, stderr: "" });
  });
});

describe("serve", () => {
  test.each(["SIGINT", "SIGTERM"])("runs the demo, says how to connect, and stops cleanly on %s", async (signal) => {
    const server = await startServer([]);
    expect(server.output.stdout).toContain(`console ${server.url}`);
    expect((await server.lines("list")).stdout).toContain("Xeno");
    server.child.kill(signal);
    expect(await server.exited).toMatchObject({
      status: 0,
      stderr: expect.stringMatching(/^Stopped at tick \d+\.\n$/),
    });
  });

  test("a port in use is one line", async () => {
    const { port } = new URL((await startServer(["--paused"])).url);
    expect(await populace(["serve", "--port", port])).toEqual({
      status: 1,
      stdout: "",
      stderr: expect.stringMatching(/^error: port \d+ is already in use.*\n$/),
    });
  });

  test("a token is asked for, and never printed", async () => {
    const server = await startServer(["--token", "swordfish"]);
    expect(await server.lines("list")).toMatchObject({ status: 1, stderr: expect.stringContaining("token") });
    const env = { POPULACE_TOKEN: "swordfish" };
    expect((await populace(["console", server.url, "-c", "list"], { env })).status).toBe(0);
    expect((await populace(["serve", "--help"], { env })).stdout).not.toContain("swordfish");
    server.child.kill();
    expect(JSON.stringify(await server.exited)).not.toContain("swordfish");
  });
});
