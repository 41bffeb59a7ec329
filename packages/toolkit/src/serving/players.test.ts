import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { Client } from "@populace/client";
import { serve } from "@populace/server";
import { openRecording, openWorld, record, saveWorld } from "@populace/toolkit";
import { expect, onTestFinished, test } from "vitest";
import { eventually, STATION, served } from "../../../server/src/served.fixture.js";
import { dice } from "../../../simulation/src/simulate.fixture.js";

/** A player on a bare websocket. `run` gives the reply. */
async function playerOf(running, hello) {
  const wire = await running.socket();
  wire.send({ type: "hello", role: "player", ...hello });
  const { seat: key } = await wire.received({ type: "snapshot" });
  let id = 0;
  const run = (line) => {
    wire.send({ type: "command", id: ++id, line });
    return wire.received({ type: "reply", id });
  };
  return { ...wire, key, run };
}

async function game(options) {
  const running = await served(STATION, { possess: true, playerSees: "all", ...options });
  const { simulation } = running;
  const admin = await running.connect();
  return {
    ...running,
    run: (line) => admin.command(line),
    player: (hello) => playerOf(running, hello),
    look: (name) => simulation.execute(`inspect ${name}`).data,
    bodies: () => simulation.summary().filter(({ proto }) => proto === "Player"),
  };
}

test("a player has a body that it moves, speaks and shoots with, and that goes when it leaves", async () => {
  const { player, run, look, bodies } = await game();
  const pat = await player({ name: "pat" });
  expect((await pat.run("help goto")).text).toMatch(/^goto X Y/);
  await pat.run("goto 2.5 2.5");
  await run("step 120");
  await pat.run("attack dummy");
  await pat.run(`say it's "a fine" day`);
  await run("step 120");
  expect(look("dummy").health).toBe(0);
  expect(pat.messages.flatMap(({ events = [] }) => events)).toContainEqual(
    expect.objectContaining({ type: "said", name: "pat", text: "it's a fine day" }),
  );
  await pat.run("drive 0 -1");
  await run("step 60");
  expect(look("pat").y).toBeLessThan(1.5);
  pat.socket.close(1000);
  await eventually(() => expect(bodies()).toEqual([]));
});

test("whatever words a player sends, the line that is run is its own command on its own body", async () => {
  const { simulation, connect, bodies } = await game();
  const name = `a" 'b' \\`;
  const pat = await connect({ role: "player", name });
  const [{ id, name: given }] = bodies();
  expect(given).toBe(name);
  const lines = [];
  simulation.observers.add({ commanded: (line) => lines.push(line) });
  const { pick, below } = dice(1);
  const pieces = ["ann", "#1", "1", "0", '"', "'", "\\", " ", " ", " ", "\n", '""', "1e308", "despawn", ";"];
  for (let n = 0; n < 150; n++) {
    const line = `${pick(["goto", "drive", "halt", "attack", "release"])} ${Array.from({ length: below(6) }, () => pick(pieces)).join("")}`;
    lines.length = 0;
    await pat.command(line);
    for (const run of lines) {
      const [sent, done] = [simulation.commandLine.parse(line, { role: "player" }), simulation.commandLine.parse(run)];
      expect([done.command, done.words]).toEqual([sent.command, [`#${id}`, ...sent.words]]);
    }
  }
  expect((await pat.command("goto ann 3 3 0")).text).toContain("usage: goto X Y [Z]");
  expect((await pat.command("goto ann 3 3")).text).toBe(`X must be a number, not "ann"`);
  expect((await pat.command("goto 1e308 1e308")).text).toContain("is on no grid");
});

test("a player's commands go to the NPC that it has taken, which is let go when it leaves", async () => {
  const { player, run, look } = await game();
  const [pat, sam] = [await player({ name: "pat" }), await player({ name: "sam" })];
  const own = look("pat");
  await pat.run("possess bob");
  expect((await sam.run("possess bob")).text).toBe("bob is already taken over");
  await pat.run("drive -1 0");
  await run("step 40");
  expect([look("bob").x < 1.5, look("bob").task, look("pat").x]).toEqual([true, null, expect.closeTo(own.x, 0)]);
  expect((await pat.run("possess cat")).ok).toBe(true);
  expect((await sam.run("possess bob")).ok).toBe(true);
  pat.socket.close(1000);
  await eventually(() => expect(look("cat").control).toBeUndefined());
});

test("the server's options choose the body, and by default no NPC can be taken over", async () => {
  const { player, look, run } = await game({ playerProto: "Xeno", possess: undefined });
  const pat = await player({ name: "pat" });
  await run("step 30");
  expect(look("pat")).toMatchObject({ proto: "Xeno", task: null });
  expect((await pat.run("possess bob")).text).toContain("does not let players");
  await expect(served(STATION, { playerProto: "Playr" })).rejects.toThrow('did you mean "Player"');
});

