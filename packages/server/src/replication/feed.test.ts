import { decodeFrame, MutableMirror } from "@populace/protocol";
import { describe, expect, test } from "vitest";
import { Feed } from "../index.js";
import { eventually, hall, mirrored, STATION, served, simulate, stateOf } from "../served.fixture.js";

describe.each(["binary", "json"])("a %s client", (encoding) => {
  test("that joins while entities come and go every tick gets a snapshot first, and mirrors the server", async () => {
    const { simulation, connect } = await served(hall(20, { proto: "Wanderer", count: 30 }), { paused: false });
    const step = simulation.step.bind(simulation);
    simulation.step = () => {
      const { tick } = simulation.world;
      simulation.execute(`despawn ${simulation.summary()[(tick * 7) % 30].id}`);
      simulation.execute(`spawn Wanderer ${(tick % 18) + 1.5} ${(tick % 13) + 1.5}`);
      step();
    };
    const clients = [];
    for (let joined = 1; joined <= 3; joined++) {
      await eventually(() => expect(simulation.world.tick).toBeGreaterThan(8 * joined));
      clients.push(await connect({ encoding }));
    }
    await clients[0].command("step 50");
    for (const client of clients) {
      await client.command("pause");
      expect(mirrored(client.mirror)).toEqual(stateOf(simulation));
    }
  });

  test("sees nothing of a removed entity in the one that takes its bitECS id that tick", async () => {
    const { simulation, connect } = await served();
    const client = await connect({ encoding });
    await client.command("damage dummy 40");
    const { id } = client.mirror.find("dummy");
    const slot = simulation.world.find("dummy");
    simulation.execute("despawn dummy");
    simulation.execute("spawn Walker 3.5 2.5 ally");
    expect(simulation.world.find("ally")).toBe(slot);
    await client.command("list");
    expect(client.mirror.entities.has(id)).toBe(false);
    expect(client.mirror.find("ally")).toMatchObject({ proto: "Walker", x: 3.5, y: 2.5 });
    expect(mirrored(client.mirror)).toEqual(stateOf(simulation));
  });

  test("sees what another changes while the world is paused", async () => {
    const { simulation, connect } = await served();
    const [watcher, editor] = [await connect({ encoding }), await connect()];
    for (const line of ["spawn Dummy 3.5 1.5 new", "damage dummy 500", "tile 3 2 #", "undock dock"]) {
      expect(await editor.command(line)).toMatchObject({ ok: true });
    }
    await eventually(() => expect(watcher.mirror.map.portals[0].docked).toBe(false));
    expect(watcher.mirror.map).toEqual(simulation.map());
    expect(watcher.mirror.map.grids[0].rows[2]).toBe("#..#..#....#");
    expect(watcher.mirror.find("dummy").life).toBe("dead");
    expect(mirrored(watcher.mirror)).toEqual(stateOf(simulation));
  });

  test("follows a walker through a door and a portal, and hears that it arrived", async () => {
    const { simulation, connect } = await served();
    const client = await connect({ encoding });
    const events = [];
    client.on("event", (event) => events.push(event));
    await client.command("goto ann 22.5 0.5");
    for (let tick = 0; tick < 240; tick++) {
      await client.command("step");
      expect(mirrored(client.mirror)).toEqual(stateOf(simulation));
    }
    expect(client.mirror.find("ann").x).toBeGreaterThan(21);
    expect(events).toContainEqual(expect.objectContaining({ type: "arrived", name: "ann" }));
  });

  test("that takes 64 KB at most gets a large snapshot as whole messages under that", async () => {
    const { simulation, connect, socket } = await served(hall(80, { proto: "Dummy", count: 2000 }));
    const bare = await socket({ maxPayload: 65_536 });
    bare.send({ type: "hello", maxFrame: 65_536 });
    await bare.received({ type: "part", last: true });
    expect(bare.frames.length).toBeGreaterThan(2);
    expect(mirrored((await connect({ encoding, maxFrame: 65_536 })).mirror)).toEqual(stateOf(simulation));
  });
});

test("a view holds only the entities in it and their events, and can be changed", async () => {
  const { simulation, connect } = await served();
  const client = await connect({ view: [0, 0, 3, 3] });
  const events = [];
  client.on("event", (event) => events.push(event));
  expect(mirrored(client.mirror).map(({ name }) => name)).toEqual(["ann"]);
  for (const line of ["despawn bob", "despawn cat", "damage dummy 5", "goto ann 5.5 1.5", "step 60"]) {
    await client.command(line);
  }
  expect(mirrored(client.mirror)).toEqual([]);
  expect(events).toEqual([]);
  client.setView(null);
  await client.command("list");
  expect(mirrored(client.mirror)).toEqual(stateOf(simulation));
});

test("clients of one view are sent the same bytes, encoded once", async () => {
  const simulation = await simulate(STATION);
  const feed = new Feed(simulation);
  expect(feed.advance()).toBeUndefined();
  simulation.step();
  const delta = feed.advance();
  expect(delta.frame("binary")).toBe(delta.frame("binary"));
});

test("no change of task, health or glyph is missed in a fight, though only touched entities are read", async () => {
  const simulation = await simulate(STATION);
  const feed = new Feed(simulation);
  const mirror = new MutableMirror();
  mirror.apply(feed.snapshot());
  const orders = ["spawn Xeno 2.5 2.5 xeno", "spawn Turret 9.5 1.5", "spawn Crew 4.5 1.5 cook", "goto cook 10.5 2.5"];
  for (let tick = 0; tick < 600; tick++) {
    if (tick % 10 === 0 && orders.length > 0) expect(simulation.execute(orders.shift())).toMatchObject({ ok: true });
    simulation.step();
    mirror.apply(decodeFrame(feed.advance().frame("binary")));
    expect(mirrored(mirror)).toEqual(stateOf(simulation));
  }
  expect(simulation.world.events.counts().died).toBeGreaterThan(0);
});

test("a delta carries a bounded number of events, and counts the rest", async () => {
  const { simulation, connect } = await served();
  const client = await connect();
  const deltas = [];
  client.on("delta", (delta) => deltas.push(delta));
  for (let i = 0; i < 100; i++) simulation.world.events.emitByName("spoke", simulation.world.find("ann"));
  simulation.world.events.deliver();
  await client.command("list");
  expect(deltas).toMatchObject([{ events: { length: 64 }, eventsDropped: 36 }]);
});

test("a client sees a grunt's schedule, activity and altitude as they change", async () => {
  const { simulation, connect } = await served();
  const client = await connect();
  await client.command("spawn RappellingGrunt 1.5 3.5 grunt");
  const seen = new Set();
  for (let tick = 0; tick < 120; tick++) {
    await client.command("step");
    const { task, activity, altitude } = client.mirror.find("grunt");
    const truth = simulation.execute("inspect grunt").data;
    expect([task, activity]).toEqual([truth.task, truth.schedules.activity]);
    expect(altitude).toBeCloseTo(truth.altitude ?? 0, 1);
    seen.add(activity);
  }
  expect([...seen]).toEqual(expect.arrayContaining(["Glide", "RopeBurst", "Land"]));
  expect(client.mirror.find("ann")).toMatchObject({ activity: null, altitude: 0 });
});
