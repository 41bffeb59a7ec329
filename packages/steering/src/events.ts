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

const landing = { x: field.number(), y: field.number(), z: field.number() };
const link = { link: field.text(), kind: field.text() };

export const enteredLinkEvent = defineEvent({
  name: "enteredLink",
  summary: "It sets off along a [link](links.md), from one point to the other",
  fields: {
    ...link,
    seconds: field.number(),
    fromX: field.number(),
    fromY: field.number(),
    fromZ: field.number(),
    ...landing,
  },
  players: "witnesses",
  hosts: "always",
});
export const crossedLinkEvent = defineEvent({
  name: "crossedLink",
  summary: "It lands at a link's far end, at that point",
  fields: { ...link, ...landing },
  players: "witnesses",
  hosts: "always",
});
export const leftLinkEvent = defineEvent({
  name: "leftLink",
  summary: "Its crossing [ends otherwise](links.md#what-may-happen-meanwhile), at that point",
  fields: { ...link, ...landing },
  players: "witnesses",
  hosts: "always",
});
