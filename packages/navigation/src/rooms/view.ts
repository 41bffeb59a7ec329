import type { DebugView, Shape } from "@populace/core";
import { worldX, worldY } from "../grid/grid.js";
import type { FoundRoom } from "./found-room.js";
import { Rooms } from "./rooms.js";

/** Each side of a tile: the way out through it, and its two ends. */
const EDGES = [
  [0, -1, 0, 0, 1, 0],
  [0, 1, 0, 1, 1, 1],
  [-1, 0, 0, 0, 0, 1],
  [1, 0, 1, 0, 1, 1],
] as const;

function outlineOf(room: FoundRoom): Shape[] {
  const { plan } = room;
  const { grid } = plan;
  /** By side and the corner where it ends so far: a straight stretch of the outline. */
  const stretches = new Map<string, number[]>();
  room.eachTile((x, y) => {
    for (const [side, [dx, dy, fromX, fromY, toX, toY]] of EDGES.entries()) {
      if (plan.pieceAt(x + dx, y + dy)?.room === room) continue;
      const start = `${side} ${x + fromX} ${y + fromY}`;
      const [startX, startY] = stretches.get(start) ?? [x + fromX, y + fromY];
      stretches.delete(start);
      stretches.set(`${side} ${x + toX} ${y + toY}`, [startX, startY, x + toX, y + toY]);
    }
  });
  return [...stretches.values()].map(([x, y, toX, toY]) => ({
    kind: "line",
    tone: "info",
    points: [worldX(grid, x, y), worldY(grid, x, y), worldX(grid, toX, toY), worldY(grid, toX, toY)],
  }));
}

export const roomsView: DebugView = {
  name: "rooms",
  group: "tactics",
  summary: "Rooms with their keys, their exits, and cover spots pointing at what covers them",
  revision: (world) => world.use(Rooms).revision,
  *draw(world, [left, top, width, height]) {
    const rooms = world.use(Rooms);
    for (const room of rooms.all()) {
      if (room.right < left || room.left > left + width || room.bottom < top || room.top > top + height) continue;
      yield* outlineOf(room as FoundRoom);
      yield { kind: "label", tone: "info", points: [room.x, room.y], text: `room ${room.key}` };
      for (const { x, y, near, far, door } of room.exits)
        yield { kind: "line", tone: door ? "costly" : "link", points: [near.x, near.y, x, y, far.x, far.y] };
      for (const { x, y, towardX, towardY, low } of rooms.coverIn(room)) {
        const tone = low ? "interest" : "chosen";
        yield { kind: "dots", tone, points: [x, y] };
        yield { kind: "line", tone, points: [x, y, x + towardX / 2, y + towardY / 2] };
      }
    }
  },
};
