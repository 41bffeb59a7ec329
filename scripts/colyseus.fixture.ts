import { spawn } from "node:child_process";
import { once } from "node:events";
import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { Client, overRoom } from "@populace/client";
import { expect, onTestFinished } from "vitest";
import { eventually, folderOf } from "../apps/cli/src/populace.fixture.js";
import { QUICK } from "./cluster.fixture.js";
import { RedisProcess } from "./soak/cluster/redis-process.js";
import { root } from "./workspace.mjs";

const ENTRIES = { ".": "index", "./client": "client", "./colyseus": "colyseus" };

/** A game's project, in which `populace` is this checkout's build. */
export function gameOf(files) {
  const exports = Object.fromEntries(Object.entries(ENTRIES).map(([entry, name]) => [entry, `./dist/${name}.js`]));
  const folder = folderOf({
    "package.json": '{ "type": "module" }',
    "node_modules/populace/package.json": JSON.stringify({ type: "module", exports }),
    ...files,
  });
  symlinkSync(join(root, "packages/populace/dist"), join(folder, "node_modules/populace/dist"), "junction");
  symlinkSync(join(root, "scripts/node_modules/@colyseus"), join(folder, "node_modules/@colyseus"), "junction");
  return folder;
}

/** A `server.js` that runs `body`, which defines its rooms. With REDIS set, its processes share their matchmaking. */
export const serverWith = (body) => `
import { Server } from "@colyseus/core";
import { RedisDriver } from "@colyseus/redis-driver";
import { RedisPresence } from "@colyseus/redis-presence";
import { WebSocketTransport } from "@colyseus/ws-transport";
import { createServer } from "node:http";
import { once } from "node:events";
import { populaceRoom } from "populace/colyseus";

const { REDIS: redis, PORT } = process.env;
// Colyseus must be told its address before it listens.
const probe = createServer().listen(Number(PORT), "127.0.0.1");
await once(probe, "listening");
const { port } = probe.address();
await once(probe.close(), "close");
const publicAddress = "127.0.0.1:" + port;
const shared = redis && { presence: new RedisPresence(redis), driver: new RedisDriver(redis), publicAddress };
const server = new Server({ transport: new WebSocketTransport(), greet: false, ...shared });
${body}
await server.listen(port, "127.0.0.1");
console.log("ws://" + publicAddress);`;

export function runNode(cwd, args, env = {}) {
  const child = spawn(process.execPath, args, { cwd, env: { ...process.env, ...env } });
  onTestFinished(() => void child.kill("SIGKILL"));
  const output = { stdout: "", stderr: "" };
  for (const name of ["stdout", "stderr"]) {
    child[name].setEncoding("utf8").on("data", (text) => {
      output[name] += text;
    });
  }
  return { child, output, exited: once(child, "close").then(([status]) => status) };
}

export async function startGame(cwd, env = {}) {
  const game = runNode(cwd, ["server.js"], { PORT: "0", ...env });
  await eventually(() => expect(game.output.stdout, game.output.stderr).toContain("ws://"));
  const [url] = game.output.stdout.match(/ws:\/\/\S+/);
  const stop = (signal) => game.child.kill(signal) && game.exited;
  return { ...game, url, port: new URL(url).port, stop };
}

export async function startRedis(folder) {
  const redis = new RedisProcess(join(folder, "redis"));
  onTestFinished(() => redis.kill());
  await redis.start();
  return redis;
}

/** Colyseus's own client. It is loaded late, as the tests that use it are skipped on Node 20. */
export async function sdkOf({ url }, token) {
  const sdk = new (await import("@colyseus/sdk")).Client(url);
  if (token) sdk.http.authToken = token;
  return sdk;
}

/** `source` is what `overRoom` takes. */
export async function connect(world, source, options = {}) {
  const client = await Client.connect(world, {
    ...QUICK,
    timeoutSeconds: 30,
    openSocket: overRoom(source),
    ...options,
  });
  onTestFinished(() => client.close());
  return client;
}
