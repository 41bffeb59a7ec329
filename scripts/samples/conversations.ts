import { join } from "node:path";
import type { Encoding } from "@populace/protocol";
import { openEmptyWorld, openWorld, type Simulation } from "@populace/toolkit";
import type { Message } from "./transcript.ts";

export const SAVE = "world.save";

/** A transcript's name says who talks, and in what encoding. */
export async function settingOf(folder: string, name: string): Promise<{ simulation: Simulation; encoding: Encoding }> {
  const { simulation } = name.startsWith("host")
    ? await openEmptyWorld({ workers: 0, capacity: 64, prototypes: [join(folder, "cast.yml")] })
    : await openWorld(join(folder, SAVE), { workers: 0 });
  return { simulation, encoding: name.includes("binary") ? "binary" : "json" };
}

const commands = (...lines: string[]): Message[] => lines.map((line) => ({ type: "command", id: line, line }));
const updates = (...parts: object[]): Message[] =>
  parts.map((part, index) => ({ type: "update", seq: index + 1, ack: index + 1, ...part }));

const HALL = { id: "hall", tiles: ["....+...", "....#..."], origin: [0, 0], rotation: 0 };
const HOST = { type: "hello", version: 1, role: "host", lockstep: true };

/** What is said in each transcript. */
export const CONVERSATIONS: Readonly<Record<string, readonly Message[]>> = {
  "client.txt": [
    { type: "hello", version: 1, role: "admin", view: [29, 8, 13, 4], maxFrame: 1_000_000, toggles: {} },
    ...commands("help goto", "list 0 3", "stats", "npc", "legend Xeno Door", "flags", "ledger", "timeline"),
    ...commands("inspect pilgrim", "inspect sarge", "inspect cook", "why pilgrim", "why sarge", "why cook"),
    ...commands("report sarge", "showstacks pilgrim", "knowledge rook", "npcdomain Devotions"),
    ...commands("spawn Walker 31.5 10.5 bob", "goto bob 35.5 9.5", "step 1", "step 1", "damage bob 30"),
    ...commands("set bob Mood calm", "tile 30 9 #", "undock lift", "despawn bob", "despawn nobody"),
    { type: "view", view: [16, 9, 13, 3], follow: false },
    { type: "rate", rate: null },
    { type: "look", look: [17, 9, 2, 2] },
    ...commands("pathfinding polys", "showhtn cook"),
    { type: "dance" },
  ],
  "player-binary.txt": [
    { type: "hello", version: 1, role: "player", name: "kim", view: [-4, -4, 8, 8], follow: true },
    ...commands("say hello", "pause"),
  ],
  "client-binary.txt": [
    { type: "hello", version: 1, view: [29, 8, 13, 4] },
    ...commands("spawn Walker 31.5 10.5 bob", "goto bob 35.5 9.5", "step 1", "step 1", "step 1", "step 1"),
  ],
  "host.txt": [
    HOST,
    ...updates(
      { owns: { damage: "host" }, grids: [HALL, { id: "shed", tiles: "..", origin: [20, 0] }] },
      {
        portals: [{ id: "gate", from: [7.5, 1.5], to: [20.5, 0.5], docked: true }],
        entities: [
          { id: 100, proto: "Player", mirror: true, name: "hero", x: 2.5, y: 0.5, facing: 1, factions: ["Crew"] },
          { id: "porter", proto: "Porter", x: 0.5, y: 0.5, health: 80, blackboard: { Guest: { entity: 100 } } },
        ],
      },
      { moves: [[100, 2.4, 0.5, 2]], doors: [{ x: 4.5, y: 0.5, open: true }], step: 15 },
      { answers: [{ request: 1, status: "done", blackboard: { Home: [1, 1] } }], remove: [99], step: 1 },
      { damage: [{ target: "porter", amount: 5, by: 100 }], sounds: [{ kind: "Combat", x: 1, y: 1, radius: 4 }] },
      { remove: ["porter"], removeGrids: ["shed"], tiles: [{ x: 1.5, y: 1.5, tile: "#" }], step: 1 },
    ),
    { type: "ack", ack: 7 },
    ...commands("inspect hero"),
    { type: "update", seq: 9 },
  ],
  "host-binary.txt": [
    { ...HOST, packed: true, events: ["spawned"] },
    ...updates(
      { owns: { movement: "host" }, grids: [HALL], entities: [{ id: 7, proto: "Walker", x: 0.5, y: 0.5 }] },
      { packedMoves: Buffer.from(Float64Array.of(7, 1.5, 0.5).buffer) },
      { owns: { movement: "server" }, entities: [{ id: 8, proto: "Walker", x: 2.5, y: 1.5 }], step: 1 },
    ),
  ],
};
