import { EventEmitter } from "node:events";
import { Client } from "@populace/client";
import { Transforms } from "@populace/core";
import { expect, onTestFinished, vi } from "vitest";
import { dice } from "../../simulation/src/simulate.fixture.js";
import { SocketState, WorldServer } from "./index.js";
import { simulate } from "./served.fixture.js";

export const FRAME_MS = 16;

/** One direction of a link. As in TCP, a frame that is late holds up those behind it. */
function line(delayMs) {
  let lastAt = 0;
  return (deliver) => {
    lastAt = Math.max(lastAt, Math.round(performance.now() + delayMs()));
    setTimeout(deliver, lastAt - performance.now());
  };
}

/** Gives the server one end of a link, and returns the other. */
function link(server, delayMs) {
  const [up, down] = [line(delayMs), line(delayMs)];
  const copy = (frame) => (typeof frame === "string" ? frame : new Uint8Array(frame));
  const close = (code) => {
    if (far.readyState === SocketState.Closed) return;
    far.readyState = SocketState.Closed;
    far.emit("close", code);
    down(() => near.onclose({ code }));
  };
  const far = Object.assign(new EventEmitter(), {
    ...{ readyState: SocketState.Open, bufferedAmount: 0, close, pause() {}, resume() {} },
    send(frame) {
      const data = copy(frame);
      down(() => near.onmessage({ data }));
    },
  });
  const near = {
    readyState: 1,
    close,
    send(frame) {
      const data = Buffer.from(frame);
      up(() => far.emit("message", data, typeof frame !== "string"));
    },
  };
  server.accept(far, { role: "admin" });
  return near;
}

/**
 * A real server that runs on a virtual clock, and a player who draws a frame every 16 ms of it. Each way takes half of
 * `latencyMs`, give or take up to `jitterMs`.
 */
export async function lagged(world, { yaml, seed = 1, latencyMs = 150, jitterMs = 30, hello, ...options } = {}) {
  vi.useFakeTimers({
    toFake: [
      "setTimeout",
      "clearTimeout",
      "setInterval",
      "clearInterval",
      "setImmediate",
      "clearImmediate",
      "performance",
    ],
  });
  onTestFinished(() => vi.useRealTimers());
  const { next } = dice(seed);
  const rig = { frames: [], sockets: [] };
  rig.startServer = async (text) => {
    rig.simulation = await simulate(text, yaml);
    const server = new WorldServer(rig.simulation, undefined, options, () => {});
    rig.server = server;
    onTestFinished(() => server.close());
  };
  await rig.startServer(world);
  const openSocket = () => {
    rig.sockets.push(link(rig.server, () => latencyMs / 2 + (2 * next() - 1) * jitterMs));
    return rig.sockets.at(-1);
  };
  const connecting = Client.connect("ws://first", { role: "player", name: "pat", openSocket, ...hello });
  await vi.advanceTimersByTimeAsync(latencyMs + 2 * jitterMs + 10);
  const client = await connecting;
  onTestFinished(() => client.close());
  return Object.assign(rig, {
    client,
    /** Lets time pass, and returns the frames that were drawn meanwhile. */
    async play(ms) {
      const first = rig.frames.length;
      for (let passed = 0; passed < ms; passed += FRAME_MS) {
        await vi.advanceTimersByTimeAsync(FRAME_MS);
        rig.frames.push(client.frame());
      }
      return rig.frames.slice(first);
    },
    admin(command) {
      expect(rig.simulation.execute(command), command).toMatchObject({ ok: true });
      rig.server.broadcast.publishSoon(rig.server.loop.paused);
    },
    /** Where the server has an entity. */
    truth(name = "pat") {
      const { world } = rig.simulation;
      const { x, y, z } = world.use(Transforms);
      return { x: x[world.find(name)], y: y[world.find(name)], z: z[world.find(name)] };
    },
  });
}
