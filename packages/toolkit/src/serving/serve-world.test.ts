import { cpSync, mkdtempSync, readdirSync, readFileSync, renameSync, rmSync, utimesSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import { openWorld, serveWorld } from "../index.js";

const STRANGERS = `spawn: [${[..."xyz"].map((name) => `{ proto: Dummy, name: ${name}, at: [1.5, 1.5] }`)}]`;
const worldOf = (tiles) => `{ prototypes: [cast.yml], grids: [{ tiles: ${tiles} }] }`;
const castOf = (speed) => `- { type: entity, id: Cook, parent: Walker, components: [{ type: Body, speed: ${speed} }] }`;

function project() {
  const folder = mkdtempSync(join(tmpdir(), "populace-"));
  const servers = [];
  onTestFinished(async () => {
    for (const stop of servers) await stop();
    rmSync(folder, { recursive: true });
  });
  const at = (name) => join(folder, name);
  const write = (name, text) => writeFileSync(at(name), text);
  write("inn.yml", worldOf("...."));
  write("mill.yml", worldOf("....."));
  write("cast.yml", castOf(1));

  async function start(file = "inn.yml", { open, ...settings } = {}) {
    const { simulation } = await openWorld(at(file), { workers: 0, ...open });
    const entries = [];
    const all = { port: 0, paused: true, saves: at("s"), autosave: 0, ...settings };
    const server = await serveWorld(simulation, { ...all, log: (entry) => entries.push(entry) });
    const stop = server.close;
    servers.push(stop);
    return {
      simulation,
      stop,
      get: (page) => fetch(`${server.url.replace("ws", "http")}/${page}`),
      said: (event) => entries.filter((entry) => entry.event === event).map(({ message }) => message),
      names: () => simulation.summary().map(({ name }) => name),
      async run(line) {
        const reply = simulation.execute(line);
        return reply.later ?? reply;
      },
    };
  }

  /** Serves a world, adds a cook, and stops. Gives the names of those who were there at the start. */
  async function visit(name, file, settings) {
    const server = await start(file, settings);
    const found = server.names();
    await server.run(`spawn Cook 0.5 0.5 ${name}`);
    expect(await server.stop()).toBe(true);
    return found;
  }

  const files = () => readdirSync(at("s")).sort();
  const contents = () => files().map((name) => readFileSync(at(`s/${name}`), "latin1"));
  return { at, write, start, visit, files, contents };
}

describe("a server that is started again", () => {
  test("carries on as the run that never stopped, says so, and keeps the earlier recording", async () => {
    const { at, start, contents } = project();
    const settings = { record: at("s/run.rec"), open: { seed: 7, capacity: 50, tickRate: 20 } };
    const first = await start("inn.yml", settings);
    for (const line of ["spawn Wanderer 0.5 0.5 ann", "step 40"]) await first.run(line);
    await first.stop();
    const before = contents();
    const second = await start("inn.yml", settings);
    expect(second.said("resumed")).toEqual([`Carrying on from ${at("s/autosave.save")}, at tick 40.`]);
    expect(second.said("worldChanged")).toEqual([]);
    await second.run("step 100");
    for (let tick = 0; tick < 100; tick++) first.simulation.step();
    expect(second.simulation.hash()).toBe(first.simulation.hash());
    await second.stop();
    expect(contents()).toEqual(expect.arrayContaining(before));
  });

  test("falls back past damaged autosaves, of the five that are kept, and stops if none is left", async () => {
    const { at, write, start, files, contents } = project();
    const first = await start();
    for (const name of "abcdefg")
      for (const line of [`spawn Cook 0.5 0.5 ${name}`, "save autosave"]) await first.run(line);
    expect((await first.run("save autosave.2")).ok).toBe(false);
    await first.stop();
    expect(files()).toEqual([1, 2, 3, 4].map((age) => `autosave.${age}.save`).concat("autosave.save"));

    write("s/autosave.save", "");
    write("s/autosave.1.save", readFileSync(at("s/autosave.1.save")).subarray(0, 500));
    const second = await start();
    expect([second.names().join(""), second.said("autosaveDamaged").length]).toEqual(["abcdef", 2]);
    await second.stop();

    for (const name of files()) write(`s/${name}`, `damaged ${name}`);
    const damaged = contents();
    await expect(start()).rejects.toThrow(/cannot carry on.*--fresh/);
    expect(contents()).toEqual(damaged);
  });

  test("does not fall back from an autosave that a newer version wrote", async () => {
    const { write, start, visit } = project();
    await visit("a");
    await visit("b");
    write("s/autosave.save", "populace save 999\n");
    await expect(start()).rejects.toThrow("newer than this program");
  });

  test("with `fresh` starts from the file, and keeps the old autosave for good", async () => {
    const { start, visit, contents } = project();
    await visit("a");
    const [old] = contents();
    const server = await start("inn.yml", { fresh: true });
    expect(server.names()).toEqual([]);
    for (let count = 0; count < 6; count++) await server.run("save autosave");
    expect(contents()).toContain(old);
  });

  test("takes in edited prototypes, a new seed and more room, and tells of what it cannot take in", async () => {
    const { write, start, visit } = project();
    await visit("a", "inn.yml", { open: { capacity: 1 } });
    write("cast.yml", castOf(2));
    write("inn.yml", worldOf("..#."));
    const server = await start("inn.yml", { open: { capacity: 2, seed: 5 } });
    expect([(await server.run("inspect a")).data.speed, server.simulation.world.seed]).toEqual([2, 5]);
    expect((await server.run("spawn Cook 1.5 0.5 b")).ok).toBe(true);
    write("cast.yml", castOf(3));
    await server.run("reload");
    expect((await server.run("inspect a")).data.speed).toBe(3);
    await server.stop();

    const again = await start("inn.yml", { open: { capacity: 1 } });
    expect(again.said("worldChanged").join()).toMatch(/inn.yml or a map has changed.*capacity of 2/);
    await again.stop();
    await expect(start("inn.yml", { open: { tickRate: 60 } })).rejects.toThrow("30 ticks a second and not 60");
    write("cast.yml", "[]");
    await expect(start()).rejects.toThrow('"Cook" is gone');
  });

  test.each([
    [["seek 20", "seek 5", "seek 10"], 40],
    [["seek 5", "step 1"], 6],
    [["seek 5", "spawn Cook 0.5 0.5"], 5],
    [["seek 35", "rewind 1"], 5],
  ])("after %j is at tick %i, since looking at the past loses nothing", async (lines, tick) => {
    const { start } = project();
    const first = await start();
    for (const line of ["step 40", ...lines]) expect((await first.run(line)).ok).toBe(true);
    await first.stop();
    expect((await start()).simulation.world.tick).toBe(tick);
  });

  test("does not lose a prototype that only a player who has left still needs", async () => {
    const { write, start } = project();
    write("cast.yml", "- { type: entity, id: Gem, components: [{ type: Item }] }");
    const first = await start();
    for (const line of ["join Player pat", "give pat Gem", "leave pat"]) await first.run(line);
    write("cast.yml", "[]");
    const refusal = '"Gem" is gone, but a player who has left still has one';
    expect((await first.run("reload")).text).toContain(refusal);
    await first.stop();
    await expect(start()).rejects.toThrow(refusal);
  });

  test("finds its autosave after its file is renamed, or the autosave is served by name", async () => {
    const { at, visit } = project();
    await visit("a");
    expect(await visit("b", "s/autosave.save")).toEqual(["a"]);
    renameSync(at("inn.yml"), at("tavern.yml"));
    expect(await visit("c", "tavern.yml")).toEqual(["a", "b"]);
    expect(await visit("d", "s/autosave.2.save")).toEqual(["a"]);
    expect(await visit("e", "tavern.yml")).toEqual(["a", "d"]);
  });

  test("knows an autosave of version 0.1.0, which does not name its world, by what it holds", async () => {
    const { at, write, start } = project();
    cpSync(new URL("../../samples/0.1.0", import.meta.url), at("old"), { recursive: true });
    cpSync(at("old/world.save"), at("s/autosave.save"));
    write("old/twin.yml", readFileSync(at("old/world.yml"), "utf8").replace(/^spawn:.*/ms, STRANGERS));
    const resumes = [];
    for (const file of ["inn.yml", "old/twin.yml", "old/world.yml"])
      resumes.push((await start(file)).said("resumed").length);
    expect(resumes).toEqual([0, 0, 1]);
  });

  test("that cannot listen has moved nothing", async () => {
    const { at, start, visit, files } = project();
    await visit("a", "inn.yml", { record: at("s/run.rec") });
    const settings = { record: at("s/run.rec"), fresh: true, token: "same", viewerToken: "same" };
    await expect(start("inn.yml", settings)).rejects.toThrow("same token");
    expect(files()).toEqual(["autosave.save", "run.rec"]);
  });
});

describe("in one folder", () => {
  test("two worlds each carry on from their own autosaves, even if they start at once", async () => {
    const { start, visit } = project();
    const [inn, mill] = await Promise.all([start("inn.yml"), start("mill.yml")]);
    await inn.run("spawn Cook 0.5 0.5 a");
    await mill.run("spawn Cook 0.5 0.5 b");
    await Promise.all([inn.stop(), mill.stop()]);
    expect([await visit("c", "mill.yml"), await visit("d", "inn.yml")]).toEqual([["b"], ["a"]]);
  });

  test("a second server of a world is refused, but not for a lock that no one keeps up", async () => {
    const { at, start } = project();
    await start();
    await expect(start()).rejects.toThrow("another server");
    cpSync(at("s"), at("copy"), { recursive: true });
    utimesSync(at("copy/.autosave.lock"), 0, 0);
    await start("inn.yml", { saves: at("copy") });
  });

  test("a server that does not autosave leaves an earlier run's autosave alone", async () => {
    const { at, start, visit, contents } = project();
    await visit("a");
    const before = contents();
    const server = await start("inn.yml", { autosave: undefined });
    expect([server.names(), (await server.run("save autosave")).ok]).toEqual([[], false]);
    await expect(start("inn.yml", { record: at("s/autosave.save") })).rejects.toThrow("name of an autosave");
    expect(contents()).toEqual(before);
  });
});

test("autosaves that fail show in /healthz and /metrics, until one works", async () => {
  const { at, write, start } = project();
  const { run, get } = await start();
  const report = async () => [
    await (await get("healthz")).json(),
    (await (await get("metrics")).text()).match(/^populace_autosave_failures_total (\d+)/m)[1],
  ];
  renameSync(at("s"), at("gone"));
  write("s", "");
  await run("save autosave");
  expect(await report()).toEqual([{ status: "notSaving", paused: true, failing: ["autosave"] }, "1"]);
  rmSync(at("s"));
  await run("save autosave");
  expect(await report()).toEqual([{ status: "ok", paused: true }, "1"]);
});
