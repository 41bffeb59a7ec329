import type { Feature } from "@populace/content";
import { amountLuggage } from "../luggage.js";
import { Grenades, grenadesComponent } from "./grenades.js";
import { LiveGrenades } from "./live-grenades.js";
import { throwingTags } from "./throwing.js";

export const grenadesFeature: Feature = {
  name: "grenades",
  stores: [Grenades, LiveGrenades],
  components: [grenadesComponent],
  tags: throwingTags,
  luggage: [
    amountLuggage(
      "grenades",
      Grenades,
      ({ left }, entity) => left[entity],
      ({ left }, entity, count) => {
        left[entity] = count;
      },
    ),
  ],
  systems: [{ name: "grenades", phase: "rules", run: (world) => world.use(LiveGrenades).run() }],
  inspect(world, entity) {
    const grenades = world.use(Grenades);
    if (!grenades.has[entity]) return undefined;
    return { grenades: { count: grenades.countOf(entity) ?? null, readyIn: grenades.secondsToWait(entity) } };
  },
};
