import { field } from "@populace/content";
import { defineEvent } from "@populace/core";

export const joinedEvent = defineEvent({
  name: "joined",
  summary: "A player gets this body, on joining or after death",
  players: "witnesses",
});
export const leftEvent = defineEvent({
  name: "left",
  summary:
    "A player gives up this body, on leaving or for a new one after death. A game's listeners hear while it is still there",
});
export const loggedOutEvent = defineEvent({
  name: "loggedOut",
  summary: "`logout` has taken out the body with that id. The character is JSON",
  fields: { id: field.number(), character: field.text() },
  frequent: true,
});
export const kickedEvent = defineEvent({
  name: "kicked",
  summary: "Its player is to be disconnected",
  fields: { reason: field.text() },
});
export const respawnFailedEvent = defineEvent({
  name: "respawnFailed",
  summary:
    "Its place is no floor, its name is taken, or the world is full. It [is tried again](gameplay.md#litter-and-respawning), with no further event for that reason",
  fields: { proto: field.text(), reason: field.text() },
});
export const emigratedEvent = defineEvent({
  name: "emigrated",
  summary: "It leaves for [another world](cluster.md#portals-between-worlds)",
  fields: { world: field.text({ nullable: true }) },
  players: "witnesses",
});
export const immigratedEvent = defineEvent({
  name: "immigrated",
  summary: "It comes from another world",
  fields: { world: field.text({ nullable: true }) },
  players: "witnesses",
});
export const dockedEvent = defineEvent({
  name: "docked",
  summary: "A portal opens",
  fields: { portal: field.text() },
  players: "witnesses",
});
export const undockedEvent = defineEvent({
  name: "undocked",
  summary: "A portal closes",
  fields: { portal: field.text() },
  players: "witnesses",
});
export const requestEvent = defineEvent({
  name: "request",
  summary: "It asks the host to carry out a [remote operator](sidecar.md#remote-operators)",
  fields: { request: field.number(), operator: field.text(), fields: field.text() },
  hosts: "always",
});
export const cancelEvent = defineEvent({
  name: "cancel",
  summary: "It withdraws that request",
  fields: { request: field.number(), reason: field.text() },
  hosts: "always",
});
export const reloadedEvent = defineEvent({
  name: "reloaded",
  summary: "The content is swapped",
  fields: { files: field.number(), updated: field.number() },
});
export const rewoundEvent = defineEvent({
  name: "rewound",
  summary: "The world has gone back from that tick",
  fields: { from: field.number() },
  players: "all",
});
export const breakEvent = defineEvent({
  name: "break",
  summary: "A breakpoint pauses the server",
  fields: { breakpoint: field.number(), task: field.text({ nullable: true }), on: field.text(), message: field.text() },
});
export const commandFailedEvent = defineEvent({
  name: "commandFailed",
  summary: "A script line fails",
  fields: { line: field.text(), message: field.text() },
});
