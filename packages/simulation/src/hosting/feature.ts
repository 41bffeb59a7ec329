import type { Feature } from "@populace/content";
import type { Entity, World } from "@populace/core";
import { defineSystem, Hosted, Ownership } from "@populace/core";
import { Game } from "../game/game.js";
import { Listeners } from "../game/listeners.js";
import { Lookups } from "./lookups.js";
import { HostMovement } from "./movement.js";
import { PendingUpdates } from "./pending-updates.js";
import { RemoteRequests, RequestNumbers, remoteOperatorKind } from "./remote-operators.js";

function whyWaiting(world: World, entity: Entity): ReturnType<NonNullable<Feature["why"]>> {
  const request = world.use(RemoteRequests).request[entity];
  if (!request) return undefined;
  const line = `It has asked the host for ${request.operator} ${JSON.stringify(request.fields)}, as request ${request.request}.`;
  return { lines: [line], data: { request } };
}

/** What a game that embeds the simulation, or runs beside it, keeps for itself. */
export const hostingFeature: Feature = {
  name: "hosting",
  stores: [Ownership, Hosted, HostMovement, RemoteRequests, RequestNumbers, Lookups, PendingUpdates, Game, Listeners],
  kinds: [remoteOperatorKind],
  systems: [
    defineSystem({
      name: "hold",
      phase: "steering",
      writes: { hostMovement: HostMovement },
      update: ({ hostMovement }) => hostMovement.hold(),
    }),
    defineSystem({
      name: "putBack",
      phase: "movement",
      writes: { hostMovement: HostMovement },
      update: ({ hostMovement }) => hostMovement.putBack(),
    }),
  ],
  why: whyWaiting,
  inspect(world, entity) {
    const hosted = world.use(Hosted);
    const request = world.use(RemoteRequests).request[entity];
    return { ...(hosted.has[entity] && { hostId: hosted.hostId[entity] }), ...(request && { request }) };
  },
};
