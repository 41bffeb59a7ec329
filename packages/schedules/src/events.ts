import { field } from "@populace/content";
import { defineEvent } from "@populace/core";

export const stateChangedEvent = defineEvent({
  name: "stateChanged",
  summary: "A schedule brain changes its state",
  fields: { from: field.text(), to: field.text() },
  frequent: true,
});
