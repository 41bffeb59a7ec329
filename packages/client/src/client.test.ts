import { once } from "node:events";
import { decodeFrame, encodeFrame } from "@populace/protocol";
import { afterEach, expect, onTestFinished, test, vi } from "vitest";
import { WebSocket, WebSocketServer } from "ws";
import { Client, ConnectionError } from "./index.js";

const SNAPSHOT = { type: "snapshot", seq: 4, tick: 9, tickRate: 30, map: { grids: [], portals: [] }, entities: [] };

afterEach(() => vi.unstubAllGlobals());

/** A server that answers each message with whatever `answer` returns. */
async function scriptedServer(answer) {
  const server = new WebSocketServer({ host: "127.0.0.1", port: 0 });
  server.on("connection", (socket) => {
    socket.on("message", (frame) => {
      for (const message of answer(decodeFrame(frame), socket)) socket.send(encodeFrame(message, "binary"));
    });
  });
  await once(server, "listening");
  onTestFinished(() => {
    for (const socket of server.clients) socket.terminate();
    server.close();
  });
  return `ws://127.0.0.1:${server.address().port}`;
}

const greeting = (answer) => (message, socket) => (message.type === "hello" ? [SNAPSHOT] : answer(message, socket));

test("it uses the platform's WebSocket where there is one", async () => {
  const opened = [];
  class PlatformSocket extends WebSocket {
    constructor(url) {
      super(url);
      opened.push(url);
    }
  }
  vi.stubGlobal("WebSocket", PlatformSocket);
  const url = await scriptedServer(() => [SNAPSHOT]);
  expect((await Client.connect(url)).mirror.tick).toBe(9);
  expect(opened).toEqual([url]);
});

test("a listener hears events until it stops, and unknown messages are ignored", async () => {
  let seq = SNAPSHOT.seq;
  const url = await scriptedServer(
    greeting(({ id, line }) => [
      { type: "novelty" },
      { type: "delta", seq: ++seq, tick: 10, events: [{ type: line }] },
      { type: "reply", id, ok: true },
    ]),
  );
  const client = await Client.connect(url);
  const heard = [];
  const stop = client.on("event", ({ type }) => heard.push(type));
  await client.command("first");
  stop();
  await client.command("second");
  expect(heard).toEqual(["first"]);
});

test("a missed delta ends the connection, and never leaves a wrong mirror running", async () => {
  const client = await Client.connect(await scriptedServer(greeting(() => [{ type: "delta", seq: 6, tick: 11 }])));
  await expect(client.command("list")).rejects.toThrow("delta 6 came after 4");
});

test("a command rejects if the server goes away before it replies", async () => {
  const url = await scriptedServer(greeting((_, socket) => socket.terminate() ?? []));
  await expect((await Client.connect(url)).command("list")).rejects.toThrow(ConnectionError);
});

test("connecting fails with the cause", async () => {
  await expect(Client.connect("not an address")).rejects.toThrow("is not a websocket address");
  await expect(Client.connect(await scriptedServer(() => []), { timeoutSeconds: 0.1 })).rejects.toThrow(
    "did not answer",
  );
});
