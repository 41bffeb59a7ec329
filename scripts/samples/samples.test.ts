import { cpSync, mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { gunzipSync } from "node:zlib";
import { unpackSave } from "@populace/simulation";
import { openCluster, openRecording, openWorld, POPULACE_VERSION, record, testWorlds } from "@populace/toolkit";
import { describe, expect, onTestFinished, test } from "vitest";
import { SAVE, settingOf } from "./conversations.ts";
import { prepareFolder, RECORDING } from "./folder.ts";
import { shortfall } from "./likeness.ts";
import { converse, readTranscript } from "./transcript.ts";

const SAMPLES = fileURLToPath(new URL("../../packages/toolkit/samples/", import.meta.url));

/** A later release may have more advice to give. */
const isMisread = ({ severity, message }) => severity === "error" || /unknown/.test(message);

function scratch() {
  const folder = mkdtempSync(join(tmpdir(), "populace-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  return folder;
}

function expectBrainsToRun(simulation, run) {
  const events = [];
  simulation.world.events.listen((event) => events.push(event));
  run();
  const had = (field) => events.some((event) => event[field]);
  expect([had("traversal"), had("scheduleType"), had("profit")]).toEqual([true, true, true]);
  expect(events.filter(({ type }) => type === "error")).toEqual([]);
}

describe.each(readdirSync(SAMPLES))("what was made with %s", (version) => {
  const folder = join(SAMPLES, version);
  const file = (name) => join(folder, name);

  test("a save opens whole, and its three brains run on", async () => {
    const { simulation } = await openWorld(file(SAVE), { workers: 0 });
    const { state } = unpackSave(SAVE, readFileSync(file(SAVE)), gunzipSync);
    expect(shortfall(state, simulation.snapshot().state)).toBeUndefined();
    expectBrainsToRun(simulation, () => {
      for (let tick = 0; tick < 150; tick++) simulation.step();
    });
  });

  test("a recording opens whole, and plays all that was done in it", async () => {
    const { recording, simulation, replay } = await openRecording(file(RECORDING), { workers: 0 });
    const { start, entries, otherVersion } = recording;
    expect(shortfall(start.state, simulation.snapshot().state)).toBeUndefined();
    const played = [];
    simulation.observers.add({
      commanded: () => played.push("command"),
      updated: () => played.push("update"),
      reloaded: () => played.push("reload"),
    });
    expectBrainsToRun(simulation, () => {
      while (!replay.isOver) replay.step();
    });
    expect(played).toEqual(["command", "update", "reload"]);
    expect(replay.obeyed).toEqual(entries.filter((entry) => "command" in entry));
    expect(simulation.world.tick - start.state.tick).toBeGreaterThan(100);
    // A later version may correct what NPCs do. The version that made a recording must repeat it to the last hash.
    if (version === POPULACE_VERSION)
      expect([otherVersion, replay.difference, simulation.hash()]).toEqual([undefined, undefined, entries.at(-1).hash]);
    else expect(otherVersion).toBe(version);
  });

  test("a run that goes on from its save is recorded, and replays to every hash", async () => {
    const path = join(scratch(), RECORDING);
    const { simulation } = await openWorld(file(SAVE), { workers: 0 });
    const end = await record(simulation, path, expect.unreachable);
    for (let tick = 0; tick < 60; tick++) simulation.step();
    end();
    const { replay, simulation: again, warnings } = await openRecording(path, { workers: 0 });
    while (!replay.isOver) replay.step();
    expect(warnings.filter(({ at }) => at.file === path)).toEqual([]);
    expect([replay.difference, again.hash()]).toEqual([undefined, simulation.hash()]);
  });

  test("a world with its prototypes and its Tiled map passes its test", async () => {
    const [{ diagnostics, runs }] = (await testWorlds([file("world.yml")])).worlds;
    expect([diagnostics.filter(isMisread), runs.map(({ failures }) => failures)]).toEqual([[], [[]]]);
  });

  test("a cluster's file is read whole", () => {
    const { plan, warnings } = openCluster(file("cluster.yml"), {});
    expect(warnings.filter(isMisread)).toEqual([]);
    expect(plan).toMatchObject({
      checkpointSeconds: 2,
      rebalance: false,
      worlds: [{ name: "keep" }, { name: "cellar", seed: 3 }, { name: "arena", sidecar: true }],
    });
  });

  test("a migrant comes in with all that it had", async () => {
    const { simulation } = await openWorld(file("cellar.yml"), { workers: 0, prototypes: [file("cast.yml")] });
    const migrant = JSON.parse(readFileSync(file("migrant.json"), "utf8"));
    expect(simulation.execute(`immigrate 1.5 1.5 '${JSON.stringify(migrant)}'`)).toMatchObject({ ok: true });
    const again = JSON.parse(JSON.stringify(simulation.execute("emigrate pilgrim").data.migrant));
    expect(shortfall({ ...migrant, version: again.version }, again)).toBeUndefined();
  });

  test.each(readdirSync(folder).filter((name) => name.endsWith(".txt")))("%s gets the same answers", async (name) => {
    const then = readTranscript(readFileSync(file(name), "utf8"));
    const { simulation, encoding } = await settingOf(folder, name);
    const now = await converse(
      simulation,
      encoding,
      then.map(({ said }) => said),
      // The changelog's upgrade step.
      version === "0.1.0" ? { playerSees: "all" } : {},
    );
    const faults = then.map(({ said, heard }, index) => shortfall(heard, now[index].heard, said.line ?? said.type));
    expect(faults.filter(Boolean)).toEqual([]);
  });
});

test("recordings and samples are marked with the package's version", () => {
  expect(POPULACE_VERSION).toBe(
    JSON.parse(readFileSync(new URL("../../package.json", import.meta.url), "utf8")).version,
  );
});

test("samples are made in a new folder, and never over those of a release", () => {
  const samples = scratch();
  cpSync(join(SAMPLES, "0.1.0"), join(samples, "0.1.0"), { recursive: true });
  expect(() => prepareFolder(samples, "0.1.0")).toThrow(/0.1.0 has its samples already/);
  expect(readdirSync(prepareFolder(samples, "0.2.0"))).toContain("world.yml");
  expect(prepareFolder(samples, "0.2.0")).toBe(join(samples, "0.2.0"));
});

test("later data may gain fields, entries and new wording, and may lose or change nothing", () => {
  const then = { at: [1, 2], events: [{ type: "a" }, { type: "b" }], text: "old", data: { count: 1 } };
  const now = { ...then, events: [{ type: "a", by: 1 }, { type: "c" }, { type: "b" }], text: "new", more: true };
  expect(shortfall(then, { ...now, data: { count: 2 } })).toBeUndefined();
  const changes = [{ at: [1, 3] }, { at: [1, 2, 3] }, { events: then.events.toReversed() }, { text: 1 }, { data: {} }];
  for (const change of changes) expect(shortfall(then, { ...now, ...change })).toContain(Object.keys(change)[0]);
});
