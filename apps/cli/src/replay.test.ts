import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { Client } from "@populace/client";
import { expect, onTestFinished, test } from "vitest";
import { folderOf, populace, startServer } from "./populace.fixture.js";

const WORLD = `
grids: [{ tiles: "......" }]
spawn: [{ proto: Walker, name: ann, at: [0.5, 0.5] }]
`;

/** Records 30 ticks with a command after tick 20, and spoils one check of tick 10, as other behaviour would. */
async function differing(check, header = (line) => line) {
  const cwd = folderOf({ "world.yml": WORLD });
  await populace(["run", "world.yml", "--seconds", "1", "--record", "a.rec"], { cwd });
  const [kind, ...lines] = readFileSync(join(cwd, "a.rec"), "utf8").trim().split("\n");
  const [first, ...entries] = lines.map((line) => JSON.parse(line));
  Object.assign(entries[9], check);
  entries.splice(20, 0, { tick: 20, command: "spawn Dummy 4.5 0.5 late" });
  writeFileSync(
    join(cwd, "a.rec"),
    [kind, ...[header(first), ...entries].map((line) => JSON.stringify(line))].join("\n"),
  );
  return cwd;
}

async function replayed(cwd) {
  const { status, stdout, stderr } = await populace(["replay", "a.rec", "--json", "--workers", "0"], { cwd });
  const { tick, differsAt, entities } = JSON.parse(stdout);
  return { status, stderr, tick, differsAt, names: entities.map(({ name }) => name) };
}

test("a recording of this version stops at the first hash that differs", async () => {
  expect(await replayed(await differing({ hash: "0" }))).toEqual({
    status: 1,
    stderr: expect.stringMatching(/^error: tick 10 is the first that differs: its hash is \w+, not 0\n$/),
    tick: 10,
    differsAt: 10,
    names: ["ann"],
  });
});

test("one of another version says where the runs part, and plays on, also in a server", async () => {
  const cwd = await differing({ pulse: 0 }, ({ populace: _, ...header }) => header);
  const said = expect.stringMatching(/tick 10 is the first that differs.*Another version of Populace, 0\.1\.0,/);
  expect(await replayed(cwd)).toEqual({ status: 1, stderr: said, tick: 30, differsAt: 10, names: ["ann", "late"] });

  const { url } = await startServer(["world.yml", "--saves", "."], { cwd });
  const client = await Client.connect(url);
  onTestFinished(() => client.close());
  await client.command("replay a");
  expect((await client.command("seek 30")).data).toMatchObject({ tick: 30, difference: said });
  expect((await client.command("inspect late")).ok).toBe(true);
});
