import { decodeFrame, MutableMirror } from "@populace/protocol";
import fc from "fast-check";
import { expect, onTestFinished, test } from "vitest";
import { Broadcast } from "../index.js";
import { eventually, hall, mirrored, STATION, served, simulate, stateOf } from "../served.fixture.js";

const within = (view) => (entity) =>
  !view || (entity.x >= view[0] && entity.x < view[0] + view[2] && entity.y >= view[1] && entity.y < view[1] + view[3]);

function seenFrom(simulation, view) {
  const exact = Array.from(simulation.world.entities(), (entity) => simulation.summarize(entity));
  return stateOf(simulation).filter((_, index) => within(view)(exact[index]));
}

function broadcastOf(simulation) {
  const broadcast = new Broadcast(simulation);
  onTestFinished(() => broadcast.close());
  return broadcast;
}

function watch(broadcast, interest, encoding = "binary") {
  const watcher = {
    interest,
    mirror: undefined,
    deltas: [],
    events: () => watcher.deltas.flatMap(({ events = [] }) => events).map(({ name, type }) => `${name} ${type}`),
    update(feed, packet) {
      if (!watcher.mirror) {
        watcher.mirror = new MutableMirror();
        watcher.mirror.apply(feed.snapshot());
      } else if (packet) {
        watcher.deltas.push(decodeFrame(packet.frame(encoding)));
        watcher.mirror.apply(watcher.deltas.at(-1));
      }
    },
  };
  broadcast.subscribe(watcher, interest);
  broadcast.flush(watcher, false);
  return watcher;
}

test("through any changes of view and rate, each mirror is just what its view holds", async () => {
  const world = JSON.parse(hall(30, { proto: "Wanderer", count: 80 }));
  // A kilometre away, where cells are shared with the hall.
  world.grids.push({ id: "far", origin: [-1024, 1024], tiles: "........" });
  world.spawn.push({ proto: "Wanderer", at: [-1020.5, 1024.5] });
  const simulation = await simulate(JSON.stringify(world));
  const metres = (min, max) => fc.integer({ min: min * 4, max: max * 4 }).map((n) => n / 4);
  const view = fc.oneof(
    fc.constantFrom(null, [0, 0, 15, 15], [-1030, 1020, 20, 20], [-1e300, -1e300, 1e308, 1e308], [1e308, 0, 1e308, 9]),
    fc.tuple(metres(-10, 30), metres(-10, 30), metres(1, 40), metres(1, 40)),
  );
  const interest = fc.record({ view, rate: fc.constantFrom(undefined, undefined, 10) });
  const moves = fc.array(fc.tuple(fc.nat(7), interest, fc.nat(1000)), { minLength: 5, maxLength: 12 });
  const story = fc.property(fc.array(interest, { minLength: 8, maxLength: 8 }), moves, (interests, changes) => {
    const broadcast = broadcastOf(simulation);
    const watchers = interests.map((each, index) => watch(broadcast, each, index % 2 ? "json" : "binary"));
    for (const [index, wanted, pick] of changes) {
      watchers[index].interest = wanted;
      broadcast.subscribe(watchers[index], wanted);
      simulation.execute(`despawn ${simulation.summary()[1 + (pick % 70)].id}`);
      simulation.execute(`spawn Wanderer ${(pick % 29) + 0.5} ${(pick % 23) + 0.5}`);
      simulation.execute(`tile ${pick % 30} 29 ${pick % 2 ? "#" : "."}`);
      simulation.step();
      broadcast.publish(false);
      broadcast.flush(watchers[pick % 8], false);
      for (const { mirror, interest } of watchers.filter(({ mirror }) => mirror.tick === simulation.world.tick)) {
        expect([mirror.view, mirror.map]).toEqual([interest.view, simulation.map()]);
        expect(mirrored(mirror)).toEqual(seenFrom(simulation, interest.view));
      }
    }
    for (const { mirror } of watchers) expect(simulation.world.tick - mirror.tick).toBeLessThan(3);
    broadcast.close();
  });
  fc.assert(story, { numRuns: 12, seed: 1 });
});

test("a slow rate gets fewer deltas and all the events, even of one who came and went between two", async () => {
  const simulation = await simulate();
  const broadcast = broadcastOf(simulation);
  const [slow, elsewhere] = [
    [0, 0, 6, 5],
    [20, 0, 4, 1],
  ].map((view) => watch(broadcast, { view, rate: 2 }));
  for (let tick = 1; tick <= 60; tick++) {
    if (tick === 3) simulation.execute("spawn Dummy 4.5 1.5 brief");
    if (tick === 5) for (const line of ["damage brief 1000", "despawn brief"]) simulation.execute(line);
    for (let i = 0; i < 20; i++) simulation.world.events.emitByName("said", simulation.world.find("dummy"));
    simulation.step();
    broadcast.publish(false);
  }
  expect(slow.deltas.map(({ tick }) => tick)).toEqual([15, 30, 45, 60]);
  expect(slow.events().filter((text) => text === "dummy said")).toHaveLength(1200);
  expect(slow.events()).toContain("brief died");
  expect(elsewhere.events()).toEqual([]);
});

test("the last events of one who is removed reach those who saw it, through any flood", async () => {
  const simulation = await simulate();
  const broadcast = broadcastOf(simulation);
  const [near, far] = [
    [0, 0, 6, 5],
    [7, 0, 5, 5],
  ].map((view) => watch(broadcast, { view }));
  const { world } = simulation;
  const dummy = world.find("dummy");
  for (let i = 0; i < 100; i++) world.events.emitByName("said", world.find("ann"));
  world.events.emitByName("died", dummy);
  world.destroy(dummy);
  simulation.execute("spawn Dummy 9.5 1.5 heir");
  expect(world.find("heir")).toBe(dummy);
  broadcast.publish(false);
  expect([near.events().at(-1), near.deltas[0].eventsDropped, far.events()]).toEqual(["dummy died", 36, []]);
});

