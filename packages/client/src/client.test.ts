import { execFile } from "node:child_process";
import { once } from "node:events";
import { promisify } from "node:util";
import { decodeFrame, encodeFrame } from "@populace/protocol";
import { afterEach, expect, onTestFinished, test, vi } from "vitest";
import { WebSocket, WebSocketServer } from "ws";
import { Backoff } from "./backoff.js";
import { Client, ConnectionError } from "./index.js";

const SNAPSHOT = { type: "snapshot", seq: 4, tick: 9, tickRate: 30, map: { grids: [], portals: [] }, entities: [] };

afterEach(() => vi.unstubAllGlobals());

/** A server that answers each message with whatever `answer` returns. */
async function scriptedServer(answer) {
  const server = new WebSocketServer({ host: "127.0.0.1", port: 0 });
  server.on("connection", (socket) => {
    socket.on("message", (frame) => {
      for (const message of answer(decodeFrame(String(frame)), socket)) socket.send(encodeFrame(message, "binary"));
    });
  });
  await once(server, "listening");
  onTestFinished(() => {
    for (const socket of server.clients) socket.terminate();
    server.close();
  });
  return `ws://127.0.0.1:${server.address().port}`;
}

async function connect(url, options) {
  const client = await Client.connect(url, { reconnect: { firstSeconds: 0.01, longestSeconds: 0.08 }, ...options });
  onTestFinished(() => client.close());
  return client;
}

const next = (client, type) => new Promise((resolve) => client.on(type, resolve));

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
  expect((await connect(url)).mirror.tick).toBe(9);
  expect(opened).toEqual([url]);
});

test("it runs over a socket that the game opens, at each try, and closes one that comes too late", async () => {
  const closed = [];
  const openSocket = async () => ({
    readyState: 1,
    send() {
      this.onmessage({ data: encodeFrame(SNAPSHOT, "binary") });
    },
    close: (code) => closed.push(code),
  });
  const opened = vi.fn(openSocket);
  const client = await connect("room:lobby", { openSocket: opened });
  opened.mockRejectedValueOnce(new Error("no room"));
  (await opened.mock.results[0].value).onclose({ code: 1006 });
  await next(client, "reconnected");
  expect(opened.mock.calls).toEqual([["room:lobby"], ["room:lobby"], ["room:lobby"]]);

  const refuse = () => Promise.reject(new Error("no room"));
  await expect(connect("room:lobby", { openSocket: refuse })).rejects.toThrow("connect to room:lobby: no room");

  let arrive = () => {};
  const slow = () => new Promise((resolve) => (arrive = resolve)).then(openSocket);
  await expect(connect("room:lobby", { openSocket: slow, timeoutSeconds: 0.01 })).rejects.toThrow("did not answer");
  closed.length = 0;
  arrive();
  await vi.waitFor(() => expect(closed).toEqual([4000]));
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
  const client = await connect(url);
  const heard = [];
  const stop = client.on("event", ({ type }) => heard.push(type));
  await client.command("first");
  stop();
  await client.command("second");
  expect(heard).toEqual(["first"]);
  expect(() => client.on("evnet", () => {})).toThrow('no "evnet" to listen for: expected snapshot, delta, event');
});

test("a reply may hold any key", async () => {
  const data = JSON.parse('{ "__proto__": { "isAdmin": true }, "constructor": 1, "nineBytes": 2 }');
  const client = await connect(await scriptedServer(greeting(({ id }) => [{ type: "reply", id, ok: true, data }])));
  expect((await client.command("inspect ann")).data).toEqual({
    __proto_: { isAdmin: true },
    constructor: 1,
    nineBytes: 2,
  });
});

test("a missed delta costs the connection, and never leaves a wrong mirror running", async () => {
  const client = await connect(await scriptedServer(greeting(() => [{ type: "delta", seq: 6, tick: 11 }])));
  await expect(client.command("list")).rejects.toThrow("delta 6 came after 4");
  await next(client, "reconnected");
  expect(client.mirror.tick).toBe(9);
});

test("a command rejects if the server goes away before it replies", async () => {
  const url = await scriptedServer(greeting((_, socket) => socket.terminate() ?? []));
  await expect((await connect(url)).command("list")).rejects.toThrow(ConnectionError);
});

test("connecting fails with the cause", async () => {
  await expect(Client.connect("not an address")).rejects.toThrow("is not a websocket address");
  await expect(Client.connect(await scriptedServer(() => []), { timeoutSeconds: 0.1 })).rejects.toThrow(
    "did not answer",
  );
});