test.each([
  ["say hello", 10],
  ["halt", 600],
])("a flood of `%s` is cut short after %i", async (line, burst) => {
  const { connect } = await game();
  const pat = await connect({ role: "player" });
  const replies = await Promise.all(Array.from({ length: 4 * burst }, () => pat.command(line)));
  expect(replies.findIndex(({ data }) => data.refused === "rate")).toBeGreaterThanOrEqual(burst);
});

test.each(["damage pat 100", "despawn pat"])("after `%s` the player is back in 3 s", async (line) => {
  const { player, run, bodies } = await game();
  const pat = await player({ name: "pat" });
  const [{ id }] = bodies();
  await run(line);
  await run("step 85");
  expect((await pat.run("drive 1 0")).text).toMatch(/is dead|no body/);
  await run("step 10");
  expect(bodies()).toMatchObject([{ id: id + 1, name: "pat", health: 100 }]);
  expect((await pat.run("drive 1 0")).data.id).toBe(id + 1);
});

test("a player that is cut off stands still, and gets its seat back with its key", async () => {
  const { simulation, player, run, bodies, look } = await game();
  const first = await player({ name: "pat" });
  const [{ id }] = bodies();
  await first.run("attack ann");
  first.socket.terminate();
  await eventually(() => expect(simulation.stats().roles.player).toBe(0));
  await run("step 5");
  expect(look("pat").control.attacks).toBe(null);
  const second = await player({ name: "pat", seat: first.key });
  expect((await second.run("halt")).data.id).toBe(id);

  const third = await player({ seat: first.key });
  expect((await second.run("halt")).text).toContain("another connection");
  second.socket.close(1000);
  await eventually(() => expect(simulation.stats().roles.player).toBe(1));
  expect((await third.run("halt")).data.id).toBe(id);
  expect((await (await player({ seat: "a guess" })).run("halt")).data.id).toBe(id + 1);
});

test("a seat is kept only for the grace period", async () => {
  const { player, bodies } = await game({ grace: 0.05 });
  (await player()).socket.terminate();
  await eventually(() => expect(bodies()).toEqual([]));
});

test("through joins, deaths, leavings and a rewind, each player has its own body, and the run replays", async () => {
  const { simulation, server, player, run, bodies } = await game();
  const file = join(simulation.folder, "run.rec");
  const endRecording = await record(simulation, file, expect.unreachable);
  const [old, gone] = [await player({ name: "old" }), await player({ name: "gone" })];
  const [{ id: firstBody }] = bodies();
  await gone.run("possess bob");
  await run("step 60");
  gone.socket.close(1000);
  await eventually(() => expect(bodies()).toHaveLength(1));
  const late = await player({ name: "late" });
  await run("damage old 100");
  await run("step 120");
  await run("rewind 5");

  expect(bodies().map(({ name }) => name)).toEqual(["old", "late"]);
  expect((await old.run("drive 1 0")).data.id).toBe(firstBody);
  expect((await late.run("possess bob")).text).toBe("late has taken over bob");
  await run("step 30");
  await server.close();
  endRecording();
  const { simulation: again, replay } = await openRecording(file, { workers: 0 });
  onTestFinished(() => again.close());
  while (!replay.isOver) replay.step();
  expect([replay.difference, again.hash()]).toEqual([undefined, simulation.hash()]);
});

/** A game in which pat has 40 coins and a jewel. */
async function richGame(options) {
  const running = await game(options);
  for (const line of ["PlayerStart 3.5 1.5", "Merchant 4.5 1.5 shop"]) await running.run(`spawn ${line}`);
  const pat = await running.player({ name: "pat" });
  for (const line of ["gift shop pat 40", "give pat Jewel"]) expect((await running.run(line)).ok, line).toBe(true);
  const { id, wealth, inventory } = running.look("pat");
  expect(inventory).toHaveLength(1);
  return { ...running, pat, id, riches: { wealth, inventory: [expect.stringContaining("Jewel")] } };
}

/** Saves a game, and serves the save, paused. */
async function restarted({ simulation }, options) {
  const file = join(simulation.folder, "a.save");
  await saveWorld(simulation, file);
  const { simulation: opened } = await openWorld(file, { workers: 0 });
  const server = await serve(opened, { port: 0, paused: true, ...options });
  onTestFinished(() => server.close());
  return {
    simulation: Object.assign(opened, { folder: simulation.folder }),
    file,
    look: (name) => opened.execute(`inspect ${name}`).data,
    async player(hello) {
      const client = await Client.connect(server.url, { role: "player", reconnect: false, ...hello });
      onTestFinished(() => client.close());
      return client;
    },
  };
}

