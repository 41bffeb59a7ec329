import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { Client } from "@populace/client";
import { expect, onTestFinished, test } from "vitest";
import { manualPage } from "../../../scripts/manual.fixture.js";
import { BIN, eventually, folderOf, populace, start, startServer } from "./populace.fixture.js";

const page = manualPage("saves");
const blocks = (language) =>
  Array.from(page.matchAll(new RegExp(`^\`\`\`${language}\n(.*?)^\`\`\``, "gms")), (match) => match[1]);
const [WORLD, EDIT] = blocks("yaml");
const project = () => folderOf({ "siege.yml": WORLD, "gentle.yml": EDIT });
const hashIn = ({ stdout }) => /hash[": ]+(\w{16})/.exec(stdout)?.[1];

async function connected(url, options) {
  const client = await Client.connect(url, options);
  onTestFinished(() => client.close());
  return client;
}

test("the saves page's commands do what it says, each in a process of its own", async () => {
  const cwd = project();
  const results = [];
  for (const line of blocks("sh").join("").trim().split("\n"))
    results.push(await populace(line.split(" #")[0].trim().split(" ").slice(1), { cwd }));
  const [whole, , rest, recorded, replayed, edited, , tested] = results;
  expect(results.map(({ status }) => status)).toEqual([0, 0, 0, 0, 0, 1, 0, 0]);
  expect([rest, recorded, replayed].map(hashIn)).toEqual(Array(3).fill(hashIn(whole) ?? "a hash"));
  expect(edited.stderr).toMatch(/^error: tick \d+ is the first that differs/);
  expect(edited.stdout).toContain("tick 600,");
  expect(tested.stdout).toContain("1 passed");
  expect((await populace(["test", "siege-test.yml", "--prototypes", "gentle.yml"], { cwd })).status).toBe(1);
});

test("a live run with several clients and a rewind replays, even after a crash, and can be served from a tick", async () => {
  const cwd = project();
  const { url, child, exited } = await startServer(["siege.yml", "--record", "live.rec", "--workers", "1"], { cwd });
  const [ann, bob] = [await connected(url), await connected(url)];
  await Promise.all([
    ann.command("spawn Walker 1.5 1.5 ann"),
    bob.command("spawn Crew 10.5 1.5 bob"),
    ann.command("goto ann 3.5 2.5"),
  ]);
  await bob.command("step 60");
  await ann.command("damage ann 40");
  await bob.command("step 30");
  const { data: back } = await ann.command("rewind 1.5");
  await eventually(() => expect([bob.mirror.tick, bob.mirror.find("ann").health]).toEqual([back.tick, 100]));
  await bob.command("step 40");
  const [{ data: saved }, { data: listed }] = [await ann.command("save now"), await bob.command("list")];
  expect(readdirSync(join(cwd, "saves"))).toEqual(["now.save"]);
  child.kill("SIGKILL");
  await exited;

  writeFileSync(join(cwd, "live.rec"), '{"tick":99', { flag: "a" });
  const replayed = await populace(["replay", "live.rec", "--json", "--workers", "0"], { cwd });
  expect(replayed).toMatchObject({ status: 0, stderr: expect.stringContaining(`recorded up to tick ${saved.tick}`) });
  expect(JSON.parse(replayed.stdout).entities).toEqual(listed.entities);
  expect(hashIn(await populace(["run", saved.path, "--seconds", "0", "--json"], { cwd }))).toBe(hashIn(replayed));

  const again = start(["replay", "live.rec", "--to", `${back.tick}`, "--serve", "--port", "0"], { cwd });
  await eventually(() => expect(again.output.stdout).toContain("ws://"));
  const { mirror } = await connected(/ws:\/\/\S+/.exec(again.output.stdout)[0]);
  expect([mirror.tick, mirror.paused]).toEqual([back.tick, true]);
});

test("a run with a player, and with one whom its world's script names, makes a test that passes", async () => {
  const cwd = folderOf({
    "siege.yml": WORLD.replace("time: 12, run: spawn Turret 10.5 2.5", "time: 1, run: spawn Dummy 10.5 2.5 late"),
  });
  const { url, child, exited } = await startServer(["siege.yml", "--record", "a.rec", "--paused", "--possess"], {
    cwd,
  });
  const [admin, player] = [await connected(url), await connected(url, { role: "player", name: "pat" })];
  await admin.command("spawn Walker 1.5 1.5 ann");
  await player.command("possess cook");
  await player.command("drive -1 0");
  await admin.command("step 60");
  child.kill("SIGTERM");
  await exited;
  await populace(["replay", "a.rec", "--test", "a.yml"], { cwd });
  expect(readFileSync(join(cwd, "a.yml"), "utf8")).toMatch(/join Player pat.*entity: "cook".*entity: "ann"/s);
  expect(readFileSync(join(cwd, "a.yml"), "utf8")).toContain('entity: "pat"');
  expect(await populace(["test", "a.yml"], { cwd })).toMatchObject({ status: 0, stderr: "" });
});

test("a server autosaves as it runs, and once more on SIGTERM", async () => {
  const cwd = project();
  const { child, exited } = await startServer(["siege.yml", "--autosave", "0.1", "--saves", "my saves"], { cwd });
  await eventually(() => expect(readdirSync(join(cwd, "my saves"))).toContain("autosave.save"));
  child.kill("SIGTERM");
  const { status, stderr } = await exited;
  const { stdout } = await populace(["run", "my saves/autosave.save", "--seconds", "0", "--json"], { cwd });
  expect([status, stderr]).toEqual([0, expect.stringMatching(new RegExp(`tick ${JSON.parse(stdout).tick}\\b`))]);
});

test.skipIf(process.platform === "win32")("a disk that fills in mid-write leaves the last good save", async () => {
  const cwd = project();
  await populace(["run", "siege.yml", "--seconds", "1", "--save", "a.save"], { cwd });
  const good = readFileSync(join(cwd, "a.save"));
  const args = [
    "-c",
    'ulimit -f 2; exec "$0" "$@"',
    process.execPath,
    BIN,
    "run",
    "a.save",
    "--seconds",
    "1",
    "--save",
    "a.save",
  ];
  const { status, stderr } = spawnSync("sh", args, { cwd, encoding: "utf8" });
  expect([status, stderr]).toEqual([1, "error: cannot write a.save: file too large\n"]);
  expect([readFileSync(join(cwd, "a.save")), readdirSync(cwd).sort()]).toEqual([
    good,
    ["a.save", "gentle.yml", "siege.yml"],
  ]);
});

test.each([
  [
    "run siege.yml --seconds 1 --save ./siege.yml",
    "--save would overwrite ./siege.yml, which is a file that is being read",
  ],
  [
    "serve siege.yml --port 0 --record siege.yml",
    "--record would overwrite siege.yml, which is a file that is being read",
  ],
  ["run siege.yml --seconds 1 --record a --save a", "--save would overwrite a, which is the file of --record"],
  ["run siege.yml --seconds 1e9 --save no/a.save", "cannot write no/a.save: no such file or directory"],
])("`%s` is refused before it runs", async (line, cause) => {
  const cwd = project();
  expect(await populace(line.split(" "), { cwd })).toEqual({ status: 1, stdout: "", stderr: `error: ${cause}\n` });
  expect(readFileSync(join(cwd, "siege.yml"), "utf8")).toBe(WORLD);
});

test("a server that could never autosave does not start", async () => {
  const args = ["serve", "siege.yml", "--port", "0", "--autosave", "0", "--saves", "gentle.yml"];
  const stderr = "error: cannot make the folder gentle.yml: file already exists\n";
  expect(await populace(args, { cwd: project() })).toEqual({ status: 1, stdout: "", stderr });
});

test("`replay --serve` exits with 1 if its last save fails", async () => {
  const cwd = folderOf({ "siege.yml": WORLD, "saves/autosave.save/in-the-way": "" });
  await populace(["run", "siege.yml", "--seconds", "0", "--record", "a.rec"], { cwd });
  const { child, output, exited } = start(["replay", "a.rec", "--serve", "--port", "0", "--autosave", "0"], { cwd });
  await eventually(() => expect(output.stdout).toContain("ws://"));
  child.kill("SIGTERM");
  expect(await exited).toMatchObject({ status: 1, stderr: expect.stringContaining("autosave failed") });
});

test("a save is not for `check`, and serving options are not for a plain replay", async () => {
  const sample = (name) =>
    fileURLToPath(new URL(`../../../packages/toolkit/samples/0.1.0/world.${name}`, import.meta.url));
  expect((await populace(["check", sample("save")])).stderr).toContain("this is a save or a recording");
  expect(await populace(["replay", sample("rec"), "--port", "0"])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("--port needs --serve"),
  });
});
