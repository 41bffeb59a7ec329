import { defineComponent } from "@populace/content";
import { Component, Transforms } from "@populace/core";
import { seconds } from "./durations.js";

/** Things that are cleared away if no one wants them, so that a world in which the dead drop things does not fill up. */
export class Litter extends Component {
  readonly savedAs = "litter";
  readonly goneAt: Float64Array = this.floats("goneAt");

  run(): void {
    const { world } = this;
    const isOnMap = world.use(Transforms).has;
    const members = this.members();
    for (let i = 0; i < members.length; i++) {
      if (!isOnMap[members[i]]) this.remove(members[i]);
      else if (world.tick >= this.goneAt[members[i]]) world.destroy(members[i]);
    }
  }
}

export const litterComponent = defineComponent({
  name: "Litter",
  summary: "Is removed so many `seconds` after it is spawned, unless someone has picked it up.",
  fields: { seconds: seconds.default(60) },
  add(world, entity, fields) {
    const litter = world.use(Litter);
    litter.add(entity);
    litter.goneAt[entity] = world.tick + world.ticks(fields.seconds);
  },
});
