/** A Colyseus room that holds one world, and carries its clients' connections. Importing it loads Colyseus, an optional peer. */

export { checkIdentity } from "@populace/server";
export { type RoomWorld, refuseRoom, WorldRoom } from "./world-room.js";
