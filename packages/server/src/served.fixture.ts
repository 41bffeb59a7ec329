import { once } from "node:events";
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Client } from "@populace/client";
import { ContentError, Diagnostics } from "@populace/content";
import { featuresOf } from "@populace/embedding";
import { readWorld } from "@populace/maps";
import { decodeFrame } from "@populace/protocol";
import { builtIn, loadSimulation } from "@populace/simulation";
import { expect, onTestFinished, vi } from "vitest";
import { WebSocket } from "ws";
import { serve } from "./index.js";

export const STATION = `
grids:
  - id: station
    tiles: |
      ############
      #.....+....#
      #.....#....#
      #.....#....#
      ############
  - { id: shuttle, origin: [20, 0], tiles: "...." }
portals:
  - { id: dock, from: [10.5, 1.5], to: [20.5, 0.5] }
spawn:
  - { proto: Walker, name: ann, at: [1.5, 1.5] }
  - { proto: Wanderer, name: bob, at: [2.5, 3.5] }
  - { proto: Wanderer, name: cat, at: [8.5, 3.5] }
  - { proto: Dummy, name: dummy, at: [4.5, 3.5] }
`;

export function hall(side, spawn) {
  const tiles = Array.from({ length: side }, () => ".".repeat(side)).join("\n");
  return JSON.stringify({ grids: [{ id: "hall", tiles }], spawn: [{ ...spawn, in: [0, 0, side, side] }] });
}

/** Plain files on disk, by their full paths. */
const files = {
  kind: (path) => (existsSync(path) ? "file" : undefined),
  read: (path) => readFileSync(path),
  resolve: (_from, path) => path,
  identity: (path) => path,
};

/** `edit` writes the one prototype file that the simulation reads. */
export async function simulate(world = STATION, yaml = "", definitions = []) {
  const folder = mkdtempSync(join(tmpdir(), "populace-"));
  const edit = (text) => writeFileSync(join(folder, "npcs.yml"), text);
  const file = join(folder, "world.yml");
  writeFileSync(file, world);
  edit(yaml);
  const diagnostics = new Diagnostics();
  const definition = readWorld({ path: file, bytes: world }, files, diagnostics);
  const platform = { files, builtIn, now: () => performance.now() };
  const options = { prototypes: [join(folder, "npcs.yml")], features: featuresOf(definitions) };
  const simulation = definition && loadSimulation(platform, definition, options, diagnostics);
  if (diagnostics.hasErrors) throw new ContentError(diagnostics.list());
  simulation.origin = { ...simulation.origin, file };
  onTestFinished(() => {
    simulation.close();
    rmSync(folder, { recursive: true });
  });
  return Object.assign(simulation, { edit, folder });
}

export const eventually = (check) => vi.waitFor(check, { timeout: 30_000, interval: 10 });

/** A real server on a free loopback port, paused unless told otherwise, which closes with the test. */
export async function served(world = STATION, { yaml, definitions, ...options } = {}) {
  const simulation = await simulate(world, yaml, definitions);
  const server = await serve(simulation, { port: 0, paused: true, log() {}, ...options });
  onTestFinished(() => server.close());
  return {
    simulation,
    server,
    async connect(clientOptions) {
      const client = await Client.connect(server.url, { reconnect: false, ...clientOptions });
      onTestFinished(() => client.close());
      return client;
    },
    /** A bare websocket that keeps all that it is sent. */
    async socket(socketOptions) {
      const socket = new WebSocket(server.url, socketOptions);
      const frames = [];
      const messages = [];
      socket.on("message", (data, isBinary) => {
        frames.push(isBinary ? data : data.toString());
        messages.push(decodeFrame(frames.at(-1)));
      });
      const closed = new Promise((resolve) => socket.on("close", resolve));
      await once(socket, "open");
      const send = (message) => socket.send(JSON.stringify(message));
      const received = (pattern) =>
        eventually(() => {
          const matcher = expect.objectContaining(pattern);
          const found = messages.find((message) => matcher.asymmetricMatch(message));
          expect(found, `a message like ${JSON.stringify(pattern)}`).toBeDefined();
          return found;
        });
      return { socket, frames, messages, closed, send, received };
    },
  };
}

const quantise = (metres) => Math.floor(metres * 32 + 0.5) / 32;

export function stateOf(simulation) {
  const entities = Array.from(simulation.world.entities(), (entity) => simulation.summarize(entity));
  return entities.map((entity) => ({ ...entity, x: quantise(entity.x), y: quantise(entity.y), z: quantise(entity.z) }));
}

export function mirrored(mirror) {
  const entities = [...mirror.entities.values()].sort((a, b) => a.id - b.id);
  return entities.map(({ id, name, proto, x, y, z, health, task }) => ({ id, name, proto, x, y, z, health, task }));
}
