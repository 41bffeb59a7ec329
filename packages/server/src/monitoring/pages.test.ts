import { once } from "node:events";
import { get } from "node:http";
import { connect as openSocket } from "node:net";
import { text } from "node:stream/consumers";
import { expect, onTestFinished, test, vi } from "vitest";
import { logged } from "../logged.fixture.js";
import { eventually, STATION, served } from "../served.fixture.js";

async function page({ port }, path, headers) {
  const [response] = await once(get({ host: "127.0.0.1", port, path, headers }), "response");
  return { status: response.statusCode, body: await text(response) };
}

test("/healthz needs no token nor host name, and fails from a tick that throws until one that does not", async () => {
  const { simulation, server } = await logged(STATION, { token: "x" });
  const health = () => page(server, "/healthz?probe", { host: "npcs.example" });
  expect(await health()).toEqual({ status: 200, body: '{"status":"ok","paused":true}\n' });
  const broken = vi.spyOn(simulation, "step").mockImplementation(() => {
    throw new Error("a broken system");
  });
  await simulation.execute("step").later;
  expect(await health()).toEqual({ status: 503, body: '{"status":"failed","paused":true}\n' });
  broken.mockRestore();
  await simulation.execute("step").later;
  expect((await health()).status).toBe(200);
});

test("/metrics counts what has happened on this server, and on no other", async () => {
  const [{ server, connect, simulation }, idle] = [await served(), await served()];
  await connect({ role: "player" });
  await (await connect()).command("step 7");
  await page(server, "/metrics");
  const { body } = await page(server, "/metrics");
  const value = (name) =>
    Number(
      body
        .split("\n")
        .find((line) => line.startsWith(`${name} `))
        ?.slice(name.length),
    );
  const exact = {
    populace_tick_seconds_count: 7,
    populace_tick: 7,
    populace_paused: 1,
    populace_entities: simulation.world.population,
    'populace_clients{role="player"}': 1,
    'populace_clients{role="viewer"}': 0,
    'populace_events_total{type="joined"}': 1,
    'populace_queue_depth{queue="paths"}': simulation.stats().navigation.queued,
  };
  expect(Object.fromEntries(Object.keys(exact).map((name) => [name, value(name)]))).toEqual(exact);
  for (const name of ['system_seconds_total{system="think"}', 'message_bytes_total{direction="out"}', "rewind_bytes"])
    expect(value(`populace_${name}`), name).toBeGreaterThan(0);
  expect(value("process_resident_memory_bytes")).toBeGreaterThan(0);
  expect((await page(idle.server, "/metrics")).body).toContain("populace_tick_seconds_count 0");
});

test("/metrics takes any role's token under any host name; with no token set, only the server's own name", async () => {
  const [guarded, open] = [await served(STATION, { token: "a", viewerToken: "v" }), await served()];
  const status = async ({ server }, headers) => (await page(server, "/metrics", headers)).status;
  expect(await status(guarded, {})).toBe(401);
  expect(await status(guarded, { authorization: "Bearer w" })).toBe(401);
  expect(await status(guarded, { authorization: "Bearer v", host: "npcs.example" })).toBe(200);
  expect(await status(open, { host: "npcs.example" })).toBe(403);
});

function silentSocket({ port }) {
  const socket = openSocket(port, "127.0.0.1");
  onTestFinished(() => void socket.destroy());
  return text(socket).catch(() => "");
}

test("a socket that never speaks is told so and closed after 10 s, but a client is not", async () => {
  const { simulation, server, connect } = await served();
  const timers = vi.spyOn(globalThis, "setTimeout");
  onTestFinished(() => timers.mockRestore());
  const said = silentSocket(server);
  await eventually(() => expect(simulation.stats().server.sockets).toBe(1));
  const [expire] = timers.mock.calls.find(([, ms]) => ms === 10_000);
  const client = await connect();
  expect(simulation.stats().server).toMatchObject({ sockets: 2, clients: 1 });
  expire();
  expect(await said).toContain("408 Request Timeout");
  expect((await client.command("stats")).data.server.sockets).toBe(1);
});

test("a crowd of silent sockets is bounded, and keeps out neither a probe nor a client", async () => {
  const { simulation, server, connect } = await served();
  const first = silentSocket(server);
  for (let open = 1; open < 513; open += 128) {
    await eventually(() => expect(simulation.stats().server.sockets).toBe(open));
    for (let n = 0; n < 128; n++) silentSocket(server);
  }
  expect(await first).toContain("503");
  expect(simulation.stats().server.sockets).toBe(512);
  expect((await page(server, "/healthz")).status).toBe(200);
  expect((await (await connect()).command("list")).ok).toBe(true);
});
