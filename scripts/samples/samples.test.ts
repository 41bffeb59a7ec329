import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { gunzipSync } from "node:zlib";
import { Replay, unpackSave } from "@populace/simulation";
import { openCluster, openRecording, openWorld, testWorlds } from "@populace/toolkit";
import { describe, expect, test } from "vitest";
import { SAVE, settingOf } from "./conversations.ts";
import { shortfall } from "./likeness.ts";
import { converse, readTranscript } from "./transcript.ts";

const SAMPLES = fileURLToPath(new URL("../../packages/toolkit/samples/", import.meta.url));

/** A later release may have more advice to give. */
const isMisread = ({ severity, message }) => severity === "error" || /unknown/.test(message);

describe.each(readdirSync(SAMPLES))("what was made with %s", (version) => {
  const folder = join(SAMPLES, version);
  const file = (name) => join(folder, name);

  test("a save opens whole, and its three brains run on", async () => {
    const { simulation } = await openWorld(file(SAVE), { workers: 0 });
    const { state } = unpackSave(SAVE, readFileSync(file(SAVE)), gunzipSync);
    expect(shortfall(state, simulation.snapshot().state)).toBeUndefined();
    const events = [];
    simulation.world.events.listen((event) => events.push(event));
    for (let tick = 0; tick < 150; tick++) simulation.step();
    const had = (field) => events.some((event) => event[field]);
    expect([had("traversal"), had("scheduleType"), had("profit")]).toEqual([true, true, true]);
    expect(events.filter(({ type }) => type === "error")).toEqual([]);
  });

  test("a recording replays with the same positions, health and random draws", async () => {
    const { recording, simulation } = await openRecording(file("world.rec"), { workers: 0 });
    expect(shortfall(recording.start.state, simulation.snapshot().state)).toBeUndefined();
    // Any new saved field changes the whole hash.
    const replay = new Replay(simulation, recording, { ignoresHashes: true });
    while (!replay.isOver) replay.step();
    expect([replay.difference, simulation.world.tick - recording.start.state.tick > 100]).toEqual([undefined, true]);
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
    );
    const faults = then.map(({ said, heard }, index) => shortfall(heard, now[index].heard, said.line ?? said.type));
    expect(faults.filter(Boolean)).toEqual([]);
  });
});

test("later data may gain fields, entries and new wording, and may lose or change nothing", () => {
  const then = { at: [1, 2], events: [{ type: "a" }, { type: "b" }], text: "old", data: { count: 1 } };
  const now = { ...then, events: [{ type: "a", by: 1 }, { type: "c" }, { type: "b" }], text: "new", more: true };
  expect(shortfall(then, { ...now, data: { count: 2 } })).toBeUndefined();
  const changes = [{ at: [1, 3] }, { at: [1, 2, 3] }, { events: then.events.toReversed() }, { text: 1 }, { data: {} }];
  for (const change of changes) expect(shortfall(then, { ...now, ...change })).toContain(Object.keys(change)[0]);
});
