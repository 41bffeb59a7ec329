import { mkdirSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { act, compound, entity } from "../../../packages/simulation/src/authoring.fixture.js";
import { eventually, folderOf, startServer } from "./populace.fixture.js";

const WORLD =
  "{ prototypes: [my npcs], grids: [{ tiles: ... }], spawn: [{ proto: Talker, name: tom, at: [0.5, 0.5] }] }";
const talker = (line) =>
  compound("Talk", [act("Speak", `speech: ${line}`)]) + entity("Talker", "Walker", "HTN, rootTask: Talk");

test("serve --watch takes in saves, renames and new folders, and outlives a broken file", async () => {
  const cwd = folderOf({ "world.yml": WORLD, "my npcs/talk.yml": talker("one") });
  const file = join(cwd, "my npcs/talk.yml");
  const { lines, output, child, exited } = await startServer(["world.yml", "--watch", "--workers", "0"], { cwd });
  const reloads = (count) =>
    eventually(() => expect(output.stderr.match(/^reloaded/gm)?.length).toBeGreaterThanOrEqual(count));

  writeFileSync(file, "- type: [");
  await eventually(() => expect(output.stderr).toMatch(/talk.yml:1:\d+ error: .*old content runs on/s));
  expect((await lines("npcdomain Talk")).stdout).toContain("speech: one");

  writeFileSync(`${file}.tmp`, talker("two"));
  renameSync(`${file}.tmp`, file);
  await reloads(1);
  mkdirSync(join(cwd, "my npcs/more"));
  writeFileSync(join(cwd, "my npcs/more/new.yml"), compound("Fresh", [act("No")]));
  await reloads(2);
  expect((await lines("npcdomain Talk", "npcdomain Fresh")).stdout).toMatch(/speech: two.*Fresh/s);

  rmSync(join(cwd, "my npcs"), { recursive: true });
  await eventually(() => expect(output.stderr).toMatch(/old content runs on.*old content runs on/s));
  mkdirSync(join(cwd, "my npcs"));
  for (const line of ["three", "four"]) {
    writeFileSync(file, talker(line));
    await eventually(async () => expect((await lines("npcdomain Talk")).stdout).toContain(line));
  }

  writeFileSync(join(cwd, "world.yml"), WORLD.replace("name: tom", "name: tim"));
  await eventually(() => expect(output.stderr).toContain("read only at the start: its spawns"));
  child.kill("SIGTERM");
  expect((await exited).status).toBe(0);
});
