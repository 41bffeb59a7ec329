import { readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { hostUpdate } from "@populace/simulation";
import { expect, test } from "vitest";
import { protocolSchema } from "../index.js";
import { eventually, served } from "../served.fixture.js";
import { connectHost, faultsIn } from "./host.fixture.js";

const ROOM = JSON.stringify({ grids: [{ id: "room", tiles: "..........\n..........\n.........." }] });
const YAML = `
- { type: remoteOperator, id: WaveOperator, timeout: 600 }
- type: htnCompound
  id: Wave
  branches: [{ tasks: [!type:HTNPrimitiveTask { operator: !type:WaveOperator {} }] }]
- { type: entity, id: Waver, parent: Walker, components: [{ type: HTN, rootTask: { task: Wave } }] }
`;
const WAVER = { id: 7, proto: "Waver", x: 1.5, y: 1.5 };
const DUMMY = { id: "dan", proto: "Dummy", x: 5.5, y: 1.5 };
const typesOf = ({ events }) => events.map(({ type }) => type);

async function sidecar(options) {
  const room = await served(ROOM, { yaml: YAML, paused: false, sidecar: true, ...options });
  return { ...room, host: (hello, encoding) => connectHost(room.server.url, hello, encoding) };
}

test.each(["binary", "json"])(
  "in lockstep, each update has one report, with only what moved (%s)",
  async (encoding) => {
    const { host, simulation } = await sidecar();
    const game = await host({ lockstep: true }, encoding);
    const pat = { id: 1, proto: "Player", mirror: true, x: 9.5, y: 0.5 };
    const made = await game.update({ entities: [{ ...WAVER, proto: "Walker" }, DUMMY, pat] });
    expect(made).toMatchObject({ n: 2, tick: 0, applied: 1, problems: [] });
    expect(made.moves.map(([id]) => id)).toEqual([7, "dan"]);
    game.send({ type: "command", id: 1, line: "goto 1 3.5 1.5" });
    expect(await game.next()).toMatchObject({ type: "reply", ok: true });
    const walked = await game.update({ step: 60, moves: [[1, 9.5, 2.5]] });
    expect(walked).toMatchObject({ tick: 60, events: [{ type: "arrived", entity: 7 }] });
    expect(walked.moves.map(([id]) => id)).toEqual([7]);
    await sleep(100);
    expect([simulation.world.tick, game.inbox]).toEqual([60, []]);
  },
);

test("moves can travel both ways as packed floats", async () => {
  const { host } = await sidecar();
  const game = await host({ lockstep: true, packed: true });
  const floats = ({ packedMoves }) => [...new Float64Array(new Uint8Array(packedMoves).buffer)];
  const made = await game.update({ owns: { movement: "host" }, entities: [{ ...WAVER, facing: 1 }, DUMMY] });
  expect([floats(made), made.moves]).toEqual([[7, 1.5, 1.5, 1, 0, 0], [["dan", 5.5, 1.5, 0, 0, 0]]]);
  const packedMoves = new Uint8Array(Float64Array.of(7, 2.25, 0.75).buffer);
  const moved = await game.update({ packedMoves, moves: [["dan", 6, 1]] });
  expect([floats(moved), moved.moves]).toEqual([[7, 2.25, 0.75, 1, 0, 0], [["dan", 6, 1, 0, 0, 0]]]);
  expect((await game.update({ packedMoves: packedMoves.subarray(1) })).text).toContain("three float64s");
});

test("in a world with heights, moves have z both ways, as lists and packed", async () => {
  const { host } = await sidecar();
  const game = await host({ lockstep: true, packed: true });
  const floats = (bytes) => [...new Float64Array(new Uint8Array(bytes).buffer)];
  const bytesOf = (...numbers) => new Uint8Array(Float64Array.from(numbers).buffer);
  const made = await game.update({
    owns: { movement: "host" },
    grids: [{ id: "upstairs", origin: [0, 0, 3], tiles: ["........", "........"] }],
    entities: [
      { ...WAVER, z: 3 },
      { ...DUMMY, z: 0 },
      { ...DUMMY, id: "where" },
    ],
  });
  expect(made.problems).toMatchObject([{ at: "entities[2]", message: expect.stringContaining("ambiguous") }]);
  expect([floats(made.packedHeights), made.moves]).toEqual([[3], [["dan", 5.5, 1.5, 0, 0, 0, 0]]]);
  const along = await game.update({ packedMoves: bytesOf(7, 2.5, 1.5), moves: [["dan", 5.5, 1.5, null, 3.1]] });
  expect([floats(along.packedHeights), along.moves]).toEqual([[3], [["dan", 5.5, 1.5, 0, 0, 0, 3]]]);
  const down = await game.update({ packedMoves: bytesOf(7, 2.5, 1.5), packedHeights: bytesOf(0.2) });
  expect([floats(down.packedMoves), floats(down.packedHeights)]).toEqual([[7, 2.5, 1.5, 0, 0, 0], [0]]);
  expect((await game.update({ packedHeights: bytesOf(0) })).text).toContain("one float64 for each record");
});

test("a resume brings back what was not acknowledged, and an update that is sent twice counts once", async () => {
  const { host, simulation } = await sidecar();
  const before = await host({ lockstep: true });
  const { n: ack } = await before.update({ entities: [WAVER, DUMMY] });
  const blow = { type: "update", seq: 2, step: 30, damage: [{ target: "dan", amount: 10 }] };
  before.send(blow);
  expect(typesOf(await before.next())).toEqual(["damaged", "request"]);
  before.socket.terminate();

  const resume = { session: before.welcome.session, ack };
  (await host(resume)).socket.terminate();
  const after = await host(resume);
  expect(after.welcome).toMatchObject({ applied: 2, lockstep: true, ids: [7, "dan"] });
  expect([typesOf(after.first), after.first.moves.length]).toEqual([["damaged", "request"], 2]);
  after.send(blow);
  expect(await after.next()).toMatchObject({ tick: 30, applied: 2, events: [] });
  expect(simulation.summary()[1].health).toBe(90);

  const last = await host({ ...resume, ack: after.first.n });
  expect(last.first.events).toEqual([]);
  expect([(await after.next()).code, await after.closed]).toEqual(["refused", 1008]);
});

test("there is one host at a time, and a new one hears of the requests that are open", async () => {
  const { host } = await sidecar();
  const old = await host({ lockstep: true });
  await old.update({ entities: [WAVER], step: 30 });
  expect((await host()).welcome).toMatchObject({ code: "refused", text: expect.stringContaining("has a host") });
  old.socket.close();
  await old.closed;
  await eventually(async () =>
    expect((await host({ session: old.welcome.session, ack: 0 })).welcome.code).toBe("sessionLost"),
  );
  const { first } = await host({ lockstep: true });
  expect(first.events).toEqual([
    { tick: 30, type: "request", entity: 7, request: 1, operator: "WaveOperator", fields: {} },
  ]);
});

test.each([false, true])("a free clock waits for its host, unless told to run on (%s)", async (runWhileAway) => {
  const { host, simulation } = await sidecar();
  await sleep(100);
  expect(simulation.world.tick).toBe(0);
  const game = await host({ runWhileAway });
  expect((await game.next()).tick).toBeGreaterThan(0);
  game.socket.terminate();
  await eventually(() => expect(simulation.stats().roles.host).toBe(0));
  const { tick } = simulation.world;
  await sleep(200);
  expect(simulation.world.tick > tick).toBe(runWhileAway);
  const back = await host({ session: game.welcome.session, ack: 0 });
  expect((await back.next()).tick).toBeGreaterThan(tick);
});

test("wrong use is told what to do, and the conversation goes on", async () => {
  const { host, socket, connect } = await sidecar();
  const stranger = await socket();
  stranger.send({ type: "update", seq: 1 });
  expect((await stranger.received({ type: "error" })).text).toContain('"role": "host"');

  const game = await host({ lockstep: true });
  await game.update({ entities: [DUMMY] });
  expect((await game.update({ moves: [["dan", Number.NaN, 1]] })).problems).toEqual([
    { seq: 2, at: "moves[0][1]", message: "expected a finite number" },
    { seq: 2, at: "", message: expect.stringContaining("none of it was applied") },
  ]);
  expect((await game.update({ moves: [["dann", 1, 1]] })).problems).toMatchObject([
    { message: expect.stringContaining('"dan"') },
  ]);
  game.send({ type: "update", seq: 9 });
  expect(await game.next()).toMatchObject({ code: "outOfOrder", text: expect.stringContaining("the next is 4") });
  game.send({ type: "ack", ack: 99 });
  expect(await game.next()).toMatchObject({ code: "outOfOrder" });
  expect(await game.update({ step: 1 })).toMatchObject({ applied: 4, tick: 1 });

  const admin = await connect();
  expect(await admin.command("rewind 1")).toMatchObject({ ok: false, text: expect.stringContaining("host") });
  await admin.command("pause");
  expect(await game.update({ step: 1 })).toMatchObject({ applied: 5, tick: 1, paused: true });
});

test("a host needs its own token or the admin's, and a world that no game embeds", async () => {
  const { host, connect } = await sidecar({ token: "a", hostToken: "h", playerToken: "p" });
  expect((await host({ token: "p" })).welcome.code).toBe("unauthorized");
  const game = await host({ token: "h", lockstep: true });
  expect((await host({ token: "a", session: game.welcome.session, ack: 0 })).welcome.type).toBe("welcome");
  expect((await connect({ token: "h" })).role).toBe("admin");
  expect((await (await sidecar({ driven: true })).host()).welcome.text).toContain("embedded");
});

test("a host that never acknowledges loses its session at the bound, and one that does keeps it", async () => {
  const { host } = await sidecar({ limits: { keptEvents: 5 } });
  const game = await host({ lockstep: true });
  const damage = [{ target: "dan", amount: 1 }];
  let report = await game.update({ entities: [DUMMY] });
  for (let i = 0; i < 20; i++) report = await game.update({ damage, ack: report.n });
  for (let i = 0; i < 5; i++) expect((await game.update({ damage })).type).toBe("report");
  expect(await game.update({ damage })).toMatchObject({ code: "sessionLost", text: expect.stringContaining('"ack"') });
});

test("a host may send a map of a million tiles in one frame", async () => {
  const { host } = await sidecar();
  const game = await host({ lockstep: true });
  const tiles = Array(1024).fill(".".repeat(1024));
  const report = await game.update({ grids: [{ id: "room", tiles }], entities: [{ ...DUMMY, x: 1000, y: 1000 }] });
  expect([report.problems, typesOf(report)]).toEqual([[], ["pathsReady", "spawned"]]);
});

test("ws lets a host's socket take frames up to the host's limit, and no larger", async () => {
  const { host } = await sidecar({ limits: { hostMessageBytes: 3 << 20 } });
  const game = await host({ lockstep: true });
  const padded = (seq, bytes) => JSON.stringify({ type: "update", seq }).padEnd(bytes);
  const answer = () => Promise.race([game.next().then(({ type }) => type), game.closed]);
  game.socket.send(padded(1, 3 << 20));
  expect(await answer()).toBe("report");
  game.socket.send(padded(2, (3 << 20) + 1));
  expect(await answer()).toBe(1009);
});

test("a host that asks for a view gets all that other clients do, as the schema has it", async () => {
  const { host } = await sidecar();
  const game = await host({ lockstep: true, view: null, heartbeat: 0.05 }, "json");
  await game.next("snapshot");
  const portals = [{ id: "p", from: [0.5, 0.5], to: [9.5, 2.5] }];
  game.send({ type: "update", seq: 1, entities: [{ ...WAVER, proto: "Wanderer" }, DUMMY], portals });
  expect((await game.next("delta")).added).toHaveLength(2);
  game.send({
    type: "update",
    seq: 2,
    step: 60,
    tiles: [{ x: 8, y: 0, tile: "#" }],
    damage: [{ target: "dan", amount: 1 }],
  });
  expect(await game.next("delta")).toMatchObject({ tick: 60, rows: [{ y: 0 }] });
  game.send({ type: "command", line: "pathfinding polys" });
  for (const type of ["toggles", "overlay", "reply", "heartbeat"]) await game.next(type);
});

test("the published schema is fresh, and its update is the simulation's", () => {
  const published = JSON.parse(readFileSync(new URL("../../../../docs/protocol.schema.json", import.meta.url), "utf8"));
  expect(published, "run `npm run docs`").toEqual(protocolSchema());
  expect(Object.keys(published.$defs.update.properties)).toEqual([
    "type",
    "seq",
    "ack",
    "step",
    "packedMoves",
    "packedHeights",
    ...Object.keys(hostUpdate.shape),
  ]);
  const moves = [
    [1, 2, 3],
    ["a", 2, 3, 4],
    [1, 2],
    [1, 2, 3, 4, 5],
    [1, 2, 3, null, 5],
    [1, 2, 3, 4, 5, 6],
    [1.5, 2, 3],
    ["", 2, 3],
    [1, 2e9, 3],
    [1, "2", 3],
  ];
  for (const parts of [
    {},
    { entities: [WAVER] },
    { entities: [{}] },
    { dance: [] },
    ...moves.map((move) => ({ moves: [move] })),
  ]) {
    const isValid = faultsIn({ type: "update", seq: 1, ...parts }, "ClientMessage").length === 0;
    expect(isValid, JSON.stringify(parts)).toBe(hostUpdate.safeParse(parts).success);
  }
});
