import { expect, test } from "vitest";
import { folderOf, populace, STATION } from "./populace.fixture.js";

test("a run goes on to its end after a script line fails, and then exits with 1", async () => {
  const cwd = folderOf({ "world.yml": `${STATION}script:\n  - { time: 0.5, run: damage nobody 5 }\n` });
  const { status, stdout, stderr } = await populace(["run", "world.yml", "--seconds", "1", "--workers", "0"], { cwd });
  expect([status, stdout, stderr]).toEqual([1, expect.stringContaining("tick 30"), expect.stringContaining("nobody")]);
});

test.each([
  [["world.yml"], { event: "problem", file: "world.yml", line: 1 }],
  [["world.yml", "--record", "world.yml"], { event: "failed" }],
])("`serve %s` says in JSON why it cannot start", async (args, entry) => {
  const cwd = folderOf({ "world.yml": "grids: 3\n" });
  const { status, stderr } = await populace(["serve", ...args, "--port", "0", "--log", "json"], { cwd });
  expect([status, JSON.parse(stderr)]).toMatchObject([1, { level: "error", ...entry }]);
});
