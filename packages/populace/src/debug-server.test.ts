import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Client } from "@populace/client";
import { expect, onTestFinished, test, vi } from "vitest";
import { createSimulation, openSimulation, record, serve, UsageError } from "./index.js";

const world = { grids: [{ tiles: "......" }] };

function scratch() {
  const folder = mkdtempSync(join(tmpdir(), "populace-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  return folder;
}

async function served(simulation, options) {
  const server = await serve(simulation, { port: 0, log() {}, ...options });
  onTestFinished(() => server.close());
  const connect = async (hello) => {
    const client = await Client.connect(server.url, { reconnect: false, ...hello });
    onTestFinished(() => client.close());
    return client;
  };
  return { ...server, connect };
}

test("roles, origins and the rules for players are the command's", async () => {
  const simulation = createSimulation({ world });
  simulation.spawn("Walker", { x: 0.5, y: 0.5 }, { name: "ann" });
  const tokens = { token: "a", playerToken: "p", viewerToken: "v" };
  const rules = { maxPlayers: 1, playerProto: "Crew", possess: true, playerSees: "all" };
  const { url, connect } = await served(simulation, { ...tokens, ...rules, allowOrigin: ["https://game.example"] });
  const [viewer, player] = [await connect({ token: "v" }), await connect({ token: "p", name: "pat" })];
  expect([viewer.role, player.role, simulation.entity("pat").proto]).toEqual(["viewer", "player", "Crew"]);
  expect((await player.command("possess ann")).ok).toBe(true);
  await expect(connect({ token: "p" })).rejects.toThrow("limit on players is 1");
  const statusFor = async (origin) => (await fetch(url.replace("ws", "http"), { headers: { origin } })).status;
  expect([await statusFor("https://game.example"), await statusFor("https://other.example")]).toEqual([200, 403]);
});

test("closing takes the players' bodies out, and serving again gives a seat its goods back", async () => {
  const simulation = createSimulation({ world });
  const first = await served(simulation);
  const { seat } = await first.connect({ role: "player", name: "pat" });
  await first.connect({ role: "player", name: "sam" });
  simulation.command("give pat Jewel");
  await first.close();
  expect(simulation.entities()).toEqual([]);
  await (await served(simulation)).connect({ seat });
  expect(simulation.command("inspect pat").data.inventory).toEqual([expect.stringContaining("Jewel")]);
});

test("a game carries on from its autosave, unless that would undo what it has done already", async () => {
  const options = { saves: scratch(), autosave: 0 };
  const first = createSimulation({ world });
  for (const id of [7, 8]) {
    const server = await served(first, options);
    first.spawn("Walker", { x: id - 5.5, y: 0.5 }, { id });
    first.step();
    await server.close();
  }

  const busy = createSimulation({ world });
  busy.spawn("Walker", { x: 0.5, y: 0.5 }, { id: 9 });
  await expect(served(busy, options)).rejects.toThrow(UsageError);
  const second = createSimulation({ world });
  const server = await served(second, options);
  expect([second.step(), second.tick, second.entities().map(({ id }) => id)]).toEqual([1, 3, [7, 8]]);
  await server.close();
});

test("prototypes that are files can be watched, and neither they nor a recording is recorded over", async () => {
  const folder = scratch();
  const [file, cast, recording] = ["world.yml", "cast.yml", "run.rec"].map((name) => join(folder, name));
  writeFileSync(file, JSON.stringify({ ...world, prototypes: ["cast.yml"] }));
  writeFileSync(cast, "[]");
  const simulation = await openSimulation(file);
  await expect(record(simulation, cast)).rejects.toThrow(UsageError);
  await expect(served(simulation, { record: cast })).rejects.toThrow("would overwrite");
  expect(readFileSync(cast, "utf8")).toBe("[]");
  for (const _ of [1, 2]) (await record(simulation, recording))();
  expect(readdirSync(folder).filter((name) => name.endsWith(".rec"))).toHaveLength(2);

  await served(simulation, { watch: true });
  writeFileSync(cast, "- { type: entity, id: Cook, parent: Walker }");
  await vi.waitFor(() => simulation.spawn("Cook", { x: 0.5, y: 0.5 }), { timeout: 30_000 });
  await expect(served(createSimulation({ world }), { watch: true })).rejects.toThrow("openSimulation");
});
