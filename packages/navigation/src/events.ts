import { field } from "@populace/content";
import { defineEvent } from "@populace/core";

export const pathEvent = defineEvent({
  name: "path",
  summary: "A path request on it is answered",
  fields: { status: field.text(), length: field.number({ nullable: true }) },
  frequent: true,
});
export const pathsReadyEvent = defineEvent({
  name: "pathsReady",
  summary: "A host's changes to the map are in the pathfinder",
  hosts: "byDefault",
});
