import {
  chmodSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  readlinkSync,
  rmSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Client } from "@populace/client";
import { serve } from "@populace/server";
import { lineOf } from "@populace/simulation";
import { openRecording, openWorld, record } from "@populace/toolkit";
import { describe, expect, onTestFinished, test } from "vitest";

const DOG = `# The café's dog.
- type: htnCompound
  id: Bark
  branches:
    - tasks: [!type:HTNPrimitiveTask { operator: !type:SpeakOperator { speech: Woof } }]
- { type: entity, id: Dog, parent: Walker, components: [{ type: HTN, rootTask: Bark }] }
`;
const CAT = DOG.replace("Woof", "Miaow");

async function project(bytes = DOG, { features, ...options } = {}) {
  const folder = mkdtempSync(join(tmpdir(), "populace-"));
  const at = (path) => `${folder}/${path}`;
  mkdirSync(at("npcs"));
  writeFileSync(at("npcs/dog.yml"), bytes);
  writeFileSync(at("outside.yml"), "[]");
  writeFileSync(
    at("world.yml"),
    "prototypes: [npcs]\ngrids: [{ tiles: ... }]\nspawn: [{ proto: Dog, at: [0.5, 0.5] }]",
  );
  const { simulation } = await openWorld(at("world.yml"), { workers: 0, features });
  const server = await serve(simulation, { port: 0, paused: true, edit: true, log() {}, ...options });
  const clients = [];
  onTestFinished(async () => {
    for (const client of clients) client.close();
    await server.close();
    simulation.close();
    rmSync(folder, { recursive: true });
  });
  async function as(role) {
    const client = await Client.connect(server.url, { role, reconnect: false });
    clients.push(client);
    return (...words) => client.command(lineOf(words.map(String)));
  }
  const run = await as("admin");
  const send = async (text) => (await run("edit", "splice", "none", 0, 0, text)).data.version;
  const listed = async () => (await run("source")).data.files[0];
  const file = at("npcs/dog.yml");
  const { version: base } = await listed();
  const save = async (text, path = file, from = base) => run("edit", "save", path, await send(text), from);
  return { simulation, at, file, base, as, run, send, listed, save };
}

test("files are listed with their prototypes, and read in parts", async () => {
  const text = `${DOG}# ${"🐕".repeat(20_000)}\n`;
  const { run, file, base, at } = await project(text);
  const { files, folders } = (await run("source")).data;
  expect(files[0]).toMatchObject({
    path: file,
    origin: "project",
    running: base,
    prototypes: [{ id: "Bark", line: 3 }, { id: "Dog" }],
  });
  expect([files.at(-1).origin, folders]).toEqual(["builtIn", [at("npcs")]]);
  let read = "";
  for (let next = 0; next !== null; ) {
    const { data } = await run("source", "read", base, next);
    [read, next] = [read + data.text, data.next];
  }
  expect(read).toBe(text);
});

test("the vocabulary has a game's own tags", async () => {
  const howl = { family: "operator", name: "HowlOperator", summary: "Howls.", fields: {} };
  const { run } = await project(DOG, { features: [{ name: "game", tags: [howl] }] });
  expect((await run("source", "vocabulary")).data.vocabulary.tags.at(-1)).toMatchObject({
    name: "HowlOperator",
    text: "Howls.",
  });
});

test("unsaved text is checked among the other files, and changes nothing", async () => {
  const { run, send, file, at, simulation } = await project();
  const hash = simulation.hash();
  const wrong = await send(DOG.replace("rootTask: Bark", "rootTask: Howl"));
  expect((await run("edit", "check", file, wrong)).data.diagnostics).toMatchObject([
    { file, line: 6, column: 80, length: 4, severity: "error" },
  ]);
  const howl = await send(
    "- { type: htnCompound, id: Howl, branches: [{ tasks: [!type:HTNCompoundTask { task: Roam }] }] }",
  );
  expect((await run("edit", "check", file, wrong, at("npcs/new.yml"), howl)).data.diagnostics).toEqual([]);
  expect((await run("edit", "apply", file, wrong)).text).toContain("the old content runs on");
  expect(simulation.hash()).toBe(hash);
});

test("applied text runs without being saved, and is rewound like any reload", async () => {
  const { run, send, file, base, listed, simulation } = await project();
  await run("step", 60);
  const version = await send(CAT);
  expect((await run("edit", "apply", file, version)).ok).toBe(true);
  await run("step", 30);
  const hash = simulation.hash();
  await run("step", 30);
  await run("rewind", 1);
  expect([simulation.hash(), await listed(), readFileSync(file, "utf8")]).toMatchObject([
    hash,
    { version: base, running: version },
    DOG,
  ]);
  await run("rewind", 2);
  expect((await listed()).running).toBe(base);
});

test("applied text is recorded and replays, that of a built-in file included", async () => {
  const { run, send, file, at, simulation } = await project();
  const end = await record(simulation, at("run.rec"), expect.unreachable);
  // Another built-in file has the same name, and must be left as it is.
  const { path, version } = (await run("source")).data.files.find((each) => /schedules.idling.yml$/.test(each.path));
  const added = "- { type: entity, id: Tried, parent: Wanderer }\n";
  const tried = (await run("edit", "splice", version, 0, 0, added)).data.version;
  await run("step", 10);
  expect((await run("edit", "apply", file, await send(CAT), path, tried)).ok).toBe(true);
  expect((await run("spawn", "Tried", 2.5, 0.5, "it")).ok).toBe(true);
  for (const words of [["step", 30], ["despawn", "it"], ["reload"], ["step", 10]]) await run(...words);
  end();
  const again = await openRecording(at("run.rec"), { workers: 0 });
  onTestFinished(() => again.simulation.close());
  while (again.simulation.world.tick < 50) again.replay.step();
  expect([again.replay.difference, again.simulation.hash()]).toEqual([undefined, simulation.hash()]);
  expect([again.simulation.content.hasEntity("Tried"), readFileSync(path, "utf8").includes("Tried")]).toEqual([
    false,
    false,
  ]);
});

