import { defineEvent } from "./definitions/define-event.js";

export const removedEvent = defineEvent({
  name: "removed",
  summary: "It leaves the world",
  hosts: "byDefault",
  frequent: true,
});
export const sleptEvent = defineEvent({ name: "slept", summary: "A `Sleeper` falls asleep" });
export const wokeEvent = defineEvent({ name: "woke", summary: "A `Sleeper` wakes" });
