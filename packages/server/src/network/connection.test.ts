import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { encodeFrame } from "@populace/protocol";
import fc from "fast-check";
import { expect, onTestFinished, test, vi } from "vitest";
import { logged } from "../logged.fixture.js";
import { Seating } from "../players/seat.js";
import { eventually, hall, mirrored, STATION, served, stateOf } from "../served.fixture.js";
import { RoundRobin } from "./round-robin.js";

const IMPATIENT = { pingSeconds: 0.03, silentSeconds: 0.3 };
const clientsOf = (simulation) => simulation.stats().server.clients;

/** Stands in for the seats, to see what a session does with one. */
function seated() {
  const execute = vi.fn(() => ({ ok: true, text: "", data: {} }));
  const seat = { role: "player", key: "the-key", body: 1, execute, leave: vi.fn() };
  const admit = vi.spyOn(Seating.prototype, "seatWithoutBody").mockReturnValue(seat);
  onTestFinished(() => admit.mockRestore());
  return seat;
}

test("a peer that answers no ping is told so and dropped, and an idle one that does is kept", async () => {
  const { simulation, socket, connect } = await served(STATION, { limits: IMPATIENT });
  const [idle, dead] = [await connect({ heartbeatSeconds: 0.1 }), await socket({ autoPong: false })];
  dead.send({ type: "hello" });
  expect(await dead.closed).toBe(4000);
  expect(dead.messages).toMatchObject([{ type: "snapshot" }, { type: "error", code: "silent" }]);
  await sleep(400);
  expect([idle.connected, clientsOf(simulation)]).toEqual([true, 1]);
});

test("a client whose messages wait behind a long command is not taken for silent", async () => {
  const { simulation, connect } = await served(STATION, { limits: IMPATIENT });
  const later = () => sleep(700, { text: "done" });
  simulation.addCommand({ name: "ponder", parameters: "", run: () => ({ text: "", later: later() }) });
  const client = await connect({ heartbeatSeconds: 0.1 });
  const replies = await Promise.all(["ponder", "list"].map((line) => client.command(line)));
  expect(replies).toMatchObject([{ text: "done" }, { ok: true }]);
});

test("a reader that never comes back is dropped, whatever it sends, and no other notices", async () => {
  const { simulation, socket, connect } = await served(hall(60, { proto: "Wanderer", count: 500 }), {
    limits: { pingSeconds: 0.1, silentSeconds: 1, backlogBytes: 1000 },
  });
  const [healthy, stalled] = [await connect(), await socket()];
  stalled.send({ type: "hello" });
  await stalled.received({ type: "snapshot" });
  stalled.socket.pause();
  const chatter = setInterval(() => stalled.send({ type: "command", line: "list" }), 2);
  onTestFinished(() => clearInterval(chatter));
  await eventually(() => expect(simulation.stats().server.clientsBehind).toBe(1));
  await eventually(() => expect(clientsOf(simulation)).toBe(1));
  await healthy.command("step");
  expect(mirrored(healthy.mirror)).toEqual(stateOf(simulation));
});

test.each([
  [undefined, "silent", 4000],
  ["secret", "unauthorized", 1008],
])("with the token %s, a peer that sends nothing valid is closed in time", async (token, code, closeCode) => {
  const limits = { helloSeconds: 0.1, openHelloSeconds: 0.1 };
  const client = await (await served(STATION, { token, limits })).socket();
  client.socket.send("nonsense");
  expect(await client.closed).toBe(closeCode);
  expect(client.messages.at(-1)).toMatchObject({ type: "error", code, text: expect.stringContaining("0.1 s") });
});

