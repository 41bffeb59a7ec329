import { once } from "node:events";
import { get } from "node:http";
import { text } from "node:stream/consumers";
import { CommandError } from "@populace/core";
import { expect, test } from "vitest";
import { serve } from "./index.js";
import { logged } from "./logged.fixture.js";
import { STATION, served, simulate } from "./served.fixture.js";

test("the server binds loopback, and tells a plain HTTP request how to connect", async () => {
  const { server } = await served();
  expect(server.url).toBe(`ws://127.0.0.1:${server.port}`);
  expect(await (await fetch(`http://127.0.0.1:${server.port}/help`)).text()).toContain(
    `populace console ${server.url}`,
  );
});

test("a port in use is a plain message", async () => {
  const { port } = (await served()).server;
  await expect(serve(await simulate(), { port })).rejects.toThrow(`port ${port} is already in use`);
});

test.each([undefined, ""])("it will not start off loopback with %j for a token", async (token) => {
  const starting = serve(await simulate(), { host: "0.0.0.0", port: 0, token });
  await expect(starting).rejects.toThrow(CommandError);
  await expect(starting).rejects.toThrow("needs a token");
});

test("with a token set, a client without it learns nothing and changes nothing", async () => {
  const { simulation, connect, socket, notices } = await logged(STATION, { token: "open sesame" });
  await expect(connect()).rejects.toThrow("needs a hello with its token");
  await expect(connect({ token: "open" })).rejects.toThrow("the token is wrong");

  const guesser = await socket();
  guesser.send({ type: "command", id: 1, line: "despawn ann" });
  guesser.send({ type: "hello", token: "open sesame" });
  guesser.send({ type: "command", id: 2, line: "despawn ann" });
  expect(await guesser.closed).toBe(1008);
  expect(guesser.messages).toMatchObject([{ type: "error", code: "unauthorized" }]);
  expect(simulation.world.find("ann")).not.toBe(0);

  expect((await (await connect({ token: "open sesame" })).command("list")).ok).toBe(true);
  expect(notices).toEqual([]);
});

test("a client of another protocol version is told so", async () => {
  const client = await (await served()).socket();
  client.send({ type: "hello", version: 99 });
  expect(await client.closed).toBe(1008);
  expect(client.messages).toMatchObject([{ type: "error", code: "version" }]);
});

test("only pages of the server's own origin, or of a listed one, may connect", async () => {
  const { server, socket } = await served(STATION, { allowOrigin: ["https://tools.example"] });
  for (const origin of ["https://other.example", "http://tools.example", "http://localhost:1", "null", "file://"]) {
    await expect(socket({ origin }), origin).rejects.toThrow("403");
  }
  for (const origin of [
    `http://127.0.0.1:${server.port}`,
    `http://localhost:${server.port}`,
    "https://tools.example",
  ]) {
    await expect(socket({ origin }), origin).resolves.toBeDefined();
  }
});

test("a page whose own name has been pointed at loopback is refused", async () => {
  const { server, socket } = await served();
  const host = `rebound.example:${server.port}`;
  await expect(socket({ origin: `http://${host}`, headers: { host } })).rejects.toThrow("403");
  const [response] = await once(get({ host: "127.0.0.1", port: server.port, headers: { host } }), "response");
  expect([response.statusCode, await text(response)]).toEqual([403, expect.stringContaining("host name")]);
});

test("closing tells clients why, does not wait for one that is stalled, and frees the port", async () => {
  const { server, connect, socket } = await served(STATION, { paused: false });
  const client = await connect();
  const reason = new Promise((resolve) => client.on("closed", resolve));
  const stalled = await socket();
  stalled.socket.pause();
  await server.close();
  stalled.socket.terminate();
  expect(await reason).toBe("the server is shutting down");
  await expect(client.command("list")).rejects.toThrow("shutting down");
  await expect(connect()).rejects.toThrow("cannot connect");
});

test("each server has its own wire limits", async () => {
  const strict = await (await served(STATION, { limits: { messageBytes: 100 } })).socket();
  const lax = await (await served(STATION, { limits: { messageBytes: 2 ** 21, pingSeconds: undefined } })).socket();
  strict.send({ type: "command", id: 1, line: "list", padding: "x".repeat(100) });
  lax.send({ type: "command", id: 1, line: "list", padding: "x".repeat(2 ** 20) });
  await strict.received({ code: "tooLarge", text: "a message may be at most 100 bytes" });
  await lax.received({ type: "reply", ok: true });
});

test.each([
  [{ pingSeconds: 0 }, "limits.pingSeconds must be above 0"],
  [{ helloSeconds: Number.POSITIVE_INFINITY }, "at most 2147483, not Infinity"],
  [{ pingSecond: 1 }, "pingSeconds"],
])("the limits %j are refused", async (limits, cause) => {
  await expect(serve(await simulate(), { port: 0, limits })).rejects.toThrow(cause);
});
