import { field } from "@populace/content";
import { defineEvent } from "@populace/core";

export const arrivedEvent = defineEvent({
  name: "arrived",
  summary: "A move reaches its goal",
  players: "subject",
  hosts: "byDefault",
});
export const moveFailedEvent = defineEvent({
  name: "moveFailed",
  summary: "A move ends otherwise",
  fields: { reason: field.text() },
  players: "subject",
  hosts: "byDefault",
});
export const crossedPortalEvent = defineEvent({
  name: "crossedPortal",
  summary: "It goes through a portal, and comes out at that point",
  fields: { x: field.number(), y: field.number(), z: field.number({ optional: true }) },
  players: "witnesses",
  hosts: "always",
});
