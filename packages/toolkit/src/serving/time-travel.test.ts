import { mkdirSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { openRecording, RecordingFolder, record } from "@populace/toolkit";
import { describe, expect, test } from "vitest";
import { eventually, STATION, served, simulate } from "../../../server/src/served.fixture.js";

async function admin(options) {
  const running = await served(STATION, options);
  const client = await running.connect();
  async function run(...lines) {
    let reply = null;
    for (const line of lines) {
      reply = await client.command(line);
      expect(reply.ok, `${line}: ${reply.text}`).toBe(true);
    }
    return reply.data;
  }
  return { ...running, client, run };
}

describe("seek", () => {
  test("goes both ways, and finds the same world and decisions on its return", async () => {
    const { simulation, run, connect } = await admin();
    await connect({ role: "player" });
    await run("step 70", "spawn Wanderer 3.5 1.5 dan", "step 30");
    const midway = simulation.hash();
    await run("step 100", "damage dummy 5");
    const [present, decisions] = [simulation.hash(), await run("decisions bob")];
    expect(decisions.events.map(({ type }) => type)).toEqual(expect.arrayContaining(["plan", "task"]));
    expect(await run("seek 150", "seek 20")).toMatchObject({ tick: 20, first: 0, last: 200 });
    expect(await run("decisions bob")).toEqual(decisions);
    await run("seek 100");
    expect(simulation.hash()).toBe(midway);
    await run("seek 9999");
    expect([simulation.hash(), await run("decisions bob")]).toEqual([present, decisions]);
  });

  test.each([
    ["step", 11],
    ["damage dummy 1", 10],
    ["rewind 0.1", 7],
  ])("loses the future at `%s`", async (line, last) => {
    const { run } = await admin();
    expect(await run("step 400", "seek 10", line, "timeline")).toMatchObject({ last });
    expect((await run("decisions bob 12")).events).toEqual([]);
  });

  test("leaves a recording of the run sound", async () => {
    const { simulation, run } = await admin();
    const file = join(simulation.folder, "run.rec");
    const end = await record(simulation, file, () => {});
    await run("step 50", "goto ann 4 1", "step 50", "seek 10", "seek 80", "speed 2", "step 5");
    end();
    const { replay, simulation: again } = await openRecording(file, { workers: 0 });
    while (!replay.isOver) replay.step();
    expect([replay.difference, again.hash(), replay.obeyed.length]).toEqual([undefined, simulation.hash(), 1]);
    again.close();
  });
});

describe("replay", () => {
  async function recorded() {
    const simulation = await simulate(`tickRate: 20\n${STATION}`);
    const folder = join(simulation.folder, "saves");
    mkdirSync(folder);
    const end = await record(simulation, join(folder, "walk.rec"), () => {});
    const hashes = [simulation.hash()];
    for (let tick = 0; tick < 90; tick++) {
      if (tick === 10) simulation.execute("join Player pat");
      if (tick === 30) simulation.execute("goto ann 4 1");
      simulation.step();
      hashes.push(simulation.hash());
    }
    end();
    return { folder, hashes, recordings: new RecordingFolder(folder) };
  }

  test.each([64, 0])("plays and scrubs a recording with %d MB, then gives the world back", async (rewindMemory) => {
    const { hashes, recordings } = await recorded();
    const { simulation, client, run } = await admin({ recordings, rewindMemory });
    await run("step 7", "damage dummy 3");
    const own = simulation.hash();
    expect(await run("replay walk")).toMatchObject({ tick: 0, last: 90, recording: "walk" });
    for (const tick of [60, 30, 31, 5]) {
      await run(`seek ${tick}`);
      expect(simulation.hash(), `tick ${tick}`).toBe(hashes[tick]);
    }
    await run("speed 16", "resume");
    await eventually(() => expect(client.mirror).toMatchObject({ tick: 90, paused: true, tickRate: 20 }));
    expect([simulation.hash(), (await run("timeline")).difference]).toEqual([hashes[90], null]);
    expect(await run("damage dummy 1", "timeline")).toMatchObject({ recording: null, canEject: true });
    await run("eject");
    expect([simulation.hash(), client.mirror.tickRate]).toEqual([own, 30]);
  });

  test("opens only sound recordings that lie in its folder", async () => {
    const { folder } = await recorded();
    const inner = join(folder, "inner");
    mkdirSync(inner);
    symlinkSync(join(folder, "walk.rec"), join(inner, "link.rec"));
    writeFileSync(join(inner, "junk.rec"), "junk");
    const { simulation, client, run } = await admin({ recordings: new RecordingFolder(inner) });
    const hash = simulation.hash();
    expect((await run("replay")).names).toEqual(["junk.rec"]);
    for (const name of ["../walk.rec", join(folder, "walk.rec"), "link.rec", "junk.rec"])
      expect(await client.command(`replay ${name}`)).toMatchObject({
        ok: false,
        text: expect.stringMatching(/record/),
      });
    expect(simulation.hash()).toBe(hash);
  });
});

test("speed paces the clock, within its limits", async () => {
  const { client, run } = await admin();
  expect((await client.command("speed 0")).text).toContain("from 0.05 to 16");
  const began = performance.now();
  await run("speed 16", "resume");
  await eventually(() => expect(client.mirror.tick).toBeGreaterThan(300));
  expect(performance.now() - began).toBeLessThan(8000);
});

test("costs gives each system's recent cost, against the budget", async () => {
  const { run } = await admin();
  const { ticks, worst, systems, budgetMs } = await run("step 25", "costs");
  expect([ticks, budgetMs]).toEqual([[10, 20, 25], 1000 / 30]);
  const mean = systems.reduce((sum, { ms }) => sum + ms[0], 0);
  expect(mean).toBeGreaterThan(0);
  expect(worst[0]).toBeGreaterThan(mean);
});