test("after a lost connection it says all its wishes again, and no command twice", async () => {
  const heard = [];
  const url = await scriptedServer((message, socket) => {
    heard.push(message);
    if (message.type === "hello") return [{ ...SNAPSHOT, role: "player", seat: "key", body: 7 }];
    if (message.line === "showhtn") {
      return [
        { type: "toggles", toggles: { showhtn: 3 } },
        { type: "reply", id: message.id },
      ];
    }
    if (message.type === "command") socket.terminate();
    return [];
  });
  const client = await connect(url, { token: "t", role: "player", name: "pat", view: [0, 0, 1, 1] });
  const news = [];
  for (const type of ["disconnected", "reconnected", "closed"]) client.on(type, () => news.push(type));
  client.setRate(5);
  client.setLook([1, 2, 3, 4]);
  await client.command("showhtn");
  await expect(client.command("attack")).rejects.toThrow("may or may not have run");
  await expect(client.command("flee")).rejects.toThrow("was not sent");
  client.setView([-5, -5, 10, 10], { follow: true });
  await next(client, "reconnected");
  await client.command("showhtn");

  expect(heard.findLast(({ type }) => type === "hello")).toMatchObject({
    ...{ token: "t", role: "player", name: "pat", seat: "key", view: [-5, -5, 10, 10], follow: true },
    ...{ rate: 5, look: [1, 2, 3, 4], toggles: { showhtn: 3 } },
  });
  expect(heard.flatMap(({ line }) => line ?? [])).toEqual(["showhtn", "attack", "showhtn"]);
  expect(news).toEqual(["disconnected", "reconnected"]);
  expect(client).toMatchObject({ connected: true, role: "player", body: 7, seat: "key" });
});

test("it keeps trying through failures and a full server, and stops at a wrong token", async () => {
  let hellos = 0;
  const url = await scriptedServer(({ type }, socket) => {
    if (type === "hello" && ++hellos === 1) return [SNAPSHOT];
    if (hellos === 3) return [{ type: "error", code: "refused", text: "the server is full" }];
    if (hellos === 4) return [{ type: "error", code: "unauthorized", text: "the token is wrong" }];
    return socket.terminate() ?? [];
  });
  const client = await connect(url);
  client.setRate(1);
  expect(await next(client, "closed")).toContain("the token is wrong");
  await new Promise((resolve) => setTimeout(resolve, 200));
  expect(hellos).toBe(4);
});

test("the waits between tries double up to the longest", () => {
  const backoff = new Backoff({ firstSeconds: 1, longestSeconds: 5 });
  for (const most of [1000, 2000, 4000, 5000, 5000]) {
    backoff.connected();
    expect(backoff.nextWaitMs()).toSatisfy((ms) => ms >= most / 2 && ms <= most);
  }
});

test("it notices a server that has gone quiet, and does not close as if it were leaving", async () => {
  const codes = [];
  const url = await scriptedServer((_, socket) => socket.on("close", (code) => codes.push(code)) && [SNAPSHOT]);
  const client = await connect(url, { heartbeatSeconds: 0.05 });
  expect(await next(client, "disconnected")).toContain("silent for 0.2 s");
  await next(client, "reconnected");
  client.close();
  await vi.waitFor(() => expect(codes).toEqual([4000, 1000]));
});

test("a wish that the server would refuse is not kept", async () => {
  const client = await connect(await scriptedServer(() => [SNAPSHOT]));
  expect(() => client.setView([0, 0, Number.NaN, 1])).toThrow("an area is");
  expect(() => client.setLook([0, 0, 0, 1])).toThrow("an area is");
  expect(() => client.setRate(0)).toThrow("a rate is");
});

test("closing leaves nothing running, whether it is reconnecting or the server is deaf", async () => {
  const url = await scriptedServer(({ type, name }, socket) => {
    if (name === "deaf") socket.pause();
    return type === "hello" ? [SNAPSHOT] : (socket.terminate() ?? []);
  });
  const code = `
    import { Client } from "${new URL("../dist/index.js", import.meta.url)}";
    (await Client.connect("${url}", { name: "deaf" })).close();
    const lost = await Client.connect("${url}");
    lost.on("disconnected", () => lost.close()) && lost.on("closed", console.log) && lost.setRate(1);`;
  const { stdout } = await promisify(execFile)(process.execPath, ["--input-type=module", "-e", code], {
    timeout: 20_000,
  });
  expect(stdout).toBe("the client was closed\n");
});
