import type { DebugView } from "@populace/core";
import { Rooms } from "./rooms.js";

export const roomsView: DebugView = {
  name: "rooms",
  group: "tactics",
  summary: "Rooms with their keys, their exits, and cover spots pointing at what covers them",
  revision: (world) => world.use(Rooms).revision,
  *draw(world, [left, top, width, height]) {
    const rooms = world.use(Rooms);
    for (const room of rooms.all()) {
      if (room.right < left || room.left > left + width || room.bottom < top || room.top > top + height) continue;
      for (const ends of rooms.outlineOf(room))
        yield { kind: "line", tone: "info", points: ends.flatMap(({ x, y }) => [x, y]) };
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