test("a rewind undoes a built-in file that was tried", async () => {
  const { run, simulation } = await project();
  const builtIn = (await run("source")).data.files.filter(({ origin }) => origin === "builtIn");
  const { path, version } = builtIn.find((each) => each.path.endsWith("mobs.yml"));
  const tried = (await run("edit", "splice", version, 0, 0, "- { type: entity, id: Tried }\n")).data.version;
  for (const words of [
    ["step", 10],
    ["edit", "apply", path, tried],
    ["step", 10],
  ])
    await run(...words);
  for (const [tick, isTried] of [
    [5, false],
    [15, true],
  ]) {
    expect((await run("seek", tick)).ok).toBe(true);
    const { running } = (await run("source")).data.files.find((each) => each.path === path);
    expect([running, simulation.content.hasEntity("Tried")]).toEqual([isTried ? tried : version, isTried]);
  }
});

test("a splice that makes no sense is refused", async () => {
  const { run, base } = await project();
  for (const words of [
    [base, 5, 2, "x"],
    [base, 0, 9999, "x"],
    [base, 0.5, 1, "x"],
    [base, 0, 0, "\r"],
    [base, 0],
  ])
    expect((await run("edit", "splice", ...words)).ok, String(words)).toBe(false);
  expect((await run("edit", "splice", "0123", 0, 0, "x")).data).toEqual({ refused: "version" });
});

describe("saving", () => {
  const utf16 = (text) => Buffer.from(text, "utf16le");
  test.each(
    Object.entries({
      "UTF-8": (text) => Buffer.from(text),
      "a byte order mark and CRLF": (text) => Buffer.from(`\ufeff${text.replaceAll("\n", "\r\n")}`),
      "CR alone": (text) => Buffer.from(text.replaceAll("\n", "\r")),
      "mixed line ends": (text) => Buffer.from(text.replace(/(dog\.|branches:|\] \})\n/g, "$1\r\n")),
      "UTF-16": (text) => utf16(`\ufeff${text.replaceAll("\n", "\r\n")}`),
      "big-endian UTF-16": (text) => utf16(`\ufeff${text}`).swap16(),
    }),
  )("keeps %s", async (_, written) => {
    const { run, save, file, base } = await project(written(DOG));
    const edited = (text) =>
      text.replace("Woof", "Olé").replace("The", "A").replace("- type: htn", "# New.\n- type: htn");
    const { text } = (await run("source", "read", base)).data;
    expect((await save(edited(text))).ok).toBe(true);
    expect(readFileSync(file)).toEqual(written(edited(DOG)));
  });

  test("keeps the file's mode and a link to it, makes a new file, and leaves nothing else", async () => {
    const { save, file, at } = await project();
    chmodSync(file, 0o640);
    symlinkSync(file, at("npcs/link.yml"));
    expect([(await save(CAT, at("npcs/link.yml"))).ok, (await save("[]", at("npcs/new.yml"), "none")).ok]).toEqual([
      true,
      true,
    ]);
    expect([readFileSync(file, "utf8"), statSync(file).mode & 0o777, readlinkSync(at("npcs/link.yml"))]).toEqual([
      CAT,
      0o640,
      file,
    ]);
    expect(readdirSync(at("npcs"))).toEqual(["dog.yml", "link.yml", "new.yml"]);
  });

  test("never overwrites a change on disk, a removal, or a file that has appeared", async () => {
    const { save, file } = await project();
    writeFileSync(file, `${DOG}# More.\n`);
    for (const base of [undefined, "none"]) expect((await save(CAT, file, base)).data).toEqual({ refused: "conflict" });
    expect(readFileSync(file, "utf8")).toContain("More.");
    rmSync(file);
    expect((await save(CAT)).data).toEqual({ refused: "conflict" });
  });

  test("is only for YAML files inside the prototype folders", async () => {
    const { save, run, at } = await project();
    symlinkSync(at("outside.yml"), at("npcs/out.yml"));
    symlinkSync(at("absent.yml"), at("npcs/dangling.yml"));
    mkdirSync(at("npcs-old"));
    symlinkSync(at("npcs-old"), at("npcs/away"));
    const paths = [
      "outside.yml",
      "world.yml",
      "npcs/../new.yml",
      "npcs-old/new.yml",
      "npcs/out.yml",
      "npcs/dangling.yml",
      "npcs/away/new.yml",
      "npcs/a.js",
      "npcs/.a.yml",
      "npcs",
    ];
    for (const path of paths.map(at)) expect((await save(CAT, path, "none")).data, path).toEqual({ refused: "path" });
    const builtIn = (await run("source")).data.files.at(-1).path;
    expect((await save(CAT, builtIn, "none")).text).toContain("it is built in");
    expect([readFileSync(at("outside.yml"), "utf8"), readdirSync(at("npcs-old"))]).toEqual(["[]", []]);
  });

  test("needs --edit and an admin, though others may read", async () => {
    const { save, as, file, base } = await project(DOG, { edit: false });
    expect((await save(CAT)).text).toContain("--edit");
    const lines = [["source"], ["source", "read", base], ["edit", "save", file, "none", base], ["edit", "apply"]];
    for (const lesser of [await as("viewer"), await as("player")])
      for (const words of lines) expect((await lesser(...words)).data).toEqual({ refused: "role" });
    expect(readFileSync(file, "utf8")).toBe(DOG);
  });
});