test("a sender that is over its rate waits, and loses nothing", async () => {
  const { socket, connect } = await served(STATION, { limits: { messagesPerSecond: 100, messagesAtOnce: 1 } });
  const [hasty, other] = [await socket(), await connect()];
  const start = performance.now();
  const ids = Array.from({ length: 50 }, (_, id) => id);
  for (const id of ids) hasty.send({ type: "command", id, line: "npc" });
  await hasty.received({ id: 49 });
  hasty.send({ type: "command", id: 50, line: "npc" });
  expect((await other.command("list")).ok).toBe(true);
  await hasty.received({ id: 50 });
  expect(performance.now() - start).toBeGreaterThan(480);
  expect(hasty.messages.flatMap(({ id }) => id ?? [])).toEqual([...ids, 50]);
});

test("a client whose views bring in too many entities waits", async () => {
  const limits = { revealedPerSecond: 200, revealedAtOnce: 20 };
  const { connect } = await served(hall(20, { proto: "Dummy", count: 100 }), { limits });
  const client = await connect({ view: [-2, -2, 1, 1] });
  const start = performance.now();
  client.setView(null);
  await client.command("npc");
  expect(client.mirror.entities.size).toBe(100);
  await client.command("npc");
  expect(performance.now() - start).toBeGreaterThan(390);
});

test("those who always have more to ask are served in turn, and leave most of the time", async () => {
  const turns = new RoundRobin(1 / 5, () => false);
  const served = [];
  const start = performance.now();
  await new Promise((resolve) => {
    for (const name of "abc") {
      const turn = (deadline) => {
        while (performance.now() < deadline);
        if (served.push(name) === 60) resolve();
        turns.request(turn);
      };
      turns.request(turn);
    }
  });
  turns.close();
  expect(served.join("")).toBe("abc".repeat(20));
  // Of 60 slices of 4 ms, the first 100 ms are free.
  expect(performance.now() - start).toBeGreaterThan(5 * (59 * 4 - 100) - 20);
});

test("a burst of pings gets the pong of the last", async () => {
  const { socket } = await (await served()).socket();
  const pongs = [];
  socket.on("pong", (data) => pongs.push(String(data)));
  for (let i = 1; i <= 1000; i++) socket.ping(String(i));
  await eventually(() => expect(pongs.at(-1)).toBe("1000"));
  expect(pongs.length).toBeLessThan(1000);
});

test.each([
  ["an unmasked frame", "810141", 1002],
  ["an unknown opcode", "838000000000", 1002],
  ["a continuation of nothing", "808000000000", 1002],
  ["text that is not UTF-8", "818100000000ff", 1007],
  ["a length of exabytes", "82ff7fffffffffffffff00000000", 1009],
  ["a message in 16,385 fragments", `028000000000${"008000000000".repeat(16_384)}`, 1008],
])("%s closes that connection alone, and the log has the same code", async (_, bytes, code) => {
  const { simulation, socket, connect, entries } = await logged();
  const [bystander, client] = [await connect(), await socket()];
  client.socket._socket.write(Buffer.from(bytes, "hex"));
  expect(await client.closed).toBe(code);
  await eventually(() => expect(clientsOf(simulation)).toBe(1));
  expect(entries.find(({ event }) => event === "disconnected")).toMatchObject({ code });
  expect((await bystander.command("step")).ok).toBe(true);
});

test("no message, however odd its fields, costs more than an error", async () => {
  const { simulation, socket } = await served();
  const before = simulation.hash();
  const number = fc.oneof(fc.double(), fc.constantFrom(0, 1, 5, 1e308, -1e308, 5e-324));
  const odd = fc.oneof(fc.jsonValue({ maxDepth: 2 }), number, fc.tuple(number, number, number, number));
  const type = fc.constantFrom("hello", "view", "view", "look", "look", "rate", "command");
  const fields = { type, view: odd, look: odd, rate: odd, follow: fc.boolean(), toggles: odd };
  const client = await socket();
  client.send({ type: "hello", toggles: { polys: 0, chunks: 0, breadcrumbs: 0, showhtn: 99, constructor: 0 } });
  expect((await client.received({ type: "toggles" })).toggles).toEqual({
    polys: 0,
    chunks: 0,
    breadcrumbs: 0,
    showhtn: 99,
  });
  for (const [id, message] of fc.sample(fc.record(fields), { numRuns: 300, seed: 1 }).entries()) {
    client.socket.send(encodeFrame(message, id % 2 ? "json" : "binary"));
    client.send({ type: "command", id, line: "pause" });
    while (client.messages.at(-1).id !== id) await Promise.race([once(client.socket, "message"), client.closed]);
    expect(client.socket.readyState).toBe(client.socket.OPEN);
  }
  expect(simulation.hash()).toBe(before);
});

