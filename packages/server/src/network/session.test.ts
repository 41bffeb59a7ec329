import { decodeFrame, encodeFrame, MutableMirror } from "@populace/protocol";
import { expect, test, vi } from "vitest";
import { eventually, hall, mirrored, STATION, served, stateOf } from "../served.fixture.js";

test("a client that skips hello gets a snapshot, its reply and numbered deltas, in the encoding it spoke", async () => {
  const { socket } = await served(STATION, { paused: false });
  for (const encoding of ["json", "binary"]) {
    const client = await socket();
    client.socket.send(encodeFrame({ type: "command", id: 1, line: "list" }, encoding));
    await eventually(() => expect(client.messages.length).toBeGreaterThan(5));
    const [snapshot, reply, ...deltas] = client.messages;
    expect(snapshot).toMatchObject({ type: "snapshot", version: 1, role: "admin" });
    expect(reply).toMatchObject({ type: "reply", id: 1, ok: true, text: expect.stringContaining("ann") });
    expect(deltas.map(({ seq }) => seq)).toEqual(deltas.map((_, index) => snapshot.seq + index + 1));
    expect(new Set(client.frames.map((frame) => typeof frame))).toEqual(
      new Set([encoding === "json" ? "string" : "object"]),
    );
  }
});

test.each([
  ["text that is not JSON", "list", "badMessage"],
  ["JSON that is not a map", "null", "badMessage"],
  ["an unknown type", '{"type":"dance"}', "badMessage"],
  ["an area with no size", '{"type":"view","view":[0,0,-1,1]}', "badMessage"],
  ["no bytes", Buffer.alloc(0), "badMessage"],
  ["a length that lies", Buffer.from("ddffffffff", "hex"), "badMessage"],
  ["deep nesting", Buffer.alloc(60_000, 0x91), "badMessage"],
  ["100 kB", "x".repeat(100_000), "tooLarge"],
])("a frame of %s gets an error, and the conversation goes on", async (_, frame, code) => {
  const client = await (await served()).socket();
  client.socket.send(frame);
  await client.received({ type: "error", code });
  client.send({ type: "command", id: "next", line: "step" });
  await client.received({ type: "reply", id: "next", ok: true });
});

test("a frame of megabytes closes that connection alone", async () => {
  const { socket, connect } = await served();
  const [bystander, client] = [await connect(), await socket()];
  client.socket.send(Buffer.alloc(2 << 20));
  expect(await client.closed).toBe(1009);
  expect((await bystander.command("step")).ok).toBe(true);
});

test.each(["", "frobnicate", "goto ann", "goto ann NaN 1", "spawn Nothing 1 1", "x".repeat(100_000)])(
  "bad command %# gets a failed reply and changes nothing",
  async (line) => {
    const { simulation, connect } = await served();
    const before = simulation.hash();
    expect(await (await connect()).command(line)).toMatchObject({ ok: false, text: expect.stringMatching(/\w/) });
    expect(simulation.hash()).toBe(before);
  },
);

test("a burst of commands is answered in order", async () => {
  const client = await (await served()).socket();
  const ids = Array.from({ length: 3000 }, (_, id) => id);
  for (const id of ids) client.send({ type: "command", id, line: id % 100 ? "inspect ann" : "step" });
  await client.received({ id: 2999 });
  expect(client.messages.filter(({ type }) => type === "reply").map(({ id }) => id)).toEqual(ids);
});

test("a command counts even if its client leaves straight after sending it", async () => {
  const { simulation, socket } = await served();
  const client = await socket();
  client.send({ type: "command", id: 1, line: "despawn ann" });
  client.socket.close();
  await eventually(() => expect(simulation.world.find("ann")).toBe(0));
});

test("toggles belong to a client and go with it", async () => {
  const { simulation, connect } = await served();
  const [first, second, idle] = [await connect(), await connect(), await connect()];
  const [bob, cat] = ["bob", "cat"].map((name) => idle.mirror.find(name).id);
  const watched = (client) => client.overlays.get("showhtn").shapes.map(({ entity }) => entity);
  await first.command("showhtn bob");
  await second.command("showhtn cat");
  expect([watched(first), watched(second)]).toEqual([[bob], [cat]]);

  first.close();
  await eventually(async () => expect((await idle.command("stats")).data.server.clients).toBe(2));
  const draw = vi.spyOn(simulation, "draw");
  await second.command("step 5");
  expect(second.overlays.get("showhtn").tick).toBe(5);
  expect(new Set(draw.mock.calls.map(([, focus]) => focus))).toEqual(new Set([cat]));
  expect([idle.overlays.size, (await connect()).overlays.size]).toEqual([0, 0]);

  await second.command("showhtn cat");
  expect([second.toggles, second.overlays.size]).toEqual([{}, 0]);
});

test("a seldom-changing overlay is sent again only when it changes, or the client looks elsewhere", async () => {
  const client = await (await served()).connect();
  const sizes = [];
  client.on("overlay", ({ shapes }) => sizes.push(shapes.length));
  for (const line of ["despawn bob", "despawn cat", "pathfinding polys", "step 30"]) await client.command(line);
  expect(sizes).toHaveLength(1);
  client.setLook([1, 1, 2, 2]);
  await client.command("list");
  expect(sizes[1]).toBeLessThan(sizes[0]);
  for (const line of ["tile 2 2 #", "step 30"]) await client.command(line);
  expect(sizes.length).toBeGreaterThan(2);
});

test("watching changes nothing in the run", async () => {
  const [watched, alone] = [await served(), await served()];
  const client = await watched.connect();
  await client.command("showhtn");
  await client.command("pathfinding breadcrumbs chunks polys neighbors portals routes costs steering");
  expect(client.overlays.size).toBe(9);
  for (let i = 0; i < 20; i++) await client.command("step 5");
  for (let i = 0; i < 100; i++) alone.simulation.step();
  expect(watched.simulation.hash()).toBe(alone.simulation.hash());
});

test("a client that stops reading costs bounded memory, harms no other, and later gets the present", async () => {
  const { simulation, socket, connect } = await served(hall(60, { proto: "Wanderer", count: 500 }));
  const [healthy, stalled] = [await connect(), await socket()];
  stalled.send({ type: "hello" });
  await stalled.received({ type: "snapshot" });
  stalled.socket.pause();
  while ((await healthy.command("stats")).data.server.clientsBehind === 0) await healthy.command("step");
  const behindAt = simulation.world.tick;

  const execute = vi.spyOn(simulation, "execute");
  stalled.send({ type: "command", id: 1, line: "list" });
  await healthy.command("step 100");
  expect(execute.mock.calls.map(([line]) => line)).toEqual(["step 100"]);
  expect(mirrored(healthy.mirror)).toEqual(stateOf(simulation));

  stalled.socket.resume();
  await stalled.received({ type: "reply", id: 1 });
  const state = stalled.frames.map(decodeFrame).filter(({ type }) => type === "snapshot" || type === "delta");
  expect(state.filter(({ tick }) => tick > behindAt).map(({ type }) => type)).toEqual(["snapshot"]);
  const mirror = new MutableMirror();
  for (const message of state) mirror.apply(message);
  expect(mirrored(mirror)).toEqual(stateOf(simulation));
});
