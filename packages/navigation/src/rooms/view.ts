import { type DebugView, offsetFrom, through } from "@populace/core";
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
      for (const ends of rooms.outlineOf(room)) yield { kind: "line", tone: "info", ...through(...ends) };
      yield { kind: "label", tone: "info", ...through(room), text: `room ${room.key}` };
      for (const exit of room.exits)
        yield { kind: "line", tone: exit.door ? "costly" : "link", ...through(exit.near, exit, exit.far) };
      for (const spot of rooms.coverIn(room)) {
        const tone = spot.low ? "interest" : "chosen";
        yield { kind: "dots", tone, ...through(spot) };
        yield { kind: "line", tone, ...through(spot, offsetFrom(spot, spot.towardX / 2, spot.towardY / 2)) };
      }
    }
  },
};