test.each(["binary", "json"])("every kind of %s message keeps to a client's frame limit", async (encoding) => {
  const client = await (await served(hall(20, { proto: "Wanderer", count: 100 }))).socket({ maxPayload: 1024 });
  const send = (message) => client.socket.send(encodeFrame(message, encoding));
  send({ type: "hello", maxFrame: 1024, view: [0, 0, 1, 1] });
  send({ type: "view", view: null });
  const lines = ["help", "npc polys showhtn", "step 5", `inspect ${'😀"\\é'.repeat(500)}`, "pause"];
  for (const [id, line] of lines.entries()) send({ type: "command", id, line });
  send({ type: "hello", toggles: Object.fromEntries(lines.map((line) => [line, line])) });
  await client.received({ type: "error" });
  expect(client.messages.filter(({ last }) => last).length).toBeGreaterThan(4);
  expect(Math.max(...client.frames.map((frame) => Buffer.byteLength(frame)))).toBeLessThanOrEqual(1024);
});

test("a refusal of any length is delivered", async () => {
  const text = "é".repeat(500);
  const admit = vi.spyOn(Seating.prototype, "seatWithoutBody").mockReturnValue({ code: "refused", text });
  onTestFinished(() => admit.mockRestore());
  await expect((await served()).connect()).rejects.toThrow(text);
});

test("a client is told its role, key and body, and when the body changes", async () => {
  const seat = seated();
  const { server, connect } = await served();
  const client = await connect({ view: [-1, -1, 2, 2], follow: true });
  expect(client).toMatchObject({ role: "player", seat: "the-key", body: 1 });
  seat.body = stateOf((await served()).simulation).find(({ name }) => name === "cat").id;
  server.publish();
  await eventually(() => expect(client.body).toBe(seat.body));
  expect(client.mirror.entities.get(client.body).name).toBe("cat");
});

test.each([
  ["closes", (socket) => socket.close(1000), true],
  ["closes with no code", (socket) => socket.close(), true],
  ["gives the server up for lost", (socket) => socket.close(4000), false],
  ["vanishes", (socket) => socket.terminate(), false],
  ["goes silent", (socket) => socket.pause(), false],
])("a client that %s leaves its seat once, after its last command", async (_, end, forGood) => {
  const seat = seated();
  const client = await (await served(STATION, { limits: IMPATIENT })).socket();
  await new Promise((resolve) => client.socket.send('{"type":"command","line":"wave"}', resolve));
  end(client.socket);
  await eventually(() => expect(seat.leave.mock.calls).toEqual([[forGood]]));
  expect(seat.execute).toHaveBeenCalledBefore(seat.leave);
});

test("the work that a client leaves behind is not done for ever", async () => {
  const seat = seated();
  seat.execute.mockImplementation(() => ({ ok: true, text: "", data: {}, later: sleep(20, { ok: true }) }));
  const client = await (await served(STATION, { limits: { lastFramesSeconds: 0.05, ...IMPATIENT } })).socket();
  for (let id = 0; id < 500; id++) client.send({ type: "command", id, line: "ponder" });
  await client.received({ id: 0 });
  client.socket.terminate();
  await eventually(() => expect(seat.leave).toHaveBeenCalledOnce());
  expect(seat.execute.mock.calls.length).toBeLessThan(500);
});