test("a view follows a body, and stays where it was when there is none", async () => {
  const simulation = await simulate();
  const broadcast = broadcastOf(simulation);
  const body = simulation.world.serial[simulation.world.find("ann")];
  const player = watch(broadcast, { view: [-2, -2, 4, 4], follows: () => body });
  simulation.execute("goto ann 22.4 0.4");
  for (let tick = 0; tick < 300; tick++) {
    simulation.step();
    broadcast.publish(false);
    expect(player.mirror.entities.has(body)).toBe(true);
    expect(mirrored(player.mirror)).toEqual(seenFrom(simulation, player.mirror.view));
  }
  expect(player.events()).toEqual(expect.arrayContaining(["ann crossedPortal", "ann arrived"]));
  const last = player.mirror.view;
  expect(last[0]).toBe(20);
  simulation.execute("despawn ann");
  broadcast.publish(false);
  expect(player.mirror.view).toEqual(last);
});

test("leaving the view, dying and being removed are told apart, and a new view needs no snapshot", async () => {
  const { connect } = await served();
  const [client, twin] = [await connect({ view: [0, 0, 6, 5] }), await connect({ view: [0, 0, 6, 5] })];
  const [ann, bob, dummy] = ["ann", "bob", "dummy"].map((name) => client.mirror.find(name).id);
  const told = [];
  for (const type of ["delta", "snapshot"]) client.on(type, (message) => told.push(message));
  await client.command("damage dummy 1000");
  await client.command("despawn bob");
  client.setView([3, 0, 3, 5]);
  await eventually(() => expect(client.mirror.view).toEqual([3, 0, 3, 5]));
  expect(told.map(({ type, changed, removed, left }) => ({ type, changed, removed, left }))).toEqual([
    { type: "delta", changed: [expect.objectContaining({ id: dummy, life: "dead" })] },
    { type: "delta", removed: [bob] },
    { type: "delta", removed: [ann], left: [ann] },
  ]);
  await twin.command("list");
  expect(mirrored(twin.mirror).map(({ id }) => id)).toEqual([ann, dummy]);
});

test("a rate holds on a running server, can be changed, and hides neither a reply's effect nor the last tick", async () => {
  const { simulation, server, connect } = await served();
  const [slow, admin] = [await connect({ rate: 0.1 }), await connect()];
  await admin.command("resume");
  await eventually(() => expect(slow.mirror.paused).toBe(false));
  const { tick } = slow.mirror;
  await eventually(() => expect(admin.mirror.tick).toBeGreaterThan(tick + 5));
  expect(slow.mirror.tick).toBe(tick);
  await slow.command("despawn bob");
  expect(slow.mirror.find("bob")).toBeUndefined();
  const ticks = [];
  slow.on("delta", (delta) => ticks.push(delta.tick));
  slow.setRate(10);
  await eventually(() => expect(ticks.length).toBeGreaterThan(2));
  expect(ticks[2] - ticks[1]).toBeGreaterThanOrEqual(3);

  await admin.command("pause");
  await eventually(() => expect(slow.mirror.paused).toBe(true));
  simulation.step();
  server.publish();
  await eventually(() => expect(mirrored(slow.mirror)).toEqual(stateOf(simulation)));
  await eventually(() => expect(slow.mirror.tick).toBe(simulation.world.tick));
});

test("after a rewind, mirrors and overlays show the past, and go on from it", async () => {
  const { simulation, connect } = await served();
  const view = [0, 0, 6, 5];
  const [admin, watcher] = [await connect(), await connect({ view, rate: 5, encoding: "json" })];
  const events = [];
  watcher.on("event", ({ type }) => events.push(type));
  await watcher.command("npc polys showhtn");
  const polys = watcher.overlays.get("polys").shapes;
  for (const line of ["step 90", "tile 3 2 #", "despawn ann", "step 30"]) await admin.command(line);
  await eventually(() => expect(watcher.overlays.get("polys").shapes).not.toEqual(polys));

  expect((await admin.command("rewind 2")).data.tick).toBe(60);
  await eventually(() => expect([watcher.mirror.tick, watcher.overlays.get("showhtn").tick]).toEqual([60, 60]));
  await eventually(() => expect(watcher.overlays.get("polys").shapes).toEqual(polys));
  expect(events).toContain("rewound");
  for (const line of ["damage ann 1", "step 10"]) await watcher.command(line);
  await admin.command("list");
  expect(mirrored(watcher.mirror)).toEqual(seenFrom(simulation, view));
  expect([mirrored(admin.mirror), admin.mirror.map]).toEqual([stateOf(simulation), simulation.map()]);
  expect(events).toContain("damaged");
});

test("a client finds its way to a restarted server, with its view and overlays", async () => {
  const first = await served();
  const client = await first.connect({ reconnect: { firstSeconds: 0.02, longestSeconds: 0.1 } });
  client.setView([0, 0, 5, 5]);
  for (const line of ["step 5", "showhtn"]) await client.command(line);
  await first.server.close();
  const { simulation } = await served(STATION.replace("name: ann", "name: amy"), { port: first.server.port });
  await eventually(() => expect(client.overlays.get("showhtn").tick).toBe(0));
  expect(mirrored(client.mirror)).toEqual(seenFrom(simulation, [0, 0, 5, 5]));
  expect(client.toggles).toEqual({ showhtn: 0 });
});
