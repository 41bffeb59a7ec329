import { EventEmitter } from "node:events";
import { expect, onTestFinished, test } from "vitest";
import { SocketState, WorldServer } from "./index.js";
import { eventually, STATION, served, simulate } from "./served.fixture.js";

/** A socket with no pings, whose peer is the test. */
class MemorySocket extends EventEmitter {
  readyState = SocketState.Open;
  bufferedAmount = 0;
  messages = [];
  pause() {}
  resume() {}
  send(frame) {
    this.messages.push(JSON.parse(frame));
  }
  close(code) {
    this.readyState = SocketState.Closed;
    this.emit("close", code);
  }
}

async function greet(server, hello, ...rest) {
  const socket = new MemorySocket();
  server.accept(socket, ...rest);
  socket.emit("message", Buffer.from(JSON.stringify({ type: "hello", ...hello })), false);
  await eventually(() => expect(socket.messages).not.toEqual([]));
  return socket.messages[0];
}

async function withoutListener() {
  const server = new WorldServer(await simulate(), undefined, { paused: true }, () => {});
  onTestFinished(() => server.close());
  return server;
}

test.each([
  [undefined, undefined, { role: "player" }],
  [{}, "admin", { code: "unauthorized" }],
  [{}, "host", { code: "unauthorized" }],
  [{}, "viewer", { code: "unauthorized" }],
  [{ role: "viewer" }, "player", { code: "unauthorized" }],
  [{ role: "admin" }, undefined, { role: "admin" }],
  [{ role: "admin" }, "player", { role: "player" }],
])("with the identity %j, a hello that asks for %s gets %j", async (identity, role, answer) => {
  expect(await greet(await withoutListener(), { role }, identity)).toMatchObject(answer);
});

test("an identity takes the place of the token, and names the body", async () => {
  const { server } = await served(STATION, { token: "boss" });
  expect(await greet(server, {})).toMatchObject({ code: "unauthorized" });
  const { role, body, entities } = await greet(server, { token: "boss", name: "king" }, { name: "eve" });
  expect([role, entities.find(({ id }) => id === body).name]).toEqual(["player", "eve"]);
});

test("a client whose transport knows its seat gets that one, whatever its hello says", async () => {
  const server = await withoutListener();
  const [own, other] = [await greet(server, {}), await greet(server, {})];
  expect(await greet(server, { seat: other.seat }, {}, own.seat)).toMatchObject({ body: own.body });
});