test("a seat gets its body back from a save, which does not hold its key", async () => {
  const first = await richGame();
  const { file, player, look } = await restarted(await restarted(first));
  const bytes = readFileSync(file);
  const text = gunzipSync(bytes.subarray(bytes.indexOf("\n") + 1)).toString("latin1");
  expect(text).not.toContain(first.pat.key);
  const [keyHash] = text.match(/[0-9a-f]{64}/);
  expect((await player({ seat: keyHash })).body).not.toBe(first.id);
  expect(await player({ seat: first.pat.key })).toMatchObject({ body: first.id, seat: first.pat.key });
  expect(look("pat")).toMatchObject(first.riches);
});

test("a save's players stay to be looked at, go if they are not back in time, and lose nothing by that", async () => {
  const first = await richGame();
  await first.pat.run("possess bob");
  const second = await restarted(first, { grace: 0 });
  expect(second.simulation.hash()).toBe(first.simulation.hash());
  await second.simulation.execute("step 2").later;
  expect([second.simulation.world.find("pat"), second.look("bob").task]).toEqual([0, expect.any(String)]);
  const { player, look } = await restarted(second);
  await player({ seat: first.pat.key });
  expect(look("pat")).toMatchObject(first.riches);
});

test("a player does not keep an NPC on a server that forbids taking one over", async () => {
  const first = await richGame();
  await first.pat.run("possess bob");
  const { player, look } = await restarted(first);
  await player({ seat: first.pat.key });
  expect(look("bob").control).toBeUndefined();
});

test("bodies that no seat has are removed when the world runs on", async () => {
  const first = await game();
  await first.run("join Player ghost");
  const { simulation } = await restarted(first);
  expect(simulation.world.find("ghost")).not.toBe(0);
  await simulation.execute("step 1").later;
  expect(simulation.world.find("ghost")).toBe(0);
});

test.each([
  ["closes", (socket) => socket.close(1001)],
  ["stays cut off", (socket) => socket.terminate()],
])("a player that %s frees its seat, and has its coins and goods when it returns", async (_, end) => {
  const { simulation, pat, player, run, look, bodies, riches } = await richGame({ grace: 0.05, maxPlayers: 1 });
  const jewels = () => simulation.summary().filter(({ proto }) => proto === "Jewel").length;
  const count = jewels();
  await run("step 70");
  end(pat.socket);
  await eventually(() => expect(bodies()).toEqual([]));
  expect(jewels()).toBe(count - 1);
  const stranger = await player({ name: "pat" });
  expect(look("pat").inventory).toEqual([]);
  stranger.socket.close(1000);
  await eventually(() => expect(bodies()).toEqual([]));

  // Going back to when it was still there must neither lose its goods nor double them.
  await run("step 5");
  await run("rewind 1");
  expect((await player({ seat: pat.key })).key).toBe(pat.key);
  expect([look("pat"), jewels()]).toMatchObject([riches, count]);
});

test("looking at a time before a player joined does not cost it its body", async () => {
  const { player, run, bodies } = await game();
  await run("step 10");
  await player({ name: "pat" });
  const [{ id }] = bodies();
  for (const line of ["step 10", "seek 2", "seek 20", "step 1"]) await run(line);
  expect(bodies()).toMatchObject([{ id }]);
  // The dummy is given the id that the body had.
  for (const line of ["seek 2", "spawn Dummy 3.5 1.5"]) await run(line);
  expect(bodies()).toMatchObject([{ id: id + 1, name: "pat" }]);
});

test("a player loots a chest, and gives what it finds to an NPC", async () => {
  const yaml = `
    - { type: entity, id: Hoard, parent: Chest, components: [{ type: Purse, money: 25 }, { type: Inventory, items: [Carbine] }] }
    - { type: entity, id: Porter, parent: Walker, components: [{ type: Hands }, { type: Purse }] }`;
  const { player, run, look } = await game({ yaml });
  for (const line of ["PlayerStart 3.5 1.5", "Hoard 4.5 1.5 chest", "Porter 3.5 2.5 porter"])
    await run(`spawn ${line}`);
  const pat = await player({ name: "pat" });
  expect((await pat.run("take chest")).text).toMatch(/^pat took 25 coins from chest, which holds Carbine/);
  for (const line of ["take Carbine", "gift porter Carbine", "gift porter 10"])
    expect(await pat.run(line), line).toMatchObject({ ok: true });
  expect([look("pat").wealth, look("porter").wealth]).toEqual([15, 50]);
  expect((await pat.run("gift porter pat 10")).ok).toBe(false);
  expect((await pat.run("ledger")).data.money).toMatchObject({ held: 25, broughtIn: 25 });
});

test("a player who leads marks as its own body, and as no other leader", async () => {
  const { player, run } = await game({
    yaml: "- { type: entity, id: Player, parent: Walker, components: [{ type: TeamMember, leader: true }] }",
  });
  await run("spawn Captain 3.5 1.5 chief");
  const pat = await player({ name: "pat" });
  expect((await pat.run("mark chief 2.5 1.5")).ok).toBe(false);
  expect((await pat.run("mark 2.5 1.5")).text).toBe("marked (2.5, 1.5)");
});
